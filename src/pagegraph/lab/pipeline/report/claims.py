"""The GraphNEMR paper's claims, and ours on the repairs, each judged on every corpus that has its two rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pagegraph.lab.pipeline.report.entity_results import (
    AS_WRITTEN,
    FORMS,
    REPAIRED,
    UNLIMITED_K,
    EntityResults,
    Measure,
)
from pagegraph.lab.pipeline.report.intervals import HOLDS, REVERSED, Estimate, verdicts
from pagegraph.lab.pipeline.report.table import NO_VALUE, Table, allowance, difference_cell, table

MIN_ORDER_COVERAGE = 0.95  # An order loss over fewer of the candidate pairs is not the paper's.
MIN_ORDER_AUC = 0.6  # Nor is one whose scores tell right links from wrong ones hardly better than chance.
CANNOT_TELL = "cannot tell"


class Claim(NamedTuple):
    """That the row `better` scores higher than the row `worse`."""

    form: str  # of GraphNEMR
    text: str
    better: str | None
    worse: str | None
    measure: Measure = "entity"
    is_of_order_loss: bool = False


def claims_table(corpora: Sequence[EntityResults]) -> Table:
    leads: dict[tuple[str, str, str], Estimate] = {}
    poorly_tested = set()
    for results in corpora:
        for claim in _claims(results):
            if claim.better in results.rows and claim.worse in results.rows and claim.better != claim.worse:
                key = (claim.form, claim.text, results.title)
                lead = results.sample(claim.better, claim.measure) - results.sample(claim.worse, claim.measure)
                leads[key] = lead.estimate()
                if claim.is_of_order_loss and not _tests_order_loss(results, claim.better):
                    poorly_tested.add(key)

    judged = verdicts(leads)
    cells = {}
    for key, estimate in leads.items():
        verdict = judged.get(key, "one seed" if estimate.repeats == 1 else "too few seeds")
        if key in poorly_tested and verdict not in (HOLDS, REVERSED):
            verdict = CANNOT_TELL
        cells[key] = difference_cell(estimate, verdict)

    titles = [results.title for results in corpora]
    lines = [(claim.form, claim.text) for results in corpora[:1] for claim in _claims(results)]
    rows = [
        [*line, *(cells.get((*line, title), NO_VALUE) for title in titles)]
        for line in lines
        if any((*line, title) in cells for title in titles)
    ]
    header = ["GraphNEMR", "Claim", *titles]
    limits = {"coverage": MIN_ORDER_COVERAGE, "auc": 100 * MIN_ORDER_AUC}
    return table("claims", header, rows, allowance=allowance(len(judged), "seeds"), **limits)


def _tests_order_loss(results: EntityResults, row: str | None) -> bool:
    coverage, auc = results.figure(row, "order_coverage"), results.figure(row, "order_link_auc")
    return (coverage or 0) >= MIN_ORDER_COVERAGE and (auc or 0) >= MIN_ORDER_AUC


def _claims(results: EntityResults) -> Iterator[Claim]:
    """The same claims for every corpus. A row that it lacks is None."""
    row = results.graphnemr
    for form in FORMS:
        full, starred = row(form), row(form, order_loss=False)
        yield Claim(form, "It beats BiLSTM-CRF", full, "bilstm_crf")
        yield Claim(form, "It beats GraphIE", full, "graphie")
        yield Claim(form, "GraphNEMR* beats BiLSTM-CRF", starred, "bilstm_crf")
        yield Claim(form, "GraphNEMR* tags better than BiLSTM-CRF", starred, "bilstm_crf", "tagging")
        yield Claim(form, "GraphNEMR* tags better than GraphIE", starred, "graphie", "tagging")
        yield Claim(form, "The sentence-order loss helps", full, starred, is_of_order_loss=True)
        yield Claim(form, "Relative location helps", full, row(form, relative_location=False))
        yield Claim(form, "Direction in the merge layer helps", full, row(form, merge_geometry=False))
        yield Claim(form, "k = 3 beats k = 1", row(form, k=3), row(form, k=1))
        yield Claim(form, "k = 3 beats unlimited k", row(form, k=3), row(form, k=UNLIMITED_K))

    repaired = row(REPAIRED)
    yield Claim("our repairs", "Together they help", repaired, row(AS_WRITTEN))
    yield Claim("our repairs", "That of equation 3 helps", repaired, row(REPAIRED, aggregation="literal"))
    yield Claim("our repairs", "That of equation 7 helps", repaired, row(REPAIRED, merge_offsets=False))

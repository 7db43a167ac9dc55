"""The GraphNEMR paper's Tables 3 and 4, and ours on the repairs. Each row stands against its own form's base row."""

import math
from collections.abc import Sequence

from pagegraph.lab.pipeline.report import published
from pagegraph.lab.pipeline.report.entity_results import (
    AS_WRITTEN,
    FORMS,
    REPAIRED,
    UNLIMITED_K,
    Changes,
    EntityResults,
)
from pagegraph.lab.pipeline.report.table import NO_VALUE, WORDING, Table, difference_cell, score_cell, share_cell, table

PAPER_HEADING = "Paper, real cards"


def k_table(corpora: Sequence[EntityResults]) -> Table:
    corpora = _having(corpora, "k")
    rows = []
    for form in FORMS:
        values = {changes["k"] for changes in _changes(corpora, form, "k")}
        if values:
            values |= {results.settings(base)["k"] for results in corpora if (base := results.graphnemr(form))}
        for k in sorted(values, key=lambda k: math.inf if k == UNLIMITED_K else k):
            cells = [form, "unlimited" if k == UNLIMITED_K else str(k)]
            for results in corpora:
                cells += [*_cells(results, form, {"k": k}), _links_kept(results, form, k)]
            rows.append([*cells, _paper_cell(published.BY_K.get(k))])
    headings = [heading for results in corpora for heading in (results.title, "Change", "Links kept")]
    return table("k", ["GraphNEMR", "k", *headings, PAPER_HEADING], rows)


def _links_kept(results: EntityResults, form: str, k: int) -> str:
    if k == UNLIMITED_K:
        return share_cell(1)
    return share_cell(results.figure(results.graphnemr(form, k=k), f"links_kept_k{k}"))


def ablations_table(corpora: Sequence[EntityResults]) -> Table:
    corpora = _having(corpora, "part")
    rows = []
    for form in FORMS:
        ablations = _changes(corpora, form, "part")
        for changes in [{}, *ablations] if ablations else []:
            paper = published.ABLATIONS.get(_as_in_params(changes)) if changes else published.FULL_MODEL
            rows.append([form, _words(changes), *_all_cells(corpora, form, changes), _paper_cell(paper)])
    return table("ablations", ["GraphNEMR", "Model", *_headings(corpora), PAPER_HEADING], rows)


def repairs_table(corpora: Sequence[EntityResults]) -> Table:
    corpora = _having(corpora, "repair")
    undone = sorted(_changes(corpora, REPAIRED, "repair"), key=len)
    rows = [[_words(changes), *_all_cells(corpora, REPAIRED, changes)] for changes in [{}, *undone] if undone]
    return table("repairs", ["Model", *_headings(corpora)], rows)


def _having(corpora: Sequence[EntityResults], kind: str) -> list[EntityResults]:
    return [results for results in corpora if any(_changes([results], form, kind) for form in FORMS)]


def _changes(corpora: Sequence[EntityResults], form: str, kind: str) -> list[Changes]:
    """Each change of this kind that a row makes to `form`, in the order of `params.yaml`."""
    found = []
    for results in corpora:
        for row_form, changes in filter(None, map(results.ablation, results.rows)):
            if row_form == form and _kind(changes) == kind and changes not in found:
                found.append(changes)
    return found


def _kind(changes: Changes) -> str:
    if changes.keys() == {"k"}:
        return "k"
    return "repair" if changes.keys() <= FORMS[AS_WRITTEN].keys() else "part"


def _headings(corpora: Sequence[EntityResults]) -> list[str]:
    return [heading for results in corpora for heading in (results.title, "Change")]


def _all_cells(corpora: Sequence[EntityResults], form: str, changes: Changes) -> list[str]:
    return [cell for results in corpora for cell in _cells(results, form, changes)]


def _cells(results: EntityResults, form: str, changes: Changes) -> tuple[str, str]:
    """The score, and its change from the base row's."""
    row, base = results.graphnemr(form, **changes), results.graphnemr(form)
    if row is None:
        return NO_VALUE, NO_VALUE
    sample = results.sample(row)
    if base is None:
        change = NO_VALUE
    elif base in (row, results.rows[row].same_as):
        change = "base"
    else:
        change = difference_cell((sample - results.sample(base)).estimate())
    return score_cell(sample.estimate()), change


def _as_in_params(changes: Changes) -> str:
    values = {name: str(value).lower() if isinstance(value, bool) else value for name, value in changes.items()}
    return ", ".join(f"{name}: {values[name]}" for name in sorted(values))


def _words(changes: Changes) -> str:
    key = _as_in_params(changes)
    return WORDING["changes"].get(key, key)


def _paper_cell(score: float | None) -> str:
    return f"{score:.2f}" if score else NO_VALUE

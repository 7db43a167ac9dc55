"""A table of the report, and how its cells write scores. Scores are in points, from 0 to 100."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.pipeline.report.intervals import MIN_REPEATS, Estimate
from pagegraph.lab.tracking.privacy import GENERATED_TERMS

NO_VALUE = "–"
WORDING: dict[str, Any] = tomllib.loads(Path(__file__).with_name("wording.toml").read_text("utf-8"))


class Table(NamedTuple):
    """The report leaves out a table that has no rows."""

    title: str
    note: str
    header: list[str]
    rows: list[list[str]]


def table(name: str, header: Sequence[str], rows: Sequence[Sequence[str]], **facts: object) -> Table:
    """With the title and the note that `wording.toml` has for `name`, and without the columns that are empty."""
    wording = WORDING["tables"][name]
    filled = [column for column in range(len(header)) if any(row[column] not in ("", NO_VALUE) for row in rows)]
    return Table(
        title=wording["title"],
        note=wording["note"].format(**facts).strip(),
        header=[header[column] for column in filled],
        rows=[[row[column] for column in filled] for row in rows],
    )


def text_table(name: str) -> Table:
    """One that `wording.toml` has whole."""
    wording = WORDING["tables"][name]
    return table(name, wording["header"], wording["rows"])


def allowance(judged: int, repeats: str) -> str:
    """What a table of claims says about its number of verdicts. `repeats` are its seeds or its folds."""
    return WORDING["allowance" if judged else "no_verdicts"].format(judged=judged, least=MIN_REPEATS, repeats=repeats)


def corpus_title(corpus: Corpus) -> str:
    return f"{corpus.name} (generated)" if corpus.terms.startswith(GENERATED_TERMS) else corpus.name


def share_cell(share: float | None) -> str:
    return NO_VALUE if share is None else f"{100 * share:.1f}"


def score_cell(score: Estimate | None, paper: str | None = None) -> str:
    if score is None:
        return NO_VALUE
    cell = f"{score.mean:.1f} ± {_margin(score)}"
    return f"{cell} ({paper})" if paper else cell


def difference_cell(difference: Estimate, verdict: str | None = None) -> str:
    cell = f"{difference.mean:+z.1f} ± {_margin(difference)}"
    return f"{verdict}: {cell}" if verdict else cell


def _margin(estimate: Estimate) -> str:
    """Very few seeds or folds can give one that is wider than the whole scale."""
    return f"{estimate.margin:.1f}" if estimate.margin <= 100 else "over 100"

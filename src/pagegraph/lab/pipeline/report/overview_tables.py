"""The report's tables on all corpora alike: what they are, and which model is each one's champion."""

from collections.abc import Iterator, Sequence

from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.metrics.evaluate import PREFIXES, deciding_score
from pagegraph.lab.pipeline import OUTPUTS, read_json
from pagegraph.lab.pipeline.params import Params
from pagegraph.lab.pipeline.report.table import NO_VALUE, WORDING, Table, corpus_title, share_cell, table

SCORE_NAMES = {"entity_f1": "Entity F1", "field_f1": "Field F1", "toc": "Outline score"}


def corpora_table(corpora: Sequence[Corpus], params: Params) -> Table:
    rows = []
    for corpus in corpora:
        drops_duplicates = params.corpus(corpus.name).options.get("drop_duplicates")
        about = corpus.about + WORDING["without_duplicates"] if drops_duplicates else corpus.about
        sizes = [f"{len(corpus.split(split)):,}" for split in PREFIXES]
        rows.append([corpus_title(corpus), about, *sizes, corpus.terms])
    return table("corpora", ["Corpus", "What it is", "Training", "Validation", "Test", "Terms"], rows)


def champions_table(corpora: Sequence[Corpus], params: Params) -> Table:
    rows = [row for corpus in corpora for row in _model_rows(corpus, params.models(corpus.name))]
    return table("champions", ["Corpus", "Score", "Model", "Validation", "Test", "Champion"], rows)


def _model_rows(corpus: Corpus, models: Sequence[str]) -> Iterator[list[str]]:
    score = deciding_score(corpus)
    place = [corpus_title(corpus), SCORE_NAMES[score]]
    champion_file = OUTPUTS / "champions" / f"{corpus.name}.json"
    champion = read_json(champion_file) if champion_file.exists() else {}
    champion_cells = [champion.get("model", ""), share_cell(champion.get(f"val_{score}"))]

    is_listed = False
    for model in models:
        file = OUTPUTS / "scores" / corpus.name / f"{model}.json"
        if file.exists():
            scores = read_json(file)
            validation, test = (
                scores.get(f"{side}_ocr_{score}", scores.get(f"{side}_{score}")) for side in ("val", "test")
            )
            cells = [model, share_cell(validation)]
            is_listed |= cells == champion_cells
            yield [*place, *cells, share_cell(test), "champion" if cells == champion_cells else ""]
    if champion and not is_listed:
        yield [*place, *champion_cells, NO_VALUE, "champion, from an earlier run"]

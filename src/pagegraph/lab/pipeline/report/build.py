"""The report, from the pipeline's result files: one self-contained HTML page, and its tables in Markdown."""

import base64
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2

from pagegraph.atomic import replacing
from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.pipeline import OUTPUTS
from pagegraph.lab.pipeline.data import final_corpus
from pagegraph.lab.pipeline.params import read_params
from pagegraph.lab.pipeline.records import model_path
from pagegraph.lab.pipeline.report.ablation_tables import ablations_table, k_table, repairs_table
from pagegraph.lab.pipeline.report.claims import claims_table
from pagegraph.lab.pipeline.report.entity_results import GRAPHNEMR, EntityResults, entity_results
from pagegraph.lab.pipeline.report.fintoc_tables import fintoc_tables
from pagegraph.lab.pipeline.report.graphnemr_tables import merging_table, models_table, settings_table
from pagegraph.lab.pipeline.report.intervals import RESAMPLES
from pagegraph.lab.pipeline.report.merges import Sketch, sketches
from pagegraph.lab.pipeline.report.overview_tables import champions_table, corpora_table
from pagegraph.lab.pipeline.report.table import WORDING, Table, corpus_title, text_table
from pagegraph.lab.tracking import privacy
from pagegraph.model import DESCRIPTION_FILE

FILES = ("report.html", "tables.md")  # each has a template of the same name


class Part(NamedTuple):
    name: str
    title: str
    paragraphs: list[str]
    tables: list[Table]


def build_report(out: Path) -> None:
    """Write both files into `out`. Whatever has not been trained yet is left out."""
    params = read_params()
    corpora = finished_corpora([*params.entities, *params.toc])
    outline_corpora = [corpus for corpus in corpora if corpus.task == "toc"]
    trained = entity_results(corpora)
    parts = [
        _part("data", [corpora_table(corpora, params)]),
        _graphnemr_part(trained),
        _part("fintoc", fintoc_tables(outline_corpora), closing=[text_table("fintoc_departures")]),
        _part("champions", [champions_table(corpora, params)]),
        _part("measures", [text_table("entity_measures"), text_table("outline_measures")]),
    ]
    content = {
        "wording": WORDING,
        "parts": [part for part in parts if part.tables],
        "sketches": [sketch for corpus in corpora for sketch in _sketches(corpus)],
        "importances": _importance_charts(outline_corpora),
    }
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=jinja2.select_autoescape(),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    for name in FILES:
        text = templates.get_template(name).render(content)
        with replacing(out / name) as draft:
            draft.write_text(text, encoding="utf-8")


def finished_corpora(names: Iterable[str]) -> list[Corpus]:
    return [final_corpus(name) for name in names if (OUTPUTS / "corpora" / name).is_dir()]


def _part(name: str, tables: Sequence[Table], closing: Sequence[Table] = ()) -> Part:
    """The `closing` tables explain the others, and are left out with them."""
    wording = WORDING["parts"][name]
    filled = [table for table in tables if table.rows]
    paragraphs = [paragraph.format(resamples=RESAMPLES) for paragraph in wording["paragraphs"]]
    return Part(name, wording["title"], paragraphs, tables=[*filled, *closing] if filled else [])


def _graphnemr_part(corpora: Sequence[EntityResults]) -> Part:
    tables = [
        claims_table(corpora),
        models_table(corpora, "tagging"),
        models_table(corpora, "entity"),
        k_table(corpora),
        ablations_table(corpora),
        repairs_table(corpora),
        merging_table(corpora),
        settings_table(corpora),
    ]
    part = _part("graphnemr", tables, closing=[text_table("graphnemr_departures")])
    for seeds, caveat in ((1, WORDING["one_seed"]), (2, WORDING["two_seeds"])):
        if titles := [results.title for results in corpora if results.seeds == seeds]:
            part.paragraphs.append(caveat.format(corpora=", ".join(titles)))
    return part


def _sketches(corpus: Corpus) -> list[Sketch]:
    """The report is made to be passed on, and its drawings show each page's text."""
    model = model_path(corpus.name, GRAPHNEMR)
    is_trained = (model / DESCRIPTION_FILE).exists()
    return sketches(corpus, model) if is_trained and privacy.may_log_documents(corpus) else []


def _importance_charts(corpora: Sequence[Corpus]) -> dict[str, str]:
    """By the corpus's title, a PNG in base64."""
    files = {corpus_title(corpus): OUTPUTS / "scores" / f"{corpus.name}.folds" / "importance.png" for corpus in corpora}
    return {title: base64.b64encode(file.read_bytes()).decode() for title, file in files.items() if file.exists()}

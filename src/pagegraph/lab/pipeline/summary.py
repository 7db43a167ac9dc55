"""The few scores that `dvc metrics show` has room for. MLflow and the report have the others."""

from statistics import fmean

from pagegraph.lab.pipeline import OUTPUTS, SCORE_DECIMALS, read_json, write_json
from pagegraph.lab.pipeline.params import read_params
from pagegraph.lab.pipeline.rows import read_rows

# DVC sorts the columns by name, which puts the test scores first.
SHOWN_SCORES = ("test_entity_f1", "test_ocr_field_f1", "test_toc", "val_entity_f1", "val_toc")


def summary_stage() -> None:
    """A file for each model and row. A row's scores are its means over the seeds."""
    params = read_params()
    for name in (*params.entities, *params.toc):
        runs = {model: [read_json(OUTPUTS / "scores" / name / f"{model}.json")] for model in params.models(name)}
        runs |= {row: [seed.scores for seed in result.seeds] for row, result in read_rows(name).items()}
        for model, scores in runs.items():
            write_json(OUTPUTS / "metrics" / name / f"{model}.json", _means(scores))


def _means(runs: list[dict[str, float]]) -> dict[str, float]:
    shown = [score for score in SHOWN_SCORES if score in runs[0]]
    return {score: round(fmean(run[score] for run in runs), SCORE_DECIMALS) for score in shown}

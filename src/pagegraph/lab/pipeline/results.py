"""The stages that judge models: evaluate, register and report."""

from pathlib import Path

from pagegraph.errors import DataError, UsageError
from pagegraph.lab.metrics.evaluate import Evaluation, deciding_score, evaluate_splits
from pagegraph.lab.pipeline import OUTPUTS, read_json, write_json
from pagegraph.lab.pipeline.data import final_corpus
from pagegraph.lab.pipeline.params import PARAMS_FILE, read_params
from pagegraph.lab.pipeline.records import model_path, training_run
from pagegraph.lab.tracking import privacy, registry, store
from pagegraph.lab.tracking.training import HELD_OUT_SPLITS, log_evaluation
from pagegraph.loading import load

# The scores that are kept beside each model. MLflow has them all.
MAIN_SCORES = ("entity_f1", "tagging_f1", "field_f1", "title_f1", "toc")


def evaluate_stage(name: str) -> None:
    corpus = final_corpus(name)
    plotted_score = deciding_score(corpus)
    bars = []
    for model in read_params().models(name):
        evaluations = evaluate_splits(load(model_path(name, model)), corpus, HELD_OUT_SPLITS)
        log_evaluation(training_run(name, model), corpus, evaluations, pictures=privacy.may_log_documents(corpus))
        write_json(_scores_path(name, model), _main_scores(evaluations))

        # The last evaluation is of the test split, through OCR, where the corpus has those.
        plotted = list(evaluations.values())[-1]
        for score, value in plotted.scores.items():
            if score.startswith(plotted_score):  # overall, and for each label
                bars.append({"name": f"{model} {score}", "score": value})
    write_json(OUTPUTS / "plots" / f"{name}.json", bars)


def _main_scores(evaluations: dict[str, Evaluation]) -> dict[str, float]:
    return {
        prefix + score: evaluation.scores[score]
        for prefix, evaluation in evaluations.items()
        for score in MAIN_SCORES
        if score in evaluation.scores
    }


def _scores_path(name: str, model: str) -> Path:
    return OUTPUTS / "scores" / name / f"{model}.json"


def register_stage(name: str) -> None:
    corpus = final_corpus(name)
    if not corpus.split("validation"):
        raise DataError(f"{name} has no validation documents to choose a champion on")
    registered_name = f"pagegraph-{name}"
    score = deciding_score(corpus)

    versions = []
    for model in read_params().models(name):
        run = training_run(name, model)
        scores = read_json(_scores_path(name, model))
        run.log_metrics(scores)  # A run that was copied into this store has none yet.
        if privacy.holds_text(model_path(name, model)) and not privacy.may_log_documents(corpus):
            print(f"{model} holds words of the documents: to register it, set {privacy.LOG_DOCUMENTS_VARIABLE}=1")
            continue
        validation_score = scores.get(f"val_ocr_{score}", scores[f"val_{score}"])
        number = registry.register(run, model_path(name, model), registered_name)
        versions.append(registry.Version(number=number, name=model, score=validation_score))

    champion = registry.challenge(registered_name, corpus, versions)
    write_json(OUTPUTS / "champions" / f"{name}.json", {"model": champion.name, f"val_{score}": champion.score})
    uri = f"models:/{registered_name}@{registry.CHAMPION}"
    print(f"{uri} is version {champion.number}, {champion.name}: {score} {champion.score:.3f}")


def report_stage() -> None:
    from pagegraph.lab.pipeline.report.build import build_report
    from pagegraph.lab.pipeline.report.compare import log_comparisons

    build_report(OUTPUTS / "report")
    print(f"The papers' tables are in {OUTPUTS / 'report' / 'report.html'}")
    for link in log_comparisons()[:1]:
        print(f"With `mlflow ui` running, the variants and ablations are charted at {store.ui_address()}/{link}")


def restore_stage() -> None:
    """Mend the store's paths if it has moved, and register whatever the pipeline's outputs hold."""
    names = _scored_corpora()
    database = store.database_file()
    if not names and database and not database.exists():
        raise UsageError(f"there is neither {database.name} nor {OUTPUTS}/ here, so nothing can be restored")
    store.connect()  # Connecting mends the paths.
    for name in names:
        register_stage(name)
    if names:
        from pagegraph.lab.pipeline.report.compare import log_comparisons

        log_comparisons()


def _scored_corpora() -> list[str]:
    if not PARAMS_FILE.is_file():
        return []
    params = read_params()
    return [name for name in (*params.entities, *params.toc) if (OUTPUTS / "scores" / name).is_dir()]

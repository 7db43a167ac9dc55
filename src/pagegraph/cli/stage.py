"""`pagegraph stage`: the commands of `dvc.yaml`. Each imports its code when it runs, so that `--help` is quick."""

import click


@click.group()
def command() -> None:
    """Run one stage of the DVC pipeline, with the settings in params.yaml. `dvc repro` calls this.

    `pagegraph stage restore` brings the registered models back, after the project's folder has
    moved or after `dvc pull`.
    """


@command.command()
def check() -> None:
    """Find the mistakes in params.yaml, before any work is done."""
    from pagegraph.lab.pipeline.check import check_stage

    check_stage()


@command.command("import")
@click.argument("corpus")
def import_(corpus: str) -> None:
    """Read a corpus's labels, and hold out a validation split."""
    from pagegraph.lab.pipeline.data import import_stage

    import_stage(corpus)


@command.command()
@click.argument("corpus")
def ocr(corpus: str) -> None:
    """Read each of a corpus's files with OCR."""
    from pagegraph.lab.pipeline.data import ocr_stage

    ocr_stage(corpus)


@command.command()
@click.argument("corpus")
def regions(corpus: str) -> None:
    """Read pages as Tesseract regions, for the FinTOC system."""
    from pagegraph.lab.pipeline.data import regions_stage

    regions_stage(corpus)


@command.command()
@click.argument("corpus")
def relabel(corpus: str) -> None:
    """Align the labels to each reading."""
    from pagegraph.lab.pipeline.data import relabel_stage

    relabel_stage(corpus)


@command.command()
@click.argument("corpus")
def order(corpus: str) -> None:
    """Compute GraphNEMR's sentence-order scores."""
    from pagegraph.lab.pipeline.tuning import order_stage

    order_stage(corpus)


@command.command()
@click.argument("corpus")
def sweep(corpus: str) -> None:
    """Tune GraphNEMR and each of its baselines."""
    from pagegraph.lab.pipeline.tuning import sweep_stage

    sweep_stage(corpus)


@command.command()
@click.argument("corpus")
def plan(corpus: str) -> None:
    """Work out the settings and seeds of each variant and ablation."""
    from pagegraph.lab.pipeline.plans import plan_stage

    plan_stage(corpus)


@command.command()
@click.argument("corpus")
@click.argument("model")
def train(corpus: str, model: str) -> None:
    """Train one variant, one ablation, or one of FinTOC's classifiers."""
    from pagegraph.lab.pipeline.params import read_params

    params = read_params()
    if corpus in params.entities and model in (*params.paper_variants, *params.ablations):
        from pagegraph.lab.pipeline.seeds import row_stage

        row_stage(corpus, model)
    else:
        from pagegraph.lab.pipeline.models import train_stage

        train_stage(corpus, model)


@command.command()
@click.argument("corpus")
def folds(corpus: str) -> None:
    """Cross-validate FinTOC's classifiers."""
    from pagegraph.lab.pipeline.models import folds_stage

    folds_stage(corpus)


@command.command("whole-tests")
@click.argument("corpus")
def whole_tests(corpus: str) -> None:
    """Score FinTOC's classifiers and the bundled model on whole test documents."""
    from pagegraph.lab.pipeline.whole_tests import whole_tests_stage

    whole_tests_stage(corpus)


@command.command()
@click.argument("corpus")
def evaluate(corpus: str) -> None:
    """Score each of a corpus's models."""
    from pagegraph.lab.pipeline.results import evaluate_stage

    evaluate_stage(corpus)


@command.command()
@click.argument("corpus")
def register(corpus: str) -> None:
    """Register a corpus's models, and choose their champion."""
    from pagegraph.lab.pipeline.results import register_stage

    register_stage(corpus)


@command.command()
def summary() -> None:
    """Gather the main scores, for `dvc metrics show`."""
    from pagegraph.lab.pipeline.summary import summary_stage

    summary_stage()


@command.command()
def report() -> None:
    """Build the report from the runs that have finished."""
    from pagegraph.lab.pipeline.results import report_stage

    report_stage()


@command.command("check-targets")
@click.argument("targets", nargs=-1)
def check_targets(targets: tuple[str, ...]) -> None:
    """For `make models`: check that these targets have their data."""
    from pagegraph.lab.pipeline.bundling.targets import check_stage

    check_stage(targets)


@command.command()
@click.argument("name")
def recipe(name: str) -> None:
    """For `make models`: train one model."""
    from pagegraph.lab.pipeline.bundling.training import recipe_stage

    recipe_stage(name)


@command.command()
@click.argument("target", type=click.Choice(["cards", "receipts", "outlines", "outlines-on-scans"]))
def score(target: str) -> None:
    """For `make models`: measure the scores that the docs give."""
    from pagegraph.lab.pipeline.bundling.scores import score_stage

    score_stage(target)


@command.command("ocr-ranges")
def ocr_ranges() -> None:
    """For `make models`: measure the ranges for 8-bit OCR."""
    from pagegraph.lab.pipeline.bundling.ocr import ranges_stage

    ranges_stage()


@command.command("ocr-scripts")
def ocr_scripts() -> None:
    """For `make models`: fit the classifier of scripts."""
    from pagegraph.lab.pipeline.bundling.ocr import scripts_stage

    scripts_stage()


@command.command()
@click.argument("target")
def install(target: str) -> None:
    """For `make models`: copy a result into src/pagegraph."""
    from pagegraph.lab.pipeline.bundling.targets import install_stage

    install_stage(target)


@command.command()
def restore() -> None:
    """Mend a moved store, and register the models in outputs/."""
    from pagegraph.lab.pipeline.results import restore_stage

    restore_stage()

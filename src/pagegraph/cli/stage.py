"""`pagegraph stage`: the commands of `dvc.yaml`."""

import importlib

import click

# Each stage's module in `lab.pipeline`, and its arguments.
STAGES = {
    "import": ("data", "CORPUS"),
    "ocr": ("data", "CORPUS"),
    "regions": ("data", "CORPUS"),
    "relabel": ("data", "CORPUS"),
    "order": ("models", "CORPUS"),
    "sweep": ("models", "CORPUS"),
    "train": ("models", "CORPUS MODEL"),
    "folds": ("models", "CORPUS"),
    "evaluate": ("results", "CORPUS"),
    "register": ("results", "CORPUS"),
    "report": ("results", ""),
    "restore": ("results", ""),
}


@click.command()
@click.argument("stage", type=click.Choice(list(STAGES)), metavar="STAGE")
@click.argument("names", nargs=-1, metavar="[CORPUS [MODEL]]")
def command(stage: str, names: tuple[str, ...]) -> None:
    """Run one stage of the DVC pipeline, with the settings in params.yaml. `dvc repro` calls this.

    `pagegraph stage restore` brings the registered models back, after the project's folder has
    moved or after `dvc pull`.
    """
    module, arguments = STAGES[stage]
    if len(names) != len(arguments.split()):
        raise click.UsageError(f"use: pagegraph stage {stage} {arguments}")
    getattr(importlib.import_module(f"pagegraph.lab.pipeline.{module}"), f"{stage}_stage")(*names)

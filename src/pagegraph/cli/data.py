"""`pagegraph data`."""

import click

from pagegraph.cli.data_get import get
from pagegraph.model import TASKS

task_option = click.option("--task", type=click.Choice(TASKS), help="[default: by the labels]")


def _parse_types(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    types = {}
    for pair in pairs:
        label, _, name = pair.rpartition("=")
        if not label:
            raise click.BadParameter(f"write LABEL=TYPE, not {pair}")
        types[label] = name
    return types


type_option = click.option(
    "--type",
    "types",
    multiple=True,
    callback=_parse_types,
    metavar="LABEL=TYPE",
    help="A label's type, such as Ref=code. Repeatable.  [default: by its values]",
)


@click.group()
def command() -> None:
    """Check labelled documents, add them to the pipeline, or get public ones."""


@command.command()
@click.argument("path")
@task_option
@type_option
def check(path: str, task: str | None, types: dict[str, str]) -> None:
    """List the labels' types, line items, labels that are not on their page, rare labels, and duplicates."""
    from pagegraph.lab.data.check import check
    from pagegraph.lab.data.prepare import imported, read_and_align
    from pagegraph.write.text import one_line

    with imported(path, task, types=types) as corpus:
        alignment = read_and_align(corpus)
        for line in check(corpus, alignment).lines():
            click.echo(one_line(line))


@command.command()
@click.argument("name")
@click.argument("path")
@task_option
@type_option
def add(name: str, path: str, task: str | None, types: dict[str, str]) -> None:
    """Add a corpus to params.yaml, so that the next `dvc repro` trains on it."""
    from pagegraph.lab.data.prepare import imported
    from pagegraph.lab.pipeline.adding import add_corpus, check_new_name
    from pagegraph.lab.pipeline.params import PARAMS_FILE

    check_new_name(name)
    with imported(path, task, name, types) as corpus:
        add_corpus(corpus, path, types)
    counts = ", ".join(f"{len(corpus.split(split))} {split}" for split in ("train", "validation", "test"))
    click.echo(f"{name} ({counts}) is under `{corpus.task}` in {PARAMS_FILE}. Next: dvc repro")


command.add_command(get)

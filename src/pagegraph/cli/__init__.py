"""The `pagegraph` command. Each verb is a module here, with a click object named `command`."""

import importlib
from typing import Any

import click

from pagegraph.errors import MissingDependencyError, PagegraphError
from pagegraph.write.text import one_line

# In the order of a user's work. The summaries stand here so that `--help` imports no verb.
VERBS = {
    "entities": "Find the fields of receipts, cards and forms.",
    "toc": "Find the headings of PDFs and scans.",
    "text": "Turn PDFs and scans into Markdown, or into chunks for search.",
    "train": "Train a model on your own labelled documents.",
    "evaluate": "Score a model on labelled documents.",
    "export": "Write a model as an MLflow model, to serve it over HTTP.",
    "data": "Check labelled documents, add them to the pipeline, or get public ones.",
    "stage": "Run one stage of the DVC pipeline.",
}
BASE_VERBS = ("entities", "toc", "text")


class Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return importlib.import_module(f"{__name__}.{cmd_name}").command if cmd_name in VERBS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(VERBS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PagegraphError as error:
            failure = error
        except ModuleNotFoundError as error:
            remedy = "reinstall pagegraph"
            if ctx.invoked_subcommand not in BASE_VERBS:
                extra = "serve" if ctx.invoked_subcommand == "export" else "lab"
                remedy = f"install pagegraph with its `{extra}` extra"
            failure = MissingDependencyError(f"this command needs {error.name}: {remedy}")
        complain(str(failure))
        raise SystemExit(failure.exit_code)


def complain(message: str) -> None:
    click.echo(f"Error: {one_line(message)}", err=True)


@click.group(cls=Verbs, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="pagegraph", message="pagegraph %(version)s")
def main() -> None:
    """Entities from receipts, cards and forms, and outlines and Markdown from PDFs and scans."""

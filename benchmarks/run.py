"""Run pagegraph and its rivals side by side on test data, and rewrite the table in docs/speed.md.

DATA holds sroie/, wildreceipt/, records/invoices/test/, structure/dp-bench/ and toc/test/.
Use a machine that does nothing else.
"""

import compileall
import os
import platform
import re
import tempfile
from importlib import import_module
from pathlib import Path

import click
from measure import Row, Setting

import pagegraph
from pagegraph.atomic import replacing
from pagegraph.cores import cores

# Each group's module has a function of the group's name, which yields its rows.
GROUPS = {
    "text": "pdfs",
    "folder": "receipts",
    "invoice": "receipts",
    "scans": "scans",
    "start": "receipts",
    "photos": "receipts",
    "single": "receipts",
    "interfaces": "interfaces",
    "entities": "entities",
}
WITH_TARGETS = ("text", "folder", "invoice", "scans", "start")
HEADER = Row("Work", "Inputs", "pagegraph", "Rival", "Result", "Accuracy", "Target")
PAGE = Path(__file__).parents[1] / "docs/speed.md"
TABLE = re.compile(r"(?<=<!-- make bench -->\n).*?(?=<!-- end -->)", re.DOTALL)


def line(cells: Row) -> str:
    return f"| {' | '.join(cells)} |"


def machine() -> str:
    info = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    name = found[1] if (found := re.search(r"model name\s*: (.+)", info)) else platform.processor()
    bf16 = "with" if "bf16" in info else "without"
    return f"Measured on {cores()} cores of {name}, {bf16} bf16, in Python {platform.python_version()}."


def rewrite(page: Path, row: Row) -> None:
    """Replace the table's row for the same work, or add one."""
    text = page.read_text("utf-8")
    old = [each for table in TABLE.findall(text) for each in table.splitlines() if each.startswith("| ")]
    lines = {each.split(" | ")[0]: each for each in (line(HEADER), *old, line(row))}
    header, *rows = lines.values()
    table = "\n".join([header, "|---" * len(HEADER) + "|", *rows, "", machine(), ""])
    with replacing(page) as draft:
        draft.write_text(TABLE.sub(lambda _: table, text), "utf-8")


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--only", multiple=True, type=click.Choice(list(GROUPS)), help="Run this group of rows. Repeatable.")
@click.option("--targets", is_flag=True, help="Run the groups that have a target.")
@click.option("--size", default=1.0, help="Multiply every sample by this. Below 1, the docs are left alone.")
@click.option("--train-layoutlm", is_flag=True, help="Train it to the end, for its accuracy, in place of a few steps.")
def main(data: Path, only: tuple[str, ...], targets: bool, size: float, train_layoutlm: bool) -> None:
    for name in ("OMP_NUM_THREADS", "OMP_THREAD_LIMIT", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.pop(name, None)  # everyone runs with their own defaults
    # pip has done this for the rivals, but does not for an editable install.
    compileall.compile_dir(Path(pagegraph.__file__).parent, quiet=1)
    click.echo(line(HEADER))
    with tempfile.TemporaryDirectory() as scratch:
        setting = Setting(data, Path(scratch), size, train_layoutlm)
        for group in [*(WITH_TARGETS if targets else ()), *only] or GROUPS:
            for row in getattr(import_module(GROUPS[group]), group)(setting):
                click.echo(line(row))
                if size >= 1:
                    rewrite(PAGE, row)


if __name__ == "__main__":
    main()

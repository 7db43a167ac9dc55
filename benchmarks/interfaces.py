"""Outlines and Markdown of text PDFs through Python, HTTP and the command line, from a few pages to a batch."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from measure import Row, Run, Setting, call, pagegraph, rival, typical_runs
from pdfs import PARSERS, against, excerpt, file_of, test_pdfs
from serving_load import post, served

from pagegraph import batch, load, text
from pagegraph.loading import locate
from pagegraph.reading import page_count

SMALL_PAGES = 10


def interfaces(setting: Setting) -> Iterator[Row]:
    files = [file_of(example) for example in setting.sample(test_pdfs(setting), len(test_pdfs(setting)))]
    large = max(files, key=page_count)
    long_enough = next(file for file in files if page_count(file) >= SMALL_PAGES)
    small = excerpt(long_enough, range(SMALL_PAGES), setting.scratch / "small.pdf")
    with served(locate("outlines")) as (url, _):
        yield from _one_file(small, "a short PDF", url)
        yield from _one_file(large, "a long PDF", url)
        yield from _batch(files, url)
    for name, file in (("a short PDF", small), ("a long PDF", large)):
        yield from _whole_commands(file, name)
    (usage,) = typical_runs({"help": partial(pagegraph, "--help")}).values()
    yield Row("`pagegraph --help`", inputs="", ours=f"{usage.seconds:.2f} s", rival="", result="", accuracy="")


def _one_file(file: Path, name: str, url: str) -> Iterator[Row]:
    calls = {
        f"Outline of {name} in Python, warm": partial(load("outlines"), file),
        f"Outline of {name} over HTTP, warm": partial(post, url, [file]),
        f"Markdown of {name} in Python, warm": partial(text, file),
        f"Markdown of {name} over HTTP, warm": partial(post, url, [file], text=True),
    }
    for work in calls.values():
        work()
    ours = {work: partial(call, each) for work, each in calls.items()}
    theirs = {parser: partial(_warm_rival, parser, file) for parser in PARSERS}
    yield from _rows(typical_runs(ours | theirs), f"{page_count(file)} pages; the rivals in Python, warm")


def _batch(files: list[Path], url: str) -> Iterator[Row]:
    calls = {
        "Outlines by `pagegraph.batch`": partial(batch, files, "outlines"),
        "Outlines in one HTTP request, warm": partial(post, url, files),
        "Markdown by `pagegraph.batch`": partial(batch, files, "outlines", text=True),
        "Markdown in one HTTP request, warm": partial(post, url, files, text=True),
    }
    post(url, files, text=True)
    ours = {work: partial(call, each) for work, each in calls.items()}
    theirs = {parser: partial(rival, parser, files) for parser in PARSERS}
    yield from _rows(typical_runs(ours | theirs), f"{len(files)} test PDFs, {sum(map(page_count, files)):,} pages")


def _whole_commands(file: Path, name: str) -> Iterator[Row]:
    ours = {
        f"Outline of {name}, whole command": partial(pagegraph, "toc", file),
        f"Markdown of {name}, whole command": partial(pagegraph, "text", file),
    }
    theirs = {parser: partial(rival, parser, [file]) for parser in PARSERS}
    yield from _rows(typical_runs(ours | theirs), f"{page_count(file)} pages")


def _warm_rival(parser: str, file: Path) -> Run:
    """The time of a second call in one process."""
    run = rival(parser, [file, file])
    return run._replace(seconds=run.rows[-1]["seconds"])


def _rows(runs: dict[str, Run], inputs: str) -> Iterator[Row]:
    theirs = {parser: runs.pop(parser).seconds for parser in PARSERS}
    for work, run in runs.items():
        yield Row(work, inputs, *against(run.seconds, theirs), accuracy="as for text PDFs")

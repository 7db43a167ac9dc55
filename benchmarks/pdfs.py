"""Text PDFs to outlines and to Markdown, against three parsers written in Rust."""

import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from statistics import mean
from typing import Any

from measure import Row, Run, Setting, faster, pagegraph, rival, typical_runs
from pypdfium2 import PdfDocument

from pagegraph import Document, Title
from pagegraph.cores import cores
from pagegraph.lab.data.corpus import Example
from pagegraph.lab.data.formats.outlines import read_outlines
from pagegraph.lab.metrics import markdown, outlines
from pagegraph.reading import page_count

PARSERS = ("pdf-inspector", "liteparse", "pdf_oxide")


def text(setting: Setting) -> Iterator[Row]:
    examples = setting.sample(test_pdfs(setting), len(test_pdfs(setting)))
    files = [file_of(example) for example in examples]
    # The first run compiles the OCR networks, and brings the files into memory.
    first_run = pagegraph("text", *files, "--format", "jsonl")
    runs = typical_runs(
        {
            "outlines": partial(pagegraph, "toc", *files, "--format", "jsonl"),
            "no OCR": partial(pagegraph, "toc", *files, "--format", "jsonl", "--ocr", "never"),
            "Markdown": partial(pagegraph, "text", *files),
            "Markdown, no OCR": partial(pagegraph, "text", *files, "--ocr", "never"),
            "pdfium": partial(rival, "pdfium", files),
            **{name: partial(rival, name, files) for name in PARSERS},
            **{f"{name}, pooled": partial(rival, name, files, processes=cores()) for name in PARSERS},
        }
    )
    clock = {name: runs[name].seconds for name in PARSERS}
    pooled = {name: runs[f"{name}, pooled"].seconds for name in PARSERS}
    processor = {name: runs[name].processor_seconds for name in PARSERS}
    their_toc = {name: _toc(examples, [_headings(row["pages"]) for row in runs[name].rows]) for name in PARSERS}
    our_toc, plain_toc = (_toc(examples, list(map(titles_of, runs[name].rows))) for name in ("outlines", "no OCR"))
    inputs = f"{len(files)} test PDFs, {sum(map(page_count, files)):,} pages; whole commands"

    yield Row(
        "Text PDFs to outlines",
        f"{inputs}. We OCR {_ocr_pages(runs['outlines'])} pages, the rivals none",
        *against(runs["outlines"].seconds, clock),
        accuracy=f"`toc`: {_listed({'ours': our_toc, **their_toc})}",
        target="2x",
    )
    yield Row(
        "Text PDFs to outlines, processor time, `--ocr never`",
        "the same",
        *against(runs["no OCR"].processor_seconds, processor),
        accuracy=f"`toc`: ours {plain_toc:.1f}",
        target="1.3x",
    )
    yield Row(
        "Text PDFs to Markdown",
        f"the same. We OCR {_ocr_pages(first_run)} pages, the rivals none",
        *against(runs["Markdown"].seconds, clock),
        accuracy=f"DP-Bench: {_listed(_markdown_scores(setting))}",
        target="1.5x",
    )
    yield Row(
        "Text PDFs to Markdown, `--ocr never`",
        "the same",
        *against(runs["Markdown, no OCR"].seconds, clock),
        accuracy="",
    )
    for work in ("outlines", "Markdown"):
        yield Row(
            f"Text PDFs to {work}, with the rivals in a process a core",
            "the same",
            *against(runs[work].seconds, pooled),
            accuracy="as above",
        )
    ours, bare = runs["no OCR"].processor_seconds, runs["pdfium"].processor_seconds
    yield Row(
        "Text PDFs to outlines, processor time, `--ocr never`, against no analysis at all",
        "the same",
        f"{ours:.2f} s",
        f"PDFium's bare text: {bare:.2f} s",
        f"{ours / bare:.1f}x its time",
        accuracy="",
    )


def against(ours: float, rivals: dict[str, float]) -> tuple[str, str, str]:
    """A row's cells for our time, the rivals' times with the fastest first, and the result against that one."""
    times = ", ".join(f"{name} {rivals[name]:.3g} s" for name in sorted(rivals, key=rivals.__getitem__))
    return f"{ours:.3g} s", times, faster(ours, min(rivals.values()))


@cache
def test_pdfs(setting: Setting) -> list[Example]:
    return read_outlines("outlines", setting.data / "toc/test").examples


def file_of(example: Example) -> Path:
    return Path(str(example.file))


def titles_of(row: dict[str, Any]) -> list[Title]:
    return [Title(title["text"], title["depth"], title["page"]) for title in row["titles"]]


def excerpt(file: Path, pages: range, path: Path) -> Path:
    with PdfDocument(file) as whole, PdfDocument.new() as part:
        part.import_pages(whole, list(pages))
        part.save(path)
    return path


def _ocr_pages(run: Run) -> int:
    return sum(len(row["ocr_pages"]) for row in run.rows)


def _headings(pages: list[str]) -> list[Title]:
    return [
        Title(re.sub(r"[*_`]|</?\w+>", "", heading).strip(), len(marks), number)
        for number, page in enumerate(pages, 1)
        for marks, heading in re.findall(r"(?m)^(#+) (.+)", page)
    ]


def _toc(examples: list[Example], titles: list[list[Title]]) -> float:
    return 100 * outlines.score(examples, [Document("", titles=each) for each in titles])["toc"]


def _markdown_scores(setting: Setting) -> dict[str, float]:
    """The test PDFs have no gold Markdown, so this is scored on other pages."""
    gold_files = sorted((setting.data / "structure/dp-bench").glob("*.md"))
    gold_files = setting.sample(gold_files, len(gold_files))
    files = [file.with_suffix(".pdf") for file in gold_files]
    found = {"ours": [row["markdown"] for row in pagegraph("text", *files, "--format", "jsonl").rows]}
    found |= {name: ["\n\n".join(row["pages"]) for row in rival(name, files).rows] for name in PARSERS}
    gold = [file.read_text("utf-8") for file in gold_files]
    return {
        name: 100 * mean(markdown.score(list(zip(gold, texts, strict=True))).values()) for name, texts in found.items()
    }


def _listed(scores: dict[str, float]) -> str:
    return ", ".join(f"{name} {score:.1f}" for name, score in scores.items())

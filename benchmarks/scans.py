"""Scanned PDFs to outlines, against Tesseract on one thread."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from measure import Row, Run, Setting, faster, letters, pagegraph, rival, typical_runs
from pdfs import excerpt, file_of, test_pdfs, titles_of

from pagegraph.cores import cores
from pagegraph.lab.generate.reports.scan import scanned
from pagegraph.lab.metrics.outlines import match
from pagegraph.reading import page_count


def scans(setting: Setting) -> Iterator[Row]:
    length = setting.count(5)
    files, gold = [], []
    for example in setting.sample([e for e in test_pdfs(setting) if page_count(file_of(e)) >= 2 * length], 4):
        start = (page_count(file_of(example)) - length) // 2
        file = excerpt(file_of(example), range(start, start + length), setting.scratch / f"scan-{len(files)}.pdf")
        file.write_bytes(scanned(file.read_bytes(), [], Random(len(files))))
        files.append(file)
        titles = example.document.titles or []
        gold.append([replace(title, page=title.page - start) for title in titles if 0 < title.page - start <= length])
    pagegraph("toc", files[0])  # the first run compiles the OCR networks
    ours, theirs = typical_runs(
        {"ours": partial(pagegraph, "toc", *files, "--format", "jsonl"), "theirs": partial(_tesseract, files)}
    ).values()
    found = sum(len(match(titles, titles_of(row))) for titles, row in zip(gold, ours.rows, strict=True))
    legible = sum(
        letters(title.text) in letters(row["pages"][title.page - 1])
        for titles, row in zip(gold, theirs.rows, strict=True)
        for title in titles
    )
    yield Row(
        "Scanned PDFs to outlines, per core",
        f"simulated scans of the middle {length} pages of {len(files)} test PDFs; processor time",
        f"{ours.processor_seconds:.1f} s",
        f"Tesseract on one thread at 300 dpi, OCR alone: {theirs.processor_seconds:.1f} s",
        faster(ours.processor_seconds, theirs.processor_seconds),
        f"of {sum(map(len, gold))} bookmarks, {found} are in our outline and {legible} somewhere in the rival's text",
        target="6x",
    )


def _tesseract(files: list[Path]) -> Run:
    """A process on each core, as for us, with the processor time of the OCR alone."""
    run = rival("pytesseract", files, processes=cores(), OMP_THREAD_LIMIT="1")
    return run._replace(processor_seconds=sum(row["ocr_seconds"] for row in run.rows))

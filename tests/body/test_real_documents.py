"""Floors on real PDFs. docs/text.md has the figures themselves."""

from collections import Counter

import pagegraph
from pagegraph.lab.metrics.markdown import score, seen_text


def text_of(pdf):
    return pagegraph.text(pagegraph.read(pdf, ocr="never"))


def test_pages_of_dp_bench_have_their_text_in_order_and_their_headings(real_data):
    gold_files = sorted((real_data / "structure/dp-bench").glob("*.md"))
    scores = score([(file.read_text("utf-8"), text_of(file.with_suffix(".pdf")).markdown) for file in gold_files])
    assert scores["order"] >= 0.945
    assert scores["headings"] >= 0.88


def test_prospectuses_lose_no_letters_but_those_of_running_heads(real_data):
    for pdf in sorted((real_data / "prospectuses").glob("*.pdf")):
        document = text_of(pdf)
        printed = Counter(filter(str.isalpha, "".join(s.text for page in document.pages for s in page.segments)))
        found = Counter(filter(str.isalpha, seen_text(document.markdown)))
        assert found <= printed, pdf.name
        assert found.total() > 0.98 * printed.total(), pdf.name

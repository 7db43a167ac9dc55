"""Every word that the generator sets is in the Markdown once, and in the order in which it was set."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pagegraph
from pagegraph.lab.generate.dice import Dice
from pagegraph.lab.generate.reports import report
from pagegraph.lab.metrics.markdown import seen_text

TABLE_ROW = re.compile(r"^(?:\||<tr>).*", re.MULTILINE)
LONG_LINE = 30  # letters and digits; such a line of prose is hardly ever set twice


def characters(text):
    """Words are compared by their letters and digits, since a hyphen may have parted them."""
    return re.sub(r"[\W_]", "", text)


@dataclass
class Typeset:
    document: pagegraph.Document | None = None
    body: list = field(default_factory=list)  # each page's rows, without its running heads
    furniture: list = field(default_factory=list)
    body_size: float = 0


def typeset(seed, language, pages=8):
    """A report with the generator's own titles, so that the outline model plays no part."""
    result = Typeset()
    add_furniture, draw_pdf = report.add_furniture, report.draw_pdf

    def note_furniture(writer, rows, *arguments, **options):
        before = set(map(id, rows))
        add_furniture(writer, rows, *arguments, **options)
        result.furniture += [row for row in rows if id(row) not in before]

    def note_body(pages, design, **options):
        result.furniture += [row for rows in pages for row in rows if row.is_page_head]
        furniture = set(map(id, result.furniture))
        result.body = [row for rows in pages for row in rows if id(row) not in furniture]
        result.body_size = design.body.size
        return draw_pdf(pages, design, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(report, "add_furniture", note_furniture)
        patch.setattr(report, "draw_pdf", note_body)
        written = report.write_report(Dice(f"text {seed}"), language, pages)
    result.document = replace(pagegraph.read(written.content, ocr="never"), titles=written.titles)
    return result


def character_counts(rows):
    return Counter(characters("".join(text.text for row in rows for text in row.texts)))


def lines_of_prose(source):
    rows = (row for row in source.body if len(row.texts) == 1 and row.texts[0].style.size == source.body_size)
    return [line for row in rows if len(line := characters(row.texts[0].text)) >= LONG_LINE]


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.sampled_from(["en", "fr"]))
def test_every_word_appears_once_and_in_reading_order(seed, language):
    source = typeset(seed, language)
    markdown = pagegraph.text(source.document).markdown

    found, body = Counter(characters(seen_text(markdown))), character_counts(source.body)
    assert body - found == Counter()
    assert found - body - character_counts(source.furniture) == Counter()

    # A table is read row by row, whichever way its cells were set.
    in_tables = characters(" ".join(TABLE_ROW.findall(markdown)))
    prose, position = characters(seen_text(TABLE_ROW.sub("", markdown))), 0
    for line in lines_of_prose(source):
        if line not in in_tables:
            position = prose.find(line, position) + 1
            assert position, line

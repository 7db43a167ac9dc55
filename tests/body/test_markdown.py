"""What holds for any text and any page."""

from collections import Counter

from hypothesis import example, given, settings
from hypothesis import strategies as st
from rendering import tags

import pagegraph
from pagegraph.body.markdown import escaped
from pagegraph.document import Document, Page, Segment
from pagegraph.geometry import Box
from pagegraph.lab.metrics.markdown import seen_text
from pagegraph.typography import Style

SIGNS = ["#", "*", "_", "`", "~", "-", "+", ">", "<", "|", "=", "\\", "[", "]", "(", ")", "!", "&", ":", " ", "1.", "a"]
MARKUP = ["<script>", "<b>", "&amp;", "<a@b.org>", "<1@b.org>", "![x](y)", "[x]: y", "```", "---", "<!--"]
markup = st.lists(st.sampled_from(SIGNS + MARKUP), min_size=1, max_size=8).map(
    lambda parts: " ".join("".join(parts).split())
)
words = st.sampled_from(
    ["• bonds", "1. Fees", "(a)", "co-", "and so on,", "The end.", " ", "", "12", "Table 1", "費用"]
)
segments = st.builds(
    lambda text, x, y, width, height, style: Segment(text, Box(x, y, x + width, y + height), style),
    words | markup,
    st.integers(-20, 600),
    st.integers(-20, 800),
    st.integers(0, 300),
    st.integers(0, 30),
    st.none()
    | st.builds(Style, st.sampled_from([0.0, 8.0, 10.0, 18.0]), sideways=st.sampled_from([False] * 9 + [True])),
)


def letters(text):
    return Counter(filter(str.isalpha, text))


def one_page(found):
    return Document("any", [Page(1, 600, 800, found)])


@settings(max_examples=400)
@given(markup.filter(bool))
@example("<1@b.org>")
def test_text_that_looks_like_markdown_stays_text(text):
    assert (tags(escaped(text)), seen_text(escaped(text))) == ({"p"}, text)


def test_ordinary_signs_are_not_escaped():
    text = "Fees of $5 (< 2%) [1] for R&D, item #3, in fund_id - a + b = c"
    assert escaped(text) == text


def test_a_heading_that_looks_like_markdown_stays_text(pages):
    markdown = pages.heading("C# and <b>F</b> #").markdown()
    assert (tags(markdown), seen_text(markdown)) == ({"h1"}, "C# and <b>F</b> #")


def test_code_keeps_its_lines_and_cannot_close_its_fence(pages):
    pages.lines("The manual gives this example of a configuration file, with its comments:", "")
    pages.lines("# fees", "```", font="Courier").lines("rate = 2", x=52, font="Courier")
    assert pages.markdown().endswith("\n\n````\n# fees\n```\n  rate = 2\n````")


@settings(max_examples=80)
@given(st.lists(segments, max_size=30))
def test_no_letter_of_any_page_is_lost_or_repeated(found):
    markdown = pagegraph.text(one_page(found)).markdown
    assert letters(seen_text(markdown)) == letters("".join(segment.text for segment in found))
    assert not tags(markdown) & {"script", "b", "a", "img", "em", "strong", "pre", "hr", "blockquote"}


@settings(max_examples=80)
@given(st.lists(segments, max_size=30), st.integers(1, 80))
def test_chunks_of_any_page_stay_under_the_limit_and_hold_all_its_letters(found, max_chars):
    chunks = pagegraph.text(one_page(found), max_chars=max_chars).chunks
    assert all(0 < len(chunk.text) <= max_chars for chunk in chunks)
    assert letters("".join(chunk.text for chunk in chunks)) >= letters("".join(segment.text for segment in found))

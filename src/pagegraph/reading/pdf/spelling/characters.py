"""A text layer's characters as someone would type them, so that a search finds them."""

from __future__ import annotations

import re
import unicodedata

from pagegraph.bidi import (
    has_right_to_left,
    in_reading_order,
    is_drawn_backwards,
    is_right_to_left,
)

_SURROGATES = "[\ud800-\udfff]"
# Spaces without width, and the controls of direction. The joiners between them belong to Persian and Indic spelling.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Ligatures, the shapes of Hebrew and Arabic letters, and the radicals that share a glyph with a Chinese character.
_PRESENTATION_FORMS = re.compile("[\u2f00-\u2fd5\ufb00-\ufdff\ufe70-\ufefc]")
_UNUSUAL = re.compile("|".join((_SURROGATES, _INVISIBLE.pattern, _PRESENTATION_FORMS.pattern)))


def plain_texts(drawn: list[str]) -> list[str]:
    """`drawn` has the text of each segment of a page, as in `Words`."""
    page = " ".join(drawn)
    if any(map(has_right_to_left, drawn)) and not is_drawn_backwards(page):
        page_is_right_to_left = is_right_to_left(page)
        drawn = [in_reading_order(text, page_is_right_to_left) if has_right_to_left(text) else text for text in drawn]
    return [" ".join((text if text.isascii() else _normalised(text)).split()) for text in drawn]


def _normalised(text: str) -> str:
    if _UNUSUAL.search(text):
        # PDFium counts in UTF-16, so a character above U+FFFF comes in two halves, which this joins.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _INVISIBLE.sub("", text)
        text = _PRESENTATION_FORMS.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
    return unicodedata.normalize("NFC", text)

"""The scripts that a line of text can be told to be in, and the warning for one that an engine cannot write."""

from __future__ import annotations

import re
from typing import NamedTuple


class Script(NamedTuple):
    name: str
    language: str  # Tesseract's code for a language that is written in it
    letters: str  # ranges of characters that no script above it in `SCRIPTS` has

    def occurs_in(self, text: str) -> bool:
        return bool(self.letters and re.search(f"[{self.letters}]", text))

    @property
    def problem(self) -> str:
        """The clause for `Page.problems` when a page's text in this script could not be read."""
        remedy = "use --ocr-engine tesseract with PAGEGRAPH_TESSERACT_LANG set to its language"
        if not self.language:
            return f"OCR could not read text in an unknown script; {remedy}"
        with_english = "+".join(dict.fromkeys((self.language, LATIN.language)))
        return f"OCR could not read the {self.name} text; {remedy}, such as {with_english}"


NO_SCRIPT = Script("no", "", "")  # digits, signs, dirt, and print that nobody could read
LATIN = Script("Latin", "eng", "A-Za-z")
CHINESE = Script("Chinese or Japanese", "chi_sim", "\u3040-\u9fff")
VIETNAMESE = Script("Vietnamese", "vie", "\u1ea0-\u1ef9")  # the letters with two accents, a hook or a dot below
# The other scripts of India, and Sinhala, Lao, Tibetan, Burmese, Ethiopic and Khmer.
OTHER = Script("other", "", "\u0a00-\u0b7f\u0c00-\u0dff\u0e80-\u109f\u1200-\u137f\u1780-\u17ff")

# In the order of the classifier's outputs. After a change, fit it again with `make models TARGETS=ocr-scripts`.
SCRIPTS = (
    NO_SCRIPT,
    LATIN,
    CHINESE,
    VIETNAMESE,
    Script("Cyrillic", "rus", "\u0400-\u052f"),
    Script("Greek", "ell", "\u0370-\u03ff"),
    Script("Arabic", "ara", "\u0600-\u06ff"),
    Script("Hebrew", "heb", "\u0590-\u05ff"),
    Script("Korean", "kor", "\uac00-\ud7af"),
    Script("Devanagari", "hin", "\u0900-\u097f"),
    Script("Thai", "tha", "\u0e00-\u0e7f"),
    Script("Bengali", "ben", "\u0980-\u09ff"),
    Script("Tamil", "tam", "\u0b80-\u0bff"),
    Script("Armenian", "hye", "\u0530-\u058f"),
    Script("Georgian", "kat", "\u10a0-\u10ff\u1c90-\u1cbf"),
    OTHER,
)

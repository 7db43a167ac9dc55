"""What a cell's text says about it: whether it is a figure, a period, a list's marker or half a sentence."""

import re
import tomllib
from pathlib import Path

from pagegraph.toc.languages import any_of, entries

CURRENCY_SIGNS = "$€£¥₹₩₽₪"
RULE_CHARACTERS = "-=_─━═"
LONGEST_FIGURE = 32  # characters
FEWEST_PROSE_WORDS = 5
SHORTEST_CASELESS_PROSE = 20  # characters, in a script without capitals

_SIGNS = rf"(?:[-–—−+±<>≤≥~≈(\[ {CURRENCY_SIGNS}]|[A-Z]{{1,2}}\$|[A-Z]{{3}} |Rs\.?)*"
_UNIT_OR_NOTE = r"(?:[^\W\d]{1,3}\W*)?"
_NIL = r"[-–—−†‡*#.…]{1,3}|(?i:n[./]?[admsc]\.?|nil)"
_FIGURE = re.compile(rf"{_SIGNS}[.,]?\d[\d\W]*{_UNIT_OR_NOTE}|{_SIGNS}(?:{_NIL})[ )%]*")
_FIGURE_ENDINGS = frozenset(f"0123456789%)*-–—{CURRENCY_SIGNS}")
_TWO_FIGURES = re.compile(rf"[\d%)–—] [-–—−+({CURRENCY_SIGNS}\d]")
_PERIOD = re.compile(r"(?<![\d.,])(?:19|20)\d\d(?![\d%]|[.,]\d)|\b\d\d?[./]\d\d?[./]\d\d(?:\d\d)?\b")
_THOUSANDS = re.compile(r"\D*000\D*")
_BULLET = re.compile(r"[•·●○◦▪■□‣►▶➢➤❖◆♦\ue000-\uf8ff]")
_MARKER = re.compile(
    rf"{_BULLET.pattern}|[-–—*†‡o§✓]|[(\[]?(?:\d{{1,3}}|[a-zA-Z]|[ivxIVX]{{1,5}}|\*+) ?[.)\]°]|\d\d?(?:\.\d\d?)+\."
)
_JOINING_WORDS = frozenset([*entries("stop_words"), "&"])

LEADER = re.compile(r"(?: ?[.·…]){4,} ?|…{2,}")
_TYPED_RULE = re.compile(rf"[{RULE_CHARACTERS}]{{4,}}(?: [{RULE_CHARACTERS}]{{4,}})*")
CAPTION = re.compile(
    rf"(?i:{any_of(entries('captions'))})\s?(?:[nN]° ?)?(?:[A-Z]{{0,4}}[.-]?\d|[IVX]+\b)"
    rf"|(?i:{any_of(entries('sources'))})\s?:"
)
_CAPTION_WORDS = tomllib.loads(Path(__file__).with_name("captions.toml").read_text("utf-8"))
TABLE_CAPTION = re.compile(f"(?i:{any_of(_CAPTION_WORDS['tables'])})")
FIGURE_CAPTION = re.compile(f"(?i:{any_of(_CAPTION_WORDS['figures'])})")


def is_figure(text: str) -> bool:
    """A number with its signs and a short unit, or what stands for a missing one, such as a dash."""
    return len(text) <= LONGEST_FIGURE and _FIGURE.fullmatch(text) is not None


def heads_figures(text: str) -> bool:
    """A year, a date or a unit such as £000, which look like figures and stand above them."""
    return bool(_PERIOD.search(text) or _THOUSANDS.fullmatch(text))


def ends_in_figures(text: str) -> bool:
    """It may be a row of figures that came as one segment."""
    return text[-1] in _FIGURE_ENDINGS and _TWO_FIGURES.search(text, len(text) - LONGEST_FIGURE) is not None


def has_leader(text: str) -> bool:
    return "...." in text or ". . . ." in text or "……" in text or "····" in text


def is_typed_rule(text: str) -> bool:
    return _TYPED_RULE.fullmatch(text) is not None


def is_bullet(text: str) -> bool:
    return _BULLET.fullmatch(text) is not None


def is_marker(text: str) -> bool:
    """A bullet, or the number of a list's item or a footnote."""
    return _MARKER.fullmatch(text) is not None


def is_mid_sentence(text: str) -> bool:
    """A line of prose that carries on from the one before."""
    if text[0].islower():
        return text.count(" ") >= FEWEST_PROSE_WORDS - 1
    has_no_case = text[0].isalpha() and not text[0].isupper()
    return has_no_case and len(text) > SHORTEST_CASELESS_PROSE


def is_unfinished(text: str) -> bool:
    """It ends in a way that no cell does."""
    if text[-1] in ",/" or text.count("(") > text.count(")"):
        return True
    if text[-1] in "-–":
        return text[-2:-1].isalnum()
    opening, _, last_word = text.rpartition(" ")
    return bool(opening) and last_word in _JOINING_WORDS

"""Where a line's words begin, when its letters are set unusually close or wide.

PDFium takes any gap above a fixed width for a space. A reader compares each gap with the tracking, which is the
usual gap between the letters around it. All widths are in font sizes.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean, median_low

from pagegraph.reading.pdf.spelling.glyphs import Glyph, Line, cut, gap

NARROWEST_SPACE = 0.11  # beyond the tracking; kerning and italic corrections add less
ROUNDING = 1.0  # points; printer drivers put each glyph on a whole pixel, which can open so wide a gap
TIGHTEST_TRACKING = -0.08  # letters that overlap by more belong to a logo
LEAST_TRACKING = 0.03
WIDE_TRACKING = 0.15  # from here on, the gap between two letters could be a space between two symbols
WIDEST_TRACKING = 0.75  # letters that stand further apart are the cells of a table
TRACKED_SPACE = 0.14  # beyond the tracking, between two letter-spaced words
WIDEST_SPACE = 0.5  # between two letter-spaced words, beyond three times the tracking
CELL_GAP = 0.9
SHIFTED_BASELINE = 0.1  # of a superscript or a subscript
EVEN_GAP = 0.04  # from the tracking

LEAST_EVEN_SHARE = 0.5  # of the gaps of a letter-spaced phrase; the others are kerned, or part its words
LEAST_ALPHANUMERIC_SHARE = 0.7  # of its glyphs

FEWEST_TRACKED = 4  # glyphs; fewer may be initials or variables
FEWEST_TRACKED_ALONE = 3  # in a line that holds nothing else
FEWEST_DISTINCT = 3  # letters; a row of ticks, or of Y and N, has fewer

_CLOSING_PUNCTUATION = ",;:)"
_LATIN_WORD = re.compile(r"[A-Za-z]+")
_VOWEL = re.compile(r"[aeiouy]", re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]+")
_AMOUNT_OR_DATE = re.compile(r"\d[.,/:]\d\d")


def mend_spaces(line: Line) -> None:
    """Sets `opens_word` and `tied`."""
    for before, glyph in pairwise(line):
        glyph.gap_before = gap(before, glyph)
    spaces = [glyph.gap_before for glyph in line[1:] if glyph.opens_word]
    usual_space = median_low([width for width in spaces if width < WIDEST_SPACE] or [0])
    for word in cut(line, lambda glyph: glyph.opens_word):
        _part_tight_words(word, usual_space)
    for phrase in cut(line, lambda glyph: glyph.gap_before > CELL_GAP):
        _join_lightly_tracked(phrase)
    for run in _lone_glyphs(line):
        _join_widely_tracked(run, is_whole_line=len(run) == len(line))


def _gaps(glyphs: Line) -> list[float]:
    return [glyph.gap_before for glyph in glyphs[1:]]


def _part_tight_words(word: Line, usual_space: float) -> None:
    gaps = _gaps(word)
    if not gaps or max(gaps) - min(gaps) <= NARROWEST_SPACE:
        return
    tracking = max(median_low(gaps), TIGHTEST_TRACKING)
    narrowest = tracking + max(NARROWEST_SPACE, ROUNDING / word[0].size, (usual_space - tracking) / 2)
    for (before, glyph), width in zip(pairwise(word), gaps, strict=True):
        if width > narrowest and _may_part(before, glyph):
            glyph.opens_word = True


def _may_part(before: Glyph, glyph: Glyph) -> bool:
    """Thin spaces before punctuation, in numbers and around indices part no words. Nor do gaps in Chinese or Thai."""
    ends_word = _is_cased(before) or before.text in _CLOSING_PUNCTUATION
    letter_follows = _is_cased(glyph) and (ends_word or before.text in ".0123456789")
    number_follows = glyph.text.isdecimal() and _is_cased(before)
    return _are_level(before, glyph) and (letter_follows or number_follows)


def _are_level(before: Glyph, glyph: Glyph) -> bool:
    return abs(before.baseline - glyph.baseline) < SHIFTED_BASELINE * glyph.size


def _is_cased(glyph: Glyph) -> bool:
    return glyph.text.lower() != glyph.text.upper()


def _join_lightly_tracked(phrase: Line) -> None:
    """Such tracking is narrower than any space, but PDFium breaks at it after some letters."""
    if len(phrase) < FEWEST_TRACKED:
        return
    gaps = _gaps(phrase)
    tracking = median_low(gaps)
    if LEAST_TRACKING < tracking < WIDE_TRACKING and _is_tracked(phrase, tracking):
        for glyph, width in zip(phrase[1:], gaps, strict=True):
            if width < tracking + NARROWEST_SPACE and not glyph.after_space:
                glyph.opens_word = False


def _lone_glyphs(line: Line) -> Iterator[Line]:
    """Each run of glyphs that touch no neighbour, up to a gap that is too wide to be a space."""
    clusters = cut(line, lambda glyph: not -CELL_GAP < glyph.gap_before <= LEAST_TRACKING)
    run: Line = []
    for cluster in [*clusters, []]:
        if len(cluster) == 1:
            run += cluster
            continue
        if len(run) >= FEWEST_TRACKED_ALONE:
            yield from _phrases(run)
        run = []


def _phrases(run: Line) -> list[Line]:
    tracking = min(_tracking(run), WIDEST_TRACKING)
    return cut(run, lambda glyph: not 0 < glyph.gap_before < 3 * tracking + WIDEST_SPACE)


def _tracking(glyphs: Line) -> float:
    """The middle one of the narrower gaps, since short words have nearly as many gaps between them as within."""
    gaps = sorted(_gaps(glyphs))
    return gaps[len(gaps) // 3]


def _join_widely_tracked(run: Line, is_whole_line: bool) -> None:
    if len(run) < FEWEST_TRACKED_ALONE:
        return
    tracking = _tracking(run)
    # Where the file draws a space between some glyphs only, those are the spaces between its words.
    spaces_part_letters = sum(glyph.after_space for glyph in run[1:]) > len(run) / 2

    def parts_words(glyph: Glyph) -> bool:
        return glyph.gap_before > tracking + TRACKED_SPACE or (glyph.after_space and not spaces_part_letters)

    words = cut(run, parts_words)
    spelt = ["".join(glyph.text for glyph in word) for word in words]
    fewest = FEWEST_TRACKED_ALONE if is_whole_line or len(words) > 1 else FEWEST_TRACKED
    if tracking < WIDEST_TRACKING and _is_tracked(run, tracking) and _reads_as_words(spelt, fewest):
        for word in words:
            for glyph in word[1:]:
                glyph.opens_word = False
        for first, *_ in words[1:]:
            first.opens_word = first.tied = True


def _is_tracked(glyphs: Line, tracking: float) -> bool:
    """A formula has gaps too, but they are uneven, and it has operators and indices."""
    is_even = fmean(abs(width - tracking) < EVEN_GAP for width in _gaps(glyphs)) >= LEAST_EVEN_SHARE
    is_text = fmean(glyph.text[0].isalnum() for glyph in glyphs) >= LEAST_ALPHANUMERIC_SHARE
    has_operator = any(unicodedata.category(glyph.text[0]) == "Sm" and glyph.text != "|" for glyph in glyphs)
    return is_even and is_text and not has_operator and all(map(_are_level, glyphs, glyphs[1:]))


def _reads_as_words(words: list[str], fewest_letters: int) -> bool:
    """Whether glyphs that stand apart spell something, as a row of digits, variables or options does not."""
    text = unicodedata.normalize("NFC", " ".join(words))
    spellings = _LETTERS.findall(text)
    longest = max(spellings, key=len, default="")
    if len(longest) < fewest_letters:
        return bool(_AMOUNT_OR_DATE.search(text))
    is_varied = len(set("".join(spellings).lower())) >= FEWEST_DISTINCT
    return is_varied and _is_word(longest) and not _follows_alphabet(longest)


def _is_word(letters: str) -> bool:
    rest = letters[1:]
    has_plain_case = letters == letters.upper() or rest == rest.lower()
    if not _LATIN_WORD.fullmatch(letters):
        return has_plain_case
    return has_plain_case and 0 < len(_VOWEL.findall(letters)) < len(letters)


def _follows_alphabet(letters: str) -> bool:
    """As the options A B C D do, or the letters of an index, of which some may be missing."""
    steps = [ord(after) - ord(before) for before, after in pairwise(letters.lower())]
    return min(steps) > 0 and steps.count(1) >= len(steps) / 2

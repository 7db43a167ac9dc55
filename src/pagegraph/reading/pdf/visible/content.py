"""The steps that leave a page's content: before, while and after its words are read."""

from __future__ import annotations

from dataclasses import fields, replace

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pagegraph.reading.pdf import boxes
from pagegraph.reading.pdf.coordinates import UprightFrame
from pagegraph.reading.pdf.page_objects import ASIDE, PageObjects, without
from pagegraph.reading.pdf.visible.copies import find_copies
from pagegraph.reading.pdf.visible.hidden import NOTHING_HIDDEN, Hidden, find_hidden
from pagegraph.reading.pdf.visible.line_numbers import find_line_numbers
from pagegraph.reading.pdf.visible.marked import read_marked
from pagegraph.reading.pdf.visible.pixels import Traces
from pagegraph.reading.pdf.visible.watermarks import find_watermarks
from pagegraph.reading.pdf.words import Words, read_words

MICROSCOPIC = 1.25  # points, on a page of A4 or larger; a word processor's smallest size is 1
A4_LENGTH = 842  # points
LEAST_OVERPRINT = 0.5  # in thicknesses of the text on top
MOST_TILT = 0.01  # as a tangent

# In font sizes:
SMALL_LETTERS = (0.1, 0.5)  # the band above the baseline in which every letter and digit has ink
ALL_SIGNS = (-0.25, 0.9)
NEIGHBOURS_REACH = 0.15  # into each end of a word
MOST_BEYOND_INK = 0.3  # how far a word's band reaches out of the box of its object's ink


def remove_other_text(page: pdfium.PdfPage, number: int, objects: PageObjects) -> Hidden:
    """Remove the text objects that are hidden, copies or watermarks. They stay away, so OCR is spared them too."""
    texts = objects.rows_of(raw.FPDF_PAGEOBJ_TEXT)
    texts = texts[objects.thickness[texts] > 0]  # spaces have no ink, and must stay to part the words
    if not len(texts):
        return NOTHING_HIDDEN
    colors = objects.colors(texts)
    marked = read_marked(objects, texts)
    hidden = find_hidden(page, objects, texts, colors, marked.layers)

    if len(hidden.rows):
        is_shown = ~np.isin(texts, hidden.rows, kind="table")
        texts, colors = texts[is_shown], colors[is_shown]
    watermarks = find_watermarks(page, number, objects, texts, colors, marked.artifacts)
    remaining = without(texts, watermarks) if len(watermarks) else texts
    lower, upper = find_copies(objects.box[remaining])
    if other_text := {*hidden.rows.tolist(), *watermarks.tolist(), *remaining[lower].tolist()}:
        objects.remove(np.array(sorted(other_text)))
    if len(upper):
        # A line may be drawn once for each cell that it crosses, so a word that one copy hides may show in another.
        return hidden._replace(partly=without(hidden.partly, remaining[np.append(lower, upper)]))
    return hidden


def read_words_apart(page: pdfium.PdfPage, objects: PageObjects, hidden: Hidden) -> Words | None:
    """The page's words, read while each line that has other text typed over it is moved aside.

    PDFium would make one word of a covered figure and its correction, and leave out the digits that they share.
    """
    if not len(hidden.partly):
        return read_words(page)
    texts = objects.rows_of(raw.FPDF_PAGEOBJ_TEXT)
    least = LEAST_OVERPRINT * objects.thickness[texts]
    meetings = (boxes.overlap(objects.box[[row]], objects.box[texts]) > least for row in hidden.partly)
    overprinted = hidden.partly[[np.count_nonzero(meets) > 1 for meets in meetings]]  # each meets itself
    objects.move(overprinted, ASIDE)
    words = read_words(page)
    objects.move(overprinted, -ASIDE)
    if words:
        moved = np.isin(words.objects, objects.handles[overprinted])
        words.origin[moved] -= ASIDE
        words.last_box[moved] -= ASIDE
    return words


def drop_other_words(words: Words, frame: UprightFrame, hidden: Hidden) -> Words | None:
    """Without the words that are microscopic, hidden within a line that shows, or line numbers."""
    dropped = _is_microscopic(words, frame) | find_line_numbers(words, frame)
    if hidden.traces and len(hidden.partly):
        dropped |= _leaves_no_trace(words, hidden.partly, hidden.traces)
    if not dropped.any():
        return words
    if dropped.all():
        return None
    characters = list(words.text)
    for start, end in zip(words.start[dropped].tolist(), words.end[dropped].tolist(), strict=True):
        characters[start:end] = " " * (end - start)
    values = {field.name: getattr(words, field.name) for field in fields(words)}
    kept = {name: value[~dropped] for name, value in values.items() if isinstance(value, np.ndarray)}
    return replace(words, text="".join(characters), **kept)


def _is_microscopic(words: Words, frame: UprightFrame) -> np.ndarray:
    smallest = MICROSCOPIC * min(max(frame.width, frame.height) / A4_LENGTH, 1)
    is_tiny = words.size <= smallest
    if not is_tiny.any():
        return is_tiny
    # A Type 3 font draws at any scale that it likes, so the word must be as short as its size says.
    reach = np.abs(words.last_box.reshape(-1, 2, 2) - words.origin[:, None]).max(axis=(1, 2))
    return is_tiny & (reach <= smallest * words.lengths)


def _leaves_no_trace(words: Words, partly_hidden: np.ndarray, traces: Traces) -> np.ndarray:
    unseen = np.zeros(len(words.start), bool)
    # A tilted word has no band along an edge of the page.
    along = np.abs(traces.objects.em_squares(partly_hidden)[:, 0])
    is_straight = along.min(axis=1) <= MOST_TILT * along.max(axis=1)
    for row in partly_hidden[is_straight].tolist():
        for word in np.flatnonzero(words.objects == traces.objects.handles[row]).tolist():
            band = _inked_band(words, word)
            # A word may run on into another object, of which these traces say nothing.
            if band is not None and boxes.overhang(band, traces.objects.box[row]) <= MOST_BEYOND_INK * words.size[word]:
                unseen[word] = not traces.count(row, band)
    return unseen


def _inked_band(words: Words, word: int) -> np.ndarray | None:
    """The box in which the word must leave some ink, and the text around it none. None if it runs backwards."""
    size, origin = words.size[word], words.origin[word]
    forwards = np.array(((1, 0), (0, 1), (-1, 0), (0, -1))[words.turn[word]])
    upwards = np.array((-forwards[1], forwards[0]))
    length = ((words.last_box[word].reshape(2, 2) - origin) @ forwards).max()
    if length <= 0:
        return None
    inset = min(NEIGHBOURS_REACH * size, length / 4)
    has_letters = any(character.isalnum() for character in words.text[words.start[word] : words.end[word]])
    low, high = SMALL_LETTERS if has_letters else ALL_SIGNS
    corners = (inset * forwards + low * size * upwards, (length - inset) * forwards + high * size * upwards)
    return boxes.around(origin + np.array(corners))

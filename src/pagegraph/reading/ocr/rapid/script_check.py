"""Whether a page has text in a script that an engine cannot write, from the script classifier's view of its lines."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np

from pagegraph.geometry import Box
from pagegraph.reading.ocr.rapid.detect import find_lines, sides
from pagegraph.reading.ocr.rapid.recognise import LineReader, cut_out
from pagegraph.reading.ocr.scripts import NO_SCRIPT, SCRIPTS, Script

# A line's evidence is the number of nines in its probability of being unwritable: 2 for 0.99.
LEAST_LINE_EVIDENCE, MOST_LINE_EVIDENCE = 0.7, 4
FULL_WEIGHT_FROM = 3  # a line's length over its height; a stubbier one may be a logo or a pen mark, and counts less
ENOUGH_EVIDENCE = 3.5  # over the lines of one script
LEAST_SHARE = 0.5  # of the evidence for the page's main script; a script with less is mistaken for that one

DOUBTFUL_LINES = 16  # of a page that another engine has read


def script_problems(reader: LineReader, writable: Collection[Script]) -> list[str]:
    """Clauses for `Page.problems`, from the lines that have been read so far."""
    indices = sorted(reader.readings)
    probabilities = np.array([reader.readings[index].scripts for index in indices]).reshape(-1, len(SCRIPTS))
    sizes = sides(reader.lines[indices])
    elongations = sizes.max(axis=1) / sizes.min(axis=1)
    return [script.problem for script in unwritable_scripts(probabilities, elongations, writable)]


def unwritable_scripts(
    probabilities: np.ndarray, elongations: np.ndarray, writable: Collection[Script]
) -> list[Script]:
    """The scripts of a page beyond the `writable` ones. The arrays are (lines, scripts) and (lines,)."""
    is_writable = np.array([script == NO_SCRIPT or script in writable for script in SCRIPTS])
    chance_of_writable = probabilities[:, is_writable].sum(axis=1)
    nines = -np.log10(chance_of_writable.clip(10**-MOST_LINE_EVIDENCE))
    weights = np.minimum(elongations / FULL_WEIGHT_FROM, 1)
    line_evidence = np.where(nines >= LEAST_LINE_EVIDENCE, nines * weights, 0)
    evidence = np.bincount(probabilities.argmax(axis=1), line_evidence, minlength=len(SCRIPTS))
    needed = max(ENOUGH_EVIDENCE, LEAST_SHARE * evidence.max())
    return [script for script, total in zip(SCRIPTS, evidence, strict=True) if total >= needed]


def doubtful_lines(picture: np.ndarray, well_read: Sequence[Box]) -> LineReader:
    """A reader that has read the lines of which another engine's `well_read` words leave the most uncovered."""
    uncovered = np.ones_like(picture)
    for left, top, right, bottom in np.array(well_read, int).reshape(-1, 4):
        uncovered[top:bottom, left:right] = 0
    reader = LineReader(picture, find_lines(picture))
    strips = (cut_out(uncovered, line) for line in reader.lines)
    uncovered_shares = [strip.min(axis=0).mean() for strip in strips]
    for index in np.argsort(uncovered_shares, kind="stable")[-DOUBTFUL_LINES:].tolist():
        reader.read(index)
    return reader

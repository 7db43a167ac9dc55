"""The document's own title."""

from __future__ import annotations

import numpy as np

from pagegraph.toc.headings import Heading
from pagegraph.toc.survey import Survey
from pagegraph.toc.wording import CONTENTS, letters

MOST_LINES = 6
FIRST_PAGES = 2


def title_lines(survey: Survey, headings: list[Heading]) -> list[int]:
    """The largest text of the first page, unless that is just the first of several chapters."""
    lines, looks, layout = survey.lines, survey.looks, survey.layout
    if lines.page[0] >= FIRST_PAGES or lines.pages[0].number > 1:
        return []
    on_page = np.flatnonzero(lines.page == lines.page[0]).tolist()
    texts, among_entries = lines.text, survey.contents.among_entries
    worded = [i for i in on_page if sum(map(str.isalpha, texts[i])) >= 3 and not among_entries[i]]
    worded = [i for i in worded if not CONTENTS.match(texts[i])]
    if not worded:
        return []
    largest = max(worded, key=lambda line: (looks.size[line], looks.bold[line], -line))
    size, body_size = looks.size[largest], looks.size[looks.body]
    stands_out = size > 1.08 * body_size or (looks.bold[largest] and not looks.bold[looks.body] and largest < 3)
    if not stands_out:
        return []
    found = [largest]
    while (below := int(layout.below[found[-1]])) >= 0 and len(found) < MOST_LINES:
        if abs(looks.size[below] / size - 1) > 0.08 or lines.top[below] - lines.bottom[found[-1]] > 1.2 * size:
            break
        found.append(below)
    has_prose = np.bincount(layout.run[on_page], looks.amount[on_page] * (looks.size[on_page] < size)).max() > 60
    others = [survey.candidates[heading.members] for heading in headings]
    has_peers = any(looks.look[largest] in looks.look[other] and other[0] > found[-1] for other in others)
    label = layout.numbers[largest - 1] if largest else None  # "Chapter 1", on a line of its own
    number = layout.numbers[largest] or (label if label and label.rank else None)
    if (number and (number.rank or has_prose) and number.values[0] == 1) or (has_peers and has_prose):
        return []
    return found


def without_title(survey: Survey, headings: list[Heading], own: list[int]) -> list[Heading]:
    """Leave out the lines `own`, and their words where they come again without a number or a contents entry."""
    words = letters("".join(survey.lines.text[line] for line in own))

    def is_title(members: np.ndarray) -> bool:
        vouched_for = survey.layout.has_number[members[0]] or survey.contents.named[members[0]]
        again = own and not vouched_for and letters("".join(survey.lines.text[line] for line in members)) == words
        return bool(again) or any(line in own for line in members.tolist())

    return [heading for heading in headings if not is_title(survey.candidates[heading.members])]

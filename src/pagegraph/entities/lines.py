"""Segments to lines, so that words, whole lines and any order of them all look alike to a model."""

from dataclasses import dataclass
from statistics import median

from pagegraph.document import Page
from pagegraph.entities.assemble import Piece
from pagegraph.geometry import Box, rows, union


@dataclass(slots=True)
class Line:
    """Neighbouring segments of one row, joined by spaces."""

    text: str
    box: Box
    members: list[tuple[int, int, int]]  # a segment's position on the page, its start and end in `text`

    def pieces(self, start: int, end: int) -> list[Piece]:
        """The characters `start:end` of the line, as pieces of its segments."""
        return [
            (position, max(start, first) - first, min(end, last) - first)
            for position, first, last in self.members
            if first < end and start < last
        ]


def page_lines(page: Page, join_gap: float) -> list[Line]:
    """Lines in reading order. Segments closer than `join_gap` times their height become one."""
    filled = [position for position, segment in enumerate(page.segments) if segment.text.strip()]
    filled.sort(key=lambda position: page.segments[position].text)  # equal boxes need an order too
    boxes = [page.segments[position].box for position in filled]
    lines: list[Line] = []
    for row in rows(boxes):
        previous = None
        for index in row:
            position, box = filled[index], boxes[index]
            text = page.segments[position].text
            if join_gap and previous and _adjoin(previous, box, join_gap):
                line = lines[-1]
                line.members.append((position, len(line.text) + 1, len(line.text) + 1 + len(text)))
                line.text += " " + text
                line.box = union((line.box, box))
            else:
                lines.append(Line(text, box, [(position, 0, len(text))]))
            previous = box
    return lines


def usual_height(lines: list[Line]) -> float:
    return median(line.box.height for line in lines) or 1.0


def _adjoin(front: Box, back: Box, join_gap: float) -> bool:
    low, high = sorted((front.height, back.height))
    level = abs(front.middle - back.middle) <= 0.4 * high
    return level and high <= 1.6 * low and -low <= back.left - front.right <= join_gap * low

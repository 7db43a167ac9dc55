"""A till roll: rows of cells in a fixed-width type, which become segments and gold entities."""

import re
import textwrap
from collections import defaultdict
from random import Random

from pagegraph.document import Document, Page, Segment
from pagegraph.entities.assemble import Piece, build_entity
from pagegraph.geometry import Box

LABELS = ["company", "address", "date", "total"]

# Marks are private-use characters, which changes of case leave alone.
_FIRST_MARK, _END_MARK = 0xE000, "\ue0ff"
_MARKED = re.compile(f"([\ue000-\ue00f])(.*?){_END_MARK}")
LINE_HEIGHT = 30


def mark(label: str, text: str, entity: int = 0) -> str:
    """Text that is, or is the next piece of, the receipt's first (or a later) entity with this label."""
    return f"{chr(_FIRST_MARK + entity * len(LABELS) + LABELS.index(label))}{text}{_END_MARK}"


class Paper:
    def __init__(self, random: Random, columns: int) -> None:
        self.random, self.columns = random, columns
        self.character = LINE_HEIGHT * random.uniform(0.36, 0.62)
        self.pitch = random.choice((0.95, 1.05, 1.1, 1.2, 1.3, 1.6)) * random.uniform(0.95, 1.08)
        self.capitals = random.random() < 0.35
        self.top = 0.0
        self.segments: list[Segment] = []
        self.pieces: dict[int, list[Piece]] = defaultdict(list)

    def put(self, text: str, at: float, anchor: float, tall: float = 1, wide: float = 1) -> None:
        """Print on the current row, with the text's point `anchor` at the paper's point `at` (both 0 to 1)."""
        text = text.upper() if self.capitals else text
        while match := _MARKED.search(text):
            piece = (len(self.segments), match.start(), match.start() + len(match[2]))
            self.pieces[ord(match[1]) - _FIRST_MARK].append(piece)
            text = text[: match.start()] + match[2] + text[match.end() :]
        if text.strip():
            width = min(len(text) * wide, self.columns * 1.1) * self.character
            left = at * self.columns * self.character - anchor * width
            self.segments.append(Segment(text, Box(left, self.top, left + width, self.top + tall * LINE_HEIGHT)))

    def feed(self, rows: float = 1) -> None:
        self.top += rows * self.pitch * LINE_HEIGHT

    def line(self, text: str, align: float = 0.5, tall: float = 1, wide: float = 1) -> None:
        """`align` is 0 for left, 0.5 for centred and 1 for right."""
        self.put(text, align, align, tall, wide)
        self.feed(tall)

    def paragraph(self, text: str, align: float = 0.5) -> None:
        for part in text.split("¶"):
            for line in textwrap.wrap(part, self.columns):
                self.line(line, align)

    def cells(self, texts: list[str]) -> None:
        """Spread the texts over one row, from edge to edge."""
        if sum(len(text) + 1 for text in texts) > self.columns + 2:
            for text in texts:
                self.line(text, 0)
            return
        for position, text in enumerate(texts):
            at = position / max(len(texts) - 1, 1)
            self.put(text, at, at)
        self.feed()

    def blocks(self, *blocks: list[str]) -> None:
        """Print blocks of lines side by side, like the cells of a table's row."""
        top, bottom, left = self.top, self.top, 0.0
        for block in blocks:
            self.top = top
            self.feed(self.random.choice((0, 0, 0, 0.5, 1)))
            for text in block:
                self.put(text, left, 0)
                self.feed()
            left += max(1 / len(blocks), (max(map(len, block)) + 3) / self.columns)
            bottom = max(bottom, self.top)
        self.top = bottom

    def document(self, source: str) -> Document:
        page = Page(1, self.columns * self.character, self.top, self.segments)
        entities = [build_entity(page, LABELS[number % len(LABELS)], pieces) for number, pieces in self.pieces.items()]
        return Document(source, [page], entities)

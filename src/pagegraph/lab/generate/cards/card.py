"""One card, as cells in pixels and as a labelled document. Neither needs a font."""

from collections import defaultdict
from dataclasses import dataclass
from random import Random

from pagegraph.document import Document, Page, Segment
from pagegraph.entities.assemble import Piece, build_entity
from pagegraph.geometry import Affine, Box, reading_order
from pagegraph.lab.generate.cards.contacts import Contacts
from pagegraph.lab.generate.cards.content import FIRST_MARK, MARKED, Cell, Content, Group
from pagegraph.lab.generate.cards.layout import Block, Placed, Setter, draw_plan
from pagegraph.lab.generate.cards.wording import Wording

LONG_SIDE = 1050  # 3.5 inches at 300 dpi
LEAST_TYPE = 19  # pixels, or 4.6 points


@dataclass
class Card:
    name: str
    width: int
    height: int
    cells: list[Placed]
    turned: list[bool]  # for each cell, whether it runs from top to bottom
    labels: list[str]  # of each entity, by the number in its marks
    layout: str
    language: str

    def document(self, to_shown: Affine | None = None) -> Document:
        """Segments are in geometric order, which says nothing of what belongs together."""
        printed = [placed for placed in self.cells if placed.cell.text]
        page = Page(1, self.width, self.height, to_shown=to_shown)
        pieces: dict[int, list[tuple[int, Piece]]] = defaultdict(list)
        for position, written in enumerate(reading_order([box for _, box in printed])):
            text = printed[written].cell.text
            while match := MARKED.search(text):
                piece = (position, match.start(), match.start() + len(match[2]))
                pieces[ord(match[1]) - FIRST_MARK].append((written, piece))
                text = text[: match.start()] + match[2] + text[match.end() :]
            page.segments.append(Segment(text, printed[written].box))
        entities = [
            build_entity(page, self.labels[number], [piece for _, piece in sorted(found)])
            for number, found in pieces.items()
        ]
        return Document(self.name, [page], entities)


def draw_card(seed: int, split: str = "train") -> Card:
    random = Random(f"card {split} {seed}")
    while not (card := _attempt(random, split, f"card-{split}-{seed}")):
        pass
    return card


def _attempt(random: Random, split: str, name: str) -> Card | None:
    """A card, or none if what it has to say does not fit at a legible size."""
    say = Wording(random, split)
    shape = random.choices(("wide", "tall", "vertical"), (72, 13, 15) if say.chinese else (84, 16, 0))[0]
    content = Content(say, narrow=shape == "tall")
    groups = _groups(content)
    short_side = random.choice((600, 600, 630, 680))
    # A vertical card is set as a wide one and then turned, so that its lines run down and from the right.
    width, height = (short_side, LONG_SIDE) if shape == "tall" else (LONG_SIDE, short_side)
    setter = Setter(random)
    spine = _spine(content, groups) if shape == "wide" and say.chance(0.06) else None
    for _ in range(3):
        plan, layout = draw_plan(random, [name for name in groups if name != "notes"], shape, split)
        plan += [[["notes"]]] * ("notes" in groups)
        left, right, top = (random.uniform(40, 85) for _ in range(3))
        left += 70 * bool(spine)
        block = setter.page(plan, groups, (width - left - right) / (height - 2 * top))
        if (scale := (width - left - right) / block.width) >= LEAST_TYPE:
            break
    else:
        return None
    cells = [Placed(cell, Box(*(edge * scale for edge in box))) for cell, box in block.cells]
    cells = Block(width, height, cells).at(left, top)
    turned = [shape == "vertical"] * len(cells)
    if shape == "vertical":
        cells = [Placed(cell, Box(height - b.bottom, b.left, height - b.top, b.right)) for cell, b in cells]
        width, height = height, width
    if spine:
        size = min(38, (height - 80) / setter.width(spine))
        cells.append(Placed(spine, Box(35, 40, 35 + 1.15 * size, 40 + setter.width(spine) * size)))
        turned.append(True)
    return Card(name, width, height, cells, turned, content.labels, layout, "zh" if say.chinese else "en")


def _groups(content: Content) -> dict[str, list[Group]]:
    say, contacts = content.say, Contacts(content)
    groups = {name: [rows] for name, rows in content.groups.items()}
    groups["reach"] = [contacts.reach()]
    if content.absent != "where":
        groups["where"] = contacts.where()
    if say.chance(0.15):
        groups[content.random.choice(("reach", next(iter(groups))))].append([[Cell("", 4.5, "code")]])
    if say.chance(0.25):
        groups["notes"] = [[[Cell(say("note"), 0.9)] for _ in range(content.random.choice((1, 1, 2)))]]
    return groups


def _spine(content: Content, groups: dict[str, list[Group]]) -> Cell:
    """A line that runs down the card's edge."""
    text = content.say("tagline") if "brand" in groups else content.entity("company", content.firm)
    return Cell(text, 1, "bold")

"""What a card says: groups of rows of cells, with the entities marked in their text."""

import re
from typing import NamedTuple

from pagegraph.lab.generate.cards.wording import Wording

LABELS = ["person", "company", "address", "job_title", "phone", "email", "website"]

# A piece of entity number n stands between the private-use characters FIRST_MARK + n and END_MARK.
FIRST_MARK, END_MARK = 0xE000, "\ue0ff"
MARKED = re.compile(f"([\ue000-\ue0fe])(.*?){END_MARK}")


class Cell(NamedTuple):
    """A text, or a picture with no text. Its size is in units of the body type."""

    text: str
    size: float = 1.0
    face: str = "regular"  # or bold, italic, spaced; for pictures icon, logo, code


Row = list[Cell]
Group = list[Row]


class Content:
    """The groups `brand` and `who`, and the labels of all entities. A card may lack one group."""

    def __init__(self, say: Wording, narrow: bool) -> None:
        self.say, self.random, self.narrow = say, say.random, narrow
        self.labels: list[str] = []  # of each entity, by its number
        self.given, self.family = say.person()
        say.fix("own_brand", say.unseen("brand"))
        self.firm = say("firm").replace(" ,", ",")
        self.absent = absent = self.random.choices(("", "brand", "who", "where"), (75, 6, 4, 15))[0]
        self.groups: dict[str, Group] = {}
        if absent != "brand":
            self.groups["brand"] = self._brand()
        if absent != "who":
            self.groups["who"] = self._who()

    def marker(self, label: str) -> str:
        """Start an entity. The result, formatted with a text, makes that text its next piece."""
        self.labels.append(label)
        return f"{chr(FIRST_MARK + len(self.labels) - 1)}{{}}{END_MARK}"

    def entity(self, label: str, text: str) -> str:
        return self.marker(label).format(text)

    def lines(self, label: str, text: str, broken: bool) -> list[str]:
        """One entity, on two lines if it is `broken` and has a place to break."""
        mark = self.marker(label)
        words = list(text) if self.say.chinese and not text.isascii() and len(text) > 7 else text.split()
        if not broken or len(words) < 2:
            return [mark.format(text)]
        cut = min(max(round(len(words) * self.random.uniform(0.3, 0.7)), 1), len(words) - 1)
        glue = "" if len(words) == len(text) else " "
        return [mark.format(glue.join(half).strip()) for half in (words[:cut], words[cut:])]

    def cased(self, text: str, capitals: float) -> str:
        return text.upper() if self.say.chance(capitals) else text.lower() if self.say.chance(0.04) else text

    def _brand(self) -> Group:
        say, random = self.say, self.random
        size = random.uniform(1.1, 1.7) if len(self.firm) > 22 or say.chinese else random.uniform(1.2, 2.5)
        face = random.choice(("bold", "bold", "regular", "spaced"))
        broken = say.chance(0.6 if self.narrow and len(self.firm) > 12 else 0.08 if say.chinese else 0.3)
        first, *rest = self.lines("company", self.cased(self.firm, 0.45), broken)
        rows = [[Cell(first, size, face)]]
        rows += [[Cell(line, max(size * random.choice((1, 1, 0.6, 0.5)), 0.9))] for line in rest]
        if say.chinese and say.chance(0.35):
            rows.append([Cell(self.entity("company", self.cased(say("latin_firm"), 0.5)), 0.9)])
        if say.chance(0.35):
            rows.append([Cell(self.cased(say("tagline"), 0.25), 0.9, "italic" if say.chance(0.4) else "regular")])
        if say.chance(0.6):
            initials = "".join(word[0] for word in self.firm.upper().split()[:2]) if say.chance(0.35) else ""
            logo = Cell(initials, random.uniform(2.2, 4), "logo")
            if say.chance(0.5) or self.narrow:
                rows.insert(0, [logo])
            else:
                rows[0].insert(0, logo._replace(size=size * 1.3))
        return rows

    def _who(self) -> Group:
        say, random = self.say, self.random
        size = random.uniform(1.3, 2.4) if say.chance(0.9) else 1.05
        rows = self._chinese_name(size) if say.chinese else self._latin_name(size)
        if say.chance(0.9):
            title = self.cased(say("job_title"), 0.25)
            small = random.uniform(0.9, 1.15)
            face = "italic" if say.chance(0.15) else "regular"
            lines = self.lines("job_title", title, say.chance(0.7 if len(title) > 28 else 0.04))
            cells = [Cell(line, small, face) for line in lines]
            if len(cells) == 1 and not self.narrow and say.chance(0.45 if say.chinese else 0.1):
                rows[0] += [Cell("|")] * say.chance(0.3) + cells
            elif say.chance(0.1):
                rows = [[cell] for cell in cells] + rows
            else:
                rows += [[cell] for cell in cells]
            if say.chance(0.07):
                rows.append([Cell(self.entity("job_title", say("job_title")), small, face)])
        if say.chance(0.17):
            rows.append([Cell(say("department"), 0.95)])
        if "brand" not in self.groups and say.chance(0.6):
            rows.append([Cell(self.entity("company", self.firm), 1.05, "bold" if say.chance(0.5) else "regular")])
        return rows

    def _latin_name(self, size: float) -> Group:
        say, mark = self.say, self.marker("person")
        middle = say.expand(self.random.choices(("", " `.", " {first_name}", " [van;de;Al;bin;da]"), (40, 6, 3, 1))[0])
        given = say.expand("`.[; `.]") if say.chance(0.03) else self.given + middle
        family = self.family.upper() if say.chance(0.07) else self.family
        given, family = self.cased(f"{given}\n{family}", 0.35).split("\n")
        before = say("honorific") + " " if say.chance(0.09) else ""
        after = say.expand("[, ;, ; ]{degree}[;;;, {degree}]") if say.chance(0.14) else ""
        face = self.random.choice(("bold", "bold", "regular", "spaced"))
        halves = [Cell(before + mark.format(given), size, face), Cell(mark.format(family) + after, size, face)]
        rows = self.random.choices(
            ([[Cell(before + mark.format(f"{given} {family}") + after, size, face)]], [halves], [[c] for c in halves]),
            (15, 2, 6 if self.narrow else 3),
        )[0]
        if not after and say.chance(0.06):
            rows.append([Cell(say.expand("[{degree}, {degree};{pronouns}]"), 0.85)])
        return rows

    def _chinese_name(self, size: float) -> Group:
        say, mark = self.say, self.marker("person")
        name = self.family + self.given
        pieces = self.random.choices(([name], [" ".join(name)], [self.family, self.given], name), (6, 2, 2, 1))[0]
        rows = [[Cell(mark.format(piece), size + 0.3, "bold") for piece in pieces]]
        if say.chance(0.08):
            rows[0].append(Cell(say("honorific")))
        if say.chance(0.25):
            rows.append([Cell(self.entity("person", say("latin_name")), 1.1)])
        return rows

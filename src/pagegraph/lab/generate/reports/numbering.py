"""The ways in which documents number their headings."""

from dataclasses import dataclass

from pagegraph.lab.generate.reports.design import Pen

MAX_DEPTH = 6

_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def roman(number: int) -> str:
    return "X" * (number // 10) + _ROMAN_UNITS[number % 10]


@dataclass(frozen=True)
class Numbering:
    """A format string. `n` is the heading's rank among its siblings, also as letters and Roman numerals;
    `path` is like 2.1.3, `chapter` the rank of its chapter, and `running` counts through all chapters."""

    pattern: str = ""
    restarts: int = 0  # the levels that `path` leaves out

    def label(self, path: list[int], running: int) -> str:
        n = path[-1]
        letter = chr(ord("A") + (n - 1) % 26)
        dotted = ".".join(map(str, path[self.restarts :]))
        return self.pattern.format(
            n=n,
            A=letter,
            a=letter.lower(),
            I=roman(n),
            i=roman(n).lower(),
            path=dotted,
            chapter=path[0],
            running=running,
        )

    @property
    def worded(self) -> bool:
        return self.pattern[:1].isalpha()


def draw_numbering(pen: Pen, depths: int, throughout: bool) -> list[Numbering]:
    """A numbering for each depth. `throughout`, they all differ, so that they alone can tell the depth."""
    dice, prose = pen.dice, pen.prose
    dash = dice.choice(("", ".", " -", " –", prose["colon"]))
    dot, rank = dice.choice(("", "", ".")), dice.choice(("{n}", "{I}"))
    decimal = [Numbering("{path}" + dot)] * MAX_DEPTH
    restarted = [Numbering("{path}" + dot, restarts=1)] * MAX_DEPTH
    end = dice.choice((".", ".", ")", " -"))
    outline = [Numbering(p) for p in ("{I}" + end, "{A}" + end, "{n}" + end, "{a})", "({i})", "({n})")]
    chapter = Numbering(f"{prose['chapter']} {rank}{dash}")
    part, article = Numbering(f"{prose['part']} {{I}}{dash}"), Numbering(f"{prose['article']} {{running}}{dash}")
    schemes = {
        "decimal": decimal,
        "chapters": [chapter, *decimal[1:]],
        "outline": outline,
        "roman": [outline[0], *restarted[1:]],
        "letters": [Numbering("{A}."), *restarted[1:]],
        "mixed": [*decimal[:2], Numbering("({a})"), Numbering("({i})"), Numbering("{A}."), Numbering("{n})")],
        "articles": [part, article, *outline[3:], outline[1]],
        "code": [chapter, Numbering(dice.choice(("Sec.", "Art.", "§")) + " {chapter}-{n}."), *outline[3:], outline[1]],
        "lower": [Numbering(), *restarted[1:]] if dice.chance(0.5) else [Numbering(), *outline[1:]],
    }
    scheme = schemes[dice.pick(dict.fromkeys(schemes, 1.0) | {"decimal": 6, "chapters": 2, "code": 0.4})]
    numbered = depths if throughout else dice.pick({0: 9, 1: 3, 2: 4, 3: 4, 4: 1.5})
    numberings = [*scheme[:numbered], *[Numbering()] * MAX_DEPTH][:depths]
    spare = [Numbering(p) for p in ("•", "–", "›", "{a})", "{n}.", "({i})") if p not in {n.pattern for n in numberings}]
    if numbered < depths > 2 and dice.chance(0.3):
        numberings[dice.randrange(max(numbered, 2), depths)] = dice.choice(spare)
    return numberings

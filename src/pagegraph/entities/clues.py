"""What a whole page says about its numbers: which look like dates, and how the amounts add up."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

_MONTH = r"(?:j[au][nl]|f[eé][bv]|m[aä][ryi]|a[pvb]r|a[uog][gûo]|sep|[o0][ck]t|nov|d[eéi][cz])[a-zéû]{0,6}"
_DATE = re.compile(
    rf"\d{{1,4}}([/.-])\d\d?\1\d{{2,4}}|\d\d?[ /.-]{{0,2}}{_MONTH}[ /.,'-]{{0,2}}\d{{2,4}}"
    rf"|{_MONTH}[ .]{{0,2}}\d\d?[ ,.']{{1,2}}\d{{2,4}}",
    re.IGNORECASE,
)
_AMOUNT = re.compile(
    r"(?<![\d:/])(?:\d{0,9}(?:[.,]\d{3}){0,3}[.,] ?(\d\d)|\d{1,3}(?:[.,]\d{3}){1,3})(?![\d:/%]|[.,]\d)"
)
_NOT_DIGIT = re.compile(r"\D")

# Pairs grow with the square of this, and among more amounts sums agree by chance.
MOST_AMOUNTS = 40

Clue = tuple[int, int, int, tuple[str, ...]]  # line, first character, end, the clue's names


def clues(texts: Sequence[str]) -> Iterator[Clue]:
    """Named facts about each date and amount in the lines of a page."""
    dates = [(line, match) for line, text in enumerate(texts) for match in _DATE.finditer(text)]
    repeats = Counter(match[0] for _, match in dates)
    for order, (line, match) in enumerate(dates):
        yield line, *match.span(), (f"date {min(order, 2)}", f"dates alike {min(repeats[match[0]], 3)}")

    amounts = [(line, match) for line, text in enumerate(texts) for match in _AMOUNT.finditer(text)]
    cents = [int(_NOT_DIGIT.sub("", match[0])) * (1 if match[1] else 100) for _, match in amounts]
    counts = Counter(cents)
    ranked = sorted(counts, reverse=True)
    rank = {value: min(place, 5) for place, value in enumerate(ranked)}
    running = set(list(accumulate(cents))[1:])
    latest = [value for value in dict.fromkeys(reversed(cents)) if value][:MOST_AMOUNTS]
    seen: Counter[int] = Counter()
    for order, ((line, match), value) in enumerate(zip(amounts, cents, strict=True)):
        seen[value] += 1
        before, after = cents[max(order - 4, 0) : order], cents[order + 1 : order + 6]
        is_sum = any(value - other in before for other in before if 0 < other < value)
        is_paid = any(value + change in after for change in after if change)
        is_any_sum = any(value - other in counts for other in latest if other < value)
        rounds = any(0 < abs(value - other) <= 5 for other in before)
        is_rounded = any(0 < abs(value - other) <= 5 for other in after)
        yield (
            line,
            *match.span(),
            (
                f"rank {rank[value]} sum {is_any_sum}" if value else "zero",
                f"alike {min(counts[value], 4)} seen {min(seen[value], 3)} items {value in running}",
                f"sum {is_sum} paid {is_paid} rounds {rounds} rounded {is_rounded}",
            ),
        )

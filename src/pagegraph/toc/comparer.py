"""Named features of a pair of headings, seen among all the headings of their document."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

import numpy as np

from pagegraph.toc import numbering
from pagegraph.toc.arrays import at, group_mean, group_min, group_neighbours, group_size, grouped, numbered
from pagegraph.toc.features import Features
from pagegraph.toc.headings import Heading
from pagegraph.toc.survey import Survey
from pagegraph.toc.wording import COLON

_SHARED = ("kind", "look", "form", "font", "color")


def _main_line(heading: Heading, features: Features) -> int:
    """The line whose look is the heading's: "Introduction", and not the "Chapter 1" over it."""
    return max(heading.members, key=lambda member: (not features["number_alone"][member], features["size"][member]))


class Comparer:
    """Features of pairs of headings: does the earlier one, `a`, hold the later one, `b`?"""

    def __init__(self, survey: Survey, features: Features, headings: list[Heading]) -> None:
        lines, looks, layout = survey.lines, survey.looks, survey.layout
        first = np.array([heading.members[0] for heading in headings])
        main = np.array([_main_line(heading, features) for heading in headings])
        line, opening = survey.candidates[main], survey.candidates[first]
        closing = survey.candidates[[heading.members[-1] for heading in headings]]
        self.numbers = numbering.settled([layout.numbers[i] for i in opening.tolist()])
        self.form = numbered(number and number.form for number in self.numbers)
        self.look, self.font, self.color = looks.look[line], looks.font[line], looks.color[line]
        capitals = features["upper_share"][main] > 0.75
        centred = (features["off_centre"][main] < 2.5) & (features["indent"][main] > 2.5)
        self.kind = grouped(self.look, self.form, capitals, features["bullet"][first])
        self.series = [np.array(links) for links in numbering.series(self.numbers, [0] * len(headings))]
        self.previous_of_kind, self.next_of_kind = group_neighbours(self.kind)
        self.scanned = looks.scanned[line]
        self.page, self.opening, self.closing = lines.page[opening], opening, closing
        self.succession = Counter(pairwise(self.kind.tolist()))
        touching = (opening[1:] - closing[:-1] == 1).tolist()
        self.stacking = Counter(pair for pair, on in zip(pairwise(self.kind.tolist()), touching, strict=True) if on)
        entry = np.array([survey.contents.entry[survey.candidates[heading.members]].max() for heading in headings])
        body_size = looks.size[looks.body]
        tag = lines.styled("tag")[line]
        opens_page = features["rows_before"][first] <= 1 + (lines.row[opening] == 0)
        opens_page |= (features["above_prose"][first] < 0.03) | np.isnan(features["gap_above"][first])
        listed = np.where((entry >= 0).any(), entry >= 0, np.nan)
        # Each of these is given for both headings, and as their difference.
        self.traits = {
            "size": np.log(features["size"][main]),
            "capitals": capitals,
            "centred": group_mean(self.kind, centred),
            **{name: features[name][main] for name in ("bold", "italic", "underlined", "colored", "usual_title")},
            "framed": group_mean(self.kind, features["shaded"][main] | features["ruled"][main]),
            "bullet": features["bullet"][first],
            "numbered": np.array([number is not None for number in self.numbers]),
            "number_kind": np.array([number.kind if number else np.nan for number in self.numbers]),
            "number_parts": np.array([len(number.values) if number else np.nan for number in self.numbers]),
            "number_rank": np.array([number.rank if number else 0 for number in self.numbers]),
            "number_first": np.array([number.values[-1] <= 1 if number else np.nan for number in self.numbers]),
            "listed": listed,
            "kind_listed": group_mean(self.kind, listed),
            "opens_page": opens_page,
            "kind_opens_page": group_mean(self.kind, opens_page),
            "kind_count": np.log(group_size(self.kind)),
            "kind_over_heading": group_mean(self.kind, np.append(touching, False)),
            "kind_colon": group_mean(self.kind, features["ending"][main] == COLON),
            "gap_above": np.clip(features["gap_above"][first], 0, 5),
        }
        # And these only as their difference.
        self.measures = {
            "tag": np.where(tag > 0, tag, np.nan),
            "measured_size": np.log(np.maximum(lines.styled("size")[line], 0.1)),
            "indent": features["indent"][first],
            "left": lines.left[opening] / body_size,
            "entry_left": at(lines.left - layout.margin_left, entry) / body_size,
            "entry_size": at(np.log(looks.size), entry),
            "entry_bold": at(looks.bold, entry),
            "kind_gap": group_mean(self.kind, np.clip(np.nan_to_num(features["gap_above"][first], nan=3), 0, 5)),
            "kind_first": np.log1p(group_min(self.kind, np.arange(len(headings)))),
        }

    def features(self, a: np.ndarray, b: np.ndarray) -> Features:
        previous, following, parent = self.series
        kinds = list(zip(self.kind[a].tolist(), self.kind[b].tolist(), strict=True))
        count_a, count_b = np.exp(self.traits["kind_count"][a]), np.exp(self.traits["kind_count"][b])

        def shares(counter: Counter[tuple[int, int]], name: str) -> Features:
            return {
                f"{name}_down": np.array([counter[i, j] for i, j in kinds]) / count_a,
                f"{name}_up": np.array([counter[j, i] for i, j in kinds]) / count_b,
            }

        features = {
            **{f"a_{name}": values[a] for name, values in self.traits.items()},
            **{f"b_{name}": values[b] for name, values in self.traits.items()},
            **{f"{name}_change": 1.0 * values[b] - values[a] for name, values in (self.traits | self.measures).items()},
            **{f"same_{name}": getattr(self, name)[a] == getattr(self, name)[b] for name in _SHARED},
            **shares(self.succession, "succession"),
            **shares(self.stacking, "stacking"),
            "touching": self.opening[b] - self.closing[a] == 1,
            "scanned": self.scanned[b],  # sizes and kinds are then less sure
            "adjacent": b - a == 1,
            "pages_apart": np.minimum(self.page[b] - self.page[a], 3),
            "number_within": np.array([self._within(i, j) for i, j in zip(a.tolist(), b.tolist(), strict=True)]),
            # Where the relatives of one heading lie: before the other (-1), at it (0), or after it (1).
            "a_following": np.where(following[a] >= 0, np.sign(following[a] - b), np.nan),
            "a_next_of_kind": np.where(self.next_of_kind[a] >= 0, np.sign(self.next_of_kind[a] - b), np.nan),
        }
        for name, relative in (("previous", previous), ("parent", parent), ("previous_of_kind", self.previous_of_kind)):
            features[f"b_{name}"] = np.where(relative[b] >= 0, np.sign(relative[b] - a), np.nan)
        return features

    def _within(self, a: int, b: int) -> float:
        """Whether b's number extends a's, as 2.1 does 2."""
        outer, inner = self.numbers[a], self.numbers[b]
        if not outer or not inner or len(inner.values) == 1:
            return np.nan
        return len(outer.values) < len(inner.values) and inner.values[: len(outer.values)] == outer.values

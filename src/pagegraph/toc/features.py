"""Named features of each candidate line, seen within its whole document. Lengths are in body sizes."""

from __future__ import annotations

import numpy as np

from pagegraph.toc import numbering, wording
from pagegraph.toc.arrays import (
    at,
    group_max,
    group_mean,
    group_min,
    group_neighbours,
    group_size,
    group_sum,
    grouped,
    numbered,
    others_mean,
)
from pagegraph.toc.survey import Survey

Features = dict[str, np.ndarray]


def line_features(survey: Survey) -> Features:
    """One value a candidate for each name."""
    of_all = _type(survey) | _place(survey) | _surroundings(survey)
    features = {name: values[survey.candidates] for name, values in of_all.items()}
    features |= _words(survey) | _numbers(survey) | _repetition(survey)
    return features | _peers(survey, features)


def peer_groups(survey: Survey, features: Features) -> np.ndarray:
    """Candidates of one look, one form of number and one case: a document treats them alike."""
    numbers = [survey.layout.numbers[line] for line in survey.candidates.tolist()]
    form = numbered(number and number.form for number in numbers)
    look = survey.looks.look[survey.candidates]
    return grouped(look, form, features["upper_share"] > 0.8, features["bullet"], features["caption"])


def _type(survey: Survey) -> Features:
    lines, looks, body = survey.lines, survey.looks, survey.looks.body
    printed = np.where(looks.scanned, np.nan, 1.0)  # a scan shows no font names or tags
    tag = lines.styled("tag")
    page_size = np.exp(group_sum(lines.page, np.log(looks.size) * looks.amount) / group_sum(lines.page, looks.amount))
    return {
        "size": looks.size / looks.size[body],
        "size_on_page": looks.size / page_size,
        "size_to_largest": looks.size / group_max(lines.page, looks.size),
        "bold": looks.bold,
        "italic": looks.italic,
        "underlined": looks.underlined,
        "colored": looks.color != looks.color[body],
        "other_font": (looks.font != looks.font[body]) * printed,
        "body_look": looks.look == looks.look[body],
        **{name: lines.styled(name) for name in ("mixed", "lead_in", "shaded", "ruled", "walls")},
        "tagged": np.where(tag.any(), tag > 0, np.nan) * printed,
        "look_share": group_sum(looks.look, looks.amount) / looks.amount.sum(),
        "look_share_on_page": group_sum(grouped(looks.look, lines.page), looks.amount)
        / group_sum(lines.page, looks.amount),
        "look_run_lines": group_mean(looks.look, group_size(survey.layout.run)),
        "look_cells": group_mean(looks.look, survey.layout.cells),
    }


def _place(survey: Survey) -> Features:
    lines, layout, contents = survey.lines, survey.layout, survey.contents
    body_size = survey.looks.size[survey.looks.body]
    height = np.array([page.height for page in lines.pages])[lines.page]
    position = np.arange(len(lines))
    before, after = lines.left - layout.margin_left, layout.margin_right - lines.right
    next_in_row = np.where(np.append(lines.row[1:] == lines.row[:-1], False), position + 1, -1)
    prose = (group_size(layout.paragraph) >= 3) & (survey.looks.amount > 15)
    prose_top = group_min(lines.page, np.where(prose, lines.top / height, 1))
    return {
        "y": lines.top / height,
        "above_prose": lines.top / height - np.percentile(prose_top, 15),
        "rows_before": np.minimum(lines.row - group_min(lines.page, lines.row), 8),
        "rows_after": np.minimum(group_max(lines.page, lines.row) - lines.row, 8),
        "page": np.minimum(lines.page, 3),
        "page_prose": group_mean(lines.page, prose),
        "page_cells": group_mean(lines.page, layout.cells > 2),
        "indent": before / body_size,
        "off_centre": np.abs(before - after) / body_size,
        "fill": (lines.right - lines.left) / np.maximum(layout.margin_right - layout.margin_left, 1),
        "room": layout.room,
        "in_columns": lines.in_columns,
        "cells": layout.cells,
        "cell": position - group_min(lines.row, position),
        "beside_look": at(survey.looks.look, next_in_row) - survey.looks.look == 0,
        "beside_amount": at(survey.looks.amount, next_in_row),
        "bullet": layout.bullet,
        "among_entries": contents.among_entries,
        "on_contents_page": contents.on_page,
        "named_in_contents": np.where(contents.named.any(), contents.named, np.nan),
        "listed": np.where(contents.named.any(), contents.entry >= 0, np.nan),
        "run_listed": group_max(layout.run, contents.entry >= 0),
    }


def _surroundings(survey: Survey) -> Features:
    """The line's paragraph and run, and what stands above and below them."""
    lines, looks, layout = survey.lines, survey.looks, survey.layout
    body_size, position = looks.size[looks.body], np.arange(len(lines))
    last, run_last = (group_max(group, position).astype(int) for group in (layout.paragraph, layout.run))
    ending = wording.endings(lines.text)
    opens_lower = np.array([text[0].islower() if text else np.nan for text in lines.text], float)
    paragraph_lines, paragraph_amount = group_size(layout.paragraph), group_sum(layout.paragraph, looks.amount)
    features = {
        "ending": ending,
        "gap_above": layout.gap_above,
        "gap_below": layout.gap_below,
        "paragraph_lines": paragraph_lines,
        "paragraph_amount": paragraph_amount,
        "opens_paragraph": layout.paragraph == position,
        "paragraph_ending": ending[last],
        "paragraph_opens_lower": opens_lower[layout.paragraph],
        "paragraph_numbered": layout.has_number[layout.paragraph],
        "paragraph_mixed": group_max(layout.paragraph, lines.styled("mixed")),
        "paragraph_gap_above": layout.gap_above[layout.paragraph],
        "paragraph_gap_below": layout.gap_below[last],
        "gap_balance": layout.gap_above[layout.paragraph] - layout.gap_below[last],
        "run_lines": group_size(layout.run),
        "opens_run": layout.run == position,
        "run_gap_above": layout.gap_above[layout.run],
        "run_gap_below": layout.gap_below[run_last],
        "run_ending": ending[run_last],
        "above_room": at(layout.room, layout.above),
        "above_ending": at(ending, layout.above),
        "next_opens_lower": at(opens_lower, layout.below[last]),
    }
    under = layout.below[last]
    for side, other in (("above", layout.above[layout.paragraph]), ("below", under)):
        features |= {
            f"{side}_size": at(looks.size, other) / looks.size,
            f"{side}_bold": at(looks.bold, other),
            f"{side}_same_look": at(looks.look, other) - looks.look == 0,
            f"{side}_body_look": at(looks.look == looks.look[looks.body], other),
            f"{side}_indent": (at(lines.left, other) - lines.left[layout.paragraph]) / body_size,
            f"{side}_cells": at(layout.cells, other),
            f"{side}_amount": at(paragraph_amount, other),
            f"{side}_marker": at(layout.has_number + 2 * layout.bullet, other),
            f"{side}_walls": at(lines.styled("walls"), other),
        }
    further = np.where(under >= 0, layout.below[last[under]], -1)
    return features | {"further_amount": at(paragraph_amount, further), "further_cells": at(layout.cells, further)}


def _words(survey: Survey) -> Features:
    texts, layout = survey.lines.text, survey.layout
    rows = [
        wording.describe(texts[line], number.end if (number := layout.numbers[line]) else int(layout.bullet[line]))
        for line in survey.candidates.tolist()
    ]
    features = dict(zip(wording.NAMES, np.array(rows, float).T, strict=True))
    paragraph = layout.paragraph[survey.candidates]
    return features | {
        "run_caption": group_max(layout.run[survey.candidates], features["caption"]),
        "in_brackets": features["opens_bracket"] * np.array([texts[line][-1] == ")" for line in survey.candidates]),
        "paragraph_after_colon": group_max(paragraph, features["after_colon"]),
        "paragraph_verbs": group_max(paragraph, features["verbs"]),
        "paragraph_continued": group_max(paragraph, features["continued"]),
    }


def _numbers(survey: Survey) -> Features:
    candidates = survey.candidates.tolist()
    numbers = [survey.layout.numbers[line] for line in candidates]
    linked = numbering.series(numbers, survey.looks.look[survey.candidates].tolist())
    previous, following, parent = (np.array(positions) for positions in linked)
    rows = [
        (n.kind, len(n.values), n.rank, bool(n.word), ")" in n.closer, n.end == len(survey.lines.text[line]))
        if n
        else (0,) * 6
        for line, n in zip(candidates, numbers, strict=True)
    ]
    names = ("number_kind", "number_parts", "number_rank", "number_word", "number_bracket", "number_alone")
    distance = np.fmin(
        survey.candidates - at(survey.candidates, previous), at(survey.candidates, following) - survey.candidates
    )
    return dict(zip(names, np.array(rows, float).T, strict=True)) | {
        "series_links": (previous >= 0).astype(int) + (following >= 0),
        "series_distance": np.minimum(distance, 30),
        "number_has_parent": parent >= 0,
        "number_has_child": np.isin(np.arange(len(numbers)), parent),
    }


def _repetition(survey: Survey) -> Features:
    """Running heads repeat their words, or at least their look, at one height of nearby pages."""
    lines, candidates = survey.lines, survey.candidates
    page, look = lines.page[candidates], survey.looks.look[candidates]
    words = numbered(wording.letters(lines.text[line]) for line in candidates.tolist())
    body_size = survey.looks.size[survey.looks.body]
    level = np.maximum(lines.top[candidates], 0) / body_size
    features = {"same_words": np.minimum(group_size(words), 12)}
    counts = []
    for shift in (0, 0.5):  # two grids, so that a height near the edge of a cell is not split
        height = (level + shift).astype(int)
        in_place = grouped(words, height)
        previous, following = group_neighbours(in_place)
        look_in_place = group_size(grouped(look, height))
        counts.append(
            (
                np.minimum(group_size(in_place), 12),
                group_size(in_place) / group_size(words),
                1 / np.maximum(np.nan_to_num(page - at(page, previous), nan=np.inf), 1),
                1 / np.maximum(np.nan_to_num(at(page, following) - page, nan=np.inf), 1),
                look_in_place / len(lines.pages),
                look_in_place / group_size(look),
            )
        )
    names = ("repeats", "repeats_share", "repeats_before", "repeats_after", "level_share", "look_level_share")
    return features | dict(zip(names, np.max(counts, axis=0), strict=True))


def _peers(survey: Survey, features: Features) -> Features:
    """How the other lines of its kind behave."""
    group = peer_groups(survey, features)
    page = survey.lines.page[survey.candidates]
    previous, following = group_neighbours(group)
    texts = [survey.lines.text[line].lower() for line in survey.candidates.tolist()]
    in_order = np.array([texts[before] < text for before, text in zip(previous.tolist(), texts, strict=True)])
    habits = {
        "alphabetical": in_order & (features["number_kind"] == 0),  # as a glossary's terms are
        "verbs": features["paragraph_verbs"],
        "colon": features["paragraph_ending"] == wording.COLON,
        "listed": np.nan_to_num(features["listed"]),
        "tagged": np.nan_to_num(features["tagged"]),
        "stop": features["paragraph_ending"] == wording.FULL_STOP,
        "lower": features["opens_lower"],
        "gap": np.clip(np.nan_to_num(features["paragraph_gap_above"], nan=1), 0, 3),
        "over_prose": features["below_amount"] > 40,
        "cells": features["cells"] > 1,
        "series": features["series_links"] > 0,
        "mixed": features["paragraph_mixed"],
        "repeats": features["repeats_before"],
    }
    return {f"peers_{name}": others_mean(group, values.astype(float)) for name, values in habits.items()} | {
        "to_next_peer": np.minimum(at(survey.candidates, following) - survey.candidates, 40),
        "from_last_peer": np.minimum(survey.candidates - at(survey.candidates, previous), 40),
        "peers": np.minimum(group_size(group), 20),
        "peers_on_page": group_size(grouped(group, page)),
    }

"""Features of each candidate line, seen within its whole document. Lengths are in body sizes, or in ems if so named."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pagegraph.toc import wording
from pagegraph.toc.analysis import Analysis
from pagegraph.toc.arrays import (
    factorize,
    group_by,
    group_max,
    group_mean,
    group_min,
    group_size,
    group_sum,
    take_or_nan,
)
from pagegraph.toc.features import Features, subset
from pagegraph.toc.features.divisions import division_features
from pagegraph.toc.features.pages import FEWEST_PROSE_LINES, FEWEST_TABLE_CELLS, page_features
from pagegraph.toc.features.peers import peer_features, repetition_features
from pagegraph.toc.numbering import Number
from pagegraph.toc.styles import PROSE_EMS

PROSE_TOP_PERCENTILE = 15  # of where prose starts on each page: the top of the text area

# Counts are capped, so that the trees cannot tell one document from another by its length.
MOST_ROWS = 8
MOST_PAGES = 3
MOST_SERIES_DISTANCE = 30  # lines


class NumberFeatures(NamedTuple):
    """Each field's name is that of a feature. A line without a number has 0 in each."""

    number_kind: int
    number_parts: int
    number_rank: int
    number_word: bool
    number_bracket: bool
    number_alone: bool  # the line holds nothing else


def line_features(analysis: Analysis) -> Features:
    """One value a candidate for each name."""
    of_all_lines = (
        _typography(analysis) | _position(analysis) | _contents(analysis) | _paragraph(analysis) | _neighbours(analysis)
    )
    features = subset(of_all_lines, analysis.candidates)
    features |= _wording(analysis) | _numbering(analysis) | repetition_features(analysis) | page_features(analysis)
    features |= division_features(analysis, features)
    return features | peer_features(analysis, features)


def _typography(analysis: Analysis) -> Features:
    lines, styles, layout = analysis.lines, analysis.styles, analysis.layout
    tagged = lines.style_field("tag") > 0
    page_ems = group_sum(lines.page, styles.ems)
    mean_size_on_page = np.exp(group_sum(lines.page, np.log(styles.size) * styles.ems) / page_ems)
    style_on_page = group_by(styles.style_class, lines.page)
    return {
        "size": styles.size / styles.body_size,
        "size_on_page": styles.size / mean_size_on_page,
        "size_to_largest": styles.size / group_max(lines.page, styles.size),
        "bold": styles.bold,
        "italic": styles.italic,
        "underlined": styles.underlined,
        "colored": ~styles.like_body(styles.color),
        "other_font": np.where(styles.scanned, np.nan, ~styles.like_body(styles.font)),
        "body_style": styles.like_body(styles.style_class),
        "mixed": lines.style_field("mixed"),
        "lead_in": lines.style_field("lead_in"),
        "shaded": lines.style_field("shaded"),
        "ruled": lines.style_field("ruled"),
        "walls": lines.style_field("walls"),
        "tagged": np.where(tagged.any() & ~styles.scanned, tagged, np.nan),
        "style_share": group_sum(styles.style_class, styles.ems) / styles.ems.sum(),
        "style_share_on_page": group_sum(style_on_page, styles.ems) / page_ems,
        "style_block_lines": group_mean(styles.style_class, group_size(layout.block)),
        "style_cells": group_mean(styles.style_class, layout.cells),
    }


def _position(analysis: Analysis) -> Features:
    lines, styles, layout = analysis.lines, analysis.styles, analysis.layout
    position = np.arange(len(lines))
    y = lines.top / lines.page_field("height")
    space_left, space_right = lines.left - layout.margin_left, layout.margin_right - lines.right
    column_width = np.maximum(layout.margin_right - layout.margin_left, 1)
    has_next_cell = np.append(lines.row[1:] == lines.row[:-1], False)
    next_cell = np.where(has_next_cell, position + 1, -1)
    is_prose = (group_size(layout.paragraph) >= FEWEST_PROSE_LINES) & (styles.ems > PROSE_EMS)
    prose_top = group_min(lines.page, np.where(is_prose, y, 1))
    return {
        "y": y,
        "y_in_text_area": y - np.percentile(prose_top, PROSE_TOP_PERCENTILE),  # negative in the top margin
        "rows_before": np.minimum(lines.row - group_min(lines.page, lines.row), MOST_ROWS),
        "rows_after": np.minimum(group_max(lines.page, lines.row) - lines.row, MOST_ROWS),
        "page": np.minimum(lines.page, MOST_PAGES),
        "page_prose": group_mean(lines.page, is_prose),
        "page_cells": group_mean(lines.page, layout.cells >= FEWEST_TABLE_CELLS),
        "indent": space_left / styles.body_size,
        "off_centre": np.abs(space_left - space_right) / styles.body_size,
        "fill": (lines.right - lines.left) / column_width,
        "slack": layout.slack,
        "in_columns": lines.in_columns,
        "cells": layout.cells,
        "cells_before": position - group_min(lines.row, position),
        "next_cell_same_style": take_or_nan(styles.style_class, next_cell) == styles.style_class,
        "next_cell_ems": take_or_nan(styles.ems, next_cell),
        "bullet": layout.bullet,
    }


def _contents(analysis: Analysis) -> Features:
    """A line is `listed` if a contents entry has both its words and its page."""
    contents = analysis.contents
    has_contents = contents.named.any()
    listed = contents.entry >= 0
    return {
        "among_entries": contents.among_entries,
        "on_contents_page": contents.on_contents_page,
        "named_in_contents": np.where(has_contents, contents.named, np.nan),
        "listed": np.where(has_contents, listed, np.nan),
        "block_listed": group_max(analysis.layout.block, listed),
    }


def _paragraph(analysis: Analysis) -> Features:
    """The line's own paragraph and block."""
    lines, layout = analysis.lines, analysis.layout
    position = np.arange(len(lines))
    paragraph_end, block_end = _last_lines(layout.paragraph), _last_lines(layout.block)
    ending = wording.endings(lines.text)
    opens_lower = np.array([text[0].islower() if text else np.nan for text in lines.text], float)
    return {
        "ending": ending,
        "gap_above": layout.gap_above,
        "gap_below": layout.gap_below,
        "paragraph_lines": group_size(layout.paragraph),
        "paragraph_ems": group_sum(layout.paragraph, analysis.styles.ems),
        "opens_paragraph": layout.paragraph == position,
        "paragraph_ending": ending[paragraph_end],
        "paragraph_opens_lower": opens_lower[layout.paragraph],
        "paragraph_numbered": layout.has_number[layout.paragraph],
        "paragraph_mixed": group_max(layout.paragraph, lines.style_field("mixed")),
        "paragraph_gap_above": layout.gap_above[layout.paragraph],
        "paragraph_gap_below": layout.gap_below[paragraph_end],
        "gap_balance": layout.gap_above[layout.paragraph] - layout.gap_below[paragraph_end],
        "block_lines": group_size(layout.block),
        "opens_block": layout.block == position,
        "block_gap_above": layout.gap_above[layout.block],
        "block_gap_below": layout.gap_below[block_end],
        "block_ending": ending[block_end],
        "previous_slack": take_or_nan(layout.slack, layout.above),
        "previous_ending": take_or_nan(ending, layout.above),
        "next_opens_lower": take_or_nan(opens_lower, layout.below[paragraph_end]),
    }


def _neighbours(analysis: Analysis) -> Features:
    """The lines above and below the line's paragraph, and the one under the paragraph below."""
    lines, styles, layout = analysis.lines, analysis.styles, analysis.layout
    paragraph_end = _last_lines(layout.paragraph)
    above, below = layout.above[layout.paragraph], layout.below[paragraph_end]
    further = np.where(below >= 0, layout.below[paragraph_end[below]], -1)
    paragraph_ems = group_sum(layout.paragraph, styles.ems)
    marker = np.where(layout.has_number, 1, 0) + np.where(layout.bullet, 2, 0)
    features: Features = {}
    for side, other in (("above", above), ("below", below)):
        features |= {
            f"{side}_size": take_or_nan(styles.size, other) / styles.size,
            f"{side}_bold": take_or_nan(styles.bold, other),
            f"{side}_same_style": take_or_nan(styles.style_class, other) == styles.style_class,
            f"{side}_body_style": take_or_nan(styles.like_body(styles.style_class), other),
            f"{side}_indent": (take_or_nan(lines.left, other) - lines.left[layout.paragraph]) / styles.body_size,
            f"{side}_cells": take_or_nan(layout.cells, other),
            f"{side}_ems": take_or_nan(paragraph_ems, other),
            f"{side}_marker": take_or_nan(marker, other),
            f"{side}_walls": take_or_nan(lines.style_field("walls"), other),
        }
    features["further_ems"] = take_or_nan(paragraph_ems, further)
    features["further_cells"] = take_or_nan(layout.cells, further)
    return features


def _last_lines(group: np.ndarray) -> np.ndarray:
    return group_max(group, np.arange(len(group))).astype(int)


def _wording(analysis: Analysis) -> Features:
    layout, candidates, texts = analysis.layout, analysis.candidates, analysis.candidate_texts
    numbers = analysis.candidate_numbers
    bullet_lengths = np.where(layout.bullet[candidates], 1, 0).tolist()
    starts = [number.end if number else length for number, length in zip(numbers, bullet_lengths, strict=True)]
    # Running heads and the terms of tables come again and again, and each text is described once.
    openings = list(zip(texts, starts, strict=True))
    features = subset(wording.describe(list(dict.fromkeys(openings))), factorize(openings))
    closes_bracket = np.array([text.endswith(")") for text in texts])
    paragraph = layout.paragraph[candidates]
    return features | {
        "block_caption": group_max(layout.block[candidates], features["caption"]),
        "in_brackets": (features["opens_bracket"] > 0) & closes_bracket,
        "paragraph_after_colon": group_max(paragraph, features["after_colon"]),
        "paragraph_sentence_words": group_max(paragraph, features["sentence_words"]),
        "paragraph_continued": group_max(paragraph, features["continued"]),
    }


def _numbering(analysis: Analysis) -> Features:
    candidates, series = analysis.candidates, analysis.candidate_series
    rows = np.zeros((len(candidates), len(NumberFeatures._fields)))
    for candidate, number in enumerate(analysis.candidate_numbers):
        if number:
            rows[candidate] = _describe_number(number, analysis.candidate_texts[candidate])
    features = dict(zip(NumberFeatures._fields, rows.T, strict=True))
    previous, following, parent = np.array(series.previous), np.array(series.following), np.array(series.parent)
    from_previous = candidates - take_or_nan(candidates, previous)
    to_following = take_or_nan(candidates, following) - candidates
    return features | {
        "series_links": np.count_nonzero([previous >= 0, following >= 0], axis=0),
        "series_distance": np.minimum(np.fmin(from_previous, to_following), MOST_SERIES_DISTANCE),
        "number_has_parent": parent >= 0,
        "number_has_child": np.isin(np.arange(len(candidates)), parent),
    }


def _describe_number(number: Number, text: str) -> NumberFeatures:
    return NumberFeatures(
        number_kind=number.kind,
        number_parts=len(number.values),
        number_rank=number.rank,
        number_word=bool(number.word),
        number_bracket=number.bracketed,
        number_alone=number.end == len(text),
    )

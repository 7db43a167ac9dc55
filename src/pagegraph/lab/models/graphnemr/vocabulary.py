"""Tokens in fastText's manner: a token's vector is the sum of those of its word, its letter n-grams and its shape.

Each of these features has a name, such as `word total` or `ngram <to`. A vocabulary lists the names, one for each
row of the embedding table.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pagegraph.entities.tokens import token_spans

# Stored vocabularies depend on these three lines.
SHAPE_PREFIX, WORD_PREFIX, NGRAM_PREFIX = "shape ", "word ", "ngram "
NGRAM_SIZES = (3, 4)
WORD_CHARACTERS, SHAPE_CHARACTERS = 24, 8  # how much of a token is looked at

# Rarer features are left out, so that training meets unknown words too.
MIN_DOCUMENTS = 2
CACHED_TOKENS = CACHED_TEXTS = 65_536


class Feature(NamedTuple):
    name: str
    weight: float  # in its token's sum


@lru_cache(maxsize=CACHED_TOKENS)
def token_features(token: str, preceded_by: str) -> tuple[Feature, ...]:
    """`preceded_by` is "nothing", "space" or "token", and counts as a part of the shape."""
    word = token.casefold()
    marked = f"<{word}>"
    ngrams = [marked[start : start + size] for size in NGRAM_SIZES for start in range(len(marked) - size + 1)]
    return (
        Feature(f"{SHAPE_PREFIX}{preceded_by} {_shape(token)}", weight=1.0),
        Feature(WORD_PREFIX + word, weight=1.0),
        *(Feature(NGRAM_PREFIX + ngram, weight=1 / len(ngrams)) for ngram in ngrams),
    )


def _shape(token: str) -> str:
    """`Total` is `Aaa`, and `2024` is `0000`: a run of letters of one case is cut to two."""
    classes = "".join(map(_character_class, token[:SHAPE_CHARACTERS]))
    return re.sub(r"([Aa])\1+", r"\1\1", classes)


def _character_class(character: str) -> str:
    if character.isdigit():
        return "0"
    if character.isupper():
        return "A"
    return "a" if character.isalpha() else character


@lru_cache(maxsize=CACHED_TEXTS)
def text_features(text: str) -> tuple[tuple[Feature, ...], ...]:
    """The features of each token of a segment's text."""
    features: list[tuple[Feature, ...]] = []
    for start, end in token_spans(text):
        if not features:
            preceded_by = "nothing"
        elif text[start - 1].isspace():
            preceded_by = "space"
        else:
            preceded_by = "token"
        features.append(token_features(text[start:end][:WORD_CHARACTERS], preceded_by))
    return tuple(features)


def build_vocabulary(documents: Iterable[Iterable[str]]) -> list[str]:
    """The names of the common features. A document is given as the texts of its segments."""
    document_counts: Counter[str] = Counter()
    for texts in documents:
        document_counts.update({feature.name for text in texts for token in text_features(text) for feature in token})
    return sorted(name for name, count in document_counts.items() if count >= MIN_DOCUMENTS)


def embedding_inputs(texts: Iterable[str], rows: Mapping[str, int]) -> dict[str, NDArray]:
    """The F known features of the texts' T tokens, token after token. `rows` has each name's row of the table."""
    tokens = [token for text in texts for token in text_features(text)]
    known = [[feature for feature in token if feature.name in rows] for token in tokens]
    return {
        "rows": np.array([rows[feature.name] for token in known for feature in token], np.int64),  # [F]
        "row_weights": np.array([feature.weight for token in known for feature in token], np.float32),  # [F]
        "row_counts": np.array([len(token) for token in known], np.int64),  # [T]
    }

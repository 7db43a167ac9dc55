"""The recogniser's last layer, in two sizes.

It scores every symbol at every column, which takes a fifth of a line's time, and 85% of the symbols are Chinese
ideographs. So the recogniser scores only the other symbols, the *common* ones. Where an ideograph stands, none of those
fits well, and a network of its own scores that line again with all the symbols.
"""

import re

import numpy as np

from pagegraph.reading.ocr.networks.no_telemetry import op, ov
from pagegraph.reading.ocr.networks.rewrites import ANY_SIZE, bias_after, layers, weights

# The best common symbol's logit is about 22 at a Latin letter or a blank, and about 7 at an ideograph.
GOOD_FIT = 14.0

_IDEOGRAPH = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]")


def is_common(symbol: str) -> bool:
    return not _IDEOGRAPH.match(symbol)


def last_layer(recogniser: ov.Model) -> ov.Node:
    """From (1, columns, features) to (1, columns, symbols)."""
    return layers(recogniser, "MatMul")[-1]


def common_scores(recogniser: ov.Model, symbols: list[str]) -> tuple[ov.Node, ov.Node]:
    """Each common symbol's probability, (1, columns, common symbols), and each column's highest logit, (1, columns)."""
    layer = last_layer(recogniser)
    common = [is_common(symbol) for symbol in symbols]
    matrix = op.constant(np.ascontiguousarray(weights(layer)[:, common]))
    product = op.matmul(layer.input_value(0), matrix, transpose_a=False, transpose_b=False)
    logits = op.add(product, bias_after(layer)[common])
    return op.softmax(logits, axis=2), op.reduce_max(logits, 2)


def full_scorer(recogniser: ov.Model) -> ov.Model:
    """The last layer as a model, which takes (1, 1, columns, features). The recogniser is no longer of use."""
    layer = last_layer(recogniser)
    features = op.parameter([1, 1, ANY_SIZE, len(weights(layer))], np.float32)
    layer.input(0).replace_source_output(op.squeeze(features, 0).output(0))
    return ov.Model([recogniser.get_result().input_value(0)], [features])

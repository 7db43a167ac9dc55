"""A small classifier on top of the recogniser, which tells the script of a line from the recogniser's own features.

The recogniser skips a letter that it lacks, or reads a lookalike, often with full confidence. Its features still
show the difference. `make models TARGETS=ocr-scripts` fits the weights.
"""

from pathlib import Path

import numpy as np

from pagegraph.reading.ocr.networks.no_telemetry import op, ov
from pagegraph.reading.ocr.networks.rewrites import layers
from pagegraph.reading.ocr.networks.symbol_scores import last_layer

WEIGHTS = Path(__file__).with_name("script_classifier.npz")


def column_features(recogniser: ov.Model) -> ov.Node:
    """(1, columns, features): the shapes that the recogniser sees in each column, and what it makes of them."""
    (pooling,) = layers(recogniser, "AvgPool")  # (1, channels, 1, columns)
    shapes = op.transpose(op.squeeze(pooling, 2), [0, 2, 1])
    return op.concat([shapes, last_layer(recogniser).input_value(0)], axis=2)


def script_probabilities(features: ov.Node) -> ov.Node:
    """(1, scripts), in the order of `scripts.SCRIPTS`."""
    with np.load(WEIGHTS) as stored:
        weights = {name: values.astype(np.float32) for name, values in stored.items()}

    def linear(inputs: ov.Node, name: str) -> ov.Node:
        product = op.matmul(inputs, op.constant(weights[f"{name}.weight"]), transpose_a=False, transpose_b=True)
        return op.add(product, weights[f"{name}.bias"])

    columns = op.relu(linear(features, "column"))
    # The mean shows the look of the whole line, and the maximum a single telling letter.
    line = op.concat([op.reduce_mean(columns, 1), op.reduce_max(columns, 1)], axis=1)
    return op.softmax(linear(line, "line"), axis=1)

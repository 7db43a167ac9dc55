"""The recogniser's large layers in eight-bit integers, which x86 multiplies faster than bf16 or floats.

The weights are rounded when the network is compiled, and the disk cache keeps the result. Rounding needs the range
of each layer's input, which `make models TARGETS=ocr-ranges` measures.
"""

import platform
import zlib
from pathlib import Path

import msgspec
import numpy as np

from pagegraph.reading.ocr.networks.no_telemetry import op, ov
from pagegraph.reading.ocr.networks.rewrites import layers, weights

RANGES = Path(__file__).with_name("ranges.json")

LARGE_MATRIX = 1_000_000  # weights; only the matrix that scores every symbol has more
LARGEST_WEIGHT = 127  # weights become signed bytes
LARGEST_INPUT = 255  # inputs become unsigned bytes
LEAST_PEAK = 1e-12  # keeps a channel whose weights are all zero from dividing by zero


class Range(msgspec.Struct):
    """Of a layer's input: the values that bytes should span, and each channel's mean."""

    low: float
    high: float
    means: list[float]


def large_layers(model: ov.Model) -> dict[str, ov.Node]:
    """The layers that take the time, by a checksum of their weights, so that a range never meets another network."""
    return {
        f"{zlib.crc32(weights(layer).data):08x}": layer
        for layer in layers(model, "Convolution", "MatMul")
        if _is_large(layer)
    }


def quantise(model: ov.Model) -> None:
    """In place. A layer that was never measured stays as it is, and so does every layer on other CPUs than x86."""
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return
    ranges = msgspec.json.decode(RANGES.read_bytes(), type=dict[str, Range])
    for checksum, layer in large_layers(model).items():
        if checksum in ranges:
            _quantise_layer(layer, ranges[checksum])
    model.validate_nodes_and_infer_types()


def _is_large(layer: ov.Node) -> bool:
    if layer.input_value(1).get_node().get_type_name() != "Constant":
        return False
    if layer.get_type_name() == "MatMul":
        return bool(weights(layer).size > LARGE_MATRIX)
    # A convolution of one row is cheap, and the first, of one channel, gains nothing.
    _, channels, rows, _ = layer.input(0).get_partial_shape()
    return bool(channels.get_length() > 1 and rows.get_length() > 1)


def _quantise_layer(layer: ov.Node, inputs: Range) -> None:
    original = weights(layer)
    if layer.get_type_name() == "MatMul":  # its weights are (inputs, outputs)
        rounded, scale, bias = _round_weights(original.T[:, :, None], inputs)
        _rewire(layer, inputs, rounded[:, :, 0].T, scale.reshape(1, -1), bias.reshape(1, 1, -1))
    else:  # a convolution's are (outputs, inputs, rows, columns)
        rounded, scale, bias = _round_weights(original.reshape(*original.shape[:2], -1), inputs)
        _rewire(layer, inputs, rounded.reshape(original.shape), scale.reshape(-1, 1, 1, 1), bias.reshape(1, -1, 1, 1))


def _round_weights(exact: np.ndarray, inputs: Range) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The (outputs, inputs, kernel) weights as whole numbers, and each output's scale and bias.

    The whole numbers times the input's bytes, times the scale, plus the bias, come near the exact layer's output.
    """
    # Without VNNI, x86 adds two neighbouring products in 16 bits, so their weights together must fit a byte too.
    pairs = exact[:, ::2] + exact[:, 1::2]
    peak = np.maximum(np.abs(exact).max(axis=(1, 2)), np.abs(pairs).max(axis=(1, 2)))
    weight_step = peak.clip(LEAST_PEAK) / LARGEST_WEIGHT
    rounded = np.rint(exact / weight_step[:, None, None])
    scale = weight_step * (inputs.high - inputs.low) / LARGEST_INPUT

    # The bias puts right both the offset of the bytes, whose 0 stands for `low`, and the mean error of the rounding.
    # Kernels that pad follow a ReLU, so their `low` is 0, and their padding is right as it is.
    means = np.array(inputs.means, np.float32)
    exact_mean_output = np.einsum("oik,i->o", exact, means)
    rounded_mean_output = weight_step * np.einsum("oik,i->o", rounded, means - inputs.low)
    return rounded, scale, exact_mean_output - rounded_mean_output


def _rewire(layer: ov.Node, inputs: Range, rounded: np.ndarray, scale: np.ndarray, bias: np.ndarray) -> None:
    """Put the layer in the pattern that OpenVINO runs in integers: a quantised input, and scaled int8 weights."""
    input_bytes = op.fake_quantize(
        layer.input_value(0),
        input_low=np.float32(inputs.low),
        input_high=np.float32(inputs.high),
        output_low=np.float32(0),
        output_high=np.float32(LARGEST_INPUT),
        levels=LARGEST_INPUT + 1,
    )
    layer.input(0).replace_source_output(input_bytes.output(0))

    integers = op.constant(rounded.astype(np.int8, order="C"))  # as a bare argument, it would be copied through a list
    scaled = op.multiply(op.convert(integers, "f32"), scale)
    layer.input(1).replace_source_output(scaled.output(0))

    consumers = layer.output(0).get_target_inputs()
    biased = op.add(layer, bias)
    for consumer in consumers:
        consumer.replace_source_output(biased.output(0))

"""Changes to the networks' graphs that keep what they compute and make it quicker."""

import numpy as np

from pagegraph.reading.ocr.networks.no_telemetry import op, ov

ANY_SIZE = -1  # in a shape
MID_GREY = 127.5  # the networks take grey levels scaled to run from -1 to 1
BLOCK_SIDE = 4  # the detector's output pixels, each way, for one of its last feature map


def layers(model: ov.Model, *kinds: str) -> list[ov.Node]:
    return [node for node in model.get_ordered_ops() if node.get_type_name() in kinds]


def weights(layer: ov.Node) -> np.ndarray:
    constant: np.ndarray = layer.input_value(1).get_node().data
    return constant


def take_grey(model: ov.Model, height: int) -> None:
    """Change the model, in place, to take one channel of grey bytes in place of three equal channels of floats."""
    first = layers(model, "Convolution")[0]
    grey_weights = weights(first).sum(axis=1, keepdims=True)
    first.input(1).replace_source_output(op.constant(grey_weights).output(0))
    (pixels,) = model.get_parameters()
    pixels.set_partial_shape(ov.PartialShape([1, 1, height, ANY_SIZE]))
    pixels.set_element_type(ov.Type.u8)
    levels = op.divide(op.subtract(op.convert(pixels, "f32"), np.float32(MID_GREY)), np.float32(MID_GREY))
    first.input(0).replace_source_output(levels.output(0))
    model.validate_nodes_and_infer_types()


def with_quick_upsampling(detector: ov.Model) -> ov.Model:
    """The detector ends in two transposed convolutions, each of which doubles the picture. OpenVINO runs them slowly.

    Their kernels do not overlap, so each of a 4 x 4 block's pixels can be a channel of a plain convolution.
    """
    first, second = layers(detector, "ConvolutionBackpropData")
    # In the subscripts, i is an input channel and c a hidden one. The row and the column within a block
    # are y, x for the first doubling and v, u for the second.
    input_channels = len(weights(first))
    first_matrix = np.einsum("icyx->yxci", weights(first)).reshape(-1, input_channels)
    first_bias = np.tile(bias_after(first), 2 * 2)
    hidden = op.relu(_pointwise_convolution(first.input_value(0), first_matrix, first_bias))

    # Each output pixel sees only the hidden channels of its own quarter of the block, hence the identity matrices.
    second_kernel = weights(second)[:, 0]
    second_matrix = np.einsum("yY,xX,cvu->yvxuYXc", np.eye(2), np.eye(2), second_kernel).reshape(BLOCK_SIDE**2, -1)
    second_bias = np.tile(bias_after(second), BLOCK_SIDE**2)
    probability = op.sigmoid(_pointwise_convolution(hidden.output(0), second_matrix, second_bias))
    return ov.Model([op.depth_to_space(probability, "blocks_first", BLOCK_SIDE)], detector.get_parameters())


def _pointwise_convolution(source: ov.Output, matrix: np.ndarray, bias: np.ndarray) -> ov.Node:
    """A 1 x 1 convolution. `matrix` is (outputs, inputs), and `bias` (outputs,)."""
    kernel = np.ascontiguousarray(matrix[:, :, None, None], np.float32)
    product = op.convolution(source, kernel, strides=[1, 1], pads_begin=[0, 0], pads_end=[0, 0], dilations=[1, 1])
    return op.add(product, bias.reshape(1, -1, 1, 1))


def bias_after(layer: ov.Node) -> np.ndarray:
    """The constant of the first addition after the layer."""
    while layer.get_type_name() != "Add":
        (consumer,) = layer.output(0).get_target_inputs()
        layer = consumer.get_node()
    return weights(layer).ravel()

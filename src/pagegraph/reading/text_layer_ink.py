"""Styles for recognised lines, measured in the pixels of the page."""

import numpy as np

from pagegraph.document import Segment
from pagegraph.typography import Style


def style_from_ink(grey: np.ndarray, segments: list[Segment]) -> None:
    """Give each segment a style. Boxes are in the pixels of `grey`, the upright page."""
    for segment in segments:
        segment.style = Style(round(segment.box.height, 1))

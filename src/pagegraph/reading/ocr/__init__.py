"""A picture to a page, with any of the engines."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pagegraph.document import Page
from pagegraph.geometry import Box, reading_order
from pagegraph.reading.ocr.engines import engine_named
from pagegraph.typography import Marks, Shapes

if TYPE_CHECKING:
    import numpy as np

OcrMode = Literal["auto", "always", "never"]  # "auto" reads by OCR only the pages without a sound text layer
# Whether to read a picture that does not stand for its whole PDF page. "alone" reads it if little text is beside it.
Figures = bool | Literal["alone"]


@dataclass(frozen=True, kw_only=True)
class OcrOptions:
    mode: OcrMode
    engine: str  # a name in `engines.ENGINES`
    threads: int  # for one page
    only_titles: bool  # the text of lines that cannot be titles may be left empty
    figures: Figures | None  # None is by the file
    styles: bool = True  # whether an image's styles and rules are measured; those of a PDF's scans always are


def recognise_page(picture: np.ndarray, number: int, scale: float, options: OcrOptions, styles: bool = True) -> Page:
    """Read a grey picture of the page as shown. A pixel spans `scale` of the page's units."""
    upright, found, problems = engine_named(options.engine).read_picture(picture, options.threads, options.only_titles)
    segments = [found[position] for position in reading_order([segment.box for segment in found])]
    boxes = [segment.box for segment in segments]
    rules = upright.ink.rules(boxes, scale) if styles and not options.only_titles else []
    if styles:
        for segment, style in zip(segments, upright.ink.styles(boxes, scale), strict=True):
            segment.style = style

    def in_page_units(pixels: float) -> float:
        return round(pixels * scale, 2)

    for segment in segments:
        segment.box = Box(*map(in_page_units, segment.box))
    return Page(
        number=number,
        width=in_page_units(upright.width),
        height=in_page_units(upright.height),
        segments=segments,
        origin="ocr",
        to_shown=upright.to_shown(scale),
        marks=Marks(shapes=Shapes(rules=rules)) if rules else None,
        problems=problems,
    )

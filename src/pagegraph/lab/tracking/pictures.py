"""Pictures of a model's worst pages: what it missed in green, what it wrongly found in red."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from pagegraph import reading
from pagegraph.document import Original, Page
from pagegraph.entities.tokens import CJK
from pagegraph.errors import MissingDependencyError
from pagegraph.geometry import Box
from pagegraph.lab.data.corpus import Corpus
from pagegraph.lab.generate import fonts
from pagegraph.lab.metrics.evaluate import Evaluation
from pagegraph.lab.tracking.mistakes import Mistake, WorstPage, worst_pages
from pagegraph.write.text import one_line

MAX_PICTURES = 6
MAX_ID_LENGTH = 60  # characters of an example's id, in a file's name
COLOURS = {"missed": "#0a7d32", "wrong": "#d01c1c"}
CHARACTER_WIDTH = 0.5  # on average, as a share of the font's size

# In pixels.
PAGE_LONG_SIDE = 900
LEGEND_WIDTH = 640
LEGEND_LINE_HEIGHT = 20
LEGEND_INDENT = 20
LEGEND_FONT_SIZE = 14
MIN_FONT_SIZE = 6
FRAME_WIDTH = 2
FRAME_MARGINS = {"missed": 4, "wrong": 1}  # They differ so that both frames show around the same box.


def draw_worst(corpus: Corpus, evaluation: Evaluation, folder: Path) -> None:
    """Write the pages with the most mistakes to `folder`, the worst first, and at most one of each document."""
    for rank, worst in enumerate(worst_pages(evaluation, corpus.task)[:MAX_PICTURES], start=1):
        name = re.sub(r"\W", "-", worst.example.id)[-MAX_ID_LENGTH:]
        _picture(worst, corpus.path(worst.example)).save(folder / f"{rank}-{name}.jpg")


def _picture(worst: WorstPage, file: Path | None) -> Image.Image:
    """The page on the left, with a frame around each mistake, and a list of the mistakes on the right."""
    shown_width, shown_height = reading.shown_size(worst.page)
    scale = PAGE_LONG_SIDE / max(shown_width, shown_height)
    width, height = round(shown_width * scale), round(shown_height * scale)

    legend_height = LEGEND_LINE_HEIGHT * (len(worst.mistakes) + 1)
    picture = Image.new("RGB", (width + LEGEND_WIDTH, max(height, legend_height)), "white")
    draw = ImageDraw.Draw(picture)
    if image := _render(worst, file):
        picture.paste(image.resize((width, height)))
    else:
        _draw_segments(draw, worst.page, scale)

    for line, mistake in enumerate(worst.mistakes):
        _draw_frames(draw, mistake, scale)
        corner = (width + LEGEND_INDENT, LEGEND_LINE_HEIGHT * (line + 0.5))
        _draw_text(draw, corner, f"{mistake.kind} {mistake.caption}", COLOURS[mistake.kind], LEGEND_FONT_SIZE)
    return picture


def _render(worst: WorstPage, file: Path | None) -> Image.Image | None:
    """The page as it looks in its file. Some corpora have only text and boxes."""
    if not file or not file.is_file():
        return None
    document = replace(worst.predicted, original=Original(file.read_bytes()))
    return reading.render(document, worst.page.number, PAGE_LONG_SIDE)


def _draw_segments(draw: ImageDraw.ImageDraw, page: Page, scale: float) -> None:
    for segment in page.segments:
        box = _scaled(page.shown(segment.box), scale)
        size_to_fill_width = box.width / CHARACTER_WIDTH / max(len(segment.text), 1)
        _draw_text(draw, (box.left, box.top), segment.text, "black", min(box.height, size_to_fill_width))


def _draw_frames(draw: ImageDraw.ImageDraw, mistake: Mistake, scale: float) -> None:
    margin = FRAME_MARGINS[mistake.kind]
    for box_on_page in mistake.boxes:
        box = _scaled(box_on_page, scale)
        frame = (box.left - margin, box.top - margin, box.right + margin, box.bottom + margin)
        draw.rectangle(frame, outline=COLOURS[mistake.kind], width=FRAME_WIDTH)


def _scaled(box: Box, scale: float) -> Box:
    return Box(*(edge * scale for edge in box))


def _draw_text(draw: ImageDraw.ImageDraw, corner: tuple[float, float], text: str, colour: str, size: float) -> None:
    font_file = fonts.families()[0].regular
    if re.search(f"[{CJK}]", text):
        # Without a Chinese font the characters show as empty boxes, which is no reason to fail a training.
        with suppress(MissingDependencyError):
            font_file = fonts.chinese_fonts()[0]
    font = ImageFont.truetype(font_file, max(size, MIN_FONT_SIZE))
    draw.text(corner, one_line(text), fill=colour, font=font)

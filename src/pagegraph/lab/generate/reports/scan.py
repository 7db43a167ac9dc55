"""A PDF as an office scanner would give it back: grey, a little skewed, blurred and speckled."""

import io
import math
from collections.abc import Sequence
from random import Random

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from pagegraph.document import Title


def scanned(content: bytes, titles: Sequence[Title], random: Random, dpi: int | None = None) -> bytes:
    """The same pages as images alone. The titles' boxes turn with their pages."""
    usual_dpi, blur, grain = random.choice((150, 200, 200)), random.uniform(0.2, 0.7), random.uniform(1, 7)
    dpi = dpi or usual_dpi
    noise = np.random.default_rng(random.getrandbits(32))
    stream = io.BytesIO()
    canvas = Canvas(stream, invariant=True)
    with pypdfium2.PdfDocument(content) as pdf:
        for number, page in enumerate(pdf, 1):
            (width, height), degrees = page.get_size(), random.gauss(0, 0.4)
            image = page.render(scale=dpi / 72, grayscale=True).to_pil().convert("L")
            image = image.rotate(degrees, Image.Resampling.BILINEAR, fillcolor=255).filter(
                ImageFilter.GaussianBlur(blur)
            )
            pixels = (
                18 + 0.9 * np.asarray(image, np.float32) + grain * noise.standard_normal(image.size[::-1], np.float32)
            )
            jpeg = io.BytesIO()
            Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(jpeg, "JPEG", quality=55)
            canvas.setPageSize((width, height))
            canvas.drawImage(ImageReader(jpeg), 0, 0, width, height)
            canvas.showPage()

            cos, sin, x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), width / 2, height / 2
            turn = cos, sin, x - cos * x - sin * y, -sin, cos, y + sin * x - cos * y
            for title in titles:
                if title.page == number and title.box:
                    title.box = title.box.transformed(turn)
    canvas.save()
    return stream.getvalue()

"""Pages as they are shown, for drawing results over."""

import base64
import io
from html import escape

from PIL import Image

from pagegraph.document import Page, Segment
from pagegraph.write.text import one_line


def jpeg_uri(picture: Image.Image, quality: int) -> str:
    content = io.BytesIO()
    picture.save(content, "JPEG", quality=quality, optimize=True)
    return "data:image/jpeg;base64," + base64.b64encode(content.getvalue()).decode()


def sketch(page: Page) -> str:
    """SVG elements that set each segment's text in its box, for a page without a picture."""
    return "".join(_sketched(page, segment) for segment in page.segments)


def _sketched(page: Page, segment: Segment) -> str:
    box = page.shown(segment.box)
    text = escape(one_line(segment.text))
    if len(segment.text) > 1 and box.height > 2 * box.width:  # vertical text
        place, length, size = (
            f'transform="translate({box.left + box.width / 5:g} {box.top:g}) rotate(90)"',
            box.height,
            box.width,
        )
    else:
        place, length, size = f'x="{box.left:g}" y="{box.bottom - box.height / 5:g}"', box.width, box.height
    size = min(0.85 * size, 2.4 * length / max(len(segment.text), 1))  # a tall box may hold several lines
    return f'<text {place} font-size="{size:.3g}" textLength="{length:g}" lengthAdjust="spacingAndGlyphs">{text}</text>'

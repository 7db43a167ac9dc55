"""Entities as predictions in Label Studio tasks, one task a page, for its OCR template."""

import base64
from collections.abc import Callable, Iterator
from itertools import pairwise

from pagegraph import reading
from pagegraph.document import Document, Entity, Page
from pagegraph.write import Row
from pagegraph.write.pictures import jpeg_uri, sketch

# A corrected task may be read by OCR again, so a page of points gets about 200 dpi, and a photo keeps its pixels.
LEAST_SIDE = 2400


def label_studio_tasks(document: Document, on_page: Callable[[], None] = lambda: None) -> list[Row]:
    """Each task holds its picture, so Label Studio needs no access to the files."""
    tasks = []
    for page in document.pages:
        on_page()
        picture, size = _picture(document, page)
        entities = [entity for entity in document.entities or [] if entity.parts[0].page == page.number]
        prediction = {
            "model_version": "pagegraph",
            "score": round(min((entity.score for entity in entities), default=0), 4),
            "result": [
                result
                for number, entity in enumerate(entities, 1)
                for result in _results(entity, f"e{number}", page, size)
            ],
        }
        data = {"ocr": picture, "source": document.source, "page": page.number}
        tasks.append({"data": data, "predictions": [prediction]})
    return tasks


def _picture(document: Document, page: Page) -> tuple[str, tuple[int, int]]:
    width, height = reading.shown_size(page)
    if picture := reading.render(document, page.number, round(max(width, height, LEAST_SIDE))):
        return jpeg_uri(picture, quality=85), picture.size
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" font-family="sans-serif">'
        f'<rect width="100%" height="100%" fill="white"/>{sketch(page)}</svg>'
    )
    return "data:image/svg+xml;base64," + base64.b64encode(drawing.encode()).decode(), (round(width), round(height))


def _results(entity: Entity, name: str, page: Page, size: tuple[int, int]) -> Iterator[Row]:
    """Three results with one id make a region. Relations chain the regions of an entity, in order."""
    width, height = reading.shown_size(page)
    regions = {f"{name}p{number}": part for number, part in enumerate(entity.parts, 1) if part.page == page.number}
    for region, part in regions.items():
        left, right = (min(max(100 * x / width, 0), 100) for x in (part.box.left, part.box.right))
        top, bottom = (min(max(100 * y / height, 0), 100) for y in (part.box.top, part.box.bottom))
        place = {"x": left, "y": top, "width": right - left, "height": bottom - top, "rotation": 0}
        text = page.segments[part.segment].text[part.start : part.end]
        for control, kind, value in (
            ("bbox", "rectangle", {}),
            ("label", "labels", {"labels": [entity.label]}),
            ("transcription", "textarea", {"text": [text]}),
        ):
            yield {
                "id": region,
                "from_name": control,
                "to_name": "image",
                "type": kind,
                "original_width": size[0],
                "original_height": size[1],
                "image_rotation": 0,
                "value": place | value,
                "score": round(entity.score, 4),
            }
    for front, back in pairwise(regions):
        yield {"type": "relation", "from_id": front, "to_id": back, "direction": "right"}

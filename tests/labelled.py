"""Small labelled documents for the tests of importing, aligning and scoring."""

import json

from pagegraph.document import Document, Page, Segment
from pagegraph.geometry import Box


def sheet(*rows, origin="segments"):
    """A page of fixed-width type. Three spaces or more in a row part two segments."""
    segments = []
    for number, row in enumerate(rows):
        column = 0
        for text in row.split("   "):
            if text.strip():
                left = 10 * (column + len(text) - len(text.lstrip()))
                segments.append(
                    Segment(text.strip(), Box(left, 30 * number, left + 10 * len(text.strip()), 30 * number + 20))
                )
            column += len(text) + 3
    return Document("sheet", [Page(1, 600, 30 * len(rows), segments, origin)])


def write_segments(path, *documents):
    """A segments file with one page for each document."""
    pages = [
        {
            "width": page.width,
            "height": page.height,
            "segments": [{"text": s.text, "box": s.box} for s in page.segments],
        }
        for document in documents
        for page in document.pages
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"pages": pages}))
    return path


def texts(document):
    return [(entity.label, entity.text) for entity in document.entities]

import numpy as np
import pytest

from pagegraph.reading.ocr.paragraphs import outside_paragraphs

SIZE, REGULAR, BOLD = 10, 0.09, 0.14


def is_read(length, size=SIZE, stroke=REGULAR, italic=False):
    """Whether OCR reads a lone line above a paragraph. Its length is in its own font size."""
    paragraph = [(0, top, 500, top + SIZE) for top in range(100, 180, 13)]
    boxes = np.array([(0, 0, length * size, size), *paragraph])
    sizes, strokes = np.full(len(boxes), SIZE), np.full(len(boxes), REGULAR)
    marked = np.zeros(len(boxes), bool)
    sizes[0], strokes[0], marked[0] = size, stroke, italic
    lone, *others = outside_paragraphs(boxes, sizes, strokes, marked)
    assert not any(others)
    return lone


@pytest.mark.parametrize(
    ("look", "lengths_read"),
    [({}, [20, 35]), ({"size": 7}, [20]), ({"stroke": BOLD}, [20, 35, 45]), ({"size": 13}, [20, 35, 45])],
)
def test_the_more_a_line_stands_out_the_longer_it_may_be(look, lengths_read):
    assert [length for length in (20, 35, 45) if is_read(length, **look)] == lengths_read

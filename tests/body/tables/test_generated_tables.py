"""Tables that reportlab typesets, read from their PDFs."""

import io

import pypdfium2
import pytest
from generated_tables import KINDS, RULINGS, generated_table

import pagegraph
from pagegraph.body.tables import find_tables
from pagegraph.lab.metrics.markdown import adjacency_f1

SEEDS = range(100, 104)


def found_cells(content):
    return [table.cells for table in find_tables(pagegraph.read(content).pages[0])]


@pytest.mark.parametrize("kind", KINDS)
def test_a_grid_is_read_exactly(kind):
    for seed in SEEDS:
        content, cells = generated_table(seed, kind, "grid")
        assert found_cells(content) == [cells]


@pytest.mark.parametrize("ruling", RULINGS[1:])
def test_tables_with_few_rules_or_none(ruling):
    tables = [generated_table(seed, kind, ruling) for kind in KINDS for seed in SEEDS]
    assert adjacency_f1([([cells], found_cells(content)) for content, cells in tables]) >= 0.9


def test_a_skewed_scan_has_its_rules_and_its_cells():
    content, cells = generated_table(1, "text", "grid")
    picture = pypdfium2.PdfDocument(content)[0].render(2.5, crop=(0, 480, 0, 100), grayscale=True).to_pil()
    stream = io.BytesIO()
    picture.rotate(0.7, resample=3, fillcolor=255).save(stream, "PNG")
    page = pagegraph.read(stream.getvalue()).pages[0]
    assert page.marks.shapes.rules
    assert adjacency_f1([([cells], [table.cells for table in find_tables(page)])]) >= 0.9

"""A floor of accuracy on the tables of the ICDAR 2013 competition. The docs have the figure itself."""

import pagegraph
from pagegraph.body.tables import find_tables
from pagegraph.lab.metrics.markdown import adjacency_f1, tables


def test_icdar_2013(real_data):
    documents = []
    for path in sorted((real_data / "structure" / "icdar2013").glob("*.pdf")):
        gold = tables(path.with_suffix(".md").read_text("utf-8"))
        found = [table.cells for page in pagegraph.read(path, ocr="never").pages for table in find_tables(page)]
        documents.append((gold, found))
    assert len(documents) == 34
    assert adjacency_f1(documents) >= 0.95

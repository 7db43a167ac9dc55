"""A PDF's own bookmarks. No model looks at them."""

from pagegraph.document import Document, Title
from pagegraph.reading import is_pdf
from pagegraph.reading.pdfium import LOCK, opened
from pagegraph.reading.source import naming


def own_bookmarks(document: Document) -> list[Title]:
    """In the file's order. One that leads to no page is left out, and those under it move up."""
    if document.original is None or not is_pdf(document.original.content):
        return []
    titles = []
    levels: list[int] = []
    with naming(document.source), opened(document.original) as pdf, LOCK:
        for bookmark in pdf.get_toc():
            levels = [level for level in levels if level < bookmark.level]
            destination, text = bookmark.get_dest(), " ".join(bookmark.get_title().split())
            index = destination.get_index() if destination else None
            if text and index is not None and index < len(pdf):
                levels.append(bookmark.level)
                titles.append(Title(text, len(levels), index + 1, page_label=pdf.get_page_label(index) or None))
    return titles

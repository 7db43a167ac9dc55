"""The headings that a tagged PDF declares. PDFium would walk the whole document's tags again for each page."""

import re
from collections import defaultdict
from contextlib import suppress

import pikepdf

_HEADING = re.compile(r"/(?:H|(?:Heading|Titre)(?:#20)?)(?P<level>[1-9])")  # #20 is a space in a PDF name
_WITHOUT_HEADINGS = {"/P", "/Table", "/Figure", "/TOC", "/Span", "/Link"}  # no heading is looked for inside these

HeadingTags = dict[int, dict[int, int]]  # by page number, the level of each marked-content id that lies in a heading


def heading_tags(pdf: pikepdf.Pdf, pages: dict[int, pikepdf.Page]) -> HeadingTags:
    """`pages` go by their numbers. Tags are only a hint, so a file whose tags cannot be read is taken as untagged."""
    with suppress(pikepdf.PdfError):
        root = pdf.Root.get("/StructTreeRoot")
        if isinstance(root, pikepdf.Dictionary):
            return _walk_structure_tree(root, {page.obj.objgen: number for number, page in pages.items()})
    return {}


def _walk_structure_tree(root: pikepdf.Dictionary, page_numbers: dict[tuple[int, int], int]) -> HeadingTags:
    """An element has its type in /S, its page in /Pg and its children in /K. A leaf is a marked-content id."""
    role_map = root.get("/RoleMap")
    roles = role_map if isinstance(role_map, pikepdf.Dictionary) else pikepdf.Dictionary()
    levels: HeadingTags = defaultdict(dict)
    seen = set()  # a damaged tree may have cycles
    # Each item comes with the page and the heading level that it inherits. 0 stands for none.
    stack: list[tuple[object, int, int]] = [(root.get("/K"), 0, 0)]
    while stack:
        item, page, level = stack.pop()
        if isinstance(item, pikepdf.Object) and item.is_indirect:
            if item.objgen in seen:
                continue
            seen.add(item.objgen)
        if isinstance(item, int) and level:
            levels[page][item] = level
        elif isinstance(item, pikepdf.Array):
            stack += [(item[place], page, level) for place in range(len(item))]  # far quicker than its iterator
        elif isinstance(item, pikepdf.Dictionary):
            role = _role(item.get("/S"), roles)
            if heading := _HEADING.fullmatch(role):
                level = int(heading["level"])
            if not level and role in _WITHOUT_HEADINGS:
                continue
            own_page = item.get("/Pg")
            if isinstance(own_page, pikepdf.Dictionary):
                page = page_numbers.get(own_page.objgen, 0)
            children = item.get("/K", item.get("/MCID"))
            stack.append((children, page, level))
    return levels


def _role(element_type: object, roles: pikepdf.Dictionary) -> str:
    """The standard type that the file's own type stands for, such as "/H1". Empty if there is none."""
    if not isinstance(element_type, pikepdf.Name):
        return ""
    role = roles.get(element_type, element_type)
    # A name may be in any encoding, which `str` would refuse, so it is taken as the file writes it.
    return role.unparse().decode() if isinstance(role, pikepdf.Name) else ""

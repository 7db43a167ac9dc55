"""Blocks as Markdown. Whatever a document says stays text, but only the signs that Markdown would obey are escaped."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from pagegraph.body.blocks import Block
from pagegraph.body.tables import table_markdown

DEEPEST_HEADING = 6
SHORTEST_FENCE = 3

_ANY_SIGN = re.compile(r"[\\*`~\]<_&]")
_INLINE = re.compile(
    r"[\\*`~]"
    r"|<(?=[^\s\d=]|\S{0,64}@)"  # a tag or a link
    r"|\](?=[(:])"  # a link, an image or the definition of one
    r"|(?<![^\W_])_|_(?![^\W_])"  # an underscore inside a word is no emphasis
    r"|&(?=#?\w+;)"
)
_OPENING = re.compile(r"[>|]|#(?=#*(?: |$))|\+(?= |$)|-(?=[- ]|$)|[0-9]{1,9}[.)](?= |$)")
_CLOSING_HASHES = re.compile(r"(?<![^ ])#+$")
_ORDERED = re.compile(r"[0-9]+[.)]")
_BACKTICKS = re.compile("`+")


class Passage(NamedTuple):
    """A block in Markdown, or a part of one."""

    text: str
    first_page: int
    last_page: int
    indent: int = 0  # spaces, inside an item
    is_tight: bool = False  # it follows the passage before it without an empty line


def passages(blocks: list[Block]) -> list[Passage]:
    """One for each block."""
    found = []
    indents = [0]  # of each level of the list that is open
    previous = None
    for block in blocks:
        level = block.level if block.kind in ("item", "paragraph") else 0
        del indents[level + 1 :]
        indent, is_tight = indents[-1], False
        if block.marker:
            indents.append(indent + len(bullet(block)))
            # Right under text, Markdown lets a numbered list start only at 1.
            starts_midway = bullet(block) not in ("- ", "1. ") and previous is not None and previous.level < level
            is_tight = previous is not None and previous.kind == "item" and not starts_midway
        found.append(Passage(block_markdown(block), block.first_page, block.last_page, indent, is_tight))
        previous = block
    return found


def joined(parts: Iterable[Passage]) -> str:
    """A text that starts inside a list is moved to the left, or Markdown would take it for code."""
    texts: list[str] = []
    margin = None
    for part in parts:
        margin = part.indent if margin is None else min(margin, part.indent)
        texts += ["\n" if part.is_tight else "\n\n", " " * (part.indent - margin), part.text]
    return "".join(texts[1:])


def block_markdown(block: Block) -> str:
    if block.table:
        return table_markdown(block.table)
    if block.kind == "code":
        return fenced(block.text)
    if block.kind == "heading":
        text = _CLOSING_HASHES.sub(r"\\\g<0>", _inline(block.text))
        return f"{'#' * min(block.level, DEEPEST_HEADING)} {text}"
    if block.marker:
        is_kept = block.marker.label and bullet(block) == "- "
        return bullet(block) + escaped(f"{block.marker.label} {block.text}" if is_kept else block.text)
    return escaped(block.text)


def bullet(item: Block) -> str:
    """Markdown numbers items only with digits. Any other label stands after a dash."""
    return f"{item.marker.label} " if item.marker and _ORDERED.fullmatch(item.marker.label) else "- "


def fenced(code: str) -> str:
    fence = "`" * max([SHORTEST_FENCE, *(len(run) + 1 for run in _BACKTICKS.findall(code))])
    return f"{fence}\n{code}\n{fence}"


def escaped(text: str) -> str:
    """The text as a paragraph."""
    return with_plain_opening(_inline(text))


def with_plain_opening(text: str) -> str:
    """Escape what would make a heading, a quotation or an item of the line."""
    opening = _OPENING.match(text)
    return f"{text[: opening.end() - 1]}\\{text[opening.end() - 1 :]}" if opening else text


def _inline(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", text) if _ANY_SIGN.search(text) else text

"""From pieces of segments to whole entities."""

import re
from collections.abc import Iterable, Sequence

from pagegraph.document import Entity, Page, Part
from pagegraph.entities.tokens import CJK

Piece = tuple[int, int, int]  # position of the segment on its page, first character, end

_SPACE_BESIDE_CJK = re.compile(rf"(?<=[{CJK}])\n|\n(?=[{CJK}])")


def join_text(pieces: Iterable[str]) -> str:
    """Join with spaces, except beside Chinese or Japanese characters."""
    return _SPACE_BESIDE_CJK.sub("", "\n".join(pieces)).replace("\n", " ")


def build_entity(page: Page, label: str, pieces: Sequence[Piece], score: float = 1.0) -> Entity:
    parts, texts = [], []
    for position, start, end in pieces:
        segment = page.segments[position]
        box = page.shown(segment.box.slice(start, end, len(segment.text)))
        parts.append(Part(page.number, position, start, end, box))
        texts.append(segment.text[start:end])
    return Entity(label, join_text(texts), parts, score)


def chains(count: int, links: Iterable[tuple[float, int, int]]) -> list[list[int]]:
    """Order items `0..count` into chains, from links `(score, front, back)`.

    Links are taken best first, unless they would give an item a second link in or out, or close a cycle.
    """
    following: dict[int, int] = {}
    followers: set[int] = set()
    other_end = list(range(count))  # kept right for the two ends of each chain
    for _, front, back in sorted(links, reverse=True):
        if front in following or back in followers or other_end[front] == back:
            continue
        following[front] = back
        followers.add(back)
        head, tail = other_end[front], other_end[back]
        other_end[head], other_end[tail] = tail, head
    found = [[item] for item in range(count) if item not in followers]
    for chain in found:
        while chain[-1] in following:
            chain.append(following[chain[-1]])
    return found

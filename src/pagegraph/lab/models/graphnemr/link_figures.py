"""Figures of a corpus's gold links that say what merging could gain on it. Each is a share, from 0 to 1."""

from collections.abc import Sequence
from itertools import pairwise

from pagegraph.lab.models.graphnemr.layout import cached_layout, nearest
from pagegraph.lab.models.graphnemr.windows import LabelledWindow

# Training reports the share of gold links that these values of k keep, beside that of its own k.
REPORTED_K = (1, 2, 3)


def broken_by_reading_order(labelled: Sequence[LabelledWindow]) -> dict[str, float]:
    """The gold links that do not go to the next segment in reading order, and the entities that have such a link."""
    entity_steps = [
        [back.segment - front.segment for front, back in pairwise(parts) if back.segment != front.segment]
        for window, entities in labelled
        for _, parts in window.gold_parts(entities)
    ]
    links = sum(map(len, entity_steps))
    if not links:
        return {}
    skips = [sum(step != 1 for step in steps) for steps in entity_steps]
    return {"links_skipping": sum(skips) / links, "entities_broken": sum(map(bool, skips)) / len(skips)}


def links_kept(labelled: Sequence[LabelledWindow], own_k: int) -> dict[str, float]:
    """The gold links that the top-k mask keeps, for several k. The others cannot be learned."""
    gold = [(cached_layout(window.boxes), window.gold_links(entities)) for window, entities in labelled]
    total = sum(int(links.sum()) for _, links in gold)
    if not total:
        return {}
    shares = {}
    for k in sorted({*REPORTED_K, own_k} - {0}):
        kept = sum(int(links[nearest(layout, k)].sum()) for layout, links in gold)
        shares[f"links_kept_k{k}"] = kept / total
    return shares

"""Takes from the page what the network overlooked, where the rest of the record shows that it must be there."""

import re
from collections.abc import Iterator
from decimal import Decimal

from pagegraph.document import Page
from pagegraph.entities.assemble import build_entity
from pagegraph.entities.findings import Findings
from pagegraph.entities.items import PredictedItem
from pagegraph.entities.labels import cell_label
from pagegraph.entities.lines import MAX_VERTICAL_OFFSET, Line
from pagegraph.entities.prediction import Prediction
from pagegraph.entities.records.bill import Bill
from pagegraph.entities.types import AMOUNT
from pagegraph.entities.types.amount import GROUPING_MARKS

Place = tuple[int, int, int]  # as in `Prediction.characters`

INFERRED_CONFIDENCE = 0.5
MIN_DESCRIPTION_LETTERS = 3

_WITH_CENTS = re.compile(rf"-?(?<![\d.,])\d+(?:[ .,{GROUPING_MARKS}]\d{{3}})*[.,]\d\d(?!\d| ?%)")


def printed_subtotal(regions: list[Findings], bill: Bill, item_sum: Decimal, taken: set[Place]) -> Prediction | None:
    """Where the items and the tax make the total, the items' sum is the subtotal, if it is printed at all."""
    if bill.subtotal is not None or not bill.whole_tax or abs(item_sum) + bill.whole_tax != bill.total:
        return None
    free = (amount for amount in _printings(item_sum, regions) if taken.isdisjoint(amount.characters))
    found = next(free, None)
    return found.proved() if found else None


def _printings(value: Decimal, regions: list[Findings]) -> Iterator[Prediction]:
    for region in regions:
        for line in region.lines:
            for amount in _WITH_CENTS.finditer(line.text):
                if AMOUNT.readings(amount[0]) == {value}:
                    yield _inferred(region.page, "subtotal", line, *amount.span())


def with_description(item: PredictedItem, regions: list[Findings], taken: set[Place]) -> PredictedItem:
    """An item that lacks one takes the wordiest free line to the left of its amount."""
    if "description" in item or "amount" not in item:
        return item
    part = item["amount"].entity.parts[0]
    beside = [
        _inferred(region.page, cell_label("description"), line, 0, len(line.text))
        for region in regions
        if region.page.number == part.page
        for line in _left_of(part.segment, region)
    ]
    free = [cell for cell in beside if taken.isdisjoint(cell.characters) and _letters(cell) >= MIN_DESCRIPTION_LETTERS]
    return item | {"description": max(free, key=_letters)} if free else item


def _left_of(segment: int, region: Findings) -> Iterator[Line]:
    box = region.page.segments[segment].box
    for line in region.lines:
        if line.box.right <= box.left and abs(line.box.middle - box.middle) <= MAX_VERTICAL_OFFSET * box.height:
            yield line


def _letters(cell: Prediction) -> int:
    return sum(map(str.isalpha, cell.entity.text))


def _inferred(page: Page, label: str, line: Line, start: int, end: int) -> Prediction:
    return Prediction(
        entity=build_entity(page, label, line.pieces(start, end)),
        label_probability=INFERRED_CONFIDENCE,
        confidence=INFERRED_CONFIDENCE,
        lines=[],
        ocr_error_probability=0,
    )

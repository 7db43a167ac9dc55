"""Chooses the items, and the readings of their numbers, with which the arithmetic holds."""

import math
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations, product
from typing import NamedTuple

from pagegraph.entities.items import PredictedItem, leading_cell
from pagegraph.entities.prediction import CONFIDENCE_EPSILON
from pagegraph.entities.records.amounts import Amount, AmountReader
from pagegraph.entities.records.bill import CENT, ZERO, Bill

PRODUCT_COLUMNS = ("quantity", "unit_price", "amount")

MIN_PROBABILITY = 0.4  # of an item, or of a cell, that nothing proves
MAX_CHANGES = 2  # to make the items add up; with more, some sum would hold by chance
MAX_TRIED_CHANGES = 30
MIN_ODDS = 0.002  # of all the changes together


class Change(NamedTuple):
    position: int  # of the item
    item: PredictedItem | None  # what takes its place
    difference: Decimal  # to the items' sum
    odds: float


def is_probable(item: PredictedItem) -> bool:
    return leading_cell(item).label_probability >= MIN_PROBABILITY


def item_sum(items: list[PredictedItem], reader: AmountReader) -> Decimal:
    return sum((_value(item, reader) for item in items), ZERO)


def with_product(item: PredictedItem, reader: AmountReader) -> PredictedItem:
    """With the readings by which quantity times unit price is the amount, or else without its improbable cells."""
    if all(column in item for column in PRODUCT_COLUMNS):
        trials = product(*(reader.readings(item[column]) for column in PRODUCT_COLUMNS))
        holding = [trial for trial in trials if _is_product(*trial) and _odds(trial) >= MIN_ODDS]
        if holding:
            best = max(holding, key=_odds)
            return item | dict(zip(PRODUCT_COLUMNS, (amount.prediction.proved() for amount in best), strict=True))
    leading = leading_cell(item)
    return {
        column: cell
        for column, cell in item.items()
        if cell is leading or column == "description" or cell.label_probability >= MIN_PROBABILITY
    }


def adding_up(items: list[PredictedItem], bill: Bill, reader: AmountReader) -> list[PredictedItem]:
    """The probable items, with the most probable small change, if any is needed, that makes them add up."""
    chosen = [item if is_probable(item) else None for item in items]
    probable = [item for item in chosen if item]
    plain_sum = item_sum(probable, reader)
    if bill.items_add_up(plain_sum):
        return probable
    priced = [item for item in probable if "unit_price" in item]
    if 2 * len(priced) > len(probable) and bill.items_add_up(item_sum(priced, reader)):
        return priced  # The others are the parts of a set, or remarks with a number in them.

    changes = sorted(_changes(items, reader), key=lambda change: change.odds, reverse=True)[:MAX_TRIED_CHANGES]
    mending = [
        trial
        for count in range(1, MAX_CHANGES + 1)
        for trial in combinations(changes, count)
        if _is_allowed(trial) and bill.items_add_up(plain_sum + sum(change.difference for change in trial))
    ]
    for change in max(mending, key=_odds, default=()):
        chosen[change.position] = change.item
    return [item for item in chosen if item]


def _is_product(quantity: Amount, unit_price: Amount, amount: Amount) -> bool:
    return abs(abs(quantity.value * unit_price.value) - abs(amount.value)) <= CENT


def _odds(trial: tuple[Amount, ...] | tuple[Change, ...]) -> float:
    return math.prod(step.odds for step in trial)


def _is_allowed(trial: tuple[Change, ...]) -> bool:
    return len({change.position for change in trial}) == len(trial) and _odds(trial) >= MIN_ODDS


def _value(item: PredictedItem, reader: AmountReader) -> Decimal:
    cell = item.get("amount")
    if cell and cell.entity.value:
        return Decimal(cell.entity.value)
    amount = cell and reader.plain(cell)
    return amount.value if amount else ZERO


def _changes(items: list[PredictedItem], reader: AmountReader) -> Iterator[Change]:
    """Leaving out a probable item, taking in an improbable one, and reading an amount in another way."""
    for position, item in enumerate(items):
        if "amount" not in item:
            continue
        value = _value(item, reader)
        probability = min(item["amount"].label_probability, 1 - CONFIDENCE_EPSILON)
        odds = probability / (1 - probability)
        if not is_probable(item):
            yield Change(position, item, value, odds)
            continue
        yield Change(position, None, -value, 1 / odds)
        for other in reader.readings(item["amount"]):
            if other.value != value:
                yield Change(position, item | {"amount": other.prediction}, other.value - value, other.odds)

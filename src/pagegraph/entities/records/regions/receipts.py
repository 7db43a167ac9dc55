"""What tells a page of several receipts from a page of one."""

from dataclasses import dataclass

from pagegraph.entities.findings import SURE, Findings
from pagegraph.entities.labels import NO_KIND
from pagegraph.entities.records.item_sums import is_probable
from pagegraph.entities.records.same_expense import is_one_expense

HEADING_LABELS = ("company", "address", "date")  # a whole receipt has one of these besides its total


@dataclass
class Receipts:
    whole: Findings

    min_lines = 6

    def may_be_several(self) -> bool:
        return sum(prediction.label == "total" for prediction in self.whole.fields) > 1

    def signs(self, one: set[str], other: set[str]) -> int:
        """1 if two parts of the page that seem to have these labels are worth reading alone, or else 0."""
        return int(self._seems_whole(one) and self._seems_whole(other))

    def are_two(self, one: Findings, other: Findings) -> bool:
        return self._is_whole(one) and self._is_whole(other) and not is_one_expense(one, other)

    def _seems_whole(self, labels: set[str]) -> bool:
        may_be_sale = self.whole.is_receipt or "date" in labels
        return may_be_sale and "total" in labels and not labels.isdisjoint(HEADING_LABELS)

    def _is_whole(self, part: Findings) -> bool:
        if part.opens is None or part.opens < SURE or part.kinds[NO_KIND] > 1 - SURE:
            return False
        # The foot of an invoice may name the seller, an amount and a charge, but it has no date of its own.
        has_sale = part.best("date") or (self.whole.is_receipt and any(map(is_probable, part.items)))
        return bool(part.best("total") and has_sale) and any(map(part.best, HEADING_LABELS))

"""Chooses one document's entities and items among all that the network found on its pages."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from pagegraph.document import Page
from pagegraph.entities.findings import Findings
from pagegraph.entities.items import PredictedItem
from pagegraph.entities.locale.conventions import infer_conventions
from pagegraph.entities.prediction import Prediction, most_confident_first
from pagegraph.entities.records.amounts import AmountReader
from pagegraph.entities.records.bill import Bill
from pagegraph.entities.records.check_digits import checked
from pagegraph.entities.records.item_sums import adding_up, is_probable, item_sum, with_product
from pagegraph.entities.records.overlooked import Place, printed_subtotal, with_description
from pagegraph.entities.records.rivals import weighed
from pagegraph.entities.records.same_expense import is_copy
from pagegraph.entities.records.sums import SUM_LABELS, choose_sums, paid_as_total, printed_extras
from pagegraph.entities.select import select
from pagegraph.entities.settings import InferenceSettings
from pagegraph.entities.types.conventions import Conventions


@dataclass(kw_only=True)
class Answers:
    regions: list[Findings]
    text: str  # all that the document prints
    conventions: Conventions
    fields: list[Prediction]  # the supporting labels too
    items: list[PredictedItem]
    item_sum: Decimal
    bill: Bill

    @property
    def pages(self) -> list[Page]:
        return [region.page for region in self.regions]


def choose_answers(regions: list[Findings], settings: InferenceSettings, locale: str | None = None) -> Answers:
    text = "\n".join(line.text for region in regions for line in region.lines)
    predictions = weighed([checked(field, region.page) for region in regions for field in region.fields])
    fields = select(predictions, settings)
    conventions = infer_conventions(text, [field.entity for field in most_confident_first(fields)], locale)
    reader = AmountReader({region.page.number: region.page for region in regions}, text, conventions)
    items = [with_product(item, reader) for item in _over_page_breaks(regions)]

    summed = [
        prediction for prediction in predictions + paid_as_total(fields) if _is_summed(prediction, reader, settings)
    ]
    plain_sum = item_sum([item for item in items if is_probable(item)], reader)
    sums, bill = choose_sums(summed, printed_extras(fields, reader), plain_sum, reader, settings)
    settled = {prediction.label for prediction in summed}
    taken = _places(sums)
    fields = [field for field in fields if field.label not in settled and taken.isdisjoint(field.characters)] + sums

    items = [item for item in items if _is_item(item, taken)]
    items = adding_up(items, bill, reader)
    answers = Answers(
        regions=regions,
        text=text,
        conventions=conventions,
        fields=fields,
        items=items,
        item_sum=item_sum(items, reader),
        bill=bill,
    )
    return _with_overlooked(answers, settings)


def _with_overlooked(answers: Answers, settings: InferenceSettings) -> Answers:
    cells = [cell for item in answers.items for cell in item.values()]
    taken = _places(answers.fields + cells)
    answers = replace(answers, items=[with_description(item, answers.regions, taken) for item in answers.items])
    if "subtotal" not in settings.single_valued or not settings.checks_sums:
        return answers
    subtotal = printed_subtotal(answers.regions, answers.bill, answers.item_sum, taken)
    if subtotal is None:
        return answers
    bill = replace(answers.bill, subtotal=abs(answers.item_sum))
    return replace(answers, fields=[*answers.fields, subtotal], bill=bill)


def _places(predictions: Iterable[Prediction]) -> set[Place]:
    return {place for prediction in predictions for place in prediction.characters}


def _is_summed(prediction: Prediction, reader: AmountReader, settings: InferenceSettings) -> bool:
    """A model of somebody's own may use these names for labels that a document has several of."""
    label = prediction.label
    is_sum = settings.checks_sums and label in SUM_LABELS and label in settings.single_valued
    return is_sum and reader.plain(prediction) is not None


def _is_item(item: PredictedItem, taken: set[Place]) -> bool:
    """A lone description is a remark or a heading. A lone amount is an item whose name OCR has lost."""
    if "amount" in item:
        return taken.isdisjoint(item["amount"].characters)
    return len(item) > 1


def _over_page_breaks(regions: list[Findings]) -> list[PredictedItem]:
    """The items of all the pages. One that a page break has cut has no column on both sides of it."""
    items: list[PredictedItem] = []
    for position, region in enumerate(regions):
        if any(is_copy(region, earlier) for earlier in regions[:position]):
            continue
        on_page = region.items
        if items and on_page and items[-1].keys().isdisjoint(on_page[0]):
            before, after = items.pop(), on_page[0]
            on_page = [after | before if "amount" in after else before | after, *on_page[1:]]
        items += on_page
    return items

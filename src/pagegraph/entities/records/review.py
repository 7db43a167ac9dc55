"""The reasons for a person to look at a record. Each is a sentence that says what to look at."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import product

from pagegraph.document import Entity
from pagegraph.entities.prediction import most_confident_first
from pagegraph.entities.records.answers import Answers
from pagegraph.entities.records.check_digits import CHECKED_LABELS, passes
from pagegraph.entities.records.item_sums import PRODUCT_COLUMNS
from pagegraph.entities.records.regions.cards import looks_like_several
from pagegraph.entities.settings import InferenceSettings
from pagegraph.entities.types import AMOUNT, DATE, TEXT, TypeNames, type_of
from pagegraph.entities.values import best_by_label
from pagegraph.problems import warnings_about

# A required field or a tax with a lower score is doubtful. A name with a word too many does less harm than a wrong sum.
MIN_SCORE = 0.7
MIN_TEXT_SCORE = 0.4
MIN_OTHER_TOTAL = 0.85  # the confidence of a total that was not chosen
PRODUCT_RANGE = (Decimal("0.4"), Decimal("1.3"))  # an amount over quantity times price, after a discount or a tax
MIN_MISSED_TAX = 0.1  # the label probability of a tax that was not chosen, above which it may have been missed


def review(answers: Answers, entities: list[Entity], types: TypeNames, settings: InferenceSettings) -> list[str]:
    best = best_by_label(entities)
    return [
        *warnings_about({page.number: page.problems for page in answers.pages}),
        *(f"No {_name(label)} was found" for label in settings.required if label not in best),
        *_doubtful_fields(best.values() if settings.required else entities, types, settings),
        *_other_totals(answers, best),
        *(_several_cards(answers) if settings.kind == "card" else ()),
        *failed_sums(answers),
        *_failed_product(answers),
        *(_missed_tax(answers, best) if settings.checks_sums else ()),
        *_failed_check_digits(answers, best),
    ]


def _name(label: str) -> str:
    return label.replace("_", " ")


def _doubtful_fields(entities: Iterable[Entity], types: TypeNames, settings: InferenceSettings) -> Iterator[str]:
    """Where no label is required, as on a card, every entity matters: a second phone as much as the first."""
    for entity in entities:
        label = entity.label
        label_type = type_of(types, label)
        is_essential = label in settings.required or label == "tax" or not settings.required
        if label_type in (DATE, AMOUNT) and entity.value is None:
            if label_type.readings(entity.text):
                yield f"The {_name(label)} {entity.text} can be read in two ways"
            else:
                yield f"The {_name(label)} {entity.text} is no valid {label_type.name}"
        elif is_essential and entity.score < (MIN_TEXT_SCORE if label_type is TEXT else MIN_SCORE):
            yield f"The {_name(label)} {entity.text} is doubtful"


def _other_totals(answers: Answers, best: dict[str, Entity]) -> Iterator[str]:
    """The mark of two receipts that could not be told apart, or of a tip that was added on a card slip."""
    if answers.bill.total is None:
        return
    totals = [field for region in answers.regions for field in region.fields if field.label == "total"]
    for total in most_confident_first(totals):
        amounts = {abs(amount) for amount in AMOUNT.readings(total.entity.text)}
        is_elsewhere = total.entity.parts != best["total"].parts
        if total.confidence >= MIN_OTHER_TOTAL and is_elsewhere and amounts and answers.bill.total not in amounts:
            yield f"There is another total, {total.entity.text}"
            return


def _several_cards(answers: Answers) -> Iterator[str]:
    if any(map(looks_like_several, answers.regions)):
        yield "There may be several cards"


def sums_hold(answers: Answers) -> bool:
    """Something adds up to the total, and no sum fails."""
    bill = answers.bill
    items_add_up = bool(answers.item_sum) and bill.items_add_up(answers.item_sum)
    return (bill.tax_is_added() or bill.total_is_paid() or items_add_up) and not any(failed_sums(answers))


def failed_sums(answers: Answers) -> Iterator[str]:
    bill = answers.bill
    if bill.total is None:
        return
    if bill.subtotal is not None and bill.whole_tax and not (bill.tax_is_added() or bill.subtotal_is_total()):
        yield f"The subtotal and the tax add up to {bill.subtotal + bill.whole_tax}, not {bill.total}"
    elif bill.subtotal is not None and not bill.whole_tax and not bill.subtotal_is_total():
        yield f"The subtotal is {bill.subtotal} and the total {bill.total}, and no tax explains the difference"
    if answers.item_sum and not bill.items_add_up(answers.item_sum):
        expected = bill.total if bill.subtotal is None else bill.subtotal
        yield f"The items add up to {abs(answers.item_sum)}, not {expected}"


def _failed_product(answers: Answers) -> Iterator[str]:
    """Only the first. In a text layer nothing is misread, and such a price is one for a hundred or for a year."""
    if answers.bill.total is None or _is_exact(answers):
        return
    low, high = PRODUCT_RANGE
    for item in answers.items:
        texts = [item[column].entity.text for column in PRODUCT_COLUMNS if column in item]
        readings = [set(map(abs, AMOUNT.readings(text))) for text in texts]
        if len(texts) == len(PRODUCT_COLUMNS) and all(readings):
            pairs = [(quantity * price, amount) for quantity, price, amount in product(*readings)]
            if not any(low * expected <= amount <= high * expected for expected, amount in pairs):
                yield f"An item's quantity {texts[0]} times its price {texts[1]} is not its amount {texts[2]}"
                return


def _is_exact(answers: Answers) -> bool:
    return all(page.origin == "text" for page in answers.pages)


def _missed_tax(answers: Answers, best: dict[str, Entity]) -> Iterator[str]:
    if "tax" in best or len(answers.bill.extras.tax_parts) > 1:
        return
    taxes = [field for region in answers.regions for field in region.fields if field.label in ("tax", "tax_part")]
    likeliest = max(taxes, key=lambda tax: tax.label_probability, default=None)
    if likeliest and likeliest.label_probability >= MIN_MISSED_TAX:
        yield f"No tax was found, but {likeliest.entity.text} may be one"


def _failed_check_digits(answers: Answers, best: dict[str, Entity]) -> Iterator[str]:
    """Money goes to an IBAN, so a wrong one always matters. A tax id matters only if we may have misread it."""
    for label in CHECKED_LABELS:
        if label in best and (label == "iban" or not _is_exact(answers)) and passes(label, best[label].text) is False:
            yield f"The check digits of the {_name(label)} {best[label].text} are wrong"

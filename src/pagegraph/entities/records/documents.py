"""Groups a file's pages into its real documents, and leaves out the pages that belong to none."""

import re

from pagegraph.entities.findings import Findings
from pagegraph.entities.labels import NO_KIND
from pagegraph.entities.records.same_expense import is_card_slip
from pagegraph.entities.settings import InferenceSettings

MIN_NO_KIND = 0.7  # a page that is this probably no receipt or invoice gives nothing
MIN_OPENING = 0.5

_PAGE_COUNT = re.compile(
    r"\b(?:page|seite|blatt|p[aá]g(?:ina)?|strona|strana|sida|side|sivu)[\s.:]{0,4}(?P<page>\d{1,3})"
    r"\s{0,2}(?:/|of|von|de|sur|di|van|z|av|af)\s{0,2}\d{1,3}\b",
    re.IGNORECASE,
)


def split_documents(regions: list[Findings], settings: InferenceSettings) -> list[list[Findings]]:
    documents: list[list[Findings]] = []
    for region in regions:
        if documents and _continues(documents[-1], region, settings):
            documents[-1].append(region)
        elif not _is_other(region, settings):
            documents.append([region])
    return documents


def _is_other(region: Findings, settings: InferenceSettings) -> bool:
    return settings.kind is None and region.kinds.get(NO_KIND, 0) >= MIN_NO_KIND


def _continues(document: list[Findings], region: Findings, settings: InferenceSettings) -> bool:
    """What the pages print decides, and the network only where that does not."""
    if region.page is document[-1].page:
        return False
    if (page_number := _printed_page_number(region)) is not None:
        follows = region.page.number == document[-1].page.number + 1
        return page_number > 1 and follows and not _is_another_sale(document, region)
    if _is_other(region, settings):
        return False
    numbers, earlier_numbers = region.sure_texts("number"), _sure_texts(document, "number")
    if not numbers.isdisjoint(earlier_numbers) and not _differs(document, region, "date"):
        return True
    if region.is_receipt and is_card_slip(region, document[-1]):
        return True
    if _repeats_all(document, region, settings):
        return False
    if region.opens is None or region.opens < MIN_OPENING:
        return True
    if settings.required and not any(map(region.best, settings.required)):
        return True
    if numbers and earlier_numbers:
        return False
    # A long receipt in two photos, or an invoice whose letterhead is on every page, has its total still to come.
    awaits_total = "total" in settings.required and not _sure_texts(document, "total")
    return awaits_total and not any(_differs(document, region, label) for label in ("company", "date"))


def _is_another_sale(document: list[Findings], region: Findings) -> bool:
    """A bundle of receipts may have page numbers of its own."""
    both_have_totals = bool(region.best("total") and _sure_texts(document, "total"))
    return both_have_totals and any(_differs(document, region, label) for label in ("company", "number", "date"))


def _printed_page_number(region: Findings) -> int | None:
    counted = _PAGE_COUNT.search(" ".join(line.text for line in region.lines))
    return int(counted["page"]) if counted else None


def _sure_texts(regions: list[Findings], label: str) -> set[str]:
    return {text for region in regions for text in region.sure_texts(label)}


def _differs(document: list[Findings], region: Findings, label: str) -> bool:
    earlier, here = _sure_texts(document, label), region.sure_texts(label)
    return bool(earlier and here) and earlier.isdisjoint(here)


def _repeats_all(document: list[Findings], region: Findings, settings: InferenceSettings) -> bool:
    """Whether the page has its own answer, one of them a new one, to most of what a document has just once."""
    again = [label for label in settings.required if _sure_texts(document, label) and region.sure_texts(label)]
    return 2 * len(again) > len(settings.required) and any(_differs(document, region, label) for label in again)

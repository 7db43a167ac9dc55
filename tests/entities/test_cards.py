"""The bundled `cards` model on model-written cards, which the generator did not make."""

from collections import Counter
from dataclasses import replace

import pytest
from written_cards import answers, written_cards

import pagegraph
from pagegraph.document import Document, Page, Segment
from pagegraph.geometry import Box

CARDS = {card.source: card for card in written_cards()}


@pytest.fixture(scope="module")
def model():
    return pagegraph.load("cards")


@pytest.mark.parametrize(
    "name",
    [
        "mobile shop on two lines",
        "initials before the name",
        "slogan under a wordmark",
        "logo repeats the firm's first word",
        "tailor with a prop. line",
        "jeweller with scraps of another script",
        "advocate without a firm",
        "software firm with partner badges",
        "builder with a name in a row of two sizes",
        "malaysian workshop",
        "french bakery",
        "slogan larger than the firm",
    ],
)
def test_a_hard_card_is_read_whole(model, name):
    assert answers(model(CARDS[name])) == answers(CARDS[name])


def test_most_entities_of_all_the_cards_are_right(model):
    counts = Counter()
    for card in CARDS.values():
        gold, found = answers(card), answers(model(card))
        counts.update(right=(gold & found).total(), given=gold.total() + found.total())
    assert 2 * counts["right"] / counts["given"] >= 0.93


def test_a_card_needs_no_review_for_what_it_does_not_print(model):
    (record,) = model(CARDS["one name and a trade"]).records
    assert (record.kind, set(record.fields), record.review) == ("card", {"person", "company", "phone", "address"}, [])


def on_one_sheet(names, columns):
    segments = []
    for place, name in enumerate(names):
        row, column = divmod(place, columns)
        moved = (1, 0, column * 1060, 0, 1, row * 660)
        segments += [replace(each, box=each.box.transformed(moved)) for each in CARDS[name].pages[0].segments]
    return Document("sheet", [Page(1, width=1060 * columns, height=660 * len(names) / columns, segments=segments)])


def contacts(document):
    """Each record's people and phones."""
    records = [[document.entities[index] for index in record.entity_indices] for record in document.records]
    return sorted(sorted(each.text for each in record if each.label in ("person", "phone")) for record in records)


@pytest.mark.parametrize("columns", [1, 2, 4])
def test_cards_on_one_sheet_give_a_record_each(model, columns):
    names = ["initials before the name", "french bakery", "malaysian workshop", "mobile shop on two lines"]
    alone = [record for name in names for record in contacts(model(CARDS[name]))]
    assert contacts(model(on_one_sheet(names, columns))) == sorted(alone)


def test_no_single_card_is_cut_or_taken_for_several(model):
    for name, card in CARDS.items():
        (record,) = model(card).records
        assert "There may be several cards" not in record.review, name


def test_two_copies_of_a_card_are_one_record(model):
    assert len(model(on_one_sheet(["french bakery", "french bakery"], columns=2)).records) == 1


def test_cards_with_no_clear_strip_between_them_are_flagged(model):
    sheet = on_one_sheet(["initials before the name", "french bakery"], columns=2)
    sheet.pages[0].segments.append(Segment("Collected at the spring trade fair", Box(40, 610, 2080, 640)))
    assert {"There may be several cards" in record.review for record in model(sheet).records} == {True}

"""The steps after the network, on findings that the tests dictate."""

from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scripted import DESCRIPTION, Scripted

from pagegraph import Document
from pagegraph.document import Doubt
from pagegraph.entities.extractor import Extractor
from pagegraph.entities.lexicon import Lexicon

HEAD = ["Corner Shop{company}", "25/12/2018{date}"]


def read(*pages):
    for number, scripted in enumerate(pages, 1):
        scripted.page.number = number
    outputs = iter([scripted.outputs() for scripted in pages])
    return Extractor(DESCRIPTION, lambda _: next(outputs), Lexicon())(Document("test", [s.page for s in pages]))


def record_of(rows, **options):
    (record,) = read(Scripted([*HEAD, *rows], **options)).records
    return record


def cells(record, column):
    return [item[column] and (item[column].value or item[column].text) for item in record.items]


def test_a_record_whose_sums_hold_needs_no_review():
    rows = ["Tea{description}|2{quantity}|1.50{unit_price}|3.00{amount}", "Bun{description}|2.00{amount}"]
    result = read(Scripted([*HEAD, *rows, "5.00{subtotal}", "1.00{tax}", "6.00{total}", "10.00{paid}", "4.00{change}"]))
    (record,) = result.records
    assert record.fields == {
        "company": "Corner Shop",
        "date": "2018-12-25",
        "subtotal": "5.00",
        "tax": "1.00",
        "total": "6.00",
    }
    assert (cells(record, "description"), cells(record, "quantity")) == (["Tea", "Bun"], ["2", None])
    assert (record.kind, record.review) == ("receipt", [])
    assert [entity.label for entity in result.entities] == list(record.fields)


def test_the_sums_overrule_the_network():
    record = record_of(["5.00{subtotal}", "1.00{tax}", "6.00{total 0.2}", "10.00{total 0.7}"])
    assert record.fields["total"] == "6.00"


@pytest.mark.parametrize(("tax", "total"), [("1.00", "6.00"), ("2.00", "10.00")])
def test_a_model_that_checks_no_sums_uses_those_that_hold_and_flags_no_others(tax, total):
    description = replace(DESCRIPTION, settings=DESCRIPTION.settings | {"checks_sums": False})
    scripted = Scripted([*HEAD, "5.00{subtotal}", tax + "{tax}", "6.00{total 0.2}", "10.00{total 0.9}"])
    (record,) = Extractor(description, lambda _: scripted.outputs(), Lexicon())(
        Document("test", [scripted.page])
    ).records
    assert record.fields["total"] == total
    assert not any("add up" in reason for reason in record.review)


def test_cash_less_change_chooses_the_total():
    assert record_of(["7.00{total 0.5}", "6.00{total 0.3}", "10.00{paid}", "4.00{change}"]).fields["total"] == "6.00"


@pytest.mark.parametrize("misread", ["829.21", "2921", "29.2l"])
def test_a_misread_total_is_mended_where_a_sum_proves_it(misread):
    record = record_of(["27.00{subtotal}", "2.21{tax}", misread + "{total}"])
    assert (record.fields["total"], record.review) == ("29.21", [])


def test_a_number_changes_only_with_proof_and_never_in_a_text_layer():
    assert record_of(["829.21{total}"]).fields["total"] == "829.21"
    typed = record_of(["27.00{subtotal}", "2.21{tax}", "829.21{total}"], origin="text")
    assert (typed.fields["total"], typed.review) == ("829.21", ["The subtotal and the tax add up to 29.21, not 829.21"])


def test_ocrs_second_choice_is_taken_where_the_items_then_add_up():
    scripted = Scripted([*HEAD, "Tea{description}|3.60{amount}", "Bun{description}|2.00{amount}", "5.80{total}"])
    scripted.page.segments[3].doubts = (Doubt(2, "8", 0.3),)
    (record,) = read(scripted).records
    assert (cells(record, "amount"), record.review) == (["3.80", "2.00"], [])


def test_items_are_taken_in_or_left_out_so_that_they_add_up():
    rows = ["Tea{description}|3.00{amount}", "Bag{description}|0.10{amount 0.2}", "Saved{description}|0.70{amount 0.6}"]
    assert cells(record_of([*rows, "3.10{total}"]), "description") == ["Tea", "Bag"]


def test_items_that_do_not_add_up_are_named():
    assert record_of(["Hinge{description}|11.50{amount}", "12.50{total}"]).review == [
        "The items add up to 11.50, not 12.50"
    ]


def test_the_product_settles_what_a_mark_means():
    record = record_of(["Clay{description}|2{quantity}|9.000{unit_price}|18.00{amount}", "18.00{total}"])
    assert cells(record, "unit_price") == ["9.000"]


def test_a_quantity_that_is_far_out_is_named_and_a_discount_is_not():
    def reasons(quantity):
        row = "Tea{description}|" + quantity + "{quantity}|2.00{unit_price}|3.60{amount}"
        return record_of([row, "3.60{total}"]).review

    assert reasons("2") == []
    assert reasons("28") == ["An item's quantity 28 times its price 2.00 is not its amount 3.60"]


def test_an_item_over_wrapped_lines_and_one_over_a_page_break():
    first = Scripted([*HEAD, "Brass hinge,{description}|4.00{amount}", "+left{description}", "Screws{description}"])
    second = Scripted(["8.00{amount}", "12.00{total}"], opens=0.01)
    (record,) = read(first, second).records
    assert (cells(record, "description"), cells(record, "amount")) == (
        ["Brass hinge, left", "Screws"],
        ["4.00", "8.00"],
    )
    assert (record.pages, record.review) == ([1, 2], [])


@pytest.mark.parametrize("taxes", [("0.70", "1.90"), ("1.30", "1.30")])
def test_the_tax_of_a_record_is_the_sum_over_its_rates(taxes):
    record = record_of(["20.00{subtotal}", *(tax + "{tax_part}" for tax in taxes), "22.60{total}"])
    assert (record.fields["tax"], record.review) == ("2.60", [])


def test_a_refund_keeps_its_signs():
    record = record_of(["Lamp{description}|-10.00{amount}", "-10.00{subtotal}", "-2.00{tax}", "-12.00{total}"])
    assert (record.fields["total"], record.review) == ("-12.00", [])


def test_brackets_make_a_tax_negative_only_beside_a_negative_total():
    assert record_of(["12.00{total}", "(2.00){tax}"]).fields["tax"] == "2.00"
    assert record_of(["(12.00){total}", "(2.00){tax}"]).fields["tax"] == "-2.00"


def test_missing_and_doubtful_fields_are_named():
    (record,) = read(Scripted(["Corner Shop{company}", "9.00{total 0.3}"])).records
    assert record.review == ["No date was found", "The total 9.00 is doubtful"]


def test_check_digits_choose_and_mend_an_iban_or_flag_it():
    wrong, right = "DE89 3704 0044 0532 0130 01", "DE89 3704 0044 0532 0130 00"
    assert record_of(["9.00{total}", wrong + "{iban 0.9}", right + "{iban 0.6}"]).fields["iban"] == right
    assert record_of(["9.00{total}", right.replace("44 0", "44 O") + "{iban}"]).fields["iban"] == right
    assert record_of(["9.00{total}", wrong + "{iban}"]).review == [f"The check digits of the iban {wrong} are wrong"]


def test_each_document_of_a_file_is_a_record_and_other_pages_are_none():
    def invoice(number, *rows, **options):
        return Scripted([*HEAD, number + "{number}", *rows], kind="invoice", **options)

    pages = [
        Scripted(["Dear Sir", "9.00{total 0.3}"], kind="none"),
        invoice("A-1", "5.00{total}"),
        invoice("A-2", "Page 1 of 2"),
        invoice("A-2", "7.00{total}"),
        invoice("A-3", "5.00{total}"),
    ]
    records = read(*pages).records
    assert [(record.pages, record.fields["number"], record.fields["total"]) for record in records] == [
        ([2], "A-1", "5.00"),
        ([3, 4], "A-2", "7.00"),
        ([5], "A-3", "5.00"),
    ]


def test_the_page_numbers_of_a_bundle_do_not_join_its_receipts():
    pages = [Scripted([HEAD[0], f"2{n}/12/2018{{date}}", "5.00{total}", f"Page {n} of 3"]) for n in (1, 2, 3)]
    assert [record.pages for record in read(*pages).records] == [[1], [2], [3]]


@pytest.mark.parametrize("endless", ["1" * 60 + ".25", "1" + ",234" * 150 + ".25"], ids=["digits", "groups"])
def test_an_endless_number_is_only_a_sum_that_fails(endless):
    assert record_of(["5.00{subtotal}", "1.00{tax}", "20%", endless + "{total}"], origin="text").review


def test_a_card_slip_or_a_duplicate_is_not_a_second_expense():
    bill = [*HEAD, "17{number}", "Soup{description}|20.00{amount}", "20.00{total}"]
    for second in ([*HEAD, "22.00{total}"], bill):
        (record,) = read(Scripted(bill), Scripted(second)).records
        assert (record.pages, cells(record, "amount")) == ([1, 2], ["20.00"])
    next_day = Scripted([HEAD[0], "26/12/2018{date}", "22.00{total}"])
    assert len(read(Scripted(bill), next_day).records) == 2


def test_a_page_that_could_not_be_read_is_a_reason_for_review():
    scripted = Scripted([*HEAD, "9.00{total}"])
    scripted.page.problems = ["the content is damaged"]
    result = read(scripted)
    assert result.records[0].review == result.warnings != []


@given(st.lists(st.integers(1, 10**6), min_size=1, max_size=12), st.integers(1, 10**5), st.booleans())
def test_a_bill_is_flagged_just_when_its_total_is_wrong(cents, tax_cents, is_wrong):
    amounts, tax = [Decimal(number).scaleb(-2) for number in cents], Decimal(tax_cents).scaleb(-2)
    total = sum(amounts) + tax + is_wrong
    rows = [f"Part{{description}}|{amount}{{amount}}" for amount in amounts]
    record = record_of([*rows, f"{sum(amounts)}{{subtotal}}", f"{tax}{{tax}}", f"{total}{{total}}"], origin="text")
    assert (cells(record, "amount"), record.fields["total"]) == (list(map(str, amounts)), str(total))
    assert bool(record.review) == is_wrong


def test_a_doubtful_answer_on_every_line_does_not_overtake_a_sure_one():
    rows = [*["01/01/2019{due_date 0.9}"] * 3, "31/01/2019{due_date}", "6.00{total}"]
    assert record_of(rows).fields["due_date"] == "2019-01-31"


def test_the_date_on_the_first_page_outdoes_one_that_a_later_page_quotes():
    first = Scripted(["Corner Shop{company}", "25/12/2018{date 0.9}", "Page 1 of 2"], kind="invoice")
    second = Scripted(["13/12/2018{date}", "6.00{total}", "Page 2 of 2"], kind="invoice", opens=0.1)
    (record,) = read(first, second).records
    assert record.fields["date"] == "2018-12-25"


def test_the_customer_is_not_the_seller_too():
    rows = ["Bolt Works{customer}", "Hinge Shop{company 0.6}", "25/12/2018{date}", "Bolt Works{company 0.9}"]
    (record,) = read(Scripted([*rows, "6.00{total}"], kind="invoice")).records
    assert (record.fields["company"], record.fields["customer"]) == ("Hinge Shop", "Bolt Works")


def test_the_customer_is_the_firm_and_not_the_department_under_it():
    record = record_of(["Bolt Works Ltd{customer 0.6}", "Accounts{customer 0.8}", "6.00{total}"], kind="invoice")
    assert record.fields["customer"] == "Bolt Works Ltd"


@pytest.mark.parametrize(("printed", "subtotal"), [("Net: 5.00 EUR", "5.00"), ("Net: 15.00 EUR", None)])
def test_an_overlooked_subtotal_is_found_only_where_it_is_printed(printed, subtotal):
    record = record_of(["Tea{description}|5.00{amount}", printed, "1.00{tax}", "6.00{total}"])
    assert record.fields.get("subtotal") == subtotal


def test_an_item_takes_an_overlooked_description_from_its_row():
    assert cells(record_of(["A17|Green tea|5.00{amount}", "5.00{total}"]), "description") == ["Green tea"]


def test_the_unpriced_parts_of_a_set_are_no_items_if_the_rest_add_up():
    priced = [
        f"Box{{description}}|{price}{{unit_price}}|{price}{{amount}}" for price in ("1.10", "2.20", "3.30", "4.40")
    ]
    parts = ["Cup{description}|7.00{amount}"] * 3
    assert cells(record_of([*priced, *parts, "11.00{total}"]), "amount") == ["1.10", "2.20", "3.30", "4.40"]

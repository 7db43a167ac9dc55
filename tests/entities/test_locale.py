import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagegraph import Box, Document, Entity, Page, Segment, load
from pagegraph.entities.labels import RECEIPT_TYPES
from pagegraph.entities.locale.conventions import infer_conventions
from pagegraph.entities.locale.currency import record_currency
from pagegraph.entities.locale.names import country_of
from pagegraph.entities.locale.tables import all_countries, table
from pagegraph.entities.values import with_values
from pagegraph.errors import UsageError

APRIL, MARCH = "2024-04-03", "2024-03-04"


def valued(*lines, locale=None, **fields):
    """The entities of a page that prints the lines and the fields."""
    page = Page(1, 100, 100, [Segment(line, Box(0, 0, 1, 1)) for line in (*lines, *fields.values())])
    return with_values([Entity(label, text, []) for label, text in fields.items()], RECEIPT_TYPES, [page], locale)


def value(label, text, *lines, **options):
    return valued(*lines, **{label: text}, **options)[0].value


def order(*lines, **options):
    return value("date", "03/04/2024", *lines, **options)


def currency(*lines, locale=None, kind="invoice", total="12.50", **fields):
    entities = valued(*lines, locale=locale, total=total, **fields)
    text = "\n".join((*lines, *fields.values()))
    return record_currency(text, entities, RECEIPT_TYPES, infer_conventions(text, entities, locale), kind)


@pytest.mark.parametrize(
    ("fields", "country"),
    [
        ({"address": "310 Cedar Avenue Brookhaven, NY 11719"}, "US"),
        ({"address": "5 Mill Lane Ripon HG4 1AB"}, "GB"),
        ({"address": "90 Main Street Guelph ON N1H 3A4"}, "CA"),
        ({"address": "7 High St Bendigo VIC 3550"}, "AU"),
        ({"address": "Lindenstraße 4, 34117 Kassel"}, "DE"),
        ({"address": "Dorpsstraat 8, 7411 AB Deventer"}, "NL"),
        ({"address": "4 Harbour Road Mombasa Kenya"}, "KE"),
        ({"address": "12 Plaza Road Taos New Mexico"}, "US"),
        ({"phone": "(416) 967-1111"}, "CA"),
        ({"phone": "212-736-5000"}, "US"),
        ({"phone": "+351 21 342 0000"}, "PT"),
        ({"tax_id": "ATU12345675"}, "AT"),
        ({"iban": "BE68 5390 0754 7034"}, "BE"),
        ({"website": "www.kettle.co.nz"}, "NZ"),
    ],
)
def test_one_field_of_the_seller_gives_the_country(fields, country):
    entities = [Entity(label, text, []) for label, text in fields.items()]
    assert infer_conventions("\n".join(fields.values()), entities).countries == {country}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Sales Tax 0.80", MARCH),
        ("Austin, TX 78701", MARCH),
        ("Total 12,50 €", APRIL),
        ("Total £12.50", APRIL),
        ("Summe 12.50", APRIL),
        ("VAT 20%", APRIL),
        ("Total 12.50", None),
        ("Total $12.50", None),
        ("Turkey club 9.00", None),
        ("HST 13% 1.30", None),
        ("Toronto, ON M5V 2T6", None),
    ],
)
def test_the_country_gives_the_order_and_nothing_else_is_guessed(line, expected):
    assert order(line) == expected


def test_the_seller_outweighs_the_customer():
    british, american = "5 Mill Lane Ripon HG4 1AB", "9 Oak Street Salem, OR 97301"
    assert order(american, address=british) == APRIL
    assert order(british, address=american) == MARCH


@pytest.mark.parametrize(
    "line", ["Mon 03/04/2024", "03/04/2024 10:15 AM Monday", "2024-03-04T10:15:00", "Paid Mar 4, 2024", "By 03/18/2024"]
)
def test_what_the_page_shows_outweighs_the_country(line):
    assert order("Total £12.50", line, locale="en_GB") == MARCH


def test_a_weekday_counts_in_any_language_but_not_in_opening_hours():
    assert order("mercredi 03/04/2024") == APRIL
    assert order("03/04/2024 Mon-Fri 9-5") is None


def test_a_due_date_is_after_the_date_and_often_by_a_usual_term():
    assert order(due_date="20 March 2024") == MARCH
    assert order(due_date="03/05/2024") == APRIL
    assert order(due_date="08/09/2024") is None


def test_a_locale_settles_only_what_the_document_does_not():
    assert order(locale="en_US") == MARCH
    assert order(locale="de-DE") == APRIL
    assert order("Total 12.50 EUR", locale="en_US") == MARCH
    assert order(address="5 Mill Lane Ripon HG4 1AB", locale="en_US") == APRIL
    assert order(address="90 Main Street Guelph ON N1H 3A4", locale="en_US") == MARCH


@pytest.mark.parametrize("locale", ["", "en", "US", "english", "en_XX", "zz_US", "en_UK", "../en_US", 7])
def test_a_wrong_locale_is_refused(locale):
    with pytest.raises(UsageError, match="such as en_US"):
        country_of(locale)


def test_a_short_year_comes_first_where_the_country_puts_it_there():
    assert value("date", "18.10.07", "谢谢") == "2018-10-07"
    assert value("date", "19-05-04", "Kvitto") == "2019-05-04"
    assert value("date", "04/05/19", "Kvitto") == "2019-05-04"
    assert value("date", "18.10.07", "Summe") == "2007-10-18"


@pytest.mark.parametrize(
    ("text", "lines", "locale", "expected"),
    [
        ("1.234", [], "de_DE", "1234"),
        ("1,234", [], "de_DE", "1.234"),
        ("1.234", ["Tea 0.50"], "en_US", "1.234"),
        ("1,234", [], "en_US", "1234"),
        ("1,234", ["Tea 0.50"], "de_DE", "1234"),
        ("1,234", ["Invoice", "D-34117 Kassel"], None, "1234"),
        ("25.000", [], "id_ID", "25000"),
        ("1,234", ["KEDAI MAJU SDN BHD"], None, "1234"),
    ],
)
def test_the_decimal_mark(text, lines, locale, expected):
    assert value("total", text, *lines, locale=locale) == expected


@pytest.mark.parametrize(
    ("lines", "options", "expected"),
    [
        (["Total €12.50"], {}, "EUR"),
        (["Total 12.50"], {}, None),
        (["Total $12.50"], {}, None),
        (["Total $12.50"], {"locale": "en_AU"}, "AUD"),
        (["Total $12.50"], {"address": "Guelph ON N1H 3A4"}, "CAD"),
        (["Total $12.50", "All prices in USD"], {"address": "Guelph ON N1H 3A4"}, "USD"),
        (["Total $12.50"], {"address": "Lindenstraße 4, 34117 Kassel"}, "USD"),
        (["Total $12.50"], {"address": "Jalan Sagu 18, Johor", "kind": "receipt"}, "MYR"),
        (["Total 12.50 kr"], {}, None),
        (["Total 12.50 kr", "CVR 12345678"], {}, "DKK"),
        (["Fee 1.00 EUR", "Fee 2.00 EUR", "Total CHF", "12.50"], {}, "CHF"),
        (["1 CUP 12.50", "ALL 12.50"], {"address": "Austin, TX 78701"}, "USD"),
        (["Ukupno 12.50", "OIB 1"], {"date": "2021-08-30"}, "HRK"),
        (["Ukupno 12.50", "OIB 1"], {"date": "2023-08-30"}, "EUR"),
        (["Ukupno 12.50", "OIB 1"], {}, None),
    ],
)
def test_currency(lines, options, expected):
    assert currency(*lines, **options) == expected


@pytest.mark.parametrize(
    ("text", "locale", "expected"),
    [
        ("+44 (0)113 496 0000", None, "+441134960000"),
        ("0049 30 901820", "en_US", "+4930901820"),
        ("030 / 90 18 20", "de_DE", "+4930901820"),
        ("(562) 597-0906 ext. 12", None, "+15625970906"),
        ("98450 12345", "en_IN", "+919845012345"),
        ("0113 496 0000", None, None),
        ("597-0906", "en_US", None),
        ("2345678", "de_DE", None),
    ],
)
def test_phones(text, locale, expected):
    assert value("phone", text, locale=locale) == expected


def test_a_chinese_service_number_is_no_sign_of_america():
    assert value("phone", "18863205254", "400-435-7090") is None
    assert value("phone", "18863205254", "电话", "400-435-7090") == "+8618863205254"


def test_the_tables_name_only_real_countries():
    keys = [key for kind in table("clues").values() for part in kind.values() if isinstance(part, dict) for key in part]
    habits = table("conventions")
    lists = [*keys, *habits["order"].values(), *habits["decimal_mark"].values(), *habits["year_first_marks"]]
    assert set(" ".join(lists).split()) <= all_countries()


@given(st.lists(st.text(max_size=20) | st.text("0123456789+()$€ ./-,DEkr\n", max_size=30), min_size=4, max_size=4))
def test_any_text_gives_a_code_or_none(texts):
    line, address, phone, day = texts
    code = currency(line, address=address, phone=phone, date=day, due_date=line)
    assert code is None or len(code) == 3


def test_a_card_has_values_and_no_currency():
    lines = ["Ann Lee", "Sales Manager", "Kettle Works Ltd", "5 Mill Lane, Ripon HG4 1AB", "Tel: 0113 496 0000"]
    segments = [
        Segment(line, Box(40, 40 + 50 * row, 40 + 16 * len(line), 72 + 50 * row))
        for row, line in enumerate([*lines, "Ann.Lee@Example.com"])
    ]
    (record,) = load("cards")(Document("card", [Page(1, 700, 400, segments)])).records
    assert (record.fields["phone"], record.fields["email"]) == ("+441134960000", "ann.lee@example.com")
    assert record.currency is None

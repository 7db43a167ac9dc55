from datetime import date
from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from pagegraph import Box, Entity, Page, Segment
from pagegraph.entities.values import amount_readings, date_readings, with_values


def value(label, text, *rest_of_page):
    page = Page(1, 100, 100, [Segment(line, Box(0, 0, 1, 1)) for line in (text, *rest_of_page)])
    return with_values([Entity(label, text, [])], [page])[0].value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("25/12/18", "2018-12-25"),
        ("12/30/2016", "2016-12-30"),
        ("2024-03-05", "2024-03-05"),
        ("04.04.2024", "2024-04-04"),
        ("20Mar'17", "2017-03-20"),
        ("Dec26'07", "2007-12-26"),
        ("OCT 3, 2016", "2016-10-03"),
        ("mar. 5 févr. 2024", "2024-02-05"),
        ("2024年3月5日", "2024-03-05"),
        ("20180304", "2018-03-04"),
        ("03/04/2024", None),
        ("March 2020", None),
        ("31/02/2020", None),
        ("13/13/2020", None),
    ],
)
def test_dates(text, expected):
    assert value("date", text) == expected


def test_another_date_on_the_page_settles_the_order():
    assert value("date", "03/04/2024", "Return by 18/04/2024") == "2024-04-03"
    assert value("date", "03/04/2024", "Return by 04/18/2024") == "2024-03-04"
    assert value("date", "03/04/2024", "18/04/2024", "04/18/2024") is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1.234,50", "1234.50"),
        ("1,234.50", "1234.50"),
        ("1 234,50 €", "1234.50"),
        ("1'234.50", "1234.50"),
        ("RM 9,50", "9.50"),
        ("Rs.500", "500"),
        ("$.50", "0.50"),
        ("-3.29", "-3.29"),
        ("134,999", "134999"),
        ("1.250 KWD", "1.250"),
        ("free", None),
    ],
)
def test_amounts(text, expected):
    assert value("total", text) == expected


def test_three_decimals_or_thousands_is_not_guessed_when_the_page_disagrees():
    assert value("total", "1.234", "Tea 0.50") is None
    assert value("total", "1.234", "Tea 0,50") == "1234"


def test_other_labels_get_no_value():
    assert value("postcode", "12345") is None
    assert value("phone", "01.23.45.67.89") is None
    assert value("address", "12 May Street") is None


@given(st.dates(date(1990, 1, 1), date(2050, 1, 1)), st.sampled_from(["%d/%m/%Y", "%m-%d-%y", "%Y.%m.%d", "%d %b %y"]))
def test_a_written_date_is_among_its_readings(day, form):
    assert day in date_readings(day.strftime(form))


@given(st.integers(0, 10**10), st.sampled_from(["en_US", "de_DE", "fr_FR", "de_CH", "en_IN"]))
def test_a_written_amount_has_one_reading(cents, locale):
    amount = Decimal(cents) / 100
    assert amount_readings(format_decimal(amount, "#,##0.00", locale=locale)) == {amount}


@given(st.text(max_size=30) | st.text("0123456789²٣./-, :'marMAY", max_size=20))
def test_any_text_gives_a_well_formed_value_or_none(text):
    if (amount := value("total", text)) and not date_readings(text):
        assert Decimal(amount).is_finite()
    if day := value("date", text):
        assert date.fromisoformat(day) in date_readings(text) or amount_readings(text)

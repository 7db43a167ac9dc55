import numpy as np
import pytest

from pagegraph.reading.letters import decoded, uses_accents

SYMBOLS = ["", *"01269.JlnOBUGé：中", " "]


def text_of(*columns):
    """A column is its likeliest symbol and, after it, a close rival. `_` is the blank."""
    numbers = [[SYMBOLS.index(symbol.replace("_", "")) for symbol in column.ljust(2, "_")] for column in columns]
    return decoded(np.array([[0.6, 0.3]] * len(columns)), np.array(numbers), SYMBOLS).text


@pytest.mark.parametrize(
    ("columns", "text"),
    [
        (["1", "1", "_", "1", "9"], "119"),
        (["J", "_ ", "_ ", " ", "n", " "], "J n"),
        (["J", "1l", "n"], "Jln"),
        (["J", "1", "n"], "J1n"),
        (["6", ".", "O0", "0"], "6.00"),
        (["U", "1l", "2"], "U12"),
        (["1", "B6", "2"], "1B2"),
        (["1", "：", "2"], "1:2"),
        (["中", "：", "2"], "中：2"),
    ],
)
def test_columns_become_text(columns, text):
    assert text_of(*columns) == text


def test_a_doubtful_accent_needs_a_sure_one_on_its_page():
    numbers = np.array([[SYMBOLS.index("é"), 0]])
    doubtful, sure = (decoded(np.array([[chance, 0]]), numbers, SYMBOLS) for chance in (0.8, 0.99))
    assert (doubtful.text, doubtful.plain, sure.plain) == ("é", "e", "é")
    assert not uses_accents([doubtful])
    assert uses_accents([doubtful, sure])

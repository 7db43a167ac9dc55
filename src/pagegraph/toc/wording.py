"""What a line's text says about it. These are fixed rules over the words in `languages`: no word is learned."""

import re
import unicodedata
from enum import IntEnum
from typing import Any

import numpy as np

from pagegraph.toc.languages import any_of, entries

MOST_USUAL_TITLE_WORDS = 4
LONGEST_MINOR_WORD = 3  # characters; title case leaves such words in lower case
# A text that ends in a full stop is a sentence from so many words on, with and without a verb that the languages list.
SHORTEST_SENTENCE, SHORTEST_SENTENCE_WITHOUT_VERB = 4, 11
OPENING_MARKS = '([«“"'


def _words(key: str) -> str:
    """A regular expression for what the languages list under `key`, in any case."""
    return f"(?i:{any_of(entries(key))})"


CONTENTS_TITLE = re.compile(rf"{_words('contents_titles')}\W*$")
CERTAIN_CAPTION = re.compile(_words("certain_captions") + r" ?(?:[nN]° ?)?(?:[A-Z]{1,4}[.-]?)?\d")
_CAPTION = re.compile(
    _words("captions")
    + r"\s?(?:[nN]°|[nN]o\.)?\s?"  # a numero sign
    + r"(?:[A-Z]{0,4}[.-]?\d|\b(?:[IVX]+|[A-Z])\b|:)"  # "3" or "A-3", "IV" or "B", or a colon
    + rf"|{_words('sources')}\s?:"
)
_CONTINUED = re.compile(rf"\b{_words('continued')}\)?$")
_NOTICE = re.compile(rf"{_words('notices')}\W*$|{_words('numbered_notices')}(?: \d|\W*$)")
_NOTICE_OPENING = re.compile(rf"(?:{_words('notices')}|{_words('numbered_notices')})(?: \d+)? ?[.:)]")
_USUAL_TITLE = re.compile(rf"{_words('usual_titles')}\W*$")
GLOSSARY_TITLE = re.compile(rf"{_words('glossaries')}\W*$")
_STATEMENT = re.compile(rf"(?P<notes>{_words('statement_notes')})|{_words('statements')}")
_STOP_WORDS = frozenset([*entries("stop_words"), "&"])
_SENTENCE_WORDS = frozenset(entries("sentence_words"))
_ASCII_NON_LETTERS = bytes(code for code in range(128) if not chr(code).isalpha())


class Ending(IntEnum):
    """The last character of a line. Stored models split on these values, so they never change."""

    OTHER = 0
    FULL_STOP = 1
    COLON = 2
    COMMA = 3
    QUESTION_MARK = 4
    BRACKET = 5
    DASH = 6
    DIGIT = 7


_PUNCTUATION = {
    ".": Ending.FULL_STOP,
    "!": Ending.FULL_STOP,
    ":": Ending.COLON,
    ",": Ending.COMMA,
    ";": Ending.COMMA,
    "?": Ending.QUESTION_MARK,
    ")": Ending.BRACKET,
    "-": Ending.DASH,
    "–": Ending.DASH,
    # Chinese and Japanese, and then Arabic and Persian.
    "。": Ending.FULL_STOP,
    "：": Ending.COLON,
    "，": Ending.COMMA,
    "、": Ending.COMMA,
    "；": Ending.COMMA,
    "？": Ending.QUESTION_MARK,
    "）": Ending.BRACKET,
    "،": Ending.COMMA,
    "؛": Ending.COMMA,
    "؟": Ending.QUESTION_MARK,
}


class Statement(IntEnum):
    """Which part of a company's accounts a line names. Stored models split on these values, so they never change."""

    NONE = 0
    STATEMENT = 1
    NOTES = 2


def letters(text: str) -> str:
    """The text's letters alone, to compare lines whatever their case, accents, spacing and numbers."""
    if text.isascii():  # most lines are, and this way is several times quicker
        return text.encode().translate(None, _ASCII_NON_LETTERS).lower().decode()
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text).lower()))


def section_name(text: str) -> str:
    """What a heading shares with its repeats on later pages: its letters and digits, without "continued"."""
    return "".join(filter(str.isalnum, _CONTINUED.sub("", text))).lower()


def has_sentence_word(text: str) -> bool:
    return not _SENTENCE_WORDS.isdisjoint(text.lower().split())


def is_sentence(text: str) -> bool:
    if not text.endswith((".", "!")):
        return text.endswith("。")  # no heading does, and there are no spaces to count words by
    return len(text.split()) >= (SHORTEST_SENTENCE if has_sentence_word(text) else SHORTEST_SENTENCE_WITHOUT_VERB)


def is_aside(text: str) -> bool:
    """Whether it opens as a caption or a note does."""
    return bool(_CAPTION.match(text) or CERTAIN_CAPTION.match(text) or _NOTICE_OPENING.match(text))


def endings(texts: list[str]) -> np.ndarray:
    """The `Ending` of each text, or NaN for a line of a scan that was not read."""
    last_characters = [text[-1:] for text in texts]
    ending_of = {character: _ending(character) for character in set(last_characters)}
    return np.array([ending_of[character] for character in last_characters], float)


def _ending(character: str) -> float:
    if not character:
        return np.nan
    if character.isdigit():
        return Ending.DIGIT.value
    return _PUNCTUATION.get(character, Ending.OTHER).value


def describe(openings: list[tuple[str, int]]) -> dict[str, np.ndarray]:
    """Features of each text. It comes with the position of its own words, after its number or bullet."""
    texts = [text for text, _ in openings]
    titles = [text[start:].lstrip() or text for text, start in openings]
    words = [title.split() for title in titles]
    lower_words = [title.lower().split() for title in titles]
    length, word_count = np.array(list(map(len, titles))), np.array(list(map(len, words)))
    letter_count, capital_count, digit_count = _character_counts(titles, length)
    features: dict[str, Any] = {
        "characters": length,
        "words": word_count,
        "upper_share": capital_count / np.maximum(letter_count, 1),
        "capitalised_share": list(map(_capitalised_share, words)),
        "digit_share": digit_count / length,
        "sign_share": (length - letter_count - digit_count - (word_count - 1)) / length,
        "opens_lower": [title[0].islower() for title in titles],
        "opens_bracket": [title[0] in OPENING_MARKS for title in titles],
        "after_colon": [len(title.partition(": ")[2]) for title in titles],
        "inner_stop": [". " in title for title in titles],
        "commas": [title.count(",") for title in titles],
        "sentence_words": [not _SENTENCE_WORDS.isdisjoint(own) for own in lower_words],
        "ends_in_stop_word": [own[-1] in _STOP_WORDS for own in lower_words],
        "caption": list(map(bool, map(_CAPTION.match, texts))),
        "continued": [bool(_CONTINUED.search(own[-1])) for own in words],
        "notice": list(map(bool, map(_NOTICE.match, texts))),
        "usual_title": list(map(_is_usual_title, titles, words)),
        # Of mail or of the web, or else a formula.
        "address": ["@" in title or "://" in title or "www." in title or "=" in title for title in titles],
        "statement": list(map(_statement, titles)),
    }
    return {name: np.array(values, float) for name, values in features.items()}


def _character_counts(texts: list[str], lengths: np.ndarray) -> list[np.ndarray]:
    """Of letters, of capitals and of digits, in each text. None is empty."""
    characters = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<U1")
    starts = np.cumsum(lengths) - lengths
    tests = (np.strings.isalpha, np.strings.isupper, np.strings.isdigit)
    return [np.add.reduceat(test(characters), starts, dtype=int) for test in tests]


def _capitalised_share(words: list[str]) -> float:
    """Of the words that title case would capitalise."""
    initials = [word[0] for word in words if len(word) > LONGEST_MINOR_WORD] or [word[0] for word in words]
    return sum(map(str.isupper, initials)) / len(initials)


def _is_usual_title(title: str, words: list[str]) -> bool:
    return len(words) <= MOST_USUAL_TITLE_WORDS and bool(_USUAL_TITLE.match(title) or CONTENTS_TITLE.match(title))


def _statement(title: str) -> Statement:
    match = _STATEMENT.match(title)
    if not match:
        return Statement.NONE
    return Statement.NOTES if match["notes"] else Statement.STATEMENT

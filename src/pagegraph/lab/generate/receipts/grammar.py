"""Draws text from the rules in `english.toml` and `places.toml`.

A rule is a list of alternatives, parted by `|` or by line ends. In an alternative, `[a;b]` is one of
its options, `{name}` is a rule or a Faker provider, `~` a digit, `^` a digit from 1, and a backtick a
capital letter. `¶` parts lines or cells.
"""

import re
import string
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from faker import Faker

_OPTIONS = re.compile(r"\[([^\[\]]*)\]")
_SLOT = re.compile(r"\{(\w+)\}|[~^`]")
_CHARACTERS = {"~": string.digits, "^": string.digits[1:], "`": string.ascii_uppercase}
_NAME_LOCALES = ("it_IT", "es_ES", "fr_FR", "de_DE", "en_IN", "id_ID", "tr_TR", "sw", "en_IE", "fi_FI")


@dataclass(frozen=True)
class Country:
    locale: str
    rules: dict[str, list[str]]
    weight: int
    language: str = "en"
    scale: int = 1  # prices, against those in dollars
    cents: bool = True
    marks: str = "point"  # the decimal mark: point, comma or any
    registered: float = 0.12  # the share of shops that print their legal name


@cache
def countries() -> list[Country]:
    folder = Path(__file__).parent
    english, places = (tomllib.loads((folder / f"{name}.toml").read_text("utf-8")) for name in ("english", "places"))
    found = []
    for entry in places["countries"].values():
        traits = {name: entry.pop(name) for name in Country.__annotations__ if name in entry}
        order = entry.pop("dates", "day_first")
        patterns = "|".join(text for name, text in places["dates"].items() if order in (name, "any"))
        rules = english | places["languages"].get(traits.get("language"), {}) | entry | {"date_pattern": patterns}
        found.append(Country(rules={name: re.split(r"[|\n]", text) for name, text in rules.items()}, **traits))
    return found


@cache
def _faker(locale: str) -> Any:
    return Faker(locale, use_weighting=False)[locale]


class Grammar:
    """The wording of one document. `fixed` holds what must stay the same throughout it."""

    def __init__(self, random: Random) -> None:
        self.random = random
        (self.country,) = random.choices(countries(), [country.weight for country in countries()])
        self.fixed: dict[str, Callable[[], str]] = {
            "Word": lambda: self("word").title(),
            "foreign_name": lambda: self._fake(
                random.choice(_NAME_LOCALES), random.choice(("first_name", "last_name"))
            ),
        }

    def __call__(self, name: str) -> str:
        if name in self.fixed:
            return self.fixed[name]()
        if name in self.country.rules:
            return self.expand(self.random.choice(self.country.rules[name]))
        wordless = name in ("word", "sentence") and self.country.language == "en"  # Faker would answer in Latin
        return self._fake("en_US" if wordless else self.country.locale, name)

    def expand(self, template: str) -> str:
        choice = self.random.choice
        template = _OPTIONS.sub(lambda match: choice(match[1].split(";")), template)
        return _SLOT.sub(lambda match: self(match[1]) if match[1] else choice(_CHARACTERS[match[0]]), template)

    def fix(self, name: str, text: str) -> None:
        self.fixed[name] = lambda: text

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def _fake(self, locale: str, provider: str) -> str:
        faker = _faker(locale)
        faker.random = self.random
        return str(getattr(faker, provider)())

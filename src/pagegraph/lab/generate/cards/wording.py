"""The words of one card. Countries and addresses are those of the generated receipts."""

import re
import tomllib
import zlib
from functools import cache
from pathlib import Path
from random import Random

from pagegraph.lab.generate.receipts.grammar import Grammar, countries

CHINESE_SHARE = 0.22
_ENGLISH_PROVIDERS = {"english_first": "first_name", "catch_phrase": "catch_phrase", "bs": "bs"}


def split_of(name: str) -> str:
    """The one split in which a name or a layout may occur."""
    return {0: "test", 1: "validation"}.get(zlib.crc32(name.casefold().encode()) % 12, "train")


@cache
def _rules(language: str) -> dict[str, list[str]]:
    sections = tomllib.loads(Path(__file__).with_name("wording.toml").read_text("utf-8"))
    return {name: re.split(r"[|\n]", text) for name, text in (sections["common"] | sections.get(language, {})).items()}


class Wording(Grammar):
    def __init__(self, random: Random, split: str) -> None:
        super().__init__(random)
        self.split = split
        if self.chance(CHINESE_SHARE):
            self.country = next(country for country in countries() if country.language == "zh")
        self.chinese = self.country.language == "zh"
        self.rules = _rules(self.country.language)

    def __call__(self, name: str) -> str:
        if name in _ENGLISH_PROVIDERS:
            return self._fake("en_US", _ENGLISH_PROVIDERS[name])
        if name == "job" and self.country.language not in ("zh", "de", "fr", "es", "pt"):
            return self._fake("en_US", name)
        if name in self.rules and name not in self.fixed:
            return self.expand(self.random.choice(self.rules[name]))
        return super().__call__(name)

    def unseen(self, *names: str) -> str:
        """Text from one of these rules that no other split uses for the purpose."""
        while split_of(text := self(self.random.choice(names))) != self.split:
            pass
        return text

    def person(self) -> tuple[str, str]:
        """A given name and a family name. In Chinese it is the given name that sets a person apart."""
        if self.chinese:
            return self.unseen("given"), self("last_name")
        origin = self.random.choices(("last_name", "foreign_name", "coined"), (8, 2, 1))[0]
        first = self(self.random.choices(("first_name", "english_first", "foreign_name", "coined"), (12, 3, 2, 1))[0])
        return first, self.unseen(*[origin] * 9, "coined")

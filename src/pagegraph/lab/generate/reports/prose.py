"""Meaningless but well-formed English and French, from the rules in `en.toml` and `fr.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from random import Random

LANGUAGES = ("en", "fr")


@cache
def _rules(language: str) -> dict[str, list[str]]:
    rules = tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text("utf-8"))
    numbers = {"small": [str(n) for n in range(1, 29)], "year": [str(n) for n in range(2005, 2026)]}
    return {name: re.split(r"[|\n]", text) for name, text in rules.items()} | numbers


class Prose:
    """`prose["rule"]` draws one wording, and `prose("rule")` starts it with a capital."""

    def __init__(self, random: Random, language: str) -> None:
        self.random = random
        self.rules = _rules(language)

    def __getitem__(self, rule: str) -> str:
        return self.random.choice(self.rules[rule]).format_map(self)

    def __call__(self, rule: str) -> str:
        return _capital(self[rule])

    def sentences(self, least: int, most: int) -> str:
        return " ".join(self("sentence") for _ in range(self.random.randint(least, most)))

    def title_case(self, text: str) -> str:
        return _capital(" ".join(word if word in self.rules["minor"] else _capital(word) for word in text.split()))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]

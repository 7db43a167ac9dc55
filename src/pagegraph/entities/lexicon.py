"""Settle OCR's doubts in a name or an address by the words that the model has met.

Only a character that OCR itself doubted ever changes, so sure text and typed text stay as they are.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from zlib import crc32

import msgspec

from pagegraph.document import Doubt, Entity, Page
from pagegraph.entities.assemble import join_text

LEXICON_FILE = "lexicon.json"

# In natural logarithms of odds: an unknown word gives way to a known one that OCR thought 50 times less likely.
UNKNOWN_WORD, UNKNOWN_PAIR = 4.0, 2.5
# The odds of any other letter in a doubtful place, or beside it: too low to act on without a known pair.
OTHER_LETTER = math.exp(-UNKNOWN_WORD - UNKNOWN_PAIR / 2)
MOST_DOUBTS = 4  # in one word

_WORD = re.compile(r"[^\W_]+")
_INITIALS = re.compile(r"\b[^\W\d_]{1,2}\b")


def entries(text: str) -> tuple[list[int], list[int]]:
    """The hashes of a text's words, and of its pairs of words. A lexicon holds no readable text."""
    words = _WORD.findall(text.casefold())
    return [crc32(word.encode()) for word in words], [crc32(f"{a} {b}".encode()) for a, b in pairwise(words)]


@dataclass(frozen=True)
class Lexicon:
    known: frozenset[int] = frozenset()

    @classmethod
    def load(cls, folder: Path) -> Lexicon:
        return cls(msgspec.json.decode((folder / LEXICON_FILE).read_bytes(), type=frozenset[int]))

    def save(self, folder: Path) -> None:
        (folder / LEXICON_FILE).write_bytes(msgspec.json.encode(sorted(self.known)))

    def mend(self, entity: Entity, page: Page) -> Entity:
        """Dates, amounts and telephone numbers are left alone: no lexicon can say which digits are right."""
        if not self.known or 2 * sum(map(str.isalpha, entity.text)) < len(entity.text):
            return entity
        texts = []
        for part in entity.parts:
            segment = page.segments[part.segment]
            doubts = [doubt._replace(position=doubt.position - part.start) for doubt in segment.doubts]
            texts.append(self._mended(segment.text[part.start : part.end], doubts))
        return replace(entity, text=join_text(texts))

    def _mended(self, text: str, doubts: list[Doubt]) -> str:
        for word in reversed(list(re.finditer(r"\S+", text))):  # from the end, so that positions hold
            own = sorted((d for d in doubts if word.start() <= d.position < word.end()), key=lambda d: -d.odds)
            if own and any(map(str.isalpha, word[0])):
                options = [(self._strangeness(text), text), *self._options(text, own[:MOST_DOUBTS])]
                text = min(options)[1]
        return text

    def _options(self, text: str, doubts: list[Doubt]) -> Iterator[tuple[float, str]]:
        """The cost and the text of each change of one or two characters that makes only known words."""
        words, pairs = map(set, entries(text))
        # Most pairs of letters are a word somewhere, so initials give way only to a known phrase.
        initials = {at for found in _INITIALS.finditer(text) for at in range(*found.span())}
        rivals = [doubt for doubt in doubts if doubt.rival.isalpha() or not doubt.rival]
        letters = ascii_uppercase if text.isupper() else ascii_lowercase
        others = [
            Doubt(at, form, OTHER_LETTER)
            for at, _, _ in doubts
            for letter in letters
            for form in (letter, letter + text[at], text[at] + letter)
        ]
        for chosen in (*combinations(rivals + others, 1), *combinations(rivals, 2)):
            changed = _with_rivals(text, chosen)
            its_words, its_pairs = map(set, entries(changed))
            supported = chosen[0].position not in initials or (its_pairs - pairs) & self.known
            if (new := its_words - words) and new <= self.known and supported:
                yield self._strangeness(changed) - sum(math.log(doubt.odds) for doubt in chosen), changed

    def _strangeness(self, text: str) -> float:
        words, pairs = (sum(entry not in self.known for entry in kind) for kind in entries(text))
        return UNKNOWN_WORD * words + UNKNOWN_PAIR * pairs


def _with_rivals(text: str, doubts: Iterable[Doubt]) -> str:
    characters = list(text)
    for doubt in doubts:
        characters[doubt.position] = doubt.rival
    return "".join(characters)

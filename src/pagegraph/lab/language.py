"""Tell English from French, the two languages of the outline corpora."""

import re

_COMMON_WORDS = {
    "en": frozenset({"the", "of", "and", "to", "in", "is", "for", "by", "with", "that", "are", "be"}),
    "fr": frozenset({"le", "la", "les", "de", "des", "du", "et", "est", "une", "pour", "dans", "par"}),
}


def language_of(text: str) -> str:
    """`fr` if the text has more of the commonest French words than of the English ones, else `en`."""
    words = re.findall(r"\w+", text.lower())
    return max(_COMMON_WORDS, key=lambda language: sum(word in _COMMON_WORDS[language] for word in words))

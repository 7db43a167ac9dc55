"""What a line's characters say about it. These are fixed rules: no word is learned from documents."""

import re
import unicodedata

import numpy as np

_CAPTION = re.compile(
    r"(?i:table(?:au)?|tab\.|figure|fig\.|chart|graph(?:ique)?|diagram(?:me)?|exhibit|listing|sch[ée]ma|photo|image"
    r"|illustration|algorithm|cuadro|tabla|gr[áa]fico)"
    r"\s?(?:[nN]°|[nN]o\.)?\s?(?:[A-Z]{0,4}[.-]?\d|\b(?:[IVX]+|[A-Z])\b|:)"
    r"|(?i:sources?)\s?:"
)
SURE_CAPTION = re.compile(r"(?i:table(?:au)?|figure|fig\.|chart|graphique) ?(?:[nN]° ?)?(?:[A-Z]{1,4}[.-]?)?\d")
_CONTINUED = re.compile(r"(?i)\b(?:continued|cont[’'.]?d\.?|suite)\)?$")
_NOTICE = re.compile(
    r"(?i)(?:notes?|nb|n\.b\.|nota|notice|danger|caution|important|tip|hint|astuce|conseil|attention"
    r"|see also|voir aussi)\W*$"
    r"|(?:remar(?:k|que)|warning|avertissement|ex[ae]mple)s?(?: \d|\W*$)"
)
CONTENTS = re.compile(r"(?i)(?:table of contents?|contents|sommaire|table des mati[eè]res|[íi]ndex|[íi]ndice)\W*$")
_USUAL_TITLE = re.compile(
    r"(?i)(?:abstract|r[ée]sum[ée]|introduction|conclusions?|r[ée]f[ée]rences|bibliograph\w+|glossa\w+|pr[ée]face"
    r"|foreword|avant-propos|acknowledg\w+|remerciements|d[ée]finitions|(?:executive )?summary|overview"
    r"|annexes?|appendi\w+|liste? (?:of|des) \w+)\W*$"
)
# fmt: off
_LINKING = frozenset([
    "a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with", "à", "au", "aux",
    "dans", "de", "des", "du", "en", "et", "la", "le", "les", "ou", "par", "pour", "sur", "un", "une", "&",
])
_VERBS = frozenset([
    "is", "are", "was", "were", "be", "been", "has", "have", "will", "shall", "may", "can", "must", "should", "could",
    "would", "we", "you", "it", "est", "sont", "ont", "sera", "peut", "peuvent", "doit", "doivent", "nous", "vous",
    "il",
])
# fmt: on
_ENDINGS = {".": 1, ":": 2, ",": 3, ";": 3, "?": 4, "!": 1, ")": 5, "-": 6, "–": 6}
FULL_STOP, COLON = _ENDINGS["."], _ENDINGS[":"]
_DIGIT_ENDING = 7

NAMES = (
    "characters", "words", "upper_share", "capitalised_share", "digit_share", "sign_share", "opens_lower",
    "opens_bracket", "after_colon", "inner_stop", "commas", "verbs", "ends_linking", "caption", "continued",
    "notice", "usual_title", "address",
)  # fmt: skip


def letters(text: str) -> str:
    """The text's letters alone, to compare lines whatever their case, accents, spacing and numbers."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text).lower()))


def endings(texts: list[str]) -> np.ndarray:
    """A code for how each text ends: 0 for a letter, NaN if it was not read."""
    return np.array([_ENDINGS.get(t[-1], _DIGIT_ENDING * t[-1].isdigit()) if t else np.nan for t in texts], float)


def describe(text: str, start: int) -> tuple[float, ...]:
    """A value for each of `NAMES`. The title's own words begin at `start`, after its number or bullet."""
    own = text[start:].lstrip() or text
    words = own.split()
    lower = own.lower().split()
    alphabetic, digits = sum(map(str.isalpha, own)), sum(map(str.isdigit, own))
    long_words = [word for word in words if len(word) > 3] or words
    return (
        len(own),
        len(words),
        sum(map(str.isupper, own)) / max(alphabetic, 1),
        sum(word[0].isupper() for word in long_words) / len(long_words),
        digits / len(own),
        (len(own) - alphabetic - digits - len(words) + 1) / len(own),
        own[0].islower(),
        own[0] in '([«“"',
        len(own.partition(": ")[2]),
        ". " in own,
        own.count(","),
        not _VERBS.isdisjoint(lower),
        lower[-1] in _LINKING,
        bool(_CAPTION.match(text)),
        bool(_CONTINUED.search(own[-12:])),
        bool(_NOTICE.match(text)),
        len(words) < 5 and bool(_USUAL_TITLE.match(own) or CONTENTS.match(own)),
        "@" in own or "://" in own or "www." in own or "=" in own,
    )

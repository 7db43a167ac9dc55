"""A font's family, weight and slant. The name says more than the descriptor does."""

import ctypes
import re
from functools import lru_cache
from typing import NamedTuple

from pagegraph.reading import text_layer_calls as calls

_SUBSET = re.compile(r"^[A-Z]{6}\+")
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|gras)|Medi(?!um)|[-,](?:Medium|Md|Med|Bd|Blk|Hv|Sb|SB|B|BI)(?![a-z])"
    r"|^(?:CM|SF|EC|ec|rm-lm)(?:BX|SSBX|SX|RB|BI|B\d|bx|sx)|(?:Libertine|Biolinum)[OT]Z?B"
)
_ITALIC = re.compile(r"(?i:ital|obli|slant|kursiv)|It(?![a-z])|^(?:CM|SF|EC|ec)(?:TI|SL|BXTI|BI|SSI|SI|ti)|[OT]B?I$")
_PLAIN = re.compile(r"(?i:regu|roman|book|light|normal|arial|times|calibri|helvetica|^CM|^SF)")
_AFTER_FAMILY = re.compile(r"[-,].*|(?:PS|MT|Bold|Italic|\d|\s)+$")
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_BOLD_WEIGHT = 600


class Face(NamedTuple):
    family: str
    bold: bool
    italic: bool


def face_of(font: int) -> Face:
    """The face of a PDFium font handle."""
    name = ctypes.create_string_buffer(128)
    calls.font_name(font, name, len(name))
    return _face(name.value.decode("latin-1"), calls.font_weight(font), max(calls.font_flags(font), 0))


@lru_cache(maxsize=1024)
def _face(name: str, weight: int, flags: int) -> Face:
    name = _SUBSET.sub("", name)
    heavy = bool(flags & _BOLD_FLAG) or (weight >= _BOLD_WEIGHT and not _PLAIN.search(name))
    return Face(
        _AFTER_FAMILY.sub("", name) or "?",
        heavy or bool(_BOLD.search(name)),
        bool(flags & _ITALIC_FLAG or _ITALIC.search(name)),
    )

"""A font's family, weight and slant. The name says more than the descriptor does."""

import ctypes
import re
from functools import lru_cache
from typing import NamedTuple

from pagegraph.reading.pdf import calls
from pagegraph.typography import UNKNOWN_FONT

LONGEST_NAME = 128  # bytes

_SUBSET_PREFIX = re.compile(r"^[A-Z]{6}\+")
_BOLD_NAME = re.compile(
    r"""
    (?i:bold|black|heavy|demi|gras)
    | Medi(?!um)                                          # NimbusRomNo9L-Medi
    | [-,](?:Medium|Md|Med|Bd|Blk|Hv|Sb|SB|B|BI)(?![a-z])  # Frutiger-Bd
    | ^(?:CM|SF|EC|ec|rm-lm)(?:BX|SSBX|SX|RB|BI|B\d|bx|sx)  # TeX's fonts: CMBX12
    | (?:Libertine|Biolinum)[OT]Z?B                       # LinLibertineTB
    """,
    re.VERBOSE,
)
_ITALIC_NAME = re.compile(
    r"""
    (?i:ital|obli|slant|kursiv)
    | It(?![a-z])                                 # MinionPro-It
    | ^(?:CM|SF|EC|ec)(?:TI|SL|BXTI|BI|SSI|SI|ti)  # TeX's fonts: CMTI10
    | [OT]B?I$                                    # LinLibertineTI
    """,
    re.VERBOSE,
)
# A name like these would say so if the font were bold, so it overrules the descriptor's weight.
_TELLING_NAME = re.compile(r"(?i:regu|roman|book|light|normal|mono|ital|obli|arial|times|calibri|helvetica|^CM|^SF)")
_SERIAL_NAME = re.compile(r"(?:\w+\+)?(?:[A-Za-z]{0,4}\d+(?:_\d+)?|TT\w+[ot]00|[A-Z]{6})?")  # such as CIDFont+F2
_AFTER_FAMILY = re.compile(r"[-,].*|(?:PS|MT|Bold|Italic|\d|\s)+$")

# In a PDF's font descriptor:
_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18
_BOLD_WEIGHT = 600

# In a TrueType or OpenType file. Offsets are in bytes.
_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO")
_DIRECTORY_END = 512  # the directory of tables opens the file
_OFFSET_IN_RECORD = 8  # where a record of the directory says where its table is
_MAC_STYLE_IN_HEAD = 44
_MAC_BOLD, _MAC_ITALIC = 1, 2

_NameBuffer = ctypes.c_char * LONGEST_NAME


class Face(NamedTuple):
    family: str
    bold: bool
    italic: bool


def face_of(font: int) -> Face:
    """The face of a PDFium font handle."""
    buffer = _NameBuffer()
    calls.font_name(font, buffer, LONGEST_NAME)
    name = buffer.value.decode("latin-1")
    if _SERIAL_NAME.fullmatch(name):
        style = _mac_style(_embedded_file(font))
        if style is not None:
            return Face(family=UNKNOWN_FONT, bold=bool(style & _MAC_BOLD), italic=bool(style & _MAC_ITALIC))
    flags = max(calls.font_flags(font), 0)  # -1 is an error
    return _described_face(name, calls.font_weight(font), flags)


@lru_cache(maxsize=1024)
def _described_face(name: str, weight: int, flags: int) -> Face:
    name = _SUBSET_PREFIX.sub("", name)
    is_heavy = weight >= _BOLD_WEIGHT and not _TELLING_NAME.search(name)
    return Face(
        family=_AFTER_FAMILY.sub("", name) or UNKNOWN_FONT,
        bold=bool(flags & _FORCE_BOLD_FLAG or is_heavy or _BOLD_NAME.search(name)),
        italic=bool(flags & _ITALIC_FLAG or _ITALIC_NAME.search(name)),
    )


def _embedded_file(font: int) -> bytes:
    length = ctypes.c_size_t()
    calls.font_file(font, None, 0, ctypes.byref(length))
    buffer = ctypes.create_string_buffer(length.value)
    calls.font_file(font, buffer, length.value, ctypes.byref(length))
    return buffer.raw


def _mac_style(font_file: bytes) -> int | None:
    """The `macStyle` bits of the file's `head` table. None if it is no TrueType or OpenType file."""
    record = font_file.find(b"head", 0, _DIRECTORY_END)
    if record < 0 or not font_file.startswith(_SIGNATURES):
        return None
    head = _integer_at(font_file, record + _OFFSET_IN_RECORD, size=4)
    return _integer_at(font_file, head + _MAC_STYLE_IN_HEAD, size=2)


def _integer_at(content: bytes, offset: int, size: int) -> int:
    return int.from_bytes(content[offset : offset + size])

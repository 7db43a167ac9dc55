"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterable
from typing import Any, BinaryIO

from pagegraph.write.text import CONTROLS

# JSON allows these unescaped, but terminals obey some and line splitters break at others.
_UNSAFE = re.compile(f"{CONTROLS.pattern}|[\u2028\u2029]")


def json_line(value: Any) -> bytes:
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False)).encode()


def write_json(values: Iterable[Any], stream: BinaryIO) -> None:
    """A list, with one value a line."""
    empty = True
    for value in values:
        stream.write((b"[\n" if empty else b",\n") + json_line(value))
        empty = False
    stream.write(b"[]\n" if empty else b"\n]\n")

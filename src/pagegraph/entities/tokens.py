"""Split a segment's text at every place where an entity may begin or end."""

import re

CJK = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
TOKEN = re.compile(rf"\d+|(?:[^\W\d_{CJK}][\u0300-\u036f]*)+|\S")


def token_spans(text: str) -> list[tuple[int, int]]:
    """Start and end of each run of digits or letters, and of each other character, CJK included."""
    return [match.span() for match in TOKEN.finditer(text)]

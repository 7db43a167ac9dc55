"""Document text, made safe to show."""

import re

# Control characters, which a terminal obeys, and the marks that reverse the text after them.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text with its line breaks, and a visible mark for each control character."""
    return CONTROLS.sub("\N{REPLACEMENT CHARACTER}", "\n".join(text.splitlines()))


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ").replace("\t", " ")

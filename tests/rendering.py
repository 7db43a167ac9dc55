"""What a Markdown reader makes of our text."""

import re

from pagegraph.lab.metrics.markdown import READER


def as_html(markdown):
    return READER.render(markdown)


def tags(markdown):
    return set(re.findall(r"<(\w+)", as_html(markdown)))

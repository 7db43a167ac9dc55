"""What tells a page of several business cards from a page of one."""

import math
from dataclasses import dataclass
from statistics import median

from pagegraph.entities.findings import Findings
from pagegraph.geometry import union

OWNER_LABELS = ("person", "company")
CONTACT_LABELS = ("phone", "email")
FIRM_LABELS = ("company", "address", "website")
MIN_SHARED_LABELS = 3  # The head and the foot of one card may share two: a brand and a phone.

# Of the box around the text, in line heights. That of a usual card is about 35 by 18.
MIN_AREA_OF_TWO = 750
MAX_AREA_OF_ONE = 1200
MIN_LENGTH_OF_TWO = 45
MAX_ASPECT_OF_ONE = 3


@dataclass
class Cards:
    whole: Findings

    min_lines = 3

    def may_be_several(self) -> bool:
        contacts = sum(prediction.label in CONTACT_LABELS for prediction in self.whole.fields)
        return contacts > 1 and math.prod(_text_size(self.whole)) >= MIN_AREA_OF_TWO

    def signs(self, one: set[str], other: set[str]) -> int:
        """How many labels both parts of the page seem to have, or 0 if they are not worth reading alone."""
        shared = one & other
        have_contacts = all(labels.intersection(CONTACT_LABELS) for labels in (one, other))
        are_alike = len(shared) >= MIN_SHARED_LABELS and shared.intersection(OWNER_LABELS)
        return len(shared) if have_contacts and are_alike else 0

    def are_two(self, one: Findings, other: Findings) -> bool:
        """Two partners on one card share a firm, and the two sides of a card repeat its phones and emails."""
        both_name_a_firm = all(any(map(part.best, FIRM_LABELS)) for part in (one, other))
        both_name_an_owner = any(one.best(label) and other.best(label) for label in OWNER_LABELS)
        contacts, other_contacts = one.sure_texts(*CONTACT_LABELS), other.sure_texts(*CONTACT_LABELS)
        each_has_its_own_contact = bool(contacts - other_contacts and other_contacts - contacts)
        return both_name_a_firm and both_name_an_owner and each_has_its_own_contact


def looks_like_several(region: Findings) -> bool:
    """Whether it is too long for a card, or too large for one and names several people or firms."""
    short_side, long_side = sorted(_text_size(region))
    is_too_long = long_side > MIN_LENGTH_OF_TWO and long_side > MAX_ASPECT_OF_ONE * short_side
    has_several_owners = any(len(region.sure_texts(label)) > 1 for label in OWNER_LABELS)
    return is_too_long or (has_several_owners and short_side * long_side > MAX_AREA_OF_ONE)


def _text_size(part: Findings) -> tuple[float, float]:
    """Its width and its height, in line heights."""
    box = union(line.box for line in part.lines)
    line_height = median(line.box.height for line in part.lines) or math.inf
    return box.width / line_height, box.height / line_height

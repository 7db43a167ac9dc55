"""The groups `reach` (phones, email, web) and `where` (addresses) of a card."""

import re
import unicodedata
from collections.abc import Callable

from pagegraph.lab.generate.cards.content import Cell, Content, Group, Row

# What OCR makes of icons.
_ICON_SIGNS = ("@", "O", "C", "e", "Q", "f", "in", "M", "9", "•", "+", "0")
_PHONES = {"phone": 30, "mobile": 22, "phone mobile": 25, "mobile phone": 12, "phone phone mobile": 7, "": 4}


class Contacts:
    """One card's way of writing its details: behind keys, after icons, before keys, or bare."""

    def __init__(self, content: Content) -> None:
        self.content, self.say, self.random = content, content.say, content.random
        say = self.say
        weights = (60, 18, 12, 2, 2, 6) if say.chinese else (33, 12, 22, 5, 6, 22)
        self.style = self.random.choices(("key", "column", "icon", "sign", "after", "bare"), weights)[0]
        self.colon = say.expand("[：;：;:;: ]" if say.chinese else "[: ;: ;: ;: ; ; ;. ; : ;:; / ]")
        self.case: Callable[[str], str] = self.random.choices((str, str.upper, str.lower), (7, 2, 1))[0]
        self.separator = say.expand("[ | ; | ; • ; · ; / ;;;]")
        self.short_keys = say.chance(0.4)

    def reach(self) -> Group:
        say, content = self.say, self.content
        latin = say("latin_name") if say.chinese else f"{content.given} {content.family}"
        first, last = (_slug(name) or "me" for name in (latin.split()[0], latin.split()[-1]))
        brand = _slug(say("own_brand")) or _slug(say("coined"))
        brand = self.random.choice((brand, brand, _slug(content.firm)[:20] or brand, f"{brand}-{_slug(say('coined'))}"))
        domain = f"{brand}.{say('top_domain')}"
        say.fix("handle", self.random.choice((brand, first + last, f"{first}_{last}", f"{first}.{last}")))
        kinds = self.random.choices(list(_PHONES), list(_PHONES.values()))[0].split()
        rows = [self._keyed(kind, self._numbers(), len(kinds) > 1) for kind in kinds]
        if kinds and say.chance(0.3):
            rows.insert(self.random.choice((1, len(rows))), self._keyed("fax", say("number_digits"), True))
        online = []
        for _ in range(self.random.choices((0, 1, 2), (7 if kinds else 0, 89, 4))[0]):
            box = say.expand(f"[{first};{first}.{last};{first}.{last};{first[0]}{last};{first}{last}~~;{first}_{last}]")
            box = (
                say("mailbox")
                if say.chance(0.15)
                else say.expand("^~~~~~~~")
                if say.chinese and say.chance(0.2)
                else box
            )
            email = f"{box}@{say('free_mail') if say.chance(0.17) else domain}"
            online.append(self._keyed("email", content.entity("email", self._cased(email))))
        if say.chance(0.7):
            site = say.expand("[www.;www.;www.;www.;www.;;;http://www.;https://]") + domain
            site += f"/{first}" if say.chance(0.04) else ""
            online.append(self._keyed("website", content.entity("website", self._cased(site))))
        online = online[::-1] if say.chance(0.15) else online
        rows = online + rows if say.chance(0.2) else rows + online
        rows += [self._keyed("", say("social")) for _ in range(self.random.choices((0, 1, 2), (80, 15, 5))[0])]
        if not content.narrow and say.chance(0.3):
            rows = self._paired(rows)
        return [[Cell(say("heading"), 1.1, "bold")]] * say.chance(0.02) + rows

    def where(self) -> list[Group]:
        """One address, or two under the names of their offices."""
        say = self.say
        if say.chance(0.14):
            named = say.chance(0.7)
            return [[[Cell(say("office"), 1, "bold")]] * named + self._address(True, False) for _ in range(2)]
        rows = self._address(self.content.narrow or say.chance(0.3 if say.chinese else 0.65), True)
        if say.chance(0.14):
            rows.insert(0, [Cell(self.content.entity("company", self.content.firm), 1, "bold")])
        return [rows]

    def _address(self, broken: bool, keyed: bool) -> Group:
        say, mark = self.say, self.content.marker("address")
        text = say("office_address")
        parts = [part.strip() for part in (text.upper() if say.chance(0.1) else text).split("¶") if part.strip()]
        glue = "" if say.chinese else self.random.choice((", ", ", ", ", ", " ", self.separator or ", "))
        limit = (self.random.randint(18, 34) if broken else self.random.randint(55, 80)) // (1 + say.chinese)
        lines = parts[:1]
        for part in parts[1:]:
            if len(lines[-1] + part) < limit and not (broken and say.chance(0.4)):
                lines[-1] += glue + part
            else:
                lines.append(part)
        comma = "," if glue == ", " and say.chance(0.3) else ""
        first, *rest = [mark.format(line + comma) for line in lines[:-1]] + [mark.format(lines[-1])]
        if say.chinese and say.chance(0.15):
            rest.append(say.expand("邮编：^~~0~~"))
        head = self._keyed("address", first) if keyed else [Cell(first)]
        indent = [head[0]._replace(text="", face="regular")] if len(head) > 1 else []
        return [head] + [[*indent, Cell(line)] for line in rest]

    def _numbers(self) -> str:
        say, entity = self.say, self.content.entity
        text = entity("phone", say("number_digits") + (say("extension") if say.chance(0.06) else ""))
        if not self.content.narrow and say.chance(0.06):
            text += say.expand("[ / ;, ;  ]") + entity("phone", say("number_digits"))
        return text

    def _cased(self, text: str) -> str:
        return text.upper() if self.say.chance(0.06) else text.capitalize() if self.say.chance(0.04) else text

    def _keyed(self, kind: str, text: str, needs_key: bool = False) -> Row:
        """A fax number always has its key: nothing else tells it from a phone number."""
        say, style = self.say, self.style
        if style in ("icon", "sign") and kind != "fax":
            return [Cell("", 1, "icon") if style == "icon" else Cell(self.random.choice(_ICON_SIGNS)), Cell(text)]
        optional = {"email": 0.3, "website": 0.55, "address": 0.7}.get(kind, 0) if not say.chinese else 0
        if style == "after" and kind in ("email", "website", "address"):
            optional = 1
        if not kind or (style == "bare" and not (needs_key and (kind == "fax" or say.chance(0.3)))):
            return [Cell(text)]
        if style != "column" and say.chance(optional):
            return [Cell(text)]
        keys = [say(f"{kind}_key") for _ in range(1 if say.chinese else 3)]
        key = self.case(min(keys, key=len) if self.short_keys else keys[0])
        if style == "after":
            return [Cell(say.expand(f"{text} [{key};({key})]"))]
        if style == "column":
            return [Cell((key + self.colon).strip(), 1, "bold"), Cell(text)]
        return [Cell((key.rstrip(".") if "." in self.colon else key) + self.colon + text)]

    def _paired(self, rows: Group) -> Group:
        """Two details to a row: in one run of text if there is a separator, else apart."""
        paired = []
        for at in range(0, len(rows), 2):
            cells = [cell for row in rows[at : at + 2] for cell in row]
            if self.separator and len(cells) == len(rows[at : at + 2]):
                cells = [Cell(self.separator.join(cell.text for cell in cells))]
            paired.append(cells)
        return paired


def _slug(text: str) -> str:
    """As it would be spelt in a domain name."""
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text.casefold()))

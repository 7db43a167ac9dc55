"""The head and the foot of a generated receipt: who sold, where and when."""

import re
import textwrap
from datetime import date, timedelta

from babel.dates import format_date

from pagegraph.lab.generate.receipts.grammar import Grammar
from pagegraph.lab.generate.receipts.paper import Paper, mark


class Shop:
    def __init__(self, say: Grammar, paper: Paper) -> None:
        self.say, self.paper, self.random = say, paper, say.random
        self.name = say("name")
        self.align = self.random.choice((0.5, 0.5, 0.5, 0.5, 0.5, 0))
        self.day = date(1995, 1, 1) + timedelta(self.random.randrange(40 * 365))
        self.pattern = say("date_pattern")
        self.address_at, self.date_at = (
            self.random.choices(("head", "foot", ""), w)[0] for w in ((80, 6, 14), (68, 26, 6))
        )
        say.fix("company", self.name)
        say.fix("slug", re.sub(r"\W", "", self.name.lower())[:20] or "shop")
        say.fixed["other_day"] = lambda: self._written(self.day + timedelta(self.random.randint(3, 400)))

    def head(self) -> None:
        say, paper = self.say, self.paper
        for rule, share in (("stray", 0.15), ("stray", 0.04), ("survey", 0.05), ("heading", 0.12), ("rule", 0.05)):
            if say.chance(share):
                paper.paragraph(say(rule), self.random.random() if rule == "stray" else 0.5)
                paper.feed(self.random.random() * 1.5)
        if self.date_at == "head" and say.chance(0.05):
            self._date()
            self.date_at = ""
        if say.chance(0.94):
            self._name()
        elif not say.chance(0.5):  # a photo of the middle of a receipt
            self.address_at = ""
            return
        self._maybe(slogan=0.15, branch=0.1, tax_id=0.1, phone=0.06, web=0.03)
        if say.chance(0.3):
            paper.feed(self.random.random())
        if self.address_at == "head" and say.chance(0.5 if paper.columns > 56 else 0.04):
            self._address_in_columns()
        elif self.address_at == "head":
            self._address()
        self._maybe(phone=0.68, web=0.18, tax_id=0.3, branch=0.1, slogan=0.05)
        self.divide()
        self._maybe(heading=0.35)

    def details(self) -> None:
        say, paper = self.say, self.paper
        if say.chance(0.5 if paper.columns > 56 else 0.04):
            customer = say.expand("{bill_to}¶[{first_name} {last_name};{name} {legal}]¶{address}")
            paper.paragraph(customer, 0)
            paper.feed()
        rows = self.random.choice((0, 1, 1, 2, 2, 3, 4))
        date_row = self.random.randint(0, rows) if self.date_at == "head" else -1
        for row in range(rows + 1):
            if row == date_row:
                self._date()
            if row < rows:
                paper.cells([say("detail") for _ in range(self.random.choice((1, 1, 2, 2, 3)))])
        if say.chance(0.03):
            paper.line(say("other_date"), 0)
        self.divide()

    def foot(self) -> None:
        say, paper = self.say, self.paper
        rules = ["thanks"] * self.random.choice((0, 1, 1, 2, 3, 5))
        rules += [
            rule
            for rule, share in (("survey", 0.1), ("other_date", 0.12), ("detail", 0.25), ("stray", 0.1))
            if say.chance(share)
        ]
        rules += ["date"] * (self.date_at == "foot") + ["address"] * (self.address_at == "foot")
        self.random.shuffle(rules)
        for rule in rules:
            if rule == "date":
                self._date()
            elif rule == "address":
                paper.line(say.expand("{company}[; {legal}]"))
                self._address()
            else:
                paper.paragraph(say(rule))
            if say.chance(0.25):
                self.divide()
        if self.date_at and say.chance(0.12):
            paper.line(f"{self._written(self.day)} {self._time()}")

    def scrap(self) -> None:
        """Some of the fields and nothing else, as on a slip or a cropped photo."""
        if self.say.chance(0.6):
            self.paper.line(mark("company", self.name), self.align, *[self.random.choice((1, 1, 1.5))] * 2)
            if self.say.chance(0.4):
                self._address()
        if self.say.chance(0.6):
            self._date()
        self.divide()

    def divide(self) -> None:
        if self.say.chance(0.12):
            self.paper.line(self.say("rule"))
        elif self.say.chance(0.7):
            self.paper.feed(self.random.uniform(0.3, 1.6))

    def _maybe(self, **shares: float) -> None:
        rules = [rule for rule, share in shares.items() if self.say.chance(share)]
        if self.say.chance(0.3):
            self.random.shuffle(rules)
        for rule in rules:
            self.paper.paragraph(self.say(rule), self.align)

    def _name(self) -> None:
        """The gold is the legal name where one is printed, and else the fullest form of the shop's name."""
        say, paper, name = self.say, self.paper, self.name
        name = self.random.choices((name, name.upper(), name.lower()), (10, 8, 1))[0]
        large = (tall := self.random.uniform(1.2, 3.2), tall * self.random.uniform(0.6, 1.3))
        size = self.random.choice((large, large, (1, 1), (1, 1), (1, 2), (1.8, 1), (1.2, 1.2)))
        lead, tail = "", ""
        if say.chance(0.08):
            welcome = say("welcome")
            if say.chance(0.5) and len(welcome + name) < paper.columns:
                lead, size = welcome + " ", (1, 1)
            else:
                paper.line(welcome, self.align)
        elif say.chance(0.04):
            lead, tail = self.random.choice((("** ", " **"), ("*** ", " ***"), ("- ", " -"), ("", "®"), ("", " *")))
        if say.chance(say.country.registered):
            if say.chance(0.3):
                paper.line(self.random.choice((name, name.split()[0])), self.align, *large)
                name = say("name") if say.chance(0.5) else name
                lead, size = (say("operator") + " " if say.chance(0.15) else ""), (1, 1)
            name = f"{name} {say('legal')}".replace(" ,", ",")
            size = self.random.choice((size, (1, 1), (1, 1)))
            if say.chance(0.6 * say.country.registered):
                tail = " " + say("registration")
        elif say.chance(0.14):  # a logo, often misread, above the name in plain type
            logo = self.random.choice((name, name, name.split()[0], name[0], name[1:], say("coined")[:3]))
            paper.line(logo, self.align, *large)
            self._maybe(slogan=0.25)
            size = (1, 1)
        if not tail and size == (1, 1) and say.chance(0.06):
            tail = say.expand("[ ;, ; - ]{phone}")
        room = max(int(paper.columns / size[1]), 9, len(name) // 3 + 4)
        lines = textwrap.wrap(name, room, break_long_words=False, break_on_hyphens=False)
        for position, line in enumerate(lines):
            text = lead * (position == 0) + mark("company", line) + tail * (position == len(lines) - 1)
            paper.line(text, self.align, *size)
        if len(name.split()) < 3 and not tail and say.chance(0.12):
            smaller = max(size[0] * self.random.uniform(0.4, 1), 0.9)
            paper.line(mark("company", say("second_name_line")), self.align, smaller, smaller)
        if say.chance(0.03):
            paper.line(name, self.align)
        if not tail and say.chance(0.7 * say.country.registered):
            paper.line(say("registration"), self.align)
        if size[0] > 1.3:
            paper.feed(self.random.random())

    def _address(self) -> None:
        say, paper = self.say, self.paper
        parts = say("address").split("¶")
        comma = "," if say.chance(0.15 + say.country.registered) else ""
        if say.chance(0.25):
            lines = textwrap.wrap(self.random.choice((", ", ", ", " ", " - ", ",")).join(parts), paper.columns)
        else:
            lines = [
                line for part in f"{comma}¶".join(parts).split("¶") for line in textwrap.wrap(part, paper.columns + 6)
            ]
        lead = say.expand("[Address: ;Add: ;Addr. ;HQ: ]") if say.chance(0.03) else ""
        for position, line in enumerate(lines):
            text = lead * (position == 0) + mark("address", line.upper() if self.name.isupper() else line)
            if position == len(lines) - 1 and len(line) < paper.columns - 12 and say.chance(0.12):
                text += say.expand("[ ;, ; - ]{phone}")
            paper.line(text, self.align)
            if position < len(lines) - 1 and say.chance(0.015):
                paper.line(say("phone"), self.align)

    def _address_in_columns(self) -> None:
        """The address in a cell, beside a second branch's, the customer's, or the sale's details."""
        say, room = self.say, self.random.randint(18, 36)

        def lines() -> list[str]:
            return [line for part in say("address").split("¶") for line in textwrap.wrap(part, room)]

        blocks = [[mark("address", line) for line in lines()]]
        beside = self.random.choice(("details", "details", "details", "branch", "customer"))
        if beside == "branch":
            blocks.append([mark("address", line, 1) for line in lines()])
        elif beside == "customer":
            blocks.append([say("bill_to"), say.expand("{first_name} {last_name}"), *lines()])
        else:
            details = [say(self.random.choice(("detail", "detail", "phone", "tax_id"))) for _ in range(3)]
            if self.date_at == "head" and say.chance(0.6):
                details[self.random.randrange(3)] = say("date_key") + mark("date", self._written(self.day))
                self.date_at = ""
            blocks.insert(say.chance(0.7), details[: self.random.choice((3, 3, 1)) if self.date_at else 3])
        if say.chance(0.15):
            blocks.insert(0, [say.expand("[Address;Address:;Location;Store]")])
        self.paper.blocks(*blocks)

    def _date(self) -> None:
        say = self.say
        day, time = mark("date", self._written(self.day)), self._time()
        if say.chance(0.08):
            weekday = format_date(self.day, self.random.choice(("EEE", "EEE", "EEEE")), locale="en")
            day = self.random.choice((f"{weekday} {day}", f"{weekday}, {day}", f"{day} {weekday}", f"{day}({weekday})"))
        keyed = say.chance(0.4)
        key = say("date_key") if keyed else ""
        cells = self.random.choice(
            (
                [f"{key}{day} {time}"],
                [f"{key}{day} {time}"],
                [f"{key}{day}{self.random.choice((', ', ' - ', ' at ', '/', ' @ '))}{time}"],
                [key + day, say("time_key") * keyed + time],
                [key + day],
                [f"{key}{day}{time}"] if self.pattern.endswith("yyyy") else [key + day],
                [f"{key}{time} {day}"],
                [key.strip(), f"{day} {time}"],
            )
        )
        if say.chance(0.45):
            cells.insert(self.random.choice((0, len(cells))), say("detail"))
        if len(cells) == 1 or say.chance(0.2):
            self.paper.line(" ".join(cells).strip(), self.random.choice((0, 0, 0.5, 1)))
        else:
            self.paper.cells(cells)

    def _written(self, day: date) -> str:
        country = self.say.country
        return format_date(day, self.pattern, locale="en" if country.language in ("en", "id") else country.locale)

    def _time(self) -> str:
        hour, minute, second = self.random.randrange(24), self.random.randrange(60), self.random.randrange(60)
        seconds = f":{second:02}" if self.say.chance(0.4) else ""
        if self.say.chance(0.55):
            return f"{hour:02}:{minute:02}{seconds}"
        return f"{hour % 12 + 1}:{minute:02}{seconds}" + self.say.expand("[ AM; PM; PM;PM;pm; pm;P;a]")

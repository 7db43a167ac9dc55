"""The middle of a generated receipt: items, sums and payment, in amounts that add up."""

from pagegraph.lab.generate.receipts.grammar import Grammar
from pagegraph.lab.generate.receipts.paper import Paper, mark


class Bill:
    """Amounts are in cents."""

    def __init__(self, say: Grammar, paper: Paper) -> None:
        self.say, self.paper, self.random = say, paper, say.random
        country, choice = say.country, say.random.choice
        self.comma = say.chance({"point": 0.01, "comma": 0.85, "any": 0.5}[country.marks])
        self.cents = country.cents and not say.chance(0.15 if country.scale > 10 else 0.005)
        self.bare = say.chance(0.1)  # .50 for 0.50
        self.grouped = not country.cents or say.chance(0.6)
        self.scale = country.scale * (50 if not country.cents else choice((1, 1, 1, 1, 1, 1, 3, 20)))
        self.rate = choice((5, 6, 6, 7, 7.5, 8.25, 8.875, 9, 10, 10, 12, 13, 15, 19, 20, 21))
        currency = say("currency")
        after = country.marks == "comma" and say.chance(0.7)
        gap = choice(("", " ")) if len(currency) > 1 or after else choice(("", "", "", " "))
        self.signed = f"{{}}{gap}{currency}" if after else f"{currency}{gap}{{}}"
        self.signs = choice(("none", "none", "total", "sums", "all"))
        self.colon = choice(("", "", "", ":", " :"))
        self.key_at = choice((0, 0, 0, 0.2, 0.4, 0.65))
        self.key_anchor = int(self.key_at > 0.5)
        self.right = choice((1, 1, 1, 0.93, 0.85))
        self.style = choice(("apart",) * 14 + ("close", "dots"))
        # Some tills, and most crumpled rolls, show a figure off the level of its words.
        self.slip = self.random.uniform(-0.55, 0.55) if say.chance(0.15) else 0
        say.fix("currency", currency)
        say.fix("rate", str(self.rate))
        say.fixed["small"] = lambda: self._money(self._price() // 3)
        say.fixed["large"] = lambda: self._money(self._price() * 9)

    def write(self) -> None:
        due = self._items()
        if self.say.chance(0.025):
            self._closed_check(due)
            return
        if self.say.chance(0.05):  # a photo that ends above the total
            if self.say.chance(0.3):
                self._sum(self.say.expand("[Subtotal;Sub Total]"), due)
            return
        self._payment(self._sums(due))

    def scrap(self) -> None:
        due = self._items() if self.say.chance(0.25) else self._price()
        self.style = self.random.choice(("apart", "close"))
        self._sum(self.say("total"), due, is_total=True)

    def _items(self) -> int:
        say, paper = self.say, self.paper
        layout = self.random.choice(("plain", "plain", "count", "count", "table", "two rows"))
        flag = say.expand("[;;;;; T; F; A; N; SR; *; X]")
        if say.chance(0.7 if layout in ("table", "two rows") else 0.15):
            paper.cells(say("columns").split("¶"))
        due = 0
        usual = self.random.choice((0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 8, 11, 18))
        for _ in range(self.random.randint(30, 200) if say.chance(0.002) else usual):
            name, price = say("item")[: paper.columns - 12], self._price()
            count = 1 if layout == "plain" else self.random.choice((1, 1, 1, 1, 2, 2, 3, 6))
            if layout == "two rows":
                paper.line(name, 0)
                name = say.expand("[~~~~~~~;;^ pc]")
            if layout in ("table", "two rows"):
                name = name[: paper.columns // 2 - 2]
                paper.put(str(count), 0.54, 1)
                paper.put(self._money(price), 0.76, 1)
            paper.put(f"{count} {name}" if layout == "count" else name, 0, 0)
            self._figure(self._money(count * price, self.signs == "all") + flag)
            if say.chance(0.1):
                paper.line(say("item_note"), 0.15)
            due += count * price
        paper.feed(self.random.random() * 1.5)
        return due or self._price() * 3

    def _closed_check(self, due: int) -> None:
        """A restaurant's check once it is paid: the tender comes first, and no line says "total"."""
        say, tax = self.say, self._whole(due * self.rate / 100) * self.say.chance(0.7)
        change = self._whole(-(due + tax) % 1000) * say.chance(0.5)
        self._sum(say("cash" if change else "card"), due + tax + change)
        self.paper.feed()
        self._sum(say("subtotal"), due)
        if tax:
            self._sum(say("tax_line"), tax)
        self._sum(say.expand("[Payment;Paid;Total Paid;Amount Paid]"), due + tax, is_total=True)
        if change:
            self._sum(say("change"), change)

    def _sums(self, due: int) -> int:
        say = self.say
        if say.chance(0.012):  # a coupon pays for all of it
            self._sum(say("discount"), -due)
            due = 0
        added = say.chance(0.9 if say.country.locale in ("en_US", "en_CA") else 0.35)
        changes = []
        if say.chance(0.12):
            changes.append((say("discount"), -self._whole(due * self.random.uniform(0, 0.3))))
        if say.chance(0.15):
            changes.append((say("service"), self._whole(due * self.random.choice((0.05, 0.1, 0.125, 0.18)))))
        if added:
            taxes = self.random.choice((1, 1, 1, 1, 2))
            changes += [(say("tax_line"), self._whole(due * self.rate / 100 / taxes))] * taxes
        if say.chance(0.12):
            self._afterword()
        early_total = bool(changes) and say.chance(0.1)  # a "Total" that is not yet the amount due
        if early_total:
            self._sum(say.expand("[Total;{total}]"), due)
        elif say.chance(0.88 if changes else 0.25):
            if say.chance(0.07):
                part = self._whole(due * self.random.random())
                self._sum(say.expand("[Food;Food Total;Grocery]"), part)
                self._sum(say.expand("[Beverage;Liquor;Bar Total;Drinks]"), due - part)
            self._sum(say("subtotal"), due)
        for key, amount in changes:
            self._sum(key, amount)
            due += amount
        if say.chance(0.4 if say.country.registered > 0.5 else 0.05):
            early_total = say.chance(0.7)
            if early_total:
                self._sum(say("total"), due)
            step = 5 if self.cents and self.scale < 10 else 100
            self._sum(say("rounding"), round(due / step) * step - due)
            due = round(due / step) * step
        elif say.chance(0.04):
            self._sum(say.expand("[Amount;{total};{subtotal}]"), due)
            self._sum(say("tip"), tip := self._whole(due * self.random.uniform(0.1, 0.25)))
            due, early_total = due + tip, True
        if say.chance(0.3):
            self.paper.feed(self.random.random())
        size = self.random.choice(((1, 1), (1, 1), (1, 1), (1.8, 1), (1, 1.8), (1.7, 1.7), (1.25, 1.25)))
        key = say("final_total" if early_total else "total") if say.chance(0.985) else ""
        self._sum(key, due, size, is_total=True)
        if not added and say.chance(0.25):
            self._included_tax(due)
        return due

    def _payment(self, due: int) -> None:
        say, paper = self.say, self.paper
        paper.feed(self.random.choice((0, 0, 0.5, 1)))
        way = self.random.choices(("cash", "card", "split", "unpaid"), (42, 30, 3, 25))[0]
        if way == "cash":
            note = self.random.choice((1, 100, 500, 1000, 2000, 5000, 10000)) * (10 ** (len(str(self.scale)) - 1))
            paid = self._whole(-(-due // note) * note)
            self._sum(say("cash"), -paid if say.chance(0.04) else paid)
            if say.chance(0.92):
                self._sum(say("change"), paid - due, self.random.choice(((1, 1),) * 5 + ((1.8, 1.4),)))
        elif way == "split":
            part = self._whole(due * self.random.random())
            self._sum(say("cash"), part)
            self._sum(say("card"), due - part)
        elif way == "card":
            self._sum(say("card"), due)
            for _ in range(self.random.choice((0, 0, 2, 4, 6))):
                paper.line(say("card_slip"), 0)
            if say.chance(0.35):
                self._sum(say.expand("[{change};{change};Balance Due;Amount Due]"), 0)
        elif say.chance(0.15):
            paper.line(say("tip") + ": __________", self.key_at)
            paper.line("Total: __________", self.key_at)
        if way != "cash" and say.chance(0.15):
            paper.line(say("tip_guide"))
            form = self.random.choice(("{}% = {}", "{}%: {}", "{}% (Tip {} Total {})", "{}% Tip: {} Total: {}"))
            for share in (15, 18, 20):
                tip = self._whole(due * share / 100)
                paper.line(form.format(share, self._money(tip, True), self._money(due + tip, True)))
        if say.chance(0.1 + say.country.registered):
            self._included_tax(due)
        for _ in range(self.random.choice((0, 0, 0, 1, 2))):
            self._afterword()
        paper.feed(self.random.random() * 1.5)

    def _included_tax(self, due: int) -> None:
        say, tax = self.say, self._whole(due * self.rate / (100 + self.rate))
        if say.chance(0.5):
            self._sum(say("tax_included"), tax)
            if say.chance(0.4):
                self._sum(say("net"), due - tax)
            return
        figures = [self._money(amount) for amount in (due - tax, tax, due)][: self.random.choice((2, 3))]
        self.paper.cells([*say("tax_table").split("¶"), "Total"][: len(figures) + 1])
        self.paper.cells([say.expand("[A ;SR ;S = ;]{rate}%"), *figures])
        if say.chance(0.3):
            self.paper.cells(["Total", *figures])

    def _afterword(self) -> None:
        self.paper.cells(self.say("afterword").split("¶"))

    def _sum(self, key: str, amount: int, size: tuple[float, float] = (1, 1), is_total: bool = False) -> None:
        paper, figure = self.paper, self._money(amount)
        figure = mark("total", figure) if is_total else figure
        if self.signs in ("sums", "all") or (is_total and self.signs == "total"):
            figure = self.signed.format(figure)
        key += self.colon
        if self.style != "apart":
            paper.line(f"{key}{' ' if self.style == 'close' else '.' * 8}{figure}", self.key_anchor, *size)
            return
        crowded = (len(key) + len(figure)) * size[1] > paper.columns * (
            self.right - self.key_at * (1 - self.key_anchor)
        )
        paper.put(key, *((0, 0) if crowded else (self.key_at, self.key_anchor)), size[0], 1 if crowded else size[1])
        if self.say.chance(0.015):
            paper.feed(size[0])
        self._figure(figure, size)

    def _figure(self, text: str, size: tuple[float, float] = (1, 1)) -> None:
        self.paper.feed(self.slip)
        self.paper.put(text, self.right, 1, *size)
        self.paper.feed(size[0] - self.slip)

    def _price(self) -> int:
        price = int(self.random.lognormvariate(6.4, 0.9)) * self.scale
        return self._whole(
            self.random.choice((price, price // 100 * 100 + 99, price // 50 * 50 + 50, price // 10 * 10))
        )

    def _whole(self, amount: float) -> int:
        return round(amount) if self.cents else round(amount / 100) * 100

    def _money(self, amount: int, signed: bool = False) -> str:
        text = f"{amount / 100:{',' * self.grouped}.{2 * self.cents}f}"
        text = text.removeprefix("0") if self.bare and self.cents else text
        text = text.translate(str.maketrans(",.", ".,")) if self.comma else text
        return self.signed.format(text) if signed else text

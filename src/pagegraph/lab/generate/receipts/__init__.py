"""Generated receipts of many countries, as segments with exact labels. No pixels are drawn."""

from random import Random

from pagegraph.document import Document
from pagegraph.lab.generate.receipts.bill import Bill
from pagegraph.lab.generate.receipts.grammar import Grammar
from pagegraph.lab.generate.receipts.paper import LABELS, Paper
from pagegraph.lab.generate.receipts.shop import Shop

__all__ = ["LABELS", "receipt_document"]


def receipt_document(seed: int, split: str = "train") -> Document:
    """One receipt or, one time in thirty, a page that is no receipt and has no entities."""
    random = Random(f"receipt {split} {seed}")
    say = Grammar(random)
    if say.chance(0.8):
        say.fix("tax", say("tax"))
    is_receipt = say.chance(29 / 30)
    paper = Paper(random, random.randint(28, 48) if is_receipt and say.chance(0.92) else random.randint(58, 100))
    shop, bill = Shop(say, paper), Bill(say, paper)
    if is_receipt:
        shop.head()
        shop.details()
        bill.write()
        if say.chance(0.8) or "foot" in (shop.date_at, shop.address_at):
            shop.foot()
    else:
        _other_page(say, paper)
    return paper.document(f"receipt-{split}-{seed}")


def _other_page(say: Grammar, paper: Paper) -> None:
    random = say.random
    for _ in range(random.choice((1, 1, 2, 4))):
        if say.chance(0.7):
            size = random.uniform(1, 2)
            paper.line(say("other_heading"), random.choice((0, 0.5)), size, size)
        sentences = [say("prose") for _ in range(random.choice((0, 1, 2, 4, 8, 12)))]
        paper.paragraph(random.choice((" ", "¶")).join(sentences), 0)
        paper.feed()

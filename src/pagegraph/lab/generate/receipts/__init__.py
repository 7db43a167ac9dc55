"""Generated receipts of many countries, as segments with exact labels. No pixels are drawn."""

from random import Random

from pagegraph.document import Document
from pagegraph.lab.generate.receipts.bill import Bill
from pagegraph.lab.generate.receipts.grammar import Grammar
from pagegraph.lab.generate.receipts.paper import LABELS, Paper
from pagegraph.lab.generate.receipts.shop import Shop

__all__ = ["LABELS", "prose_document", "receipt_document"]


def receipt_document(seed: int, split: str = "train") -> Document:
    say = Grammar(random := Random(f"receipt {split} {seed}"))
    if say.chance(0.8):
        say.fix("tax", say("tax"))
    paper = Paper(random, random.randint(28, 48) if say.chance(0.92) else random.randint(58, 100))
    shop, bill = Shop(say, paper), Bill(say, paper)
    if say.chance(0.05):
        shop.scrap()
        bill.scrap()
    else:
        shop.head()
        shop.details()
        bill.write()
        if say.chance(0.8) or "foot" in (shop.date_at, shop.address_at):
            shop.foot()
    if say.chance(0.25):
        _smudge(say, paper)
    return paper.document(f"receipt-{split}-{seed}")


def prose_document(seed: int, split: str = "train") -> Document:
    """A page that is no receipt, and has no entities."""
    say = Grammar(random := Random(f"prose {split} {seed}"))
    paper = Paper(random, random.randint(40, 100))
    for _ in range(random.choice((1, 1, 2, 4))):
        if say.chance(0.7):
            size = random.uniform(1, 2)
            paper.line(say("other_heading"), random.choice((0, 0.5)), size, size)
        sentences = [say("prose") for _ in range(random.choice((0, 1, 2, 4, 8, 12)))]
        paper.paragraph(random.choice((" ", "¶")).join(sentences), 0)
        paper.feed()
    return paper.document(f"prose-{split}-{seed}")


def _smudge(say: Grammar, paper: Paper) -> None:
    """What OCR makes of logos, handwriting and the things that lie around a photographed receipt."""
    random, length = say.random, paper.top
    for _ in range(random.choice((1, 1, 2, 3, 6))):
        paper.top = length * random.choice((random.random(), random.uniform(-0.1, 0.2)))
        size = random.choice((1, random.uniform(0.6, 2.5)))
        beside, anchor = random.choice(((random.uniform(-0.4, 0.05), 1), (random.uniform(0.95, 1.4), 0)))
        paper.put(say("smudge"), beside, anchor, size, size)
    paper.top = length

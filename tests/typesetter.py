"""A small typesetter for the outline tests. It shares nothing with the generator that the model learns from."""

import io
from random import Random

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

import pagegraph

WIDTH, HEIGHT, MARGIN = 595, 842, 64
REGULAR, BOLD, ITALIC = "Times-Roman", "Times-Bold", "Times-Italic"
SENTENCE = (
    "the trust may hold bonds that are issued by banks and will pay income to each holder under these rules when "
    "its board has agreed on a price for any share which was sold in that year"
)


class Typesetter:
    def __init__(self, columns=1, furniture=None):
        """`furniture(typesetter)` draws the running head and foot of each page."""
        self.stream = io.BytesIO()
        self.canvas = Canvas(self.stream, (WIDTH, HEIGHT), invariant=True)
        self.columns, self.furniture, self.random = columns, furniture, Random(0)
        self.measure = (WIDTH - 2 * MARGIN - 20 * (columns - 1)) / columns
        self.page, self.column, self.y, self.chapter = 1, 0, MARGIN + 10, ""

    @property
    def left(self):
        return MARGIN + self.column * (self.measure + 20)

    def put(self, text, x, y, font=REGULAR, size=10):
        self.canvas.setFont(font, size)
        self.canvas.drawString(x, HEIGHT - y, text)

    def line(self, text, font=REGULAR, size=10, before=0, indent=0):
        self.keep(size * 1.2 + before)
        self.y += before + size * 1.2
        self.put(text, self.left + indent, self.y, font, size)

    def heading(self, text, size=13, font=BOLD):
        self.keep(90)
        for number, part in enumerate(text.split("\n")):
            self.line(part, font, size, before=0 if number else size)
        return self

    def prose(self, words=60, lead_in=""):
        text = " ".join(self.random.choices(SENTENCE.split(), k=words)).capitalize() + "."
        offset = self.canvas.stringWidth(lead_in + " ", BOLD, 10) if lead_in else 0
        first = simpleSplit(text, REGULAR, 10, self.measure - offset)[0]
        self.line(first, before=6, indent=offset)
        if lead_in:
            self.put(lead_in, self.left, self.y, BOLD)
        for part in simpleSplit(text[len(first) :].strip(), REGULAR, 10, self.measure):
            self.line(part)
        return self

    def section(self, text, size=13, font=BOLD, paragraphs=2):
        self.heading(text, size, font)
        for _ in range(paragraphs):
            self.prose()
        return self

    def keep(self, height):
        if self.y + height > HEIGHT - MARGIN:
            self.next_column()

    def next_column(self):
        if self.column + 1 < self.columns:
            self.column, self.y = self.column + 1, MARGIN + 10
        else:
            self.next_page()

    def next_page(self):
        if self.furniture:
            self.furniture(self)
        self.canvas.showPage()
        self.page, self.column, self.y = self.page + 1, 0, MARGIN + 10
        return self

    def cover(self, title="Harbour Income Trust"):
        self.put(title, 150, 300, BOLD, 28)
        self.canvas.showPage()
        self.page += 1
        return self

    def pdf(self):
        self.next_page()
        self.canvas.save()
        return self.stream.getvalue()


def outlined(content, **options):
    return pagegraph.load("outlines")(pagegraph.read(content, **options))


def tree(document):
    return [(title.depth, title.text) for title in document.titles]


def texts(document):
    return [title.text for title in document.titles]

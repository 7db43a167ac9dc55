"""A card's pixels. Each text is fitted to its box, so the labels are exact in any font."""

import re
from functools import lru_cache
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

from pagegraph.entities.tokens import CJK
from pagegraph.geometry import Box
from pagegraph.lab.generate.cards.card import Card
from pagegraph.lab.generate.cards.content import MARKED, Cell
from pagegraph.lab.generate.fonts import chinese_fonts, families

Colour = tuple[int, ...]

_CHINESE = re.compile(f"[{CJK}]")
_EM = 48  # text is drawn at this size, then scaled to its box
_LINE = round(1.15 * _EM)


def paint(card: Card, random: Random) -> Image.Image:
    dark = random.random() < 0.25
    light, deep = _colour(random, 228, 255), _colour(random, 5, 60)
    paper, ink = (deep, light) if dark else (light, deep)
    accent = _colour(random, 150, 255) if dark else _colour(random, 0, 150)
    image = Image.new("RGB", (card.width, card.height), paper)
    _decorate(image, random, paper, accent)
    proportional = [family for family in families() if family.kind != "mono" or random.random() < 0.3]
    body, display = random.choice(proportional), random.choice(proportional)
    chinese = random.choice(chinese_fonts()) if card.language == "zh" else None
    for (cell, box), turned in zip(card.cells, card.turned, strict=True):
        if cell.face in ("icon", "logo", "code"):
            _picture(ImageDraw.Draw(image), cell, box, random, accent)
        if not (text := MARKED.sub(r"\2", cell.text)):
            continue
        family = display if cell.size > 1.2 else body
        font = {"bold": family.bold, "logo": family.bold, "italic": family.italic}.get(cell.face, family.regular)
        font = chinese if chinese and _CHINESE.search(text) else font
        colour = paper if cell.face == "logo" else accent if cell.size > 1.2 and random.random() < 0.5 else ink
        if cell.face == "logo":
            inset = box.width * 0.22
            box = Box(box.left + inset, box.top + inset, box.right - inset, box.bottom - inset)
        size = (max(round(box.width), 1), max(round(box.height), 1))
        mask = _lettering(text, _font(font), size, turned)
        image.paste(colour, (round(box.left), round(box.top)), mask)
    return image


@lru_cache(maxsize=64)
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, _EM, layout_engine=ImageFont.Layout.BASIC)


def _lettering(text: str, font: ImageFont.FreeTypeFont, size: tuple[int, int], turned: bool) -> Image.Image:
    """A mask of `size`. Letters are spaced out to fill it, or narrowed. In a turned line Chinese stays upright."""
    length, thickness = size[::-1] if turned else size
    advances = [font.getlength(character) for character in text]
    spacing = max(length * _LINE / thickness - sum(advances), 0) / len(text)
    strip = Image.new("L", (round(sum(advances) + spacing * len(text)) + 2, _LINE))
    x, draw = spacing / 2, ImageDraw.Draw(strip)
    for character, advance in zip(text, advances, strict=True):
        draw.text((x, 0.9 * _EM), character, 255, font, anchor="ls")
        if turned and _CHINESE.match(character):
            square = (round(x), (_LINE - _EM) // 2, round(x) + _EM, (_LINE + _EM) // 2)
            strip.paste(strip.crop(square).transpose(Image.Transpose.ROTATE_90), square)
        x += advance + spacing
    strip = strip.resize((length, thickness), Image.Resampling.LANCZOS)
    return strip.transpose(Image.Transpose.ROTATE_270) if turned else strip


def _colour(random: Random, low: int, high: int) -> Colour:
    return tuple(random.randint(low, high) for _ in range(3))


def _decorate(image: Image.Image, random: Random, paper: Colour, accent: Colour) -> None:
    """Pale shapes behind the text, and strong ones in the margins."""
    draw, (width, height) = ImageDraw.Draw(image), image.size
    tint = tuple(round(0.85 * base + 0.15 * strong) for base, strong in zip(paper, accent, strict=True))
    for _ in range(random.choice((0, 0, 1, 2))):
        circle = (random.uniform(0, width), random.uniform(0, height), random.uniform(100, 450))
        draw.regular_polygon(circle, random.choice((3, 4, 6, 60)), random.uniform(0, 90), tint)
    bar = random.randint(8, 28)
    bars = [(0, 0, width, bar), (0, height - bar, width, height), (0, 0, bar, height), (width - bar, 0, width, height)]
    for edge in random.sample(bars, random.choice((0, 0, 1, 1, 2, 4))):
        draw.rectangle(edge, accent)


def _picture(draw: ImageDraw.ImageDraw, cell: Cell, box: Box, random: Random, colour: Colour) -> None:
    side = min(box.width, box.height)
    x, y = (box.left + box.right) / 2, box.middle
    if cell.face == "code":
        step, left, top = side / 21, x - side / 2, y - side / 2
        for row, column in (divmod(module, 21) for module in range(21 * 21) if random.random() < 0.5):
            draw.rectangle(
                (left + column * step, top + row * step, left + (column + 1) * step, top + (row + 1) * step), colour
            )
        return
    filled = bool(cell.text) or random.random() < 0.5
    corners = random.choice((4, 6, 40) if cell.text else (3, 4, 5, 6, 40))
    draw.regular_polygon((x, y, side / 2), corners, 0, colour if filled else None, colour, max(round(side / 10), 1))
    if not filled:
        draw.regular_polygon((x, y, side / 5), random.choice((3, 4, 40)), random.uniform(0, 90), colour)

"""Generated lines of text in many scripts, as the detector would cut them from a scan or a photo."""

import io
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from babel import Locale
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from pagegraph.errors import MissingDependencyError
from pagegraph.lab.generate.dice import Dice
from pagegraph.reading.ocr.networks import symbols
from pagegraph.reading.ocr.scripts import CHINESE, LATIN, NO_SCRIPT, SCRIPTS, VIETNAMESE, Script

# By each script's name: its share of the lines, and the locales whose names of places, months and currencies are used.
SOURCES = {
    "no": (6, "en"),
    "Latin": (22, "en de fr es pt it pl cs ro tr hu lt lv sv is az ms sq"),
    "Chinese or Japanese": (6, "zh zh_Hant ja"),
    "Vietnamese": (10, "vi"),
    "Cyrillic": (14, "ru ru uk bg sr mk kk be mn"),
    "Greek": (8, "el"),
    "Arabic": (6, "ar ar fa ur"),
    "Hebrew": (5, "he"),
    "Korean": (5, "ko"),
    "Devanagari": (3, "hi mr ne"),
    "Thai": (4, "th"),
    "Bengali": (2, "bn"),
    "Tamil": (2, "ta"),
    "Armenian": (2, "hy"),
    "Georgian": (2, "ka"),
    "other": (6, "pa gu or te kn ml si lo bo my am km"),
}
FIGURES = ("#.##", "##,##", "###.##", "# ###,##", "##.##.20##", "##:##", "#", "x#", "##%", "(###) ###-####", "#######")
RULES = ("----------", "**********", "==========", "..........", "__________", "||| || |||", "* * * * *")
VARIABLES = "αβγδεθλμπρστφωΔΣΩ"  # they stand alone in formulas, which are no Greek text

FONT_SIZE = 40  # pixels
MONOSPACED_WEIGHT = 3  # such fonts are few, but tills print in them
WORD_COUNTS = {1: 4, 2: 4, 3: 2, 5: 1}
# The share of the lines that have each trait.
CAPITALS, CAPITALISED, WITH_FIGURE, WITH_LATIN_WORD, WITH_VARIABLE = 0.4, 0.3, 0.3, 0.15, 0.04
SPREAD_INK, FADED, DOTTED, BLACK_AND_WHITE, NEGATIVE = 0.2, 0.2, 0.12, 0.15, 0.04
UPSIDE_DOWN = 0.1  # an engine cannot tell which way up a script is that it lacks
ILLEGIBLE = 0.04
# The font's size in pixels, to which a line is shrunk and so blurred.
LEGIBLE_SIZES, ILLEGIBLE_SIZES = (10, 40), (3, 5.5)


class Font(NamedTuple):
    face: ImageFont.FreeTypeFont
    characters: frozenset[str]

    def can_draw(self, word: str) -> bool:
        """Some fonts list characters whose glyphs are empty."""
        return self.characters.issuperset(word) and bool(self.face.getmask(word[0]).getbbox())


def fonts_in(folders: Iterable[Path]) -> list[Font]:
    fonts = []
    for file in sorted(file for folder in folders for file in folder.rglob("*.[ot]t[fc]")):
        with TTFont(file, fontNumber=0, lazy=True) as tables:
            characters = frozenset(map(chr, tables.getBestCmap() or ()))
        face = ImageFont.truetype(file, FONT_SIZE)
        is_monospaced = face.getlength("i") == face.getlength("m") and "i" in characters
        fonts += [Font(face, characters)] * (MONOSPACED_WEIGHT if is_monospaced else 1)
    return fonts


def generate_line(dice: Dice, fonts: list[Font]) -> tuple[np.ndarray, Script]:
    """A strip of grey pixels, and its script."""
    script = dice.pick({script: SOURCES[script.name][0] for script in SCRIPTS})
    words = _words(dice, script)
    strip = _worn(dice, draw_words(words, dice.sample(fonts, len(fonts))))
    if dice.chance(UPSIDE_DOWN):
        strip = np.rot90(strip, 2)
    if dice.chance(ILLEGIBLE):
        return _photographed(dice, strip, dice.uniform(*ILLEGIBLE_SIZES)), NO_SCRIPT
    if script == VIETNAMESE and set("".join(words)) <= set(symbols()):
        script = LATIN
    return _photographed(dice, strip, dice.triangular(*LEGIBLE_SIZES, mode=LEGIBLE_SIZES[0])), script


def draw_words(words: list[str], fonts: list[Font]) -> np.ndarray:
    """The ink, from 0 to 255, with no margin. Each word is in the first font that has its letters."""
    image = Image.new("L", (FONT_SIZE * (2 + len(" ".join(words))), 4 * FONT_SIZE))
    left: float = FONT_SIZE
    for word in words:
        face = next((font.face for font in fonts if font.can_draw(word)), None)
        if face is None:
            raise MissingDependencyError(f"no font can draw {word!r}: install those of docs/bundled-models.md")
        ImageDraw.Draw(image).text((left, 2.5 * FONT_SIZE), word, fill=255, font=face, anchor="ls")
        left += face.getlength(word) + FONT_SIZE / 3
    return np.asarray(image.crop(image.getbbox()))


def _words(dice: Dice, script: Script) -> list[str]:
    if script == NO_SCRIPT:
        return [_figure(dice, dice.choice(FIGURES + RULES)) for _ in range(dice.randint(1, 2))]
    vocabulary = _vocabulary(dice.choice(SOURCES[script.name][1].split()), script)
    words = dice.choices(vocabulary, k=dice.pick(WORD_COUNTS))
    if script != LATIN and dice.chance(WITH_LATIN_WORD):
        words.append(dice.choice(_vocabulary("en", LATIN)))
    if dice.chance(CAPITALS):
        words = [word.upper() for word in words]
    elif dice.chance(CAPITALISED):
        words = [word.capitalize() for word in words]
    if dice.chance(WITH_FIGURE):
        words.append(_figure(dice, dice.choice(FIGURES)))
    if script in (LATIN, CHINESE) and dice.chance(WITH_VARIABLE):
        words += [dice.choice(VARIABLES), "="]
    return [word + dice.pick({"": 20, ":": 1, ",": 1, ".": 1}) for word in dice.sample(words, len(words))]


def _figure(dice: Dice, pattern: str) -> str:
    return re.sub("#", lambda _: str(dice.randrange(10)), pattern)


@cache
def _vocabulary(locale_name: str, script: Script) -> list[str]:
    locale = Locale.parse(locale_name)
    tables = locale.territories, locale.languages, locale.currencies, locale.months["format"]["wide"]
    units = (names.get("long", "") for names in locale.unit_display_names.values())
    phrases = [*(name for table in tables for name in table.values()), *units]
    words = {word.strip("(),.")[:12] for phrase in phrases for word in phrase.split()}
    letters = LATIN if script == VIETNAMESE else script
    return sorted(word for word in words if len(word) > 1 and word[0].isalpha() and letters.occurs_in(word))


def _worn(dice: Dice, ink: np.ndarray) -> np.ndarray:
    """The ink with margins, from 0 to 1, as a printer leaves it."""
    noise = np.random.default_rng(dice.getrandbits(32))
    top, bottom, left, right = (round(dice.uniform(0.08, 0.4) * FONT_SIZE) for _ in range(4))
    ink = np.pad(ink, ((top, bottom), (left, right))).astype(np.float32) / 255
    if dice.chance(SPREAD_INK):
        ink = cv2.dilate(ink, np.ones((2, dice.randint(2, 3)), np.uint8))
    if dice.chance(DOTTED):
        ink[:: dice.randint(3, 5)] *= dice.uniform(0, 0.5)
    if dice.chance(FADED):
        patches = noise.uniform(0.2, 1.5, (dice.randint(1, 12), ink.shape[1] // 3)).astype(np.float32)
        ink *= cv2.resize(patches, ink.shape[::-1]).clip(0, 1)
    return ink


def _photographed(dice: Dice, ink: np.ndarray, font_size: float) -> np.ndarray:
    noise = np.random.default_rng(dice.getrandbits(32))
    scale = font_size / FONT_SIZE
    ink = cv2.GaussianBlur(ink, (0, 0), dice.uniform(0.2, 1.4))
    ink = cv2.resize(ink, None, fx=scale * dice.uniform(0.65, 1.25), fy=scale, interpolation=cv2.INTER_AREA)
    if dice.chance(BLACK_AND_WHITE) and font_size > 1.5 * LEGIBLE_SIZES[0]:
        ink = (ink > dice.uniform(0.25, 0.5) * ink.max()).astype(np.float32)
    paper = min(dice.uniform(140, 320), 255)
    contrast = paper * min(dice.uniform(0.35, 1.2), 1)
    grey = paper - contrast * ink + noise.normal(0, contrast * max(dice.uniform(-0.03, 0.06), 0), ink.shape)
    if dice.chance(NEGATIVE):
        grey = 255 - grey
    jpeg = io.BytesIO()
    Image.fromarray(grey.clip(0, 255).astype(np.uint8)).save(jpeg, "JPEG", quality=dice.randint(40, 100))
    return np.asarray(Image.open(jpeg))

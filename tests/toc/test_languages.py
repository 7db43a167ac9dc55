import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pagegraph
from pagegraph.document import Document, Page, Segment
from pagegraph.geometry import Box
from pagegraph.lab.data.language import language_of
from pagegraph.toc.wording import CERTAIN_CAPTION
from pagegraph.typography import Style

WELSH = """
common_words = ["yr", "yn", "ac"]
stop_words = ["ac"]
sentence_words = ["mae"]
numbers = ["cyntaf", "dau", "tri"]
ordinals = ["ail"]
after_ordinals = ["ran"]
contents_titles = ["cynnwys"]
usual_titles = ["rhagair"]
captions = ["ffigur"]
certain_captions = ["ffigur"]
sources = ["ffynhonnell"]
continued = ["parhad"]
notices = ["nodyn"]
numbered_notices = ["enghraifft"]
ordinal_suffixes = ["af"]
capitals = ["Ŵ"]

[divisions]
chapter = ["pennod"]
"""

# Prints, for each key of the file, whether its words are known.
PROBE = """
import json
from pagegraph.lab.data.language import language_of
from pagegraph.toc.numbering import RANKS, parse
from pagegraph.toc.wording import CERTAIN_CAPTION, CONTENTS_TITLE, describe

print(json.dumps({
    "common_words": language_of("yn yr ardd ac yn y tŷ") == "cy",
    "stop_words": bool(describe([("Costau ac", 0)])["ends_in_stop_word"][0]),
    "sentence_words": bool(describe([("Mae costau", 0)])["sentence_words"][0]),
    "numbers": getattr(parse("Part tri"), "values", None) == (3,),
    "ordinals": bool(parse("Ail ran")),
    "contents_titles": bool(CONTENTS_TITLE.match("CYNNWYS")),
    "usual_titles": bool(describe([("Rhagair", 0)])["usual_title"][0]),
    "captions": bool(describe([("Ffigur 2", 0)])["caption"][0]),
    "certain_captions": bool(CERTAIN_CAPTION.match("Ffigur 2")),
    "sources": bool(describe([("Ffynhonnell: y banc", 0)])["caption"][0]),
    "continued": bool(describe([("Costau (parhad)", 0)])["continued"][0]),
    "notices": bool(describe([("Nodyn:", 0)])["notice"][0]),
    "numbered_notices": bool(describe([("Enghraifft 3", 0)])["notice"][0]),
    "ordinal_suffixes": bool(parse("Article 1af")),
    "capitals": bool(parse("Ŵyl 1: Costau")),
    "divisions": getattr(parse("Pennod 4"), "rank", None) == RANKS["chapter"],
}))
"""


def test_a_new_file_is_all_that_a_language_takes(tmp_path):
    source = Path(pagegraph.__file__).parent
    ignored = shutil.ignore_patterns("__pycache__")
    package = shutil.copytree(source, tmp_path / "pagegraph", ignore=ignored, copy_function=os.symlink)

    def known():
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return json.loads(subprocess.check_output([sys.executable, "-c", PROBE], env=environment))

    before = known()
    assert before == dict.fromkeys(before, False)
    (package / "toc/languages/cy.toml").write_text(WELSH, encoding="utf-8")
    assert known() == dict.fromkeys(before, True)


@pytest.mark.parametrize(
    ("text", "language"),
    [("los gastos y las tasas", "es"), ("les frais et les taxes", "fr"), ("", "en"), ("les los", "fr")],
)
def test_the_commonest_words_tell_the_language_and_precedence_breaks_ties(text, language):
    assert language_of(text) == language


@pytest.mark.parametrize(
    "text",
    ["Abbildung 3: Kosten", "Tabela 2", "Figuur 1.2", "Рис. 4", "图3 费用", "図 2", "شکل ۵", "Rysunek 7", "표 1"],
)
def test_captions_are_known_in_many_languages(text):
    assert CERTAIN_CAPTION.match(text)


@pytest.mark.parametrize(
    ("chapter", "article", "prose", "from_the_right"),
    [
        ("Глава {} Общие положения", "Статья {}. Сроки", "порт открыт для всех судов в течение года и " * 2, False),
        ("第{}章 总则", "第{}条 适用范围", "港口全年对所有船舶开放并且按照规定收取费用" * 2, False),
        ("第{}章　総則", "第{}条　目的", "港は一年を通じてすべての船に開かれておりそして" * 2, False),
        ("الفصل {} أحكام عامة", "المادة {} الرسوم", "الميناء مفتوح لجميع السفن طوال العام و " * 2, True),
        ("פרק {} הוראות כלליות", "סעיף {} אגרות", "הנמל פתוח לכל כלי השיט במשך כל השנה וגם " * 2, True),
    ],
)
def test_division_words_alone_give_the_depths_in_other_scripts(chapter, article, prose, from_the_right):
    wanted = [(1, chapter.format(1)), (2, article.format(1)), (2, article.format(2))]
    wanted += [(1, chapter.format(2)), (2, article.format(3)), (2, article.format(4))]
    segments, y = [], 90

    def add(text, width, bold=False):
        left = 540 - width if from_the_right else 60
        segments.append(Segment(text, Box(left, y, left + width, y + 10), Style(10, font="Serif", bold=bold)))

    for depth, text in wanted:
        y += 26
        add(text, 110, bold=True)
        for width in (480, 480, 480, 480, 300) if depth == 2 else ():
            y += 14
            add(prose.strip(), width)
    found = pagegraph.load("outlines")(Document("law", [Page(1, 600, 840, segments, origin="text")]))
    assert [(title.depth, title.text) for title in found.titles] == wanted

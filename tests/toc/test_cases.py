"""Layouts that outline tools are known to get wrong, through the bundled model."""

import pytest
from typesetter import BOLD, HEIGHT, ITALIC, MARGIN, REGULAR, WIDTH, Typesetter, outlined, texts, tree

NAMES = ["Investment policy", "Risk factors", "Charges and expenses", "Dealing in shares", "Taxation of holders"]
FOUR_DEPTHS = [
    (1, "1", "The trust"),
    (2, "1.1", "Legal form"),
    (3, "1.1.1", "Registered office"),
    (4, "1.1.1.1", "Postal address"),
    (4, "1.1.1.2", "Opening hours"),
    (3, "1.1.2", "Share capital"),
    (2, "1.2", "Governing bodies"),
    (1, "2", "The manager"),
    (2, "2.1", "Duties owed"),
    (3, "2.1.1", "Voting rights"),
    (4, "2.1.1.1", "Proxy agents"),
    (1, "3", "The depositary"),
]


def book(**options):
    return Typesetter(**options).cover()


def test_numbering_gives_four_depths_in_one_style():
    page = book()
    for _, number, name in FOUR_DEPTHS:
        page.section(f"{number} {name}", 11)
    assert tree(outlined(page.pdf())) == [(depth, f"{number} {name}") for depth, number, name in FOUR_DEPTHS]


def test_style_alone_gives_four_depths():
    styles = {1: (18, BOLD), 2: (14, BOLD), 3: (10, BOLD), 4: (10, ITALIC)}
    page = book()
    for depth, _, name in FOUR_DEPTHS:
        page.section(name, *styles[depth])
    assert tree(outlined(page.pdf())) == [(depth, name) for depth, _, name in FOUR_DEPTHS]


def test_a_series_in_one_style_is_kept_whole():
    names = ["Definitions.", "Reserved.", "Owners shall keep their dogs on a lead in parks, streets and other places."]
    wanted = [f"Sec. 28-{number}. {name}" for number, name in enumerate([*names, *NAMES], 1)]
    page = book()
    for text in wanted:
        page.section(text, 10, paragraphs=0 if "Reserved" in text else 1)
    assert tree(outlined(page.pdf())) == [(1, text) for text in wanted]


def test_running_heads_and_feet_are_never_titles():
    def furniture(page):
        page.put(page.chapter, MARGIN, 40, BOLD, 11)
        page.put("Harbour Income Trust", MARGIN, HEIGHT - 30, BOLD)
        page.put(str(page.page), WIDTH - MARGIN, HEIGHT - 30)

    page, wanted = book(furniture=furniture), []
    for name, paragraphs in zip(NAMES, (30, 5, 16, 30, 16), strict=True):
        if wanted:
            page.next_page()
        page.chapter = name
        wanted.append((name, page.page))
        page.section(name, 16, paragraphs=paragraphs)
    assert [(title.text, title.page) for title in outlined(page.pdf()).titles] == wanted


def test_a_heading_at_the_very_top_of_a_page_is_a_title():
    page = book().section(NAMES[0]).section(NAMES[1]).next_page()
    page.y = -8
    page.section(NAMES[2]).next_page().section(NAMES[3])
    found = outlined(page.pdf())
    assert texts(found) == NAMES[:4]
    assert found.titles[2].box.top < 15


def test_a_wrapped_heading_is_one_title_with_its_word_mended():
    page = book().section(NAMES[0])
    page.section("Conditions under which the board of the trust may suspend the calcula-\ntion of prices", 14)
    page.section("Rules that the board of the trust applies to each of its several sub-\nfunds", 14)
    page.line("Each of the sub-funds has its own assets.")
    assert texts(outlined(page.pdf()))[1:] == [
        "Conditions under which the board of the trust may suspend the calculation of prices",
        "Rules that the board of the trust applies to each of its several sub-funds",
    ]


def test_a_chapter_label_and_its_name_are_one_title():
    page = book()
    for number, name in enumerate(["Introduction", "Methods"], 1):
        page.heading(f"Chapter {number}", 14).section(name, 22).section(NAMES[number], 12).next_page()
    assert tree(outlined(page.pdf())) == [
        (1, "Chapter 1 Introduction"),
        (2, NAMES[1]),
        (1, "Chapter 2 Methods"),
        (2, NAMES[2]),
    ]


@pytest.mark.parametrize(("upper", "lower", "size"), [("Costs", "Entry charge", 12), ("2 Costs", "2.1 Entry", 15)])
def test_stacked_headings_are_two_titles(upper, lower, size):
    page = book().section("1 Aims" if upper[0].isdigit() else "Aims", 15).heading(upper, 15).section(lower, size)
    assert tree(outlined(page.pdf()))[1:] == [(1, upper), (2, lower)]


@pytest.mark.parametrize("columns", [2, 3])
def test_columns_are_read_one_after_another(columns):
    page = book(columns=columns)
    wanted = [f"{name} {part}" for part in ("abroad", "at home") for name in NAMES]
    for number, text in enumerate(wanted):
        page.section(text, 11, paragraphs=1 + number % 3)
    assert texts(outlined(page.pdf())) == wanted


def test_contents_entries_are_no_titles_but_vouch_for_plain_ones():
    def document(with_contents):
        page = book()
        if with_contents:
            page.heading("Contents", 16)
            for number, name in enumerate(NAMES, 3):
                page.line(f"{name} {'.' * 90} {number}", BOLD, 11, before=10)
        for name in NAMES:
            page.next_page().prose().section(name, 10, REGULAR)
        return outlined(page.pdf())

    listed, unlisted = document(True), document(False)
    assert [(title.text, title.page) for title in listed.titles] == [
        ("Contents", 2),
        *zip(NAMES, range(3, 8), strict=True),
    ]
    assert sum(title.score for title in listed.titles[1:]) > sum(title.score for title in unlisted.titles)


def test_captions_table_headers_and_lead_ins_are_no_titles():
    page = book()
    for number, name in enumerate(NAMES[:3], 1):
        page.section(name).prose(lead_in="Liquidity risk.").keep(160)
        page.line(f"Table {number}: Charges by class", BOLD, before=12)
        for row, cells in enumerate(
            [("Class", "Entry charge", "Yearly fee"), ("A", "3%", "1.2%"), ("B", "0%", "0.6%")]
        ):
            page.y += 16
            for column, cell in enumerate(cells):
                page.put(cell, MARGIN + 150 * column, page.y, REGULAR if row else BOLD)
        page.prose().line(f"Figure {number}. Growth of assets", BOLD, before=60)
        page.prose()
    assert texts(outlined(page.pdf())) == NAMES[:3]


@pytest.mark.parametrize("names", [["Fees", "Risks", "Tax"], ["Frais", "Risques", "Fiscalité"]])
def test_one_bold_word_over_one_paragraph_is_a_title(names):
    page = book().prose()
    for name in names:
        page.section(name, 10, paragraphs=1)
    assert texts(outlined(page.pdf())) == names


@pytest.mark.parametrize("stated", [False, True])
def test_physical_pages_and_printed_labels_are_both_given(stated):
    labels = {2: "ii", 3: "iii", 4: "1", 5: "2", 6: "3"}
    page = book(furniture=None if stated else lambda page: page.put(labels[page.page], WIDTH / 2, HEIGHT - 30))
    if stated:
        page.canvas.addPageLabel(0, "ROMAN_LOWER")
        page.canvas.addPageLabel(3, "ARABIC")
    for name in NAMES[:-1]:
        page.section(name).next_page()
    found = outlined(page.section(NAMES[-1]).pdf())
    assert {title.page: title.page_label for title in found.titles} == labels


def test_800_pages_lose_and_invent_nothing():
    page = book(furniture=lambda page: page.put(str(page.page), WIDTH / 2, HEIGHT - 30))
    wanted = []
    for index in range(799):
        chapter, part = divmod(index, 8)
        text = f"{chapter + 1}{f'.{part}' if part else ''} {NAMES[index % 5]}"
        wanted.append((text, 2 if part else 1, index + 2))
        page.section(text, 12 if part else 16, paragraphs=1)
        if index < 798:
            page.next_page()
    assert [(title.text, title.depth, title.page) for title in outlined(page.pdf()).titles] == wanted


def test_the_cover_gives_the_title_and_a_first_chapter_does_not():
    covered = outlined(book().section(NAMES[0]).section(NAMES[1]).pdf())
    bare = outlined(Typesetter().section(NAMES[0]).section(NAMES[1]).pdf())
    assert (covered.title, bare.title) == ("Harbour Income Trust", None)
    assert texts(covered) == texts(bare) == NAMES[:2]


def test_prose_alone_and_a_blank_page_have_no_titles():
    assert outlined(Typesetter().prose().prose().prose().pdf()).titles == []
    assert outlined(Typesetter().pdf()).titles == []

"""The review page in Chromium, and what a person does with it."""

import csv
import io
import shutil
from contextlib import contextmanager

import pytest

from pagegraph.write.review.embedding import failed_file
from pagegraph.write.review.files import review_file
from pagegraph.write.review.page import page_parts

HOSTILE = "</title></script><!--\"><img src=x onerror='window.ran=1'>"
DESKTOP = {"viewport": {"width": 1300, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}


@contextmanager
def chromium(*, loopback=False):
    """With `loopback`, it can open a server that the test has started."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not (executable := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        # No name resolves, so the browser's own services reach nothing.
        rules = "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1" if loopback else "MAP * ~NOTFOUND"
        yield driver.chromium.launch(executable_path=executable, args=[f"--host-resolver-rules={rules}"])


@contextmanager
def new_tab(browser, device=DESKTOP):
    """With storage of its own. An error in the page, or a request for anything but itself, fails the test."""
    faults = []
    with browser.new_context(**device) as context:
        tab = context.new_page()
        tab.set_default_timeout(120_000)
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("console", lambda message: faults.append(message.text))
        tab.on("request", lambda request: request.url.startswith(("data:", "file:")) or faults.append(request.url))
        yield tab
    assert faults == []


def write_page(path, results, model, skipped=()):
    """Each of `results` is a document, or the row of a file that failed. Returns the page's address."""
    files = [failed_file(result) if isinstance(result, dict) else review_file(result, model) for result in results]
    path.write_text("".join(page_parts(files, sorted(files, key=lambda file: file.rank), model, skipped)), "utf-8")
    return path.as_uri()


def field(tab, name):
    return tab.get_by_role("textbox", name=name, exact=True)


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)


def fill_in(tab, first, *others):
    """Type into one input after another."""
    tab.keyboard.type(first)
    for text in others:
        press(tab, "Tab")
        tab.keyboard.type(text)


def downloaded(tab, name):
    with tab.expect_download() as download:
        tab.get_by_label(f"Download {name}").click()
    return download.value.path().read_bytes()


def sheet_rows(tab, name="sheet"):
    return list(csv.DictReader(io.StringIO(downloaded(tab, name).decode("utf-8-sig"))))


def point_of(tab, word):
    """Where in the window the middle of the first word with this text is, once it is scrolled into view."""
    return tab.evaluate(
        """(wanted) => {
          const isWanted = ([text]) => text.trim() === wanted;
          const page = viewer.pages.find(({ words }) => words.some(isWanted));
          const [, left, top, right, bottom] = page.words.find(isWanted);
          viewer.drawPage(page);
          const middle = new DOMPoint((left + right) / 2, (top + bottom) / 2);
          const point = () => middle.matrixTransform(page.drawing.getScreenCTM());
          const pane = byId("pages").getBoundingClientRect();
          if (point().y < pane.top || point().y > pane.bottom) byId("pages").scrollTop += point().y - pane.top - 50;
          return [point().x, point().y];
        }""",
        word,
    )


def click_word(tab, word):
    tab.mouse.click(*point_of(tab, word))

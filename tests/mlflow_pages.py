"""`mlflow ui` in Chromium, and the steps that the docs give for comparing runs."""

from contextlib import contextmanager

from browsing import chromium
from servers import listening

WINDOW = {"width": 1600, "height": 1000}
SCORE_CHART = ".js-plotly-plot"


@contextmanager
def mlflow_ui(folder):
    """A tab on the first page, in a browser that has never been there."""
    command = ["mlflow", "ui", "--workers", "1"]  # A bare `mlflow ui` shows the same, from 16 processes.
    with (
        chromium(loopback=True) as browser,
        listening(command, folder, MLFLOW_SERVER_ENABLE_JOB_EXECUTION="false") as url,
    ):
        context = browser.new_context(viewport=WINDOW)
        context.set_default_timeout(180_000)
        tab = context.new_page()
        tab.goto(url)
        yield tab


def open_the_comparison(tab):
    """Click the first of the recent experiments, then "Show the chart". Returns its name, and the tab that opens."""
    first = tab.get_by_test_id("experiment-list-item-link").first
    name = first.inner_text()
    first.click()
    with tab.expect_popup() as opened:
        tab.get_by_role("link", name="Show the chart").click()
    return name, opened.value


def first_chart(tab, bars):
    """The value on each row's bar, from the top down, once the chart has drawn so many."""
    chart = tab.locator(SCORE_CHART).first
    chart.locator(".bars .point").nth(bars - 1).wait_for(state="attached")
    drawn = chart.evaluate("(chart) => chart.data[0].names.map((name, at) => [name, chart.data[0].x[at]])")
    return dict(reversed(drawn))

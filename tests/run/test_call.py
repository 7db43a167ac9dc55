"""`pagegraph.batch`."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import psutil
import pytest
from command_line import rows_of, run, write_receipt, write_report

import pagegraph
from pagegraph.errors import ModelError, UsageError


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("receipts")
    write_receipt(folder / "a.json", total=9.5)
    (folder / "b.pdf").write_bytes(b"%PDF-1.7 and no more")
    write_receipt(folder / "c.json", total=21.25)
    (folder / "notes.docx").write_text("not a receipt")
    return folder


@pytest.fixture(scope="module")
def receipts(folder):
    return pagegraph.batch(folder, "receipts", locale="en_MY", workers=2)


def workers():
    return {child for child in psutil.Process().children() if "popen_loky" in " ".join(child.cmdline())}


def test_the_rows_are_the_command_lines(folder, receipts):
    printed = run("entities", folder, "--locale", "en_MY", "--format", "jsonl", "--workers", 1).stdout
    assert list(receipts) == rows_of(printed)
    assert receipts.failed == [receipts[1]]
    assert receipts.skipped == [str(folder / "notes.docx")]
    assert repr(receipts) == "<Results: 2 read, 1 failed, 1 skipped>"


def test_records_go_into_pandas_with_numbers_dates_and_the_failed_file(receipts):
    table = pd.DataFrame(receipts.records())
    assert table.groupby(table.date.dt.year).total.sum().to_dict() == {2018: 30.75}
    assert table.review[1].startswith("Failed: ")


def test_line_items_join_their_record():
    results = pagegraph.batch(Path(__file__).parents[2] / "examples/receipt.jpg", "receipts")
    table = pd.DataFrame(results.line_items()).merge(pd.DataFrame(results.records()), on=["source", "record"])
    assert (table.amount.tolist(), set(table.total)) == ([8.4, 3.3, 7.8], {17.55})


def test_a_generator_keeps_its_order_and_gives_titles_and_chunks(tmp_path):
    reports = [write_report(tmp_path / "z.pdf", pages=3), tmp_path / "absent.pdf", write_report(tmp_path / "a.pdf", 2)]
    before = workers()
    results = pagegraph.batch(iter(reports), "outlines", text=True, max_depth=1, workers=1)
    assert workers() <= before
    assert [row["source"] for row in results] == list(map(str, reports))

    titles = pd.DataFrame(results.titles())
    assert titles.page.fillna(0).tolist() == [1, 2, 3, 0, 1, 2]
    assert titles.error.dropna().tolist() == [f"{reports[1]} does not exist"]
    chunk = pd.DataFrame(results.chunks()).iloc[-1]
    assert (chunk.path, chunk.first_page, chunk.last_page) == (["2 Risk factors"], 2, 2)
    assert "The fund invests" in chunk.text


def test_a_file_that_kills_its_worker_costs_its_own_row_alone(folder, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.pdf")
    before = workers()
    with ThreadPoolExecutor(1) as thread:
        call = thread.submit(pagegraph.batch, [pipe, folder / "a.json"], "receipts", workers=1)
        with pipe.open("wb"):  # returns once the worker is reading it
            (worker,) = workers() - before
            worker.kill()
            crashed, read = call.result()
    assert "crashed the process" in crashed["error"]
    assert read["records"][0]["fields"]["total"] == "9.50"


def test_a_script_needs_no_main_guard_and_no_pandas(folder, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys, pagegraph\n"
        "print('started')\n"
        "print(pagegraph.batch(sys.argv[1], 'receipts').records()[0]['total'], 'pandas' in sys.modules)\n"
    )
    finished = subprocess.run([sys.executable, script, folder / "a.json"], capture_output=True, text=True)
    assert (finished.stdout, finished.stderr) == ("started\n9.5 False\n", "")


def test_no_paths_give_no_rows():
    assert pagegraph.batch(iter([]), "receipts").records() == []


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"model": "nothing"}, ModelError, "neither a bundled model"),
        ({"model": print}, UsageError, "name or folder"),
        ({"paths": b"%PDF-"}, UsageError, "not bytes"),
        ({"paths": ["memory://a.pdf"]}, UsageError, "is a URL"),
        ({"locale": "nowhere"}, UsageError, "nowhere"),
        ({"text": True}, UsageError, "outline model"),
        ({"ocr": "often"}, UsageError, "often"),
        ({"ocr_engine": "eyes"}, UsageError, "eyes"),
        ({"model": "outlines", "max_chars": 0}, UsageError, "max_chars"),
        ({"workers": 0}, UsageError, "above 0"),
    ],
)
def test_a_wrong_argument_is_raised_and_is_no_files_error(arguments, error, cause):
    with pytest.raises(error, match=cause):
        pagegraph.batch(**{"paths": "absent.pdf", "model": "receipts"} | arguments)


@pytest.mark.parametrize("table", ["titles", "chunks"])
def test_a_table_of_another_job_says_where_to_get_it(receipts, table):
    with pytest.raises(UsageError, match="outline model"):
        getattr(receipts, table)()

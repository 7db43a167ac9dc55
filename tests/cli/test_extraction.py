import json
import os
import shutil
import subprocess
import sys

import pikepdf
import pytest
from command_line import rows_of, run, write_receipt, write_report
from reportlab.lib.pdfencrypt import StandardEncryption

import pagegraph
from pagegraph.loading import locate
from pagegraph.run.shares import FEWEST_PAGES_IF_STARTING
from pagegraph.run.workers import Workers


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_help_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "pagegraph", "toc", "--help"]
    finished = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in finished.stderr.splitlines()}
    assert "--max-depth" in finished.stdout
    assert "click" in imported
    assert not imported & {"numpy", "PIL", "pypdfium2", "onnxruntime", "loky", "pagegraph.lab"}


def test_a_verb_without_its_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pagegraph.cli.train", None)
    result = run("train")
    assert (result.exit_code, result.stderr.count("\n")) == (7, 1)
    assert "`lab` extra" in result.stderr


def test_a_folder_comes_out_in_order_and_bad_files_stop_no_others(tmp_path):
    for name in ("in/b.json", "in/sub/a.JSON", "in/.hidden.json", "last.json"):
        write_receipt(tmp_path / name)
    for name in ("in/a.pdf", "in/notes.docx", "in/a.pdf.fintoc4.json"):
        (tmp_path / name).touch()
    result = run("entities", "in", "missing.jpg", "last.json", "in/b.json", "--format", "jsonl", "--html", "see.html")

    rows = rows_of(result.stdout)
    assert [(row["source"], row["status"]) for row in rows] == [
        ("in/a.pdf", "error"),
        ("in/b.json", "ok"),
        ("in/sub/a.JSON", "ok"),
        ("missing.jpg", "error"),
        ("last.json", "ok"),
    ]
    assert rows[-1] == pagegraph.load("receipts")(pagegraph.read("last.json")).to_dict()
    assert result.exit_code == 3
    assert all(text in result.stderr for text in (rows[0]["error"], "in/notes.docx", "2 of 5 files failed"))
    page = (tmp_path / "see.html").read_text()
    assert page.count('class="file"') == 5
    assert "in/notes.docx" in page


def test_success_is_silent_and_leaves_only_the_output(tmp_path):
    write_receipt(tmp_path / os.fsdecode(b"in/re\xe7u.json"))  # a name that is not UTF-8
    result = run("entities", "in", "--output", "out/Fields.CSV")
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["Fields.CSV"]
    assert "in/re\\xe7u.json,total,9.50" in (tmp_path / "out/Fields.CSV").read_text()


def test_a_dash_reads_standard_input(tmp_path):
    result = run("entities", "-", stdin=write_receipt(tmp_path / "a.json").read_bytes())
    assert result.exit_code == 0
    assert "→ 2018-12-25" in result.stdout


def test_an_empty_folder_is_an_error(tmp_path):
    (tmp_path / "in").mkdir()
    result = run("toc", "in")
    assert (result.exit_code, result.stderr) == (3, "Error: in holds no PDFs, images or segments files\n")


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("entities in/a.json --output in/a.json", 2, "one of the inputs"),
        ("entities in --html link.html", 2, "one of the inputs"),
        ("toc in/b.pdf --bookmarks ./in/../in/b.pdf", 2, "one of the inputs"),
        ("toc in --bookmarks in", 2, "one of the inputs"),
        ("entities in --output x.json --html x.json", 2, "two outputs"),
        ("entities in --output x.docx", 2, "pass --format"),
        ("entities in --output in --format csv", 9, "not a plain file"),
        ("entities in --output in/b.pdf/x.csv", 9, "cannot be written"),
        ("entities in --resume", 2, "--output"),
        ("entities memory://a.jpg", 2, "--engine ray"),
        ("toc in --format fintoc", 2, "--output FOLDER"),
        ("entities in --model outlines", 6, "a model for `pagegraph toc`"),
        ("toc in --model nonesuch", 6, "neither a bundled model"),
    ],
)
def test_a_mistake_is_refused_in_one_line_before_any_work(tmp_path, arguments, code, message):
    write_report(tmp_path / "in/b.pdf", pages=1)
    (tmp_path / "link.html").symlink_to(write_receipt(tmp_path / "in/a.json"))
    before = {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}
    result = run(*arguments.split())
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (code, "", 1)
    assert message in result.stderr
    assert {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")} == before


def test_a_damaged_model_is_one_error_for_the_whole_batch(tmp_path):
    shutil.copytree(locate("receipts"), "model")
    (tmp_path / "model/network.onnx").write_text("damaged")
    result = run("entities", write_receipt(tmp_path / "a.json"), write_receipt(tmp_path / "b.json"), "--model", "model")
    assert (result.exit_code, result.stderr.count("\n")) == (6, 1)


def test_max_depth_gives_deeper_text_to_the_section_above_and_shortens_the_bookmarks(tmp_path):
    write_report(tmp_path / "a.pdf")
    result = run("toc", "a.pdf", "--max-depth", 1, "--sections", "--format", "json", "--bookmarks", "copy.pdf")
    (row,) = json.loads(result.stdout)
    titles = row["titles"]
    assert [title["text"] for title in titles] == ["1 Investment policy", "2 Risk factors", "3 Fees and expenses"]
    assert "2.1 Limits on risk factors" in titles[1]["section"]["text"]
    with pikepdf.open("copy.pdf") as pdf:
        assert [(item.title, item.children) for item in pdf.open_outline().root] == [(t["text"], []) for t in titles]


def test_files_of_one_name_get_outputs_of_their_own(tmp_path):
    write_report(tmp_path / "x/a.pdf", pages=1)
    write_report(tmp_path / "y/a.pdf", pages=2)
    result = run(
        "toc", "x", "y", "--use-bookmarks", "--bookmarks", "copies", "--format", "fintoc", "--output", "labels"
    )
    assert result.exit_code == 0
    assert [len(pikepdf.open(f"copies/{folder}/a.pdf").pages) for folder in "xy"] == [1, 2]
    entries = json.loads((tmp_path / "labels/y/a.pdf.fintoc4.json").read_text())
    assert [(entry["text"], entry["page"]) for entry in entries] == [("INVESTMENT POLICY", 1), ("RISK FACTORS", 2)]


def test_a_long_pdf_shared_between_workers_gives_the_same_outline(tmp_path):
    lock = StandardEncryption("secret")
    path = write_report(tmp_path / "long.pdf", pages=2 * FEWEST_PAGES_IF_STARTING + 1, encrypt=lock)
    (row,) = rows_of(run("toc", path, "--workers", 2, "--password", "secret", "--format", "jsonl").stdout)
    assert row == pagegraph.load("outlines")(pagegraph.read(path, password="secret")).to_dict()
    assert row["titles"][-1]["page"] == row["pages"]


def test_a_large_file_starts_first_and_its_result_keeps_its_place(tmp_path, monkeypatch):
    files = [write_receipt(tmp_path / f"{name}.json") for name in "abc"]
    files[2].write_text(files[2].read_text() + " " * 2_000_000)
    started, real_map = [], Workers.map
    monkeypatch.setattr(Workers, "map", lambda self, job, items: started.extend(items) or real_map(self, job, items))
    result = run("entities", *files, "--format", "jsonl")
    assert [item.relative for item in started] == ["c.json", "a.json", "b.json"]
    assert [row["source"] for row in rows_of(result.stdout)] == list(map(str, files))

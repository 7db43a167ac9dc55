"""Labels' types, from a sheet to the corpus, the model and the scores."""

import json
import shutil
from pathlib import Path

import pytest
from command_line import run, write_receipt
from labelled import sheet, texts, write_segments

from pagegraph.document import Document, Entity, Part
from pagegraph.geometry import Box
from pagegraph.lab.data import prepare
from pagegraph.lab.data.alignment import align
from pagegraph.lab.data.corpus import Corpus, Example
from pagegraph.lab.data.formats import import_corpus
from pagegraph.lab.data.ocr import add_ocr
from pagegraph.lab.models.job import Job
from pagegraph.lab.pipeline.data import import_stage, imported_corpus
from pagegraph.model import BUNDLED


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def bills(tmp_path):
    """Every column is bare digits, under a name that says nothing or misleads."""
    folder = tmp_path / "bills"
    write_segments(folder / "a.json", sheet("No. 20230308", "Issued 5 March 2024", "Customer 0042", "Due ¥45,351"))
    write_segments(folder / "b.json", sheet("No. 20230310", "Issued 6 March 2024", "Customer 0117", "Due ¥31,883"))
    (folder / "labels.csv").write_text("file,total,A,B,date\na,20230308,45356,42,45351\nb,20230310,45357,117,31883\n")
    return folder


def test_bare_digits_get_the_type_that_the_documents_show(bills, tmp_path):
    with prepare.imported(str(bills)) as corpus:
        prepare.read_and_align(corpus)
        corpus.save(tmp_path / "corpus")
    assert Corpus.load(tmp_path / "corpus").types == {"total": "code", "A": "date", "B": "code", "date": "amount"}
    first = corpus.examples[0]
    assert texts(first.ocr) == [("total", "20230308"), ("A", "5 March 2024"), ("B", "0042"), ("date", "45,351")]
    assert first.fields["A"] == ["2024-03-05", "5 March 2024"]


def test_a_type_is_inferred_once_and_not_from_the_test_split():
    fields = [("train", "9.50"), ("test", "A-1"), ("test", "A-2")]
    examples = [Example(text, split, sheet(text), fields={"x": [text]}) for split, text in fields]
    corpus = Corpus("c", "entities", ["x"], examples=examples)
    align(corpus)
    corpus.examples = corpus.split("test")
    align(corpus)
    assert corpus.types == {"x": "amount"}


def test_a_box_without_text_gets_its_type_and_its_sign_from_the_page():
    region = Entity("x", "", [Part(1, 0, 0, 0, Box(0, 0, 7, 100))])
    example = Example("a", "train", Document("a", entities=[region]), sheet("3.20 CR", origin="ocr"))
    corpus = Corpus("c", "entities", ["x"], examples=[example])
    align(corpus)
    assert (corpus.types, texts(example.ocr)) == ({"x": "amount"}, [("x", "3.20 CR")])


def test_the_model_stores_the_types_and_the_engine_of_its_corpus(bills, tmp_path):
    corpus = import_corpus("bills", bills, tmp_path / "corpus", types={"B": "text"})
    add_ocr(corpus, tmp_path / "cache", "tesseract", workers=1)
    corpus.save(tmp_path / "corpus")
    again = import_corpus("again", tmp_path / "corpus", tmp_path / "again")
    prepare.read_and_align(again)
    description = Job(again, "linegraph", tmp_path).describe({})
    assert (description.ocr_engine, description.types["B"], description.types["A"]) == ("tesseract", "text", "date")


def test_data_check_shows_the_types_and_aligns_once(bills, monkeypatch):
    aligned = []
    monkeypatch.setattr(prepare, "align", lambda corpus: aligned.append(corpus) or align(corpus))
    report = run("data", "check", bills, "--type", "total=text").stdout
    assert "total: text" in report
    assert "date: amount" in report
    assert len(aligned) == 1


@pytest.mark.parametrize(("pair", "message"), [("B=money", "this release knows amount"), ("b=code", "no label 'b'")])
def test_a_wrong_type_or_label_is_refused(bills, pair, message):
    result = run("data", "check", bills, "--type", pair)
    assert result.exit_code
    assert message in result.stderr


def test_data_add_hands_the_chosen_types_to_the_pipeline(bills, tmp_path, monkeypatch):
    shutil.copy(Path(__file__).parents[3] / "params.yaml", tmp_path)
    monkeypatch.chdir(tmp_path)
    run("data", "add", "bills", "bills", "--type", "A=date")
    import_stage("bills")
    corpus = imported_corpus("bills")
    assert (corpus.types, corpus.examples[0].fields["A"]) == ({"A": "date"}, ["2024-03-05"])


def field_scores(folder, *options, model="receipts"):
    return json.loads(run("evaluate", folder, "--model", model, "--format", "json", *options).stdout)["scores"]


@pytest.mark.parametrize(
    ("printed", "typed", "right"),
    [(9.5, "9.5", 1), (9.5, "950", 0), (3.29, "-3.29", 0), (-3.29, "3.29", 0), (-3.29, "(3.29)", 1)],
)
def test_evaluate_compares_amounts_under_any_name(tmp_path, printed, typed, right):
    model = shutil.copytree(BUNDLED / "receipts", tmp_path / "model")
    (model / "model.json").write_text((model / "model.json").read_text().replace('"total"', '"Paid"'))
    write_receipt(tmp_path / "set/a.json", printed)
    (tmp_path / "set/labels.csv").write_text(f"file,Paid\na.json,{typed}\n")
    assert field_scores(tmp_path / "set", model=model)["field_f1"] == right


@pytest.mark.parametrize(
    ("name", "labels", "precision"),
    [
        ("labels.csv", "file,total,date\na.json,9.5,\n", 0.5),
        ("labels.csv", "file,total,date\na.json,9.5,n/a\n", 0.5),
        ("labels.csv", "file,total,date\na.json,9.5,?\n", 1),
        ("gold.jsonl", '{"id": "a", "fields": {"total": ["9.5"], "date": []}}', 0.5),
        ("gold.jsonl", '{"id": "a", "fields": {"total": ["9.5"]}}', 1),
    ],
)
def test_evaluate_counts_an_invented_field_as_wrong(tmp_path, name, labels, precision):
    write_receipt(tmp_path / "set/a.json")
    (tmp_path / "set" / name).write_text(labels)
    assert field_scores(tmp_path / "set")["field_precision"] == precision


def test_evaluate_takes_a_type_and_shows_it(tmp_path):
    write_receipt(tmp_path / "set/a.json")
    (tmp_path / "set/labels.csv").write_text("file,total\na.json,950\n")
    table = run("evaluate", tmp_path / "set", "--model", "receipts", "--type", "total=code").stdout
    (total,) = (line.split() for line in table.splitlines() if line.startswith("total"))
    assert (total[1], total[-1]) == ("100.0", "code")

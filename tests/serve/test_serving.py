"""The served model, without HTTP. `test_server.py` has the real server."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor

import mlflow
import pandas as pd
import psutil
import pytest
from command_line import rows_of, run, write_receipt, write_report
from mlflow.pyfunc.scoring_server import invocations

from pagegraph.errors import ModelError
from pagegraph.loading import locate
from pagegraph.run.shares import FEWEST_PAGES
from pagegraph.serve.pyfunc import Served
from pagegraph.serve.rows import body_rows

MAX_BYTES = 10_000_000


def served(name):
    model = Served(locate(name))
    with model.workers:
        yield model


@pytest.fixture(scope="module")
def receipts():
    yield from served("receipts")


@pytest.fixture(scope="module")
def outlines():
    yield from served("outlines")


def post(model, body, content_type="application/json"):
    rows = body_rows(json.dumps(body).encode() if isinstance(body, dict) else body, content_type, MAX_BYTES)
    return json.loads(json.dumps(model.answers(rows)))


def encoded(path):
    return base64.b64encode(path.read_bytes()).decode()


def printed(*arguments):
    return rows_of(run(*arguments, "--format", "jsonl").stdout)


FORMS = {
    "records": lambda table: ({"dataframe_records": table.to_dict("records")},),
    "split": lambda table: ({"dataframe_split": table.to_dict("split")},),
    "instances": lambda table: ({"instances": table.to_dict("records")},),
    "bare instances": lambda table: ({"instances": list(table.document)},),
    "input columns": lambda table: ({"inputs": table.to_dict("list")},),
    "input rows": lambda table: ({"inputs": table.to_dict("records")},),
    "bare inputs": lambda table: ({"inputs": list(table.document)},),
    "csv": lambda table: (table.to_csv(index=False).encode(), "text/csv"),
    "parquet": lambda table: (table.to_parquet(), "application/vnd.apache.parquet"),
}


@pytest.fixture(scope="module")
def two_receipts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("receipts")
    files = [write_receipt(folder / f"{total}.json", total) for total in (11, 22)]
    expected = sorted(printed("entities", folder, "--workers", 1), key=lambda row: row["source"])
    assert expected[0]["entities"] != expected[1]["entities"]
    return files, expected


@pytest.mark.parametrize("form", FORMS)
def test_mlflows_own_parsing_gives_the_same_answers(receipts, two_receipts, form):
    """`mlflow models predict` and Python callers reach the model through `predict`."""
    metadata = mlflow.models.Model().add_flavor("python_function", loader_module=Served.__module__)
    body, content_type, *_ = (
        *FORMS[form](pd.DataFrame({"document": [encoded(two_receipts[0][0]), "no!"]})),
        "application/json",
    )
    text = json.dumps(body) if isinstance(body, dict) else body
    reply = invocations(text, content_type, mlflow.pyfunc.PyFuncModel(metadata, receipts), None)
    assert json.loads(reply.response)["predictions"] == post(receipts, body, content_type)


@pytest.mark.parametrize("form", FORMS)
def test_each_request_form_gives_the_command_lines_answer(receipts, two_receipts, form):
    files, expected = two_receipts
    table = pd.DataFrame({"document": [encoded(files[0]), "no document!", encoded(files[1])]})
    first, bad, last = post(receipts, *FORMS[form](table))
    assert [first, last] == [expected[0] | {"source": "row 1"}, expected[1] | {"source": "row 3"}]
    assert bad["status"] == "error"
    assert "row 2 is not base64" in bad["error"]


def test_one_document_needs_no_list_and_may_be_wrapped(receipts, two_receipts):
    (file, _), (expected, _) = two_receipts
    row = {"document": base64.encodebytes(file.read_bytes()).decode(), "name": str(file)}
    assert post(receipts, {"inputs": row}) == [expected]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"document": None}, "needs a `document`"),
        ({"document": 7}, "needs a `document`"),
        ({"document": ["a", "b"]}, "needs a `document`"),
        ({"picture": "AAAA"}, "needs a `document`"),
        ({"document": ""}, "empty"),
        ({"document": "reçu"}, "not base64"),
        ({"document": base64.b64encode(b"%PDF-1.7 cut short").decode(), "name": "a.pdf"}, "a.pdf"),
        ({"document": "AAAA", "ocr": "sometimes"}, "bad option"),
    ],
)
def test_a_bad_row_names_its_cause_and_spoils_no_other(receipts, two_receipts, row, cause):
    bad, good = post(receipts, {"dataframe_records": [row, {"document": encoded(two_receipts[0][0])}]})
    assert (bad["status"], good["status"]) == ("error", "ok")
    assert cause in bad["error"]


def test_input_is_never_a_path_or_a_url(receipts, two_receipts):
    file = two_receipts[0][0]
    names = [str(file), file.as_uri()]
    texts = [*names, *(base64.b64encode(name.encode()).decode() for name in names)]
    rows = post(receipts, {"inputs": texts}) + post(receipts, {"inputs": str(file)})
    assert [row["status"] for row in rows] == ["error"] * 5


def test_concurrent_requests_get_their_own_answers(receipts, two_receipts):
    files, expected = two_receipts
    bodies = [{"dataframe_records": [{"document": encoded(file), "name": str(file)}]} for file in files] * 20
    with ThreadPoolExecutor(8) as clients:
        assert list(clients.map(lambda body: post(receipts, body)[0], bodies)) == expected * 20


def test_the_server_outlives_its_workers(two_receipts):
    before = set(psutil.Process().children())
    model = Served(locate("receipts"))
    (worker,) = [child for child in set(psutil.Process().children()) - before if "popen_loky" in str(child.cmdline())]
    worker.kill()
    rows = [model.predict([encoded(two_receipts[0][0])])[0] for _ in range(2)]
    model.workers.close()
    assert rows[0]["status"] == "ok" or "crashed" in rows[0]["error"]  # the death may be noticed before the call
    assert rows[1]["entities"] == two_receipts[1][0]["entities"]


def test_a_damaged_model_fails_at_the_start(tmp_path):
    (tmp_path / "model.json").write_bytes((locate("receipts") / "model.json").read_bytes())
    with pytest.raises(ModelError, match="cannot be loaded"):
        Served(tmp_path)


def test_a_row_may_name_a_locale(receipts, tmp_path):
    file = write_receipt(tmp_path / "receipt.json")
    row = {"document": encoded(file), "name": str(file)}
    good, bad = post(receipts, {"dataframe_records": [row | {"locale": "en_US"}, row | {"locale": "english"}]})
    assert [good] == printed("entities", file, "--locale", "en_US")
    assert "is not a locale" in bad["error"]


def test_outlines_are_served_with_the_command_lines_options(outlines, tmp_path):
    pdf = write_report(tmp_path / "locked.pdf", encrypt="secret")
    row = {"document": encoded(pdf), "name": str(pdf)}
    locked, opened = post(outlines, {"dataframe_records": [row, row | {"password": "secret", "max_depth": 1}]})
    assert "password" in locked["error"]
    assert [opened] == printed("toc", pdf, "--password", "secret", "--max-depth", 1)
    assert opened["titles"]


def test_an_outline_model_gives_markdown_and_chunks_when_asked(outlines, tmp_path):
    pdf = write_report(tmp_path / "a.pdf")
    row = {"document": encoded(pdf), "name": str(pdf), "max_chars": 500}
    assert post(outlines, {"dataframe_records": [row]}) == printed("text", pdf, "--max-chars", 500)


@pytest.mark.parametrize("form", ["csv", "records", "split", "instances", "input columns", "parquet"])
def test_options_and_a_password_of_digits_work_beside_empty_cells(outlines, tmp_path, form):
    pdf = write_report(tmp_path / "locked.pdf", encrypt="010190")
    options = {"password": "010190", "max_depth": 1, "sections": True, "use_bookmarks": False}
    table = pd.DataFrame([{"document": encoded(pdf), "name": str(pdf)} | options, {"document": encoded(pdf)}])
    opened, locked = post(outlines, *FORMS[form](table))
    assert {title["depth"] for title in opened["titles"]} == {1}
    assert "password" in locked["error"]


def test_a_long_request_does_not_hold_up_a_short_one(receipts, two_receipts):
    row = {"document": encoded(two_receipts[0][0])}
    with ThreadPoolExecutor(1) as client:
        long = client.submit(receipts.answers, [row] * 200)
        for _ in range(5):
            assert receipts.answers([row])[0]["status"] == "ok"
        assert not long.done()


def test_long_pdfs_that_borrow_idle_workers_get_the_same_text_and_never_wait_for_each_other(tmp_path, monkeypatch):
    path = write_report(tmp_path / "long.pdf", pages=2 * FEWEST_PAGES + 1)
    expected = rows_of(run("text", path, "--workers", 1, "--format", "jsonl").stdout)
    body = {"dataframe_records": [{"document": encoded(path), "name": str(path), "text": True}]}
    monkeypatch.setattr("pagegraph.run.workers.cores", lambda: 2)
    before = set(psutil.Process().children())
    model = Served(locate("outlines"))
    with model.workers, ThreadPoolExecutor(3) as clients:
        assert post(model, body) == expected
        assert len(set(psutil.Process().children()) - before) == 2
        assert list(clients.map(lambda _: post(model, body), range(3))) == [expected] * 3

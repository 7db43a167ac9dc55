"""What `mlflow models serve` runs: rows of base64 documents in, one `--format jsonl` object a row out."""

import base64
import weakref
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from mlflow.environment_variables import MLFLOW_SCORING_SERVER_REQUEST_TIMEOUT
from mlflow.exceptions import MlflowException

from pagegraph.cores import cores
from pagegraph.errors import LimitError, PagegraphError, UnreadableError, UsageError
from pagegraph.model import describe
from pagegraph.run.choices import chosen_options
from pagegraph.run.extract import Options, error_row, preload
from pagegraph.run.inputs import Upload
from pagegraph.run.job import Job
from pagegraph.run.shares import FEWEST_PAGES, run_shared
from pagegraph.run.workers import Workers
from pagegraph.serve.deadline import Deadline
from pagegraph.serve.mlflow_route import replace_invocations, server_is_starting
from pagegraph.serve.one_server import end_other_servers
from pagegraph.serve.rows import Row, table_rows

SHARE_OF_TIMEOUT = 0.8  # a hang must end before MLflow gives up on the whole request
OCR_THREADS = 2  # a lone request may use an idle core; each further thread would cost every worker memory


class Served:
    """The model lives in worker processes, so a file that crashes or hangs one costs its own row alone."""

    def __init__(self, folder: Path, preloaded: bool = True) -> None:
        self.folder = folder
        self.shares_pages = describe(folder).task == "toc"  # a bill is read before its pages could be shared
        self.timeout = MLFLOW_SCORING_SERVER_REQUEST_TIMEOUT.get()
        self.workers = Workers(timeout=SHARE_OF_TIMEOUT * self.timeout)
        self.queue = ThreadPoolExecutor(self.workers.count)  # of all requests' rows, first come first served
        weakref.finalize(self, self.workers.close)
        if preloaded:
            self.workers.call(str(folder), preload, folder)  # a damaged model must stop the server from starting

    def predict(self, model_input: Any, params: Mapping[str, Any] | None = None) -> list[Row]:
        """For callers in Python."""
        try:
            return self.answers(table_rows(model_input))
        except UsageError as error:
            raise MlflowException.invalid_parameter_value(str(error)) from None

    def answers(self, rows: list[Row], deadline: Deadline | None = None) -> list[Row]:
        """A request has only as many rows in the queue as there are workers, so a long one holds up no other."""
        with ThreadPoolExecutor(self.workers.count) as threads:
            return list(threads.map(partial(self._answer, deadline), rows, range(1, len(rows) + 1)))

    def _answer(self, deadline: Deadline | None, row: Row, number: int) -> Row:
        name = str(row.get("name", f"row {number}"))
        queued = self.queue.submit(self._read, row, name, deadline)
        try:
            return queued.result(deadline.seconds_left() if deadline else None)
        except TimeoutError:
            queued.cancel()
            remedy = "send fewer documents at a time, or start the server with a longer --timeout"
            return error_row(name, LimitError(f"{name} was not read within the request's {self.timeout} s: {remedy}"))

    def _read(self, row: Row, name: str, deadline: Deadline | None) -> Row:
        if deadline and not deadline.seconds_left():
            raise TimeoutError
        abandoned = deadline.is_past_grace if deadline else None
        try:
            item = Upload(name, relative=name, piped=_content(row, name))
            job = Job(self.folder, _options(row, name))
            if self.shares_pages:
                return run_shared(self.workers, job, item, FEWEST_PAGES, abandoned).row
            return self.workers.call(name, job, item, abandoned=abandoned).row
        except PagegraphError as error:
            return error_row(name, error)


def _content(row: Row, name: str) -> bytes:
    """Only ever bytes: text that looks like a path or a URL is bad base64, and nothing more."""
    document = row.get("document")
    if isinstance(document, bytes):  # from Parquet, or from Python
        return document
    if not isinstance(document, str):
        raise UsageError(f"{name} needs a `document`: the base64 of a PDF, an image or a file of segments")
    try:
        return base64.b64decode("".join(document.split()), validate=True)  # `base64` wraps its lines
    except ValueError:
        raise UnreadableError(f"{name} is not base64: send the file's content, not a path or a URL") from None


def _options(row: Row, name: str) -> Options:
    return replace(chosen_options(row, name), threads=min(cores(), OCR_THREADS))


def _load_pyfunc(path: str) -> Served:
    """MLflow calls this by name."""
    folder = Path(path).resolve()
    if not server_is_starting():
        return Served(folder)

    from pagegraph.serve.invocations import Invocations  # Only a server needs FastAPI.

    stays = end_other_servers()
    served = Served(folder, preloaded=stays)
    replace_invocations(Invocations(served.answers, served.timeout).respond)
    return served

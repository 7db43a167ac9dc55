"""All that a worker does with one file of a batch."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import msgspec

from pagegraph.cache import READER_CODE, package_key
from pagegraph.document import Document
from pagegraph.errors import PagegraphError
from pagegraph.reading.ocr.engines import engine_settings
from pagegraph.run.extract import Options, cached_model, error_row, extract
from pagegraph.run.inputs import Input
from pagegraph.run.worker_process import heartbeat
from pagegraph.write.review.embedding import ReviewFile

# The source that decides a result.
RESULT_CODE = (*READER_CODE, "entities", "toc", "body", "write", "run/edited")


class Result(msgspec.Struct):
    """`row` is a line of `--format jsonl`. `review` is its part of the `--html` page, `tasks` are Label Studio's."""

    row: dict[str, Any]
    exit_code: int = 0
    review: ReviewFile | None = None
    tasks: list[dict[str, Any]] = []

    @classmethod
    def failure(cls, item: Input, error: PagegraphError) -> Self:
        return cls(error_row(str(item), error), error.exit_code)


@dataclass(frozen=True)
class Job:
    model: Path
    options: Options
    html: bool = False
    label_studio: bool = False

    def __call__(self, item: Input) -> Result:
        return self.finish(
            item, extract(item.source(), cached_model(self.model), self.options, str(item), item.outline)
        )

    def finish(self, item: Input, document: Document) -> Result:
        """Make everything that needs the file itself, here where a crash is contained."""
        result = Result(document.to_dict())
        heartbeat()
        if item.bookmarks:
            from pagegraph.write.bookmarks import write_bookmarks

            result.row["warnings"] += write_bookmarks(document, item.bookmarks, heartbeat, exactly=bool(item.outline))
        if self.html:
            from pagegraph.write.review.files import review_file

            result.review = review_file(document, cached_model(self.model).description, heartbeat)
        if self.label_studio:
            from pagegraph.write.label_studio import label_studio_tasks

            result.tasks = label_studio_tasks(document, heartbeat)
        return result

    def with_threads(self, threads: int) -> Self:
        return replace(self, options=replace(self.options, threads=max(threads, 1)))

    def model_files(self) -> dict[str, bytes]:
        paths = sorted(path for path in self.model.rglob("*") if path.is_file())
        return {path.relative_to(self.model).as_posix(): path.read_bytes() for path in paths}

    def fingerprint(self) -> str:
        """Equal for two jobs that give a file the same result."""
        code = package_key(*RESULT_CODE)
        digest = hashlib.sha256(repr((self.options, self.html, self.label_studio, code, engine_settings())).encode())
        for content in self.model_files().values():
            digest.update(content)
        return digest.hexdigest()

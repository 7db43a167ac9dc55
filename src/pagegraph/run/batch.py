"""Many files: results go to a journal as they finish, and out from there in the order of the inputs."""

import gc
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from pagegraph.environment import environment
from pagegraph.errors import PagegraphError
from pagegraph.model import describe
from pagegraph.run.extract import preload
from pagegraph.run.inputs import Input
from pagegraph.run.job import Job, Result
from pagegraph.run.journal import Journal
from pagegraph.run.plan import Plan
from pagegraph.run.schedule import Outcomes, in_order, local_outcomes
from pagegraph.run.worker_process import ENVIRONMENT
from pagegraph.run.workers import can_fork
from pagegraph.write import Verb
from pagegraph.write.files import printing, writing
from pagegraph.write.formats import Output, write_rows
from pagegraph.write.markdown import with_source_comment
from pagegraph.write.review.embedding import ReviewFile, failed_file
from pagegraph.write.text import one_line


@dataclass
class Batch:
    verb: Verb
    plan: Plan
    job: Job
    workers: int | None
    timeout: float
    complain: Callable[[str], None]
    stdout: BinaryIO = field(default_factory=lambda: sys.stdout.buffer, init=False)
    exit_codes: list[int] = field(default_factory=list, init=False)  # of the files that failed

    def run(self) -> int:
        """Process the files and write the outputs. Returns the exit code."""
        plan = self.plan
        if plan.skipped:
            _note(f"Skipped {len(plan.skipped)} of the files for their suffix, such as {plan.skipped[0]}")
        path = Path(f"{plan.output.resolve()}.journal") if plan.output else None
        journal = Journal(path, self.job.fingerprint() if path else "", resume=plan.resume)
        keep = True
        try:
            # Ray prints its warnings to standard output, which is for results alone.
            with redirect_stdout(sys.stderr), closing(self._results(journal)) as results:
                self._write(results, journal)
            keep = plan.resume or bool(self.exit_codes)
        finally:
            journal.close(keep=keep)
        if self.exit_codes and len(plan.inputs) > 1:
            _note(f"{len(self.exit_codes)} of {len(plan.inputs)} files failed")
        if len(set(self.exit_codes)) > 1:
            return PagegraphError.exit_code  # the files failed for different causes
        return max(self.exit_codes, default=0)

    @property
    def _is_watched(self) -> bool:
        """Whether results scroll by in a terminal."""
        return not self.plan.output and self.stdout.isatty()

    def _results(self, journal: Journal) -> Generator[Result, None, None]:
        """Every input's result, in order, each as soon as it is there."""
        inputs = self.plan.inputs
        todo = [item for item in inputs if item not in journal or (item.bookmarks and not item.bookmarks.exists())]
        if self.plan.resume:
            _note(f"Resuming: {len(inputs) - len(todo)} of {len(inputs)} files are done")
        with self._progress(len(todo)) as report:
            yield from in_order(inputs, todo, self._outcomes(todo), journal, report)

    def _outcomes(self, todo: list[Input]) -> Outcomes:
        if self.plan.on_ray:
            from pagegraph.run.cluster import job_outcomes

            yield from job_outcomes(self.job, todo, self.workers, self.timeout)
        else:
            _load_for_all_workers(self.job)
            yield from local_outcomes(self.job, todo, self.workers, self.timeout, large_first=not self._is_watched)

    @contextmanager
    def _progress(self, total: int) -> Iterator[Callable[[Result], None]]:
        """Yield a function that reports a finished file. A bar shows only where no results scroll by."""
        bar = None
        if total > 1 and sys.stderr.isatty() and not self._is_watched:
            from pagegraph.run.progress import Bar  # slow to import

            bar = Bar(total, leave=False)

        def report(result: Result) -> None:
            if result.exit_code or self._warnings(result):
                with bar.external_write_mode(sys.stderr) if bar else nullcontext():
                    self._report_trouble(result)
            if bar:
                bar.update()

        with bar or nullcontext():
            yield report

    def _warnings(self, result: Result) -> list[str]:
        """A file of contacts has no place to say that one is missing."""
        lacks_card = self.plan.format == "vcard" and result.row.get("records") == []
        return [*result.row["warnings"], *(["No card was found."] if lacks_card else [])]

    def _report_trouble(self, result: Result) -> None:
        for warning in self._warnings(result):
            _note(f"Warning: {result.row['source']}: {warning}")
        if result.exit_code:
            self.exit_codes.append(result.exit_code)
            self.complain(result.row["error"])

    def _write(self, results: Iterable[Result], journal: Journal) -> None:
        plan = self.plan
        if plan.own_files:
            for item, result, path in zip(plan.inputs, results, plan.own_files, strict=True):
                if not result.exit_code:
                    with writing(path, made_from=[item.path]) as stream:
                        self._write_results([result], stream)
        elif plan.output:
            for _ in results:  # finish first, so that a kill leaves no draft behind
                pass
            with writing(plan.output, made_from=plan.paths) as stream:
                self._write_results((journal[item] for item in plan.inputs), stream)
        else:
            with printing(self.stdout) as stream:
                self._write_results(results, stream)
        if plan.html:
            self._write_review(plan.html, journal)

    def _write_results(self, results: Iterable[Result], stream: BinaryIO) -> None:
        if self.job.label_studio:
            rows = (task for result in results for task in result.tasks)
        else:
            rows = (result.row for result in results)
        is_markdown_text = self.verb == "text" and self.plan.format == "markdown"
        if is_markdown_text and (self.plan.output or len(self.plan.inputs) > 1):
            rows = (with_source_comment(row) for row in rows)
        write_rows(rows, self.plan.format, Output(stream, self.verb, describe(self.job.model)))

    def _write_review(self, path: Path, journal: Journal) -> None:
        from pagegraph.write.review.page import page_parts

        def file_of(item: Input) -> ReviewFile:
            result = journal[item]
            return result.review or failed_file(result.row)

        inputs = self.plan.inputs
        ranked = sorted(inputs, key=lambda item: file_of(item).rank)
        parts = page_parts(map(file_of, inputs), map(file_of, ranked), describe(self.job.model), self.plan.skipped)
        with writing(path, made_from=self.plan.paths) as stream:
            stream.writelines(part.encode() for part in parts)


def _load_for_all_workers(job: Job) -> None:
    """Forked workers inherit what is loaded here. Other models and OCR start threads, which would rule out a fork."""
    if describe(job.model).variant != "outliner" or not can_fork():
        return
    gc.disable()  # all that is made now stays in use
    with environment(ENVIRONMENT):
        preload(job.model)
        import_module("pagegraph.reading.pdf.pages")
        if job.options.wants_body:
            import_module("pagegraph.body.text")
    gc.freeze()
    gc.enable()


def _note(message: str) -> None:
    print(one_line(message), file=sys.stderr)

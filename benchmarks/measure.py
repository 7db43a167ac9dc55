"""Timing a command, and a row of the table."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

RUNS = 3


@dataclass(frozen=True)
class Setting:
    data: Path
    scratch: Path
    size: float
    train_layoutlm: bool

    def sample(self, items: Sequence[T], usual: int) -> list[T]:
        """The same items in each run, and more of them with a larger size."""
        return Random(0).sample(items, len(items))[: self.count(usual)]

    def count(self, usual: int) -> int:
        return max(2, round(usual * self.size))


class Row(NamedTuple):
    work: str
    inputs: str
    ours: str
    rival: str
    result: str
    accuracy: str
    target: str = ""


class Run(NamedTuple):
    seconds: float
    processor_seconds: float
    output: str

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.output.splitlines() if line.startswith("{")]


def pagegraph(*arguments: object) -> Run:
    return _timed(Path(sys.executable).with_name("pagegraph"), *arguments)


def rival(name: str, files: Sequence[Path], *, processes: int = 1, **environment: str) -> Run:
    return _timed(sys.executable, Path(__file__).with_name("rivals.py"), name, processes, *files, **environment)


def typical_runs(commands: Mapping[str, Callable[[], Run]]) -> dict[str, Run]:
    """Each one's output and median times, from runs made in turns. One run is at the mercy of the machine."""
    rounds = [[command() for command in commands.values()] for _ in range(RUNS)]
    return {name: _typical(runs) for name, runs in zip(commands, zip(*rounds, strict=True), strict=True)}


def call(work: Callable[[], object]) -> Run:
    """The times of a call in this process."""
    before, started = time.process_time(), time.perf_counter()
    work()
    return Run(time.perf_counter() - started, time.process_time() - before, output="")


def faster(ours: float, theirs: float) -> str:
    """The result of a row, from two times."""
    return f"{theirs / ours:.{1 if theirs > 3 * ours else 2}f}x as fast"


def _typical(runs: Sequence[Run]) -> Run:
    return Run(median(run.seconds for run in runs), median(run.processor_seconds for run in runs), runs[-1].output)


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _timed(*command: object, **environment: str) -> Run:
    before, started = os.times(), time.perf_counter()
    finished = subprocess.run(
        list(map(str, command)), capture_output=True, encoding="utf-8", env=os.environ | environment, check=False
    )
    seconds, after = time.perf_counter() - started, os.times()
    if finished.returncode:  # Otherwise its warnings are dropped: a rival may print hundreds.
        raise SystemExit(finished.stderr)
    spent = after.children_user + after.children_system - before.children_user - before.children_system
    return Run(seconds, spent, finished.stdout)

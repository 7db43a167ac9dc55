"""Serve a model with MLflow on loopback, load it with concurrent clients, and check every answer.

python benchmarks/serving_load.py FILE... [--model receipts] [--clients 8] [--requests 1000]
"""

import base64
import contextlib
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import click
import psutil
import requests

from pagegraph import load
from pagegraph.cores import cores
from pagegraph.loading import locate
from pagegraph.run.extract import Options, extract
from pagegraph.serve.export import save_model

START_SECONDS = 180
MEMORY_SAMPLES = 10


class Answer(NamedTuple):
    kind: str
    seconds: float
    outcome: str  # right, wrong or error


@contextlib.contextmanager
def served(folder: Path) -> Iterator[tuple[str, psutil.Process]]:
    with tempfile.TemporaryDirectory() as scratch:
        save_model(folder, Path(scratch, "model"))
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = ["mlflow", "models", "serve", "-m", "model", "--env-manager", "local", "-p", str(port)]
        quiet = os.environ | {"MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false"}
        server = psutil.Popen(command, cwd=scratch, env=quiet, stdout=subprocess.DEVNULL)
        try:
            _wait_for(port, server)
            yield f"http://127.0.0.1:{port}/invocations", server
        finally:
            for process in [*server.children(recursive=True), server]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.terminate()


def post(url: str, files: Sequence[Path], **options: object) -> list[dict[str, Any]]:
    """The answers to one request, with a row for each file."""
    rows = [{"document": base64.b64encode(file.read_bytes()).decode(), "name": file.name, **options} for file in files]
    answers = requests.post(url, json={"dataframe_records": rows}, timeout=90).json()["predictions"]
    if errors := [answer["error"] for answer in answers if answer["status"] != "ok"]:
        raise click.ClickException(errors[0])
    return answers


def _wait_for(port: int, server: psutil.Popen) -> None:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.2)
    raise click.ClickException("the server did not start")


def ask(url: str, file: Path, expected: dict[str, Any]) -> Answer:
    row = {"document": base64.b64encode(file.read_bytes()).decode(), "name": file.name}
    started = time.perf_counter()
    try:
        reply = requests.post(url, json={"dataframe_records": [row]}, timeout=90)
        reply.raise_for_status()
        (found,) = reply.json()["predictions"]
        outcome = "right" if found == expected else "wrong" if found["status"] == "ok" else "error"
    except requests.RequestException:
        outcome = "error"
    return Answer(file.suffix, time.perf_counter() - started, outcome)


def megabytes(server: psutil.Process) -> int:
    return sum(process.memory_info().rss for process in [server, *server.children(recursive=True)]) >> 20


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--model", default="receipts")
@click.option("--clients", type=click.IntRange(min=1), default=8)
@click.option("--requests", "count", type=click.IntRange(min=MEMORY_SAMPLES), default=1000)
def main(files: tuple[Path, ...], model: str, clients: int, count: int) -> None:
    local = load(model)
    expected = {file: extract(file, local, Options(), file.name).to_dict() for file in files}
    turns = [files[number % len(files)] for number in range(count)]
    answers, memory = [], []
    with served(locate(model)) as (url, server), ThreadPoolExecutor(clients) as pool:
        for answer in pool.map(lambda file: ask(url, file, expected[file]), turns):
            answers.append(answer)
            if len(answers) % (count // MEMORY_SAMPLES) == 0:
                memory.append(megabytes(server))

    outcomes = [answer.outcome for answer in answers]
    print(f"{count} requests, {clients} clients, {cores()} cores, load average {os.getloadavg()[0]:.1f}")
    print(f"errors: {outcomes.count('error')}, wrong answers: {outcomes.count('wrong')}")
    print("memory of all the server's processes, after each tenth (MB):", *memory)
    for kind in ["", *sorted({answer.kind for answer in answers})]:
        times = sorted(1000 * answer.seconds for answer in answers if kind in ("", answer.kind))
        median, p99 = statistics.median(times), times[int(0.99 * len(times))]
        print(f"{kind or 'all'}: {len(times)} requests, median {median:.0f} ms, 99th percentile {p99:.0f} ms")
    sys.exit(set(outcomes) != {"right"})


if __name__ == "__main__":
    main()

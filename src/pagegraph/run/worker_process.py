"""What runs inside a worker process: a loop over the parent's calls, under a watchdog."""

import faulthandler
import gc
import math
import os
import pickle
import signal
import threading
import time
import traceback
from multiprocessing.connection import Connection
from typing import NamedTuple

import cloudpickle
import psutil

from pagegraph.errors import LimitError, PagegraphError

ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",  # there is a worker on each core already
    "OPENBLAS_NUM_THREADS": "1",
}

# A document is many small objects without cycles, which the garbage collector's default would scan over and over.
ALLOCATIONS_A_COLLECTION = 50_000
PARENT_CHECK_SECONDS = 0.5
MOST_GROWTH_BYTES = 1e9  # of memory since the first call; starting on OCR takes about half as much


class Reply(NamedTuple):
    outcome: bytes  # the pickled value, or a `PagegraphError`
    has_grown: bool  # so much that the worker should be replaced


class _Watchdog:
    """Ends the process when it goes `timeout` seconds without a beat."""

    SLACK = 0.25  # seconds between restarts of the timer, each of which waits for a thread to end

    def __init__(self, timeout: float) -> None:
        self.timeout, self.started = timeout, -math.inf
        self.sink = os.open(os.devnull, os.O_WRONLY)

    def beat(self) -> None:
        if (now := time.monotonic()) > self.started + self.SLACK:
            self.started = now
            # This timer runs in C, so it fires even while a native library holds the interpreter.
            faulthandler.dump_traceback_later(self.timeout + self.SLACK, exit=True, file=self.sink)

    def stop(self) -> None:
        self.started = -math.inf
        faulthandler.cancel_dump_traceback_later()


_watchdog: _Watchdog | None = None  # set in worker processes


def heartbeat() -> None:
    """Report progress, which starts the timeout anew. Outside a worker this does nothing."""
    if _watchdog:
        _watchdog.beat()


def serve(connection: Connection, timeout: float, parent: int) -> None:
    """Answer calls until the process is killed. Each is a file's name, and a pickled function with its arguments."""
    global _watchdog
    _watchdog = _Watchdog(timeout)
    _set_up(parent)
    process, first_bytes = psutil.Process(), 0
    try:
        while True:
            name, call = connection.recv()
            _watchdog.beat()
            outcome = _outcome(name, call)
            _watchdog.stop()
            held_bytes = process.memory_info().rss
            first_bytes = first_bytes or held_bytes
            connection.send(Reply(outcome, has_grown=held_bytes - first_bytes > MOST_GROWTH_BYTES))
    except (EOFError, ConnectionError):
        os._exit(1)  # the parent is gone


def _set_up(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    faulthandler.disable()  # a crash is reported in one line, without a traceback
    os.environ.update(ENVIRONMENT)
    os.dup2(2, 1)  # standard output is for results, whatever a library prints
    gc.freeze()  # what a forked process inherits is never garbage of its own
    gc.set_threshold(ALLOCATIONS_A_COLLECTION)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot end its workers, so they watch it."""
    while os.getppid() == parent and psutil.pid_exists(parent):  # Windows keeps a dead parent's id
        time.sleep(PARENT_CHECK_SECONDS)
    os._exit(1)


def _outcome(name: str, call: bytes) -> bytes:
    failure: PagegraphError
    try:
        function, arguments = pickle.loads(call)
        return cloudpickle.dumps(function(*arguments))
    except PagegraphError as error:
        failure = error
    except MemoryError:
        failure = LimitError(f"{name} needs more memory than there is")
    except Exception as error:  # a fault that one file brings out must not stop the others
        failure = PagegraphError(f"{name} could not be processed: {type(error).__name__}: {error}")
        failure.add_note(traceback.format_exc())
    return pickle.dumps(failure)

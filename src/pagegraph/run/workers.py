"""Worker processes, so that a file that hangs or crashes a native library costs that file alone."""

import multiprocessing
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.process import BaseProcess
from multiprocessing.util import Finalize
from queue import Empty, LifoQueue
from typing import Any, Self, TypeVar

import cloudpickle
import psutil
from loky.backend.process import LokyProcess

from pagegraph.cores import cores
from pagegraph.errors import CrashError, PagegraphError
from pagegraph.run import DEFAULT_TIMEOUT
from pagegraph.run.worker_process import ENVIRONMENT, Reply, serve

Item = TypeVar("Item")
Value = TypeVar("Value")
Abandoned = Callable[[], bool]  # whether the caller has stopped waiting

CHECK_SECONDS = 0.1  # how often a call looks whether it is abandoned
WATCHDOG_EXIT_CODE = 1  # a crash ends in a signal


def can_fork() -> bool:
    """A lock that another thread holds would stay locked in the copy, and macOS's own libraries are never safe."""
    return sys.platform == "linux" and psutil.Process().num_threads() == 1


class Workers:
    """Up to `count` processes, started when first needed. Any number of threads may share them."""

    def __init__(self, count: int | None = None, timeout: float = DEFAULT_TIMEOUT) -> None:
        self.count = count or cores()
        self._workers = [Worker(timeout) for _ in range(self.count)]
        self._idle: LifoQueue[Worker] = LifoQueue()  # the last one used is warm
        for worker in self._workers:
            self._idle.put(worker)

    def fork(self, count: int) -> None:
        """`Worker.fork` for the `count` that will be used first."""
        for worker in self._workers[-count:]:
            worker.fork()

    def call(
        self, name: str, function: Callable[..., Value], *arguments: Any, abandoned: Abandoned | None = None
    ) -> Value:
        """Run `function` in a worker. Whatever goes wrong there is a `PagegraphError` about the file `name`.

        If `abandoned()` turns true before the work is done, the worker is killed and `TimeoutError` is raised.
        """
        with self.reserved() as worker:
            return worker.call(name, function, *arguments, abandoned=abandoned)

    @contextmanager
    def reserved(self) -> Iterator["Worker"]:
        """One worker for several calls."""
        worker = self._idle.get()
        try:
            yield worker
        finally:
            self.give_back(worker)

    def borrow(self, most: int) -> list["Worker"]:
        """Those that are idle now. To wait for one while holding another could last for ever."""
        borrowed: list[Worker] = []
        with suppress(Empty):
            while len(borrowed) < most:
                borrowed.append(self._idle.get_nowait())
        return borrowed

    def give_back(self, worker: "Worker") -> None:
        self._idle.put(worker)

    def map(
        self, function: Callable[[Item], Value], items: Iterable[Item]
    ) -> Iterator[tuple[Item, Value | PagegraphError]]:
        """Each item with its value or its error, as they finish. Errors call an item by `str(item)`."""
        waiting = iter(items)
        running: dict[Future[Value], Item] = {}
        threads = ThreadPoolExecutor(self.count)
        try:
            while True:
                for item in islice(waiting, 2 * self.count - len(running)):
                    running[threads.submit(self.call, str(item), function, item)] = item
                if not running:
                    return
                done = wait(running, return_when=FIRST_COMPLETED).done
                for future in [each for each in running if each in done]:  # `done` is a set, in no order
                    error = future.exception()
                    yield running.pop(future), error if isinstance(error, PagegraphError) else future.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def close(self) -> None:
        """End the processes, busy or not."""
        for worker in self._workers:
            worker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Worker:
    """One process at a time, so that a crash fails no other call. A process that has ended is replaced when needed."""

    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        self.process: _Process | None = None
        self.closed = False
        self.lock = threading.Lock()

    def fork(self) -> None:
        """Start now as a copy of this process, if that is safe. A copy need not start Python and import again."""
        if can_fork():
            self._running(forked=True)

    def call(
        self, name: str, function: Callable[..., Value], *arguments: Any, abandoned: Abandoned | None = None
    ) -> Value:
        call = cloudpickle.dumps((function, arguments))
        started, process = time.monotonic(), self._running(forked=False)
        try:
            reply = process.ask(name, call, abandoned)
        except BaseException:  # its answer would be taken for that of the next call
            process.kill()
            raise
        if not reply or reply.has_grown:
            process.kill()
        if not reply:
            if time.monotonic() - started >= self.timeout and process.exit_code == WATCHDOG_EXIT_CODE:
                raise CrashError(f"{name} made no progress for {self.timeout:g} s and was given up")
            raise CrashError(f"{name} crashed the process that read it, or used up its memory")
        outcome: Value | PagegraphError = pickle.loads(reply.outcome)
        if isinstance(outcome, PagegraphError):
            raise outcome
        return outcome

    def close(self) -> None:
        with self.lock:
            self.closed = True
            if self.process:
                self.process.kill()

    def _running(self, forked: bool) -> "_Process":
        with self.lock:
            if self.closed:
                raise RuntimeError("the workers are closed")
            if not self.process or self.process.has_ended():
                self.process = _Process(self.timeout, forked)
            return self.process


class _Process:
    """A process that runs `serve`, and the pipe to it."""

    def __init__(self, timeout: float, forked: bool) -> None:
        self._pipe, far_end = multiprocessing.Pipe()
        arguments = far_end, timeout, os.getpid()
        self._is_killed = False  # a parent that ignores SIGCHLD never learns an exit code
        self._process: BaseProcess
        if forked:
            self._process = multiprocessing.get_context("fork").Process(target=serve, args=arguments)
        else:  # Unlike multiprocessing, loky does not run the caller's script again.
            self._process = LokyProcess(target=serve, args=arguments, env=ENVIRONMENT)
        with far_end:
            self._process.start()
        # At exit, multiprocessing runs its finalizers and then waits for every process that is left.
        Finalize(self, _kill, args=(self._process,), exitpriority=0)

    @property
    def exit_code(self) -> int | None:
        return self._process.exitcode

    def has_ended(self) -> bool:
        return self._is_killed or self.exit_code is not None

    def ask(self, name: str, call: bytes, abandoned: Abandoned | None) -> Reply | None:
        """None if the process ends first."""
        with suppress(EOFError, ConnectionError):
            self._pipe.send((name, call))
            # A program that the process has started may keep the pipe open after its end.
            while not self._pipe.poll(CHECK_SECONDS):
                if self.has_ended():
                    return None
                if abandoned and abandoned():
                    raise TimeoutError(f"{name} was abandoned")
            reply: Reply = self._pipe.recv()
            return reply
        return None

    def kill(self) -> None:
        self._is_killed = True
        _kill(self._process)


def _kill(process: BaseProcess) -> None:
    """With the programs that it has started, such as Tesseract."""
    if process.exitcode is not None:
        return
    with suppress(psutil.NoSuchProcess):
        own = psutil.Process(process.pid)
        for each in [own, *own.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                each.kill()
    process.join()

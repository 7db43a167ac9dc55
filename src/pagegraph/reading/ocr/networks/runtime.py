"""Compiling a network for this CPU, and calling it.

A forked process would have OpenVINO's objects without their threads, and wait for ever on them. So a fork waits
until no thread is inside OpenVINO, and then unloads it. Parent and child each load again what they need.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from queue import SimpleQueue
from threading import Condition, Lock
from typing import Literal
from weakref import WeakSet

import numpy as np

from pagegraph.reading.ocr.networks.no_telemetry import ov

Precision = Literal["f32", "bf16"]

KERNELS_PER_SIZE = 100  # OpenVINO writes code for each layer at each size of input

_networks: WeakSet["Network"] = WeakSet()
_users = 0  # the blocks of `holding_off_forks` that are open
_users_changed = Condition(Lock())


@cache
def core() -> ov.Core:
    return ov.Core()


@contextmanager
def holding_off_forks() -> Iterator[None]:
    """Wraps each use of OpenVINO. Any number of threads may be inside."""
    global _users
    with _users_changed:
        _users += 1
    try:
        yield
    finally:
        with _users_changed:
            _users -= 1
            _users_changed.notify_all()


class Network:
    """A compiled network that takes one (rows, columns) array a call, such as a grey picture.

    It is loaded when it is first needed. Each call runs on one core, so no result depends on the number of threads.
    """

    def __init__(self, blob: bytes, precision: Precision = "f32", kept_sizes: int = 1) -> None:
        self._blob = blob
        self._settings = _settings(precision) | {"CPU_RUNTIME_CACHE_CAPACITY": str(KERNELS_PER_SIZE * kept_sizes)}
        self._threads = 0
        self._idle: SimpleQueue[ov.InferRequest] | None = None
        self._loading = Lock()
        with holding_off_forks():
            _networks.add(self)

    @holding_off_forks()
    def load(self, threads: int) -> None:
        """From now on, at least so many calls may run at once."""
        self._idle_requests(threads)

    @contextmanager
    def outputs(self, picture: np.ndarray) -> Iterator[list[np.ndarray]]:
        """The outputs, without their batch axis. They are the network's own buffers, valid only inside the block."""
        with holding_off_forks():
            idle = self._idle_requests()
            request = idle.get()
            try:
                batch = np.ascontiguousarray(picture)[None, None]  # (1 picture, 1 channel, height, width)
                results = request.infer([batch], share_inputs=True, share_outputs=True)
                yield [result[0] for result in results.values()]
            finally:
                idle.put(request)
                del idle, request  # they must be gone before a fork may unload the network

    def unload(self) -> None:
        self._idle = None

    def _idle_requests(self, threads: int = 1) -> "SimpleQueue[ov.InferRequest]":
        with self._loading:
            if self._idle is None or threads > self._threads:
                self._threads = max(threads, self._threads)
                streams = {"INFERENCE_NUM_THREADS": self._threads, "NUM_STREAMS": self._threads}
                model = core().import_model(self._blob, "CPU", self._settings | streams)
                self._idle = SimpleQueue()
                for _ in range(self._threads):
                    self._idle.put(model.create_infer_request())
            return self._idle


def compiled(model: ov.Model, precision: Precision = "f32") -> bytes:
    """The model compiled for this CPU. Give it to `Network` with the same precision."""
    compiled_model = core().compile_model(model, "CPU", _settings(precision))
    blob: bytes = compiled_model.export_model().getvalue()
    return blob


@holding_off_forks()
def capabilities() -> list[str]:
    return list(core().get_property("CPU", "OPTIMIZATION_CAPABILITIES"))


def _settings(precision: Precision) -> dict[str, object]:
    return {
        "INFERENCE_PRECISION_HINT": precision,
        "INFERENCE_NUM_THREADS": 1,
        "NUM_STREAMS": 1,
        "ENABLE_CPU_PINNING": False,  # every worker process would pin itself to the same core
    }


def _unload_before_fork() -> None:
    _users_changed.acquire()  # until the fork is over
    _users_changed.wait_for(lambda: not _users)
    for network in _networks:
        network.unload()
    # OpenVINO's threads end with its core. Those of its threading library, TBB, do so only if asked.
    core().set_property({"FORCE_TBB_TERMINATE": True})
    core.cache_clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_unload_before_fork, after_in_parent=_users_changed.release, after_in_child=_users_changed.release
    )

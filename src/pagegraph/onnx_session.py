"""An ONNX Runtime session that can be pickled, and used after a fork."""

import ctypes
import os
from collections.abc import Mapping
from typing import Any
from weakref import WeakSet

from numpy.typing import NDArray

from pagegraph.cores import default_threads

_runtime_sessions: WeakSet[Any] = WeakSet()


class Session:
    """It keeps the bytes of its ONNX file, from which another process builds a session of its own."""

    def __init__(self, weights: bytes, max_threads: int = 1, optimise: bool = True) -> None:
        self._weights, self._max_threads, self._optimise = weights, max_threads, optimise
        self._open()

    def __call__(self, inputs: Mapping[str, NDArray]) -> list[NDArray]:
        """The outputs, in order. Inputs that the file does not name are ignored."""
        if self._max_threads > 1 and self._process != os.getpid():  # a fork has left its threads behind
            self._open()
        return list(self._session.run(None, {name: inputs[name] for name in self.input_shapes}))

    def __reduce__(self) -> tuple[type, tuple]:
        return Session, (self._weights, self._max_threads, self._optimise)

    def _open(self) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = default_threads(self._max_threads) if self._max_threads > 1 else 1
        # Idle threads must not spin between pages, when OCR needs the cores.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        if not self._optimise:
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        # An ONNX file can name other files to read. When it is given as bytes, the runtime follows no such path.
        self._session = onnxruntime.InferenceSession(self._weights, options, ["CPUExecutionProvider"])
        self.input_shapes = {value.name: value.shape for value in self._session.get_inputs()}
        self._process = os.getpid()
        _runtime_sessions.add(self._session)


def _keep_inherited_sessions_open() -> None:
    """A forked process has its parent's sessions without their threads, and would wait for ever to close one.

    Python empties every variable when it exits, so only a reference that nothing owns keeps a session open.
    """
    for session in _runtime_sessions:
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(session))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_keep_inherited_sessions_open)

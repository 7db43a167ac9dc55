"""Boosted trees, run by ONNX Runtime."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

Scorer = Callable[[np.ndarray], np.ndarray]  # rows of features to a probability each


class Scorers(NamedTuple):
    """The parts of an outline model. Each is the file `NAME.onnx` of its folder."""

    lines: Scorer  # is the line in a title?
    context: Scorer  # the same, given what `lines` made of its peers
    joins: Scorer  # do two lines belong to one title?
    nesting: Scorer  # does one heading hold another?


class Trees:
    def __init__(self, model: bytes) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def margins(self, rows: np.ndarray) -> np.ndarray:
        return self._session.run(None, {"features": rows})[0][:, 0] if len(rows) else np.zeros(0)

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        return 0.5 + 0.5 * np.tanh(self.margins(rows) / 2)

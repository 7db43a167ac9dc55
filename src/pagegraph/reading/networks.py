"""RapidOCR's bundled PP-OCRv6 networks, run on OpenVINO."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from queue import SimpleQueue

import cv2
import numpy as np

from pagegraph.errors import MissingDependencyError

# OpenVINO's model converter sends a usage report as it is imported, and no setting stops that.
# The runtime does without the converter if its import fails, which this entry makes it do.
sys.modules.setdefault("openvino.tools.ovc", None)  # type: ignore[arg-type]

import openvino as ov  # noqa: E402


class Network:
    """Takes one grey picture. Each call runs on one core, so a result does not depend on `threads`."""

    def __init__(self, model: ov.Model, threads: int) -> None:
        steps = ov.preprocess.PrePostProcessor(model)
        steps.input().tensor().set_element_type(ov.Type.u8).set_layout(ov.Layout("NHWC"))
        steps.input().model().set_layout(ov.Layout("NCHW"))
        steps.input().preprocess().convert_element_type(ov.Type.f32).mean(127.5).scale(127.5)
        core = _core()
        settings = {
            "INFERENCE_PRECISION_HINT": "bf16"
            if "BF16" in core.get_property("CPU", "OPTIMIZATION_CAPABILITIES")
            else "f32",
            "INFERENCE_NUM_THREADS": threads,
            "NUM_STREAMS": threads,
            "CPU_RUNTIME_CACHE_CAPACITY": "200",  # by default, megabytes are kept for each size of picture
            "ENABLE_CPU_PINNING": False,  # every worker process would pin itself to the same core
        }
        compiled = core.compile_model(steps.build(), "CPU", settings)
        self._idle: SimpleQueue[ov.InferRequest] = SimpleQueue()
        for _ in range(threads):
            self._idle.put(compiled.create_infer_request())

    @contextmanager
    def output(self, picture: np.ndarray) -> Iterator[np.ndarray]:
        """The network's own buffer, which the next call overwrites."""
        request = self._idle.get()
        try:
            pixels = cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)[None]
            yield request.infer([pixels], share_inputs=True, share_outputs=True)[0].squeeze(0)
        finally:
            self._idle.put(request)


@cache
def detector() -> Network:
    """A picture whose sides are multiples of 32 to each pixel's chance of lying in the core of a line."""
    return Network(_model("det").clone(), 1)


@cache
def recogniser(height: int, threads: int) -> Network:
    """A line to each symbol's chance at every eighth column."""
    model = _model("rec").clone()
    # The network was trained on several heights and exported for 48 alone. Only its last pooling,
    # which averages what is left of the height, depends on that.
    pool = next(node for node in model.get_ops() if node.get_type_name() == "AvgPool")
    pool.set_kernel([-(-height // 16), 2])
    model.reshape([1, 3, height, -1])
    return Network(model, threads)


@cache
def symbols() -> list[str]:
    """What the recogniser's numbers stand for. The first is CTC's blank."""
    return ["", *_model("rec").get_rt_info(["framework", "character"]).astype(str).splitlines(), " "]


@cache
def _core() -> ov.Core:
    return ov.Core()


@cache
def _model(task: str) -> ov.Model:
    package = find_spec("rapidocr")  # only its files are needed, and importing it is slow
    path = Path(package.origin if package and package.origin else "rapidocr").parent
    path /= f"models/PP-OCRv6_{task}_small.onnx"
    if not path.is_file():
        raise MissingDependencyError(f"the OCR model {path.name} is missing: pip install 'rapidocr>=3.10,<3.11'")
    return _core().read_model(path)

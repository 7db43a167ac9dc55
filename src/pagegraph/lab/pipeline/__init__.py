"""What the stages of `dvc.yaml` do. They run in the project's folder, and their paths are relative to it."""

import hashlib
from pathlib import Path
from typing import Any

import msgspec

from pagegraph.cache import package_key
from pagegraph.write.files import writing

OUTPUTS = Path("outputs")
CACHE = Path(".cache")  # lets an interrupted stage resume; it is never an input or an output
SCORE_DECIMALS = 4  # in the files of metrics
INPUTS_HASH_DIGITS = 12


def paper_code_key() -> str:
    """Changes with the code that trains GraphNEMR and its baselines, so that no trial or seed of older code is kept."""
    return package_key(
        "lab/models/graphnemr", "lab/models/fit.py", "lab/models/optimisation.py", "lab/metrics/entities.py"
    )


def resume_folder(name: str, model: str, inputs: Any) -> Path:
    """For an unfinished training. It is named after the inputs, so that only the very same training resumes from it."""
    inputs_hash = hashlib.sha256(msgspec.json.encode(inputs)).hexdigest()[:INPUTS_HASH_DIGITS]
    return CACHE / "checkpoints" / f"{name}-{model}-{inputs_hash}"


def read_json(path: Path) -> Any:
    return msgspec.json.decode(path.read_bytes())


def write_json(path: Path, value: Any) -> None:
    encoded = msgspec.json.encode(value, enc_hook=float)  # The hook takes NumPy's numbers.
    with writing(path) as stream:
        stream.write(msgspec.json.format(encoded) + b"\n")

"""What the stages of `dvc.yaml` do. They run in the project's folder, and their paths are relative to it."""

from pathlib import Path
from typing import Any

import msgspec

from pagegraph.write.files import writing

OUTPUTS = Path("outputs")
CACHE = Path(".cache")  # lets an interrupted stage go on; never an input or an output


def write_json(path: Path, value: Any) -> None:
    """Scores may be NumPy's numbers."""
    with writing(path) as stream:
        stream.write(msgspec.json.format(msgspec.json.encode(value, enc_hook=float)) + b"\n")

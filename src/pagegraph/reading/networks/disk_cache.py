"""Compiling the networks takes as long as reading a receipt, so the results are kept in the user's cache folder.

OpenVINO's own cache would need each network built first, and lets one process read what another is still writing.
"""

import hashlib
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import openvino as ov
import platformdirs

from pagegraph.atomic import replacing
from pagegraph.reading.networks.runtime import CORE, capabilities


def kept(name: str, source: Path, make: Callable[[], bytes]) -> bytes:
    """What `make` derives from the file `source`. It is made again if its copy is absent or damaged."""
    path = platformdirs.user_cache_path("pagegraph") / "networks" / f"{name}-{_fingerprint(source)}"
    with suppress(OSError):
        stored = path.read_bytes()
        if (content := stored[4:]) and stored[:4] == _checksum(content):
            return content
    content = make()
    with suppress(OSError), replacing(path) as draft:  # a home that cannot be written costs only time
        draft.write_bytes(_checksum(content) + content)
    return content


@cache
def _fingerprint(source: Path) -> str:
    """Of all that decides the content: OpenVINO, the CPU, the source, and this folder's files."""
    files = [source, *sorted(path for path in Path(__file__).parent.iterdir() if path.is_file())]
    machine = ov.get_version(), CORE.get_property("CPU", "FULL_DEVICE_NAME"), capabilities()
    return hashlib.sha256(repr((machine, [_checksum(file.read_bytes()) for file in files])).encode()).hexdigest()[:16]


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)

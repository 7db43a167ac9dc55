"""Compiling the networks takes as long as reading a receipt, so the results are kept in the user's cache folder.

OpenVINO's own cache would need each network built first, and lets one process read what another is still writing.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pagegraph.cache import FileCache, cache_key, code_key, user_cache
from pagegraph.reading.ocr.networks.no_telemetry import ov
from pagegraph.reading.ocr.networks.runtime import capabilities, core, holding_off_forks


@holding_off_forks()
def cached(name: str, source: Path, make: Callable[[], bytes]) -> bytes:
    """What `make` derives from the file `source`. It is made again if its copy is absent or damaged."""
    machine = ov.get_version(), core().get_property("CPU", "FULL_DEVICE_NAME"), capabilities()
    stated = source.stat()  # to read all of it would take as long as to read its copy
    key = f"{name}-{cache_key(machine, source, stated.st_size, stated.st_mtime_ns, code_key(Path(__file__).parent))}"
    networks = FileCache(user_cache("networks"))
    content = networks.get(key)
    if content:
        return content
    content = make()
    with suppress(OSError):  # a home that cannot be written costs only time
        networks.put(key, content)
    return content

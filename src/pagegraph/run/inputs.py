"""From the paths on a command line to the files to read."""

import hashlib
import os
import posixpath
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath

from pagegraph.errors import UnreadableError
from pagegraph.reading import SUFFIXES, limits
from pagegraph.run.edited.outline import Outline
from pagegraph.write.fintoc import FINTOC_SUFFIX

STANDARD_INPUT = "-"


@dataclass(slots=True)
class Input:
    path: str
    relative: str  # the path below the folder that it was found in
    version: str = ""  # changes when the file does
    problem: str = ""  # why it cannot be read, if that is known already
    bookmarks: Path | None = None  # where its copy with bookmarks goes
    outline: Outline | None = None  # its edited outline, which takes the place of the model's
    piped: bytes | None = None  # the content, if it came through a pipe
    size: int = 0  # bytes, where known

    def __str__(self) -> str:
        return os.fsencode(self.path).decode(errors="backslashreplace")

    def source(self) -> Path | bytes:
        if self.problem:
            raise UnreadableError(f"{self} {self.problem}")
        if self.piped is not None:
            return self.piped
        if is_url(self.path):
            from pagegraph.run.remote import fetch

            return fetch(self.path)
        return Path(self.path)


class Upload(Input):
    """A request's document. Its path is only a name, and stays as it was sent."""

    def __str__(self) -> str:
        return self.path


def is_url(path: str) -> bool:
    return bool(re.match(r"[a-z][a-z0-9+]+(://|::)", path))


def find_inputs(paths: Iterable[str]) -> tuple[list[Input], list[str]]:
    """The files in the order given, each once, and those in the folders that are of other kinds."""
    found: dict[str, Input] = {}
    skipped = []
    for path in paths:
        wanted = []
        for item in _listing(path):
            name = item.relative.lower()
            if item.path == path or item.problem:
                wanted.append(item)
            elif name.endswith(FINTOC_SUFFIX) or _is_hidden(name):
                continue
            elif PurePath(name).suffix in SUFFIXES:
                wanted.append(item)
            else:
                skipped.append(str(item))
        for item in wanted or [Input(path, PurePath(path).name, problem="holds no PDFs, images or segments files")]:
            found.setdefault(os.path.normpath(item.path), item)
    return list(found.values()), skipped


def _is_hidden(relative: str) -> bool:
    return any(part.startswith(".") for part in PurePath(relative).parts)


def _listing(path: str) -> Iterator[Input]:
    if is_url(path):
        yield from _remote(path)
    elif path in (STANDARD_INPUT, "/dev/stdin") or path.startswith(("/dev/fd/", "/proc/self/fd/")):
        yield _piped(path)
    elif os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where a parent folder is closed
        yield from _walk(path)
    else:
        yield _local(path, PurePath(path).name)


def _remote(url: str) -> list[Input]:
    from pagegraph.run.remote import list_files  # fsspec is optional

    try:
        return [Input(file.url, file.relative, version=file.version) for file in list_files(url)]
    except UnreadableError as error:
        return [Input(url, posixpath.basename(url), problem=str(error))]


def _walk(top: str) -> Iterator[Input]:
    closed: list[OSError] = []
    seen = set()
    for folder, folders, names in os.walk(top, onerror=closed.append, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:  # a link back up would never end
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = str(Path(folder, name))
            yield _local(path, os.path.relpath(path, top))
    for error in closed:
        yield Input(error.filename, PurePath(error.filename).name, problem=f"cannot be listed: {error.strerror}")


def _piped(path: str) -> Input:
    """Only this process has the pipe, and it can be read only once."""
    try:
        with sys.stdin.buffer if path == STANDARD_INPUT else Path(path).open("rb") as stream:
            content = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        return Input(path, "input", problem=f"cannot be read: {error.strerror}")
    return Input(path, "input", version=hashlib.sha256(content).hexdigest(), piped=content)


def _local(path: str, relative: str) -> Input:
    try:
        status = Path(path).stat()
    except OSError:  # the reader will name the cause
        return Input(path, relative)
    return Input(path, relative, version=f"{status.st_size} {status.st_mtime_ns}", size=status.st_size)

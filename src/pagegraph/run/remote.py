"""Files behind fsspec URLs."""

import posixpath
from collections.abc import Iterator

from fsspec.core import url_to_fs

from pagegraph.errors import UnreadableError
from pagegraph.reading.limits import FILE_BYTES
from pagegraph.run.inputs import Input

# What the file systems call the things that change along with a file's content.
_VERSION_KEYS = ("size", "mtime", "LastModified", "ETag", "etag", "generation", "CRC")


def listing(url: str) -> Iterator[Input]:
    """The file at `url`, or all files below it."""
    try:
        filesystem, top = url_to_fs(url)
        files = filesystem.find(top, detail=True) if filesystem.isdir(top) else {top: filesystem.info(top)}
    except Exception as error:  # each file system has its own errors
        yield Input(url, posixpath.basename(url), problem=f"cannot be listed: {_cause(error)}")
        return
    # In a chain such as zip://inner::s3://bucket/a.zip, the first link names the file.
    first, separator, rest = url.partition("::")
    for path, facts in sorted(files.items()):
        stamp = repr([facts.get(key) for key in _VERSION_KEYS])
        if path == top:
            yield Input(url, posixpath.basename(path), stamp)
        else:
            relative = path.removeprefix(top).lstrip("/")
            yield Input(posixpath.join(first, relative) + separator + rest, relative, stamp)


def fetch(url: str) -> bytes:
    """The file's content. One byte past the limit is enough for the reader to refuse it."""
    try:
        filesystem, path = url_to_fs(url)
        with filesystem.open(path) as stream:
            content: bytes = stream.read(FILE_BYTES + 1)
    except Exception as error:
        raise UnreadableError(f"{url} cannot be fetched: {_cause(error)}") from error
    return content


def _cause(error: Exception) -> str:
    return "it does not exist" if isinstance(error, FileNotFoundError) else str(error)

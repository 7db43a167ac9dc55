import errno
import io

import pytest

from pagegraph.errors import OutputError
from pagegraph.write.files import printing, writing

FULL = OSError(errno.ENOSPC, "No space left on device")


def test_a_private_file_stays_private(tmp_path):
    (path := tmp_path / "out.csv").touch(0o600)
    with writing(path) as stream:
        stream.write(b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_full_disk_is_a_named_error_and_the_earlier_file_stays(tmp_path):
    (path := tmp_path / "out.csv").write_bytes(b"earlier")
    with pytest.raises(OutputError, match=r"out\.csv cannot be written: No space"), writing(path) as stream:
        stream.write(b"half")
        raise FULL
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]
    with pytest.raises(OutputError, match="standard output cannot be written"), printing(io.BytesIO()):
        raise FULL

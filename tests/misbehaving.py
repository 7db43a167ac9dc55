"""Work that goes wrong on request. Worker processes import it."""

import os
import signal

from pagegraph.errors import PasswordError


def act(item):
    if item == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    if item == "locked":
        raise PasswordError("locked is password-protected")
    if item == "fault":
        raise KeyError(item)
    if item == "greedy":
        raise MemoryError
    return item.upper()

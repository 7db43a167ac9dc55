import ctypes
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from misbehaving import act

from pagegraph.errors import CrashError, LimitError, PagegraphError, PasswordError
from pagegraph.run.worker_process import heartbeat
from pagegraph.run.workers import Workers


@pytest.fixture(scope="module")
def workers():
    with Workers(2) as workers:
        yield workers


def test_a_crash_costs_its_own_item_alone(workers):
    items = ["a", "crash", "b", "c", "d"]
    outcomes = dict(workers.map(act, items))
    assert isinstance(crash := outcomes.pop("crash"), CrashError)
    assert str(crash).startswith("crash crashed")
    assert outcomes == {"a": "A", "b": "B", "c": "C", "d": "D"}


@pytest.mark.parametrize(
    ("item", "kind", "message"),
    [
        ("locked", PasswordError, "locked is password-protected"),
        ("fault", PagegraphError, "fault could not be processed: KeyError"),
        ("greedy", LimitError, "greedy needs more memory"),
    ],
)
def test_errors_keep_their_kind_and_name_the_file(workers, item, kind, message):
    with pytest.raises(kind, match=message):
        workers.call(item, act, item)


def test_threads_get_their_own_answers(workers):
    words = [f"word {number}" for number in range(200)]
    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda word: workers.call(word, act, word), words))
    assert answers == [word.upper() for word in words]


def test_a_hang_in_native_code_is_given_up():
    with Workers(1, timeout=1) as workers:
        with pytest.raises(CrashError, match=r"stuck\.pdf made no progress for 1 s"):
            workers.call("stuck.pdf", lambda: ctypes.PyDLL(None).sleep(600))  # PyDLL holds the interpreter
        assert workers.call("next.pdf", abs, -1) == 1


def test_a_long_file_that_makes_progress_is_not_given_up():
    def pages():
        for _ in range(40):
            time.sleep(0.1)
            heartbeat()
        return "read"

    with Workers(1, timeout=3) as workers:
        assert workers.call("long.pdf", pages) == "read"


def test_a_worker_is_not_replaced_for_loading_a_few_hundred_megabytes():
    def grow():
        sys.modules["misbehaving_ballast"] = b"x" * 400_000_000

    with Workers(1) as workers:
        first = workers.call("small.pdf", os.getpid)
        workers.call("scan.pdf", grow)
        assert workers.call("next.pdf", os.getpid) == first


def test_what_a_library_prints_stays_out_of_the_results(capfd):
    with Workers(1) as workers:
        workers.call("loud.pdf", os.write, 1, b"warning")
    assert capfd.readouterr() == ("", "warning")


def test_a_script_needs_no_main_guard_and_its_workers_end_when_it_is_killed(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os, time\nfrom pagegraph.run.workers import Workers\n"
        "workers = Workers(1)\nprint(workers.call('a', os.getpid), flush=True)\nworkers.call('b', time.sleep, 100)"
    )
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        parent.communicate(timeout=60)  # the worker holds the other end of standard error
    with suppress(psutil.NoSuchProcess):
        assert worker.status() in (psutil.STATUS_ZOMBIE, psutil.STATUS_DEAD)


def test_abandoned_work_is_stopped_and_the_next_call_works():
    with Workers(1) as workers:
        busy = workers.call("first", os.getpid, abandoned=lambda: False)
        with pytest.raises(TimeoutError):
            workers.call("slow", time.sleep, 100, abandoned=lambda: True)
        assert not psutil.pid_exists(busy)
        assert workers.call("next", act, "a") == "A"


def test_a_worker_that_has_grown_by_too_much_is_replaced():
    def grow():
        sys.modules["pagegraph.run.worker_process"].MOST_GROWTH_BYTES = 10_000_000
        sys.modules["misbehaving_ballast"] = b"x" * 20_000_000
        return "done"

    with Workers(1) as workers:
        first = workers.call("small.pdf", os.getpid)
        assert workers.call("leaky.pdf", grow) == "done"
        assert workers.call("next.pdf", os.getpid) != first


FORKING_SCRIPT = """
import os, sys, threading
from pagegraph.errors import CrashError
from pagegraph.run.workers import Workers

sys.inherited = True
is_copy = lambda: hasattr(sys, "inherited")
if sys.argv[1] == "threaded":
    threading.Thread(target=threading.Event().wait, daemon=True).start()
workers = Workers(1)  # never closed, and the script must end all the same
workers.fork(1)
print(workers.call("a", is_copy))
try:
    workers.call("b", os.abort)
except CrashError:
    print(workers.call("c", is_copy))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.parametrize(("parent", "copies"), [("plain", ["True", "False"]), ("threaded", ["False", "False"])])
def test_only_a_process_without_threads_forks_and_a_crashed_copy_is_replaced_afresh(parent, copies, tmp_path):
    printed = subprocess.check_output([sys.executable, "-c", FORKING_SCRIPT, parent], cwd=tmp_path, timeout=120)
    assert printed.decode().split() == copies

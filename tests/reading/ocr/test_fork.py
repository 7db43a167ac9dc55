"""A process that has used OCR and a model can fork, as multiprocessing and `gunicorn --preload` do."""

import os
import signal
import subprocess
import sys

import pytest
from sample_files import picture

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")

TIME_LIMIT = 120  # seconds

PREAMBLE = """
import multiprocessing, os, sys, threading
import numpy as np
import pagegraph
from pagegraph.reading.ocr.rapid.recognise import read_horizontal

model = pagegraph.load("receipts")

def work(threads):
    document = pagegraph.read("page.png", threads=threads)
    return repr((document.pages, model(document).entities))

def in_child(job):
    # Unlike the workers of a pool, this child shuts its interpreter down, which closes all that it inherited.
    child = os.fork()
    if not child:
        sys.exit(0 if job() else 1)
    assert os.waitpid(child, 0)[1] == 0

expected = work(2)
assert "Harbour Bakery" in expected
"""

AFTER_OCR = """
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.map(work, [2, 1, 3]) == [expected] * 3
assert work(2) == expected
in_child(lambda: work(2) == expected)
in_child(lambda: True)
"""

DURING_OCR = """
done = threading.Event()
pages, lines = [], []

def repeat(job, results):
    while not done.is_set():
        results.append(job())

blank = np.full((40, 400), 255, np.uint8)
jobs = (lambda: work(2), pages), (lambda: read_horizontal(blank).text, lines)
others = [threading.Thread(target=repeat, args=job, daemon=True) for job in jobs]
for thread in others:
    thread.start()
for _ in range(2):
    in_child(lambda: work(2) == expected)
done.set()
for thread in others:
    thread.join()
assert set(pages) == {expected} and set(lines) == {""}
"""


@pytest.mark.parametrize("script", [AFTER_OCR, DURING_OCR], ids=["after OCR", "during OCR"])
def test_a_forked_child_gives_the_same_results_and_exits(script, tmp_path):
    picture().save(tmp_path / "page.png")
    environment = os.environ | {"OMP_NUM_THREADS": "2"}  # with one, the model would start no threads
    command = [sys.executable, "-c", PREAMBLE + script]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, start_new_session=True) as process:
        try:
            assert process.wait(TIME_LIMIT) == 0
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise

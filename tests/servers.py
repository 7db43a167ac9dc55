"""Servers that a test starts on loopback, and ends."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

START_SECONDS = 300


def environment(**changes):
    """Ours, with this Python's commands on the path, one thread a process, and no MLflow store chosen."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("MLFLOW_")}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return kept | {"PATH": path, "OMP_NUM_THREADS": "1", "MLFLOW_DISABLE_TELEMETRY": "true", **changes}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextlib.contextmanager
def listening(command, folder, **changes):
    """Run `command` with a free `--port` in `folder`, and yield its URL once it takes connections."""
    port = free_port()
    server = psutil.Popen([*command, "--port", str(port)], cwd=folder, env=environment(**changes))
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _answers(port):
            assert server.poll() is None and time.monotonic() < deadline, f"{command} did not start"
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            for process in [server, *server.children(recursive=True)]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
        server.wait()


def _answers(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def postgres(*databases):
    """A new PostgreSQL server with these databases. Yields its URL, without a database's name."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=shutil.which("initdb"))
    if not programs:
        pytest.skip("PostgreSQL is not installed")
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:  # pytest's own folders are closed to other users
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            subprocess.run([Path(programs).with_name(program), *arguments], user=user, cwd=folder, check=True)

        run("initdb", "--pgdata=data", "--auth=trust", "--username=test", "--encoding=UTF8", "--no-locale", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -k {folder} -F"
        run("pg_ctl", "start", "--pgdata=data", "--log=log", f"--timeout={START_SECONDS}", "-o", options)
        try:
            for name in databases:
                run("createdb", "--host=127.0.0.1", f"--port={port}", "--username=test", name)
            yield f"postgresql+psycopg2://test@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate")

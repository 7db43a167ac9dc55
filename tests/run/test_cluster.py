import ipaddress
import zipfile
from contextlib import suppress
from pathlib import Path

import misbehaving
import psutil
import pytest
from command_line import rows_of, run, write_receipt

from pagegraph.errors import CrashError

pytest.importorskip("ray.data")


@pytest.fixture(autouse=True)
def own_ray(tmp_path_factory, monkeypatch):
    monkeypatch.delenv("RAY_ADDRESS", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path_factory.getbasetemp()))  # Ray keeps a token there, one a process
    monkeypatch.setenv("PYTHONPATH", str(Path(misbehaving.__file__).parent))


def test_ray_gives_the_local_engines_results_for_a_url_and_resumes(tmp_path):
    files = [write_receipt(tmp_path / f"in/{number:02}.json", total=10 + number) for number in range(20)]
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        for path in files:
            archive.write(path, f"in/{path.name}")
    url, output = f"zip://in::{tmp_path}/in.zip", tmp_path / "out.jsonl"
    arguments = ["entities", url, "file:///nowhere/a.json", "--engine", "ray", "--workers", 1, "--output", output]
    assert run(*arguments).exit_code == 3

    *rows, failed = rows_of(output.read_text())
    local = rows_of(run("entities", tmp_path / "in", "--format", "jsonl", "--workers", 1).stdout)
    assert [row["source"] for row in rows] == [url.replace("in::", f"in/{path.name}::") for path in files]
    assert [row | {"source": ""} for row in rows] == [row | {"source": ""} for row in local]
    assert failed["error"] == "file:///nowhere/a.json cannot be listed: it does not exist"

    arguments.remove("file:///nowhere/a.json")
    assert run(*arguments, "--resume").stderr == "Resuming: 20 of 20 files are done\n"
    assert rows_of(output.read_text()) == rows


def test_a_local_ray_stays_on_loopback_and_a_crash_costs_one_item():
    from pagegraph.run.cluster import ray_map

    outcomes = ray_map(misbehaving.act, ["a", "crash", "b"], workers=1)
    found = [next(outcomes)]
    listening, commands = [], []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):  # the worker that crashes may go at any moment
            listening += [link.laddr.ip for link in child.net_connections() if link.status == "LISTEN"]
            commands.append(" ".join(child.cmdline()))
    found += outcomes

    assert listening
    assert all(ipaddress.ip_address(address.removeprefix("::ffff:")).is_loopback for address in listening)
    assert not [command for command in commands if "dashboard.py" in command.split(" --")[0]]
    assert sorted(item for item, _ in found) == ["a", "b", "crash"]
    assert isinstance(dict(found)["crash"], CrashError)
    assert dict(found)["b"] == "B"

import os
import subprocess
import sys

import msgspec
import numpy as np
import pytest
from sample_files import LINES, picture

from pagegraph.reading.ocr import networks
from pagegraph.reading.ocr.networks import disk_cache, quantisation, rewrites, symbol_scores
from pagegraph.reading.ocr.networks.runtime import Network, compiled, core
from pagegraph.reading.ocr.rapid.detect import find_lines
from pagegraph.reading.ocr.rapid.recognise import cut_out, recogniser_input

PAGE = np.asarray(picture())


def output(network, pixels):
    with network.outputs(pixels) as (values,):
        return values.copy()


def test_the_rewritten_detector_computes_what_the_published_one_does():
    model = rewrites.with_quick_upsampling(networks.published_model("det"))
    rewrites.take_grey(model, height=-1)
    original = core().compile_model(networks.published_model("det"), "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
    expected = original(np.tile(PAGE / np.float32(127.5) - 1, (1, 3, 1, 1)))[0][0]
    assert expected.max() > 0.9
    np.testing.assert_allclose(output(Network(compiled(model)), PAGE), expected, atol=1e-3)


def test_eight_bits_stay_close_to_the_float_recogniser():
    model = networks.float_recogniser()
    quantisation.quantise(model)
    exact, rounded = Network(compiled(networks.float_recogniser())), Network(compiled(model))
    strips = [recogniser_input(cut_out(page, line)) for page in (PAGE, 255 - PAGE) for line in find_lines(page)]
    errors = np.concatenate([np.abs(output(exact, strip) - output(rounded, strip)).max(axis=1) for strip in strips])
    assert len(strips) == 2 * len(LINES)
    assert 0 < errors.mean() < 0.02


def test_the_two_last_layers_score_as_the_published_one_does():
    line = recogniser_input(cut_out(PAGE, find_lines(PAGE)[0]))
    expected = output(Network(compiled(networks.float_recogniser())), line)
    is_common = list(map(symbol_scores.is_common, networks.symbols()))
    with networks.recogniser().outputs(line) as (common, fit, features, _):
        assert fit.min() > symbol_scores.GOOD_FIT
        assert np.abs(common - expected[:, is_common]).max(axis=1).mean() < 0.03
        assert np.abs(output(networks.full_scorer(), features) - expected).max(axis=1).mean() < 0.03


def test_a_network_takes_as_many_calls_at_once_as_it_was_loaded_for():
    network = networks.recogniser()
    black, white = (np.full((networks.LINE_HEIGHT, 64), grey, np.uint8) for grey in (0, 255))
    network.load(threads=1)
    network.load(threads=2)
    network.load(threads=1)
    with network.outputs(black) as (first, *_), network.outputs(white) as (second, *_):
        assert not np.array_equal(first, second)


def test_every_large_layer_of_the_installed_recogniser_has_been_measured():
    measured = msgspec.json.decode(quantisation.RANGES.read_bytes())
    assert len(measured) > 20
    assert measured.keys() == quantisation.large_layers(networks.float_recogniser()).keys()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "user_cache", lambda name: tmp_path / "cache" / name)
    (tmp_path / "weights").write_bytes(b"first")
    return tmp_path


def test_a_cached_copy_serves_the_same_source_alone(folder):
    (folder / "other").write_bytes(b"later")
    assert disk_cache.cached("network", folder / "weights", lambda: b"made") == b"made"
    assert disk_cache.cached("network", folder / "weights", lambda: b"made again") == b"made"
    assert disk_cache.cached("network", folder / "other", lambda: b"made again") == b"made again"


@pytest.mark.parametrize("damage", [lambda old: b"", lambda old: old[:-1], lambda old: bytes(len(old))])
def test_a_damaged_copy_is_made_again(folder, damage):
    disk_cache.cached("network", folder / "weights", lambda: b"made")
    (copy,) = (folder / "cache/networks").iterdir()
    copy.write_bytes(damage(copy.read_bytes()))
    assert disk_cache.cached("network", folder / "weights", lambda: b"made again") == b"made again"


def test_a_cache_that_cannot_be_written_changes_no_result(tmp_path):
    picture().save(tmp_path / "page.png")
    script = "import pagegraph; print(pagegraph.read('page.png').pages)"
    blocked = str(tmp_path / "page.png")
    results = {
        subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=os.environ | changes, text=True)
        for changes in ({}, {"HOME": blocked, "XDG_CACHE_HOME": blocked})
    }
    assert len(results) == 1
    assert LINES[0] in results.pop()

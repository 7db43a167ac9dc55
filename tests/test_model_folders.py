import json
import shutil

import pytest

import pagegraph
from pagegraph.atomic import replacing
from pagegraph.errors import ModelError
from pagegraph.model import BUNDLED


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(BUNDLED / "receipts", tmp_path / "model")


def edit(folder, **fields):
    path = folder / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


def test_bundled_models_have_cards_and_weigh_30_mb_at_most():
    assert sorted(path.parent.name for path in BUNDLED.glob("*/README.md")) == ["cards", "outlines", "receipts"]
    assert sum(path.stat().st_size for path in BUNDLED.rglob("*")) <= 30e6


def test_an_unknown_name_lists_the_bundled_models():
    with pytest.raises(ModelError, match="cards, outlines, receipts"):
        pagegraph.load("invoices")


def test_a_later_format_asks_for_an_upgrade(folder):
    edit(folder, format_version=99)
    with pytest.raises(ModelError, match=r"format 99.*upgrade"):
        pagegraph.load(folder)


def test_a_folder_cannot_name_code_to_run(folder):
    edit(folder, variant="os")
    with pytest.raises(ModelError, match="unknown variant"):
        pagegraph.load(folder)


@pytest.mark.parametrize("name", ["network.onnx", "model.json"])
def test_a_damaged_file_is_a_named_error(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:100])
    with pytest.raises(ModelError, match=folder.name):
        pagegraph.load(folder)


def test_a_failed_write_leaves_the_old_folder_whole(folder):
    before = sorted(folder.parent.rglob("*"))
    with pytest.raises(KeyboardInterrupt), replacing(folder) as draft:
        draft.mkdir()
        raise KeyboardInterrupt
    assert sorted(folder.parent.rglob("*")) == before

import random
from dataclasses import replace

import pytest
import torch
import transformers
from paper_corpus import LEARNS, TINY, letter, letters

import pagegraph
from pagegraph.document import Document, Page, Segment
from pagegraph.errors import DataError, ModelError, UsageError
from pagegraph.geometry import Box
from pagegraph.lab.models.graphnemr import order
from pagegraph.lab.models.graphnemr.extractor import WEIGHTS_FILE
from pagegraph.lab.models.graphnemr.layers import front_states
from pagegraph.lab.models.graphnemr.layout import measure
from pagegraph.lab.models.graphnemr.windows import page_windows
from pagegraph.lab.models.job import Hardware, Job
from pagegraph.lab.models.variants import train


def trained(folder, settings=TINY, variant="graphnemr", **options):
    folder.mkdir(exist_ok=True)
    curves = []
    options = {"report": lambda epoch, figures: curves.append(figures)} | options
    train(Job(letters(), variant, folder, settings, **options))
    return curves


def weights(folder):
    return (folder / WEIGHTS_FILE).read_bytes()


def found(model, document):
    return sorted((entity.label, entity.text) for entity in model(replace(document, entities=None)).entities)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    trained(folder, LEARNS)
    return pagegraph.load(folder)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    trained(folder)
    return weights(folder)


def test_graphnemr_keeps_side_by_side_addresses_apart_in_any_file_order(model):
    document = letter(100)
    wanted = sorted((entity.label, entity.text) for entity in document.entities)
    random.Random(0).shuffle(document.pages[0].segments)
    assert found(model, document) == wanted
    total = next(entity for entity in model(document).entities if entity.label == "total")
    assert total.value == total.text
    assert 0.5 < total.score <= 1


@pytest.mark.parametrize("variant", ["graphie", "bilstm_crf"])
def test_the_baselines_tag_the_columns_but_cannot_join_them(tmp_path, variant):
    last = trained(tmp_path, LEARNS, variant)[-1]
    assert last["val_tagging_f1"] > 0.9
    assert last["val_entity_f1"] < 0.5
    assert "total" in dict(found(pagegraph.load(tmp_path), letter(100)))


def test_odd_and_dense_pages_are_read(model):
    point = Box(5, 5, 5, 5)
    odd = [[], [Segment(" ", point)], [Segment("\u2603", point)], [Segment("x", point), Segment("x", point)]]
    assert model(Document("odd", [Page(at + 1, 9, 9, own) for at, own in enumerate(odd)])).entities is not None
    boxes = [Box(10, 90 + 30 * row, 64, 100 + 30 * row) for row in range(600)]
    dense = Document("dense", [Page(1, 300, 20_000, [Segment("Total: 42", box) for box in boxes])])
    assert max(len(window.positions) for window in page_windows(dense)) < 300
    assert sorted(window.positions[at] for window in page_windows(dense) for at in window.reported) == list(range(600))
    parts = [entity.parts[0] for entity in model(dense).entities]
    assert len({(part.segment, part.start) for part in parts}) == len(parts) > 0


def test_the_decoder_starts_from_the_segment_in_front(model):
    (window,) = page_windows(letter(0))
    batch = model.implementation.network.collate([model.implementation.with_inputs(window, measure)])
    nodes = torch.randn(5, 3)
    wanted = torch.zeros(5, 3)
    wanted[2] = nodes[0]
    logits = torch.where((batch.arrays["fronts"] == 0) & (batch.arrays["backs"] == 2), 30.0, -30.0)
    assert torch.allclose(front_states(nodes, logits, batch), wanted)


def test_the_seed_decides_the_weights(tmp_path, plain):
    trained(tmp_path / "same")
    trained(tmp_path / "other", seed=1)
    assert weights(tmp_path / "same") == plain != weights(tmp_path / "other")


def test_a_resumed_training_ends_where_a_whole_one_does(tmp_path):
    def stop(epoch, figures):
        if epoch == 2:
            raise RuntimeError("killed")

    settings = TINY | {"epochs": 4}
    with pytest.raises(RuntimeError, match="killed"):
        trained(tmp_path / "resumed", settings, checkpoints=tmp_path, report=stop)
    rest = trained(tmp_path / "resumed", settings, checkpoints=tmp_path)
    assert rest == trained(tmp_path / "whole", settings)[2:]
    assert weights(tmp_path / "resumed") == weights(tmp_path / "whole")


@pytest.mark.parametrize(
    "ablation",
    [
        {"k": 1},
        {"relative_location": False},
        {"merge_geometry": False},
        {"merge_offsets": False},
        {"aggregation": "literal"},
        {"aggregation": "normalised"},
    ],
    ids=str,
)
def test_each_ablation_changes_the_model(tmp_path, plain, ablation):
    curves = trained(tmp_path, TINY | ablation)
    assert weights(tmp_path) != plain
    assert curves[0]["links_kept_k3"] == 1


def test_order_scores_are_cached_and_enter_the_loss(tmp_path):
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "oak", "mill", "high", "road", "total", ":", "leeds", "bath"]
    transformers.BertTokenizer(vocab={word: at for at, word in enumerate(words)}).save_pretrained(tmp_path / "encoder")
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    transformers.AlbertModel(transformers.AlbertConfig(vocab_size=20, **sizes)).save_pretrained(tmp_path / "encoder")
    figures = order.cache_order_scores(letters(), {"encoder": str(tmp_path / "encoder"), "pairs": 10}, tmp_path)
    assert figures["order_pairs"] == len(order.load(tmp_path).pairs) == 10
    assert figures["order_head_accuracy"] > 0.8
    last = trained(tmp_path / "model", TINY | {"order_loss": True, "order_scores": str(tmp_path)})[-1]
    assert last["train_order_loss"] < 0
    assert last["train_loss"] == pytest.approx(sum(last[f"train_{n}_loss"] for n in ("crf", "merge", "order")))
    with pytest.raises(ModelError, match="cannot be loaded"):
        order.cache_order_scores(letters(), {"encoder": str(tmp_path / "model")}, tmp_path)


def test_a_users_vectors_are_used_and_checked(tmp_path):
    path = tmp_path / "words.vec"
    path.write_text("2 4\nStraße 1 0 0 2\nroad 0 1 3 0\n", encoding="utf-8")
    trained(tmp_path / "model", TINY | {"vectors": str(path), "embedding_width": 4})
    assert "word strasse" in pagegraph.load(tmp_path / "model").implementation.rows
    with pytest.raises(DataError, match="width 4"):
        trained(tmp_path / "model", TINY | {"vectors": str(path)})


def test_bf16_is_refused_on_a_processor_without_it(tmp_path, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx2": True, "avx512_f": False})
    with pytest.raises(UsageError, match="32-true"):
        trained(tmp_path, hardware=Hardware(precision="bf16-mixed"))


def test_a_mistyped_setting_is_named(tmp_path):
    with pytest.raises(UsageError, match="gcn_wdith"):
        trained(tmp_path, {"gcn_wdith": 8})

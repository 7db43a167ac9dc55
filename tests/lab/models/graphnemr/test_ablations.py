from dataclasses import replace

import msgspec
import pytest
import torch
from paper_corpus import letter, letters

from pagegraph.lab.models.graphnemr import order
from pagegraph.lab.models.graphnemr.batches import Batch
from pagegraph.lab.models.graphnemr.layers import Dropout, MergeLayer
from pagegraph.lab.models.graphnemr.layout import AREAS, OFFSETS
from pagegraph.lab.models.graphnemr.link_figures import broken_by_reading_order
from pagegraph.lab.models.graphnemr.settings import OrderSettings, Settings, stored_settings
from pagegraph.lab.models.graphnemr.windows import LabelledWindow, labelled_windows, page_windows


@pytest.mark.parametrize("direction", [True, False])
@pytest.mark.parametrize("offsets", [True, False])
def test_the_direction_and_the_offsets_are_switched_apart(direction, offsets):
    layer = MergeLayer(Settings(merge_geometry=direction, merge_offsets=offsets))
    batch = Batch(1, None, {"areas": torch.tensor([2]), "offsets": torch.ones(1, OFFSETS)})
    parts = layer.pair_geometry(batch).split([len(AREAS), OFFSETS], dim=1)
    assert [bool(part.any()) for part in parts] == [direction, offsets]


def test_an_older_model_without_merge_geometry_still_sees_no_offsets():
    stored = msgspec.to_builtins(Settings(merge_geometry=False))
    assert stored_settings(stored).merge_offsets
    del stored["crf_rate_factor"]
    assert not stored_settings(stored).merge_offsets
    assert stored_settings(stored | {"merge_geometry": True}).merge_offsets


def test_interleaved_columns_break_both_addresses_and_one_column_breaks_none():
    assert broken_by_reading_order(labelled_windows(letters())) == {"links_skipping": 1, "entities_broken": 2 / 3}
    document = letter(0)
    (page,) = document.pages
    (window,) = page_windows(replace(document, pages=[replace(page, segments=page.segments[:3])]))
    figures = broken_by_reading_order([LabelledWindow(window, document.entities)])
    assert figures == {"links_skipping": 0, "entities_broken": 0}


def test_enough_pairs_cover_the_mask_and_fewer_say_how_much():
    labelled = labelled_windows(letters())

    def coverage(k, **settings):
        return order.coverage(labelled, k, set(order.sample_pairs(labelled, OrderSettings(**settings))))[
            "order_coverage"
        ]

    assert coverage(k=3, pairs=10_000) == coverage(k=0, pairs=10_000) == 1
    assert 0 == coverage(k=3, pairs=0) < coverage(k=3, pairs=10) < coverage(k=3, pairs=100) < 1


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    values = torch.ones(100_000)
    dropped = Dropout(0.2)(values)
    assert float((dropped == 0).float().mean()) == pytest.approx(0.2, abs=0.01)
    assert float(dropped.mean()) == pytest.approx(1, abs=0.01)
    assert torch.equal(Dropout(0.2).eval()(values), values)

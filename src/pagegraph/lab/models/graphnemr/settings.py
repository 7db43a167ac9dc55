"""The settings of GraphNEMR, which its baselines share. The default sizes are the paper's."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec

from pagegraph.lab.settings import Natural, Positive

Aggregation = Literal["literal", "normalised", "directional"]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    embedding_width: Positive = 300
    vectors: str | None = None  # a file in fastText's text format; else vectors are trained on the corpus
    lstm_width: Positive = 256  # of each direction
    lstm_depth: Positive = 1
    gcn_width: Positive = 256  # also the decoder's, whose first state is a node
    gcn_depth: Positive = 1

    epochs: Positive = 8
    batch_size: Positive = 8
    learning_rate: Annotated[float, msgspec.Meta(gt=0)] = 0.004
    # The CRF's few weights have far to go, and would get there too late at the common rate.
    crf_rate_factor: Annotated[float, msgspec.Meta(gt=0)] = 10
    dropout: Annotated[float, msgspec.Meta(ge=0, lt=1)] = 0.2

    # The paper's ablations.
    k: Natural = 3  # merge candidates in each direction; 0 is unlimited
    relative_location: bool = True
    merge_geometry: bool = True  # the direction in equation 7
    order_loss: bool = True
    order_scores: str | None = None  # a folder from `order.cache_order_scores`; else they are computed first

    # Where the paper does not work as written. It has the `literal` aggregation, and no offsets.
    aggregation: Aggregation = "directional"
    merge_offsets: bool = True


def stored_settings(stored: Mapping[str, Any]) -> Settings:
    """The settings in a model's description."""
    settings = msgspec.convert(stored, Settings)
    # In models from before `crf_rate_factor` was a setting, `merge_geometry` switched the offsets off too.
    if "crf_rate_factor" not in stored and not settings.merge_geometry:
        return msgspec.structs.replace(settings, merge_offsets=False)
    return settings


class OrderSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    encoder: str = "albert/albert-base-v2"  # a `transformers` name or folder
    texts: Positive = 400  # The head learns from so many, each in order and swapped.
    pairs: Natural = 1000  # the most pairs of texts to score; with none, no encoder is loaded
    k: Natural = 3  # The pairs are the merge candidates of this k; 0 is unlimited.

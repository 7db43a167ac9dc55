"""Several windows as one graph of N segments with T tokens."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from pagegraph.lab.models.graphnemr.windows import Window

# A further bucket must save this many padded tokens to be worth its own LSTM calls.
BUCKET_COST = 256


class Sequences(NamedTuple):
    """S sequences of T tokens in all, and the indices to lay them out in two ways.

    For the LSTMs they are padded, in buckets of similar length: a bucket has B sequences of L tokens. PyTorch's packed
    LSTM would be far slower on a CPU. For the CRF they are packed: every first token, then every second one, and so on,
    with the longest sequences first in each of these steps.
    """

    buckets: list[Tensor]  # [B] for each bucket: its sequences
    masks: list[Tensor]  # [B, L] for each bucket: false at the padding
    padded_tokens: Tensor  # the token at each position of the buckets, laid end to end
    padded_positions: Tensor  # [T]: each token's position there
    step_sizes: list[int]  # how many sequences have a first token, a second one, and so on
    packed_tokens: Tensor  # [T]: the token at each position of the steps, laid end to end
    packed_positions: Tensor  # [T]: each token's position there
    goes_on: Tensor  # [T - 1]: whether the next token is of the same sequence
    reversal: Tensor  # [T]: the token that takes its place when its sequence is reversed
    sequence_of: Tensor  # [T]
    firsts: Tensor  # [S]: each sequence's first token
    lasts: Tensor  # [S]

    @classmethod
    def of(cls, lengths: NDArray[np.int64]) -> "Sequences":
        firsts = np.cumsum(lengths) - lengths
        lasts = firsts + lengths - 1
        sequence_of = np.repeat(np.arange(len(lengths)), lengths)
        reversal = (firsts + lasts)[sequence_of] - np.arange(len(sequence_of))

        longest_first = np.argsort(-lengths, kind="stable")
        bounds = [*_bucket_starts(lengths[longest_first]), len(lengths)]
        buckets = [longest_first[low:high] for low, high in pairwise(bounds)]
        masks = [np.arange(lengths[bucket].max()) < lengths[bucket, None] for bucket in buckets]
        # The padding repeats a sequence's last token, so a token's own position is the first that holds it.
        grids = [firsts[bucket, None] + mask.cumsum(axis=1) - 1 for bucket, mask in zip(buckets, masks, strict=True)]
        padded_tokens = np.concatenate([grid.ravel() for grid in grids])
        _, padded_positions = np.unique(padded_tokens, return_index=True)

        step_of = np.arange(len(sequence_of)) - firsts[sequence_of]
        packed_tokens = np.lexsort((-lengths[sequence_of], step_of))
        return cls(
            buckets=[torch.from_numpy(bucket) for bucket in buckets],
            masks=[torch.from_numpy(mask) for mask in masks],
            padded_tokens=torch.from_numpy(padded_tokens),
            padded_positions=torch.from_numpy(padded_positions),
            step_sizes=np.bincount(step_of).tolist(),
            packed_tokens=torch.from_numpy(packed_tokens),
            packed_positions=torch.from_numpy(np.argsort(packed_tokens)),
            goes_on=torch.from_numpy(step_of[1:] > 0),
            reversal=torch.from_numpy(reversal),
            sequence_of=torch.from_numpy(sequence_of),
            firsts=torch.from_numpy(firsts),
            lasts=torch.from_numpy(lasts),
        )

    def pad(self, values: Tensor) -> list[Tensor]:
        """[T, ...] to a [B, L, ...] for each bucket."""
        parts = values.index_select(0, self.padded_tokens).split([mask.numel() for mask in self.masks])
        return [part.unflatten(0, mask.shape) for part, mask in zip(parts, self.masks, strict=True)]

    def unpad(self, padded: list[Tensor]) -> Tensor:
        """A [B, L, ...] for each bucket to [T, ...]."""
        return torch.cat([bucket.flatten(0, 1) for bucket in padded]).index_select(0, self.padded_positions)

    def pack(self, values: Tensor) -> Tensor:
        """[T, ...] in the order of the sequences to [T, ...] in the order of the steps."""
        return values.index_select(0, self.packed_tokens)

    def unpack(self, packed: Tensor) -> Tensor:
        return packed.index_select(0, self.packed_positions)


def _bucket_starts(lengths: NDArray, offset: int = 0) -> Iterator[int]:
    """Split descending lengths where that saves the most padding, and each half again, for as long as it pays."""
    sequences_from_here = np.arange(len(lengths), 0, -1)
    saved_tokens = (lengths[0] - lengths) * sequences_from_here
    split = int(saved_tokens.argmax())
    if saved_tokens[split] < BUCKET_COST:
        yield offset
    else:
        yield from _bucket_starts(lengths[:split], offset)
        yield from _bucket_starts(lengths[split:], offset + split)


class Batch(NamedTuple):  # Lightning would deep-copy a dataclass at each step.
    size: int  # in windows
    sequences: Sequences
    arrays: dict[str, Tensor]  # The function that makes an array gives its meaning and its shape.


def concatenate_arrays(windows: Sequence[Window], index_strides: Mapping[str, int]) -> dict[str, Tensor]:
    """The windows' arrays, end to end.

    An array that is named in `index_strides` holds indices, which are moved on by its stride for each earlier segment.
    """
    segment_counts = np.array([len(window.positions) for window in windows])
    earlier_segments = (np.cumsum(segment_counts) - segment_counts).tolist()
    tensors = {}
    for name in windows[0].arrays:
        stride = index_strides.get(name, 0)
        parts = [window.arrays[name] + stride * count for window, count in zip(windows, earlier_segments, strict=True)]
        tensors[name] = torch.from_numpy(np.concatenate(parts))
    return tensors

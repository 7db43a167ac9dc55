"""The extra inputs of a network that is built over a pretrained text encoder."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pagegraph.entities.features import Features

TOKENIZER_FILE = "tokenizer.json"

# The encoder reads a page in chunks of this many subwords, its start and end marks included.
CHUNK = 128


class Subwords:
    def __init__(self, tokenizer: Any) -> None:
        self.tokenizer = tokenizer
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.start, self.end = tokenizer.encode("").ids

    @classmethod
    def load(cls, folder: Path) -> Subwords:
        from tokenizers import Tokenizer

        return cls(Tokenizer.from_file(str(folder / TOKENIZER_FILE)))

    def save(self, folder: Path) -> None:
        self.tokenizer.save(str(folder / TOKENIZER_FILE))

    def __call__(self, features: Features) -> dict[str, NDArray]:
        """Subword ids (-1 pads) and boxes on a scale of 1000, and the first subword of each token."""
        ids: list[int] = []
        boxes: list[list[float]] = []
        firsts = []
        scaled = 1000 * features.boxes / np.tile(features.boxes[:, 2:].max(axis=0).clip(1), 2)
        for position, line in enumerate(features.lines):
            encoding = self.tokenizer.encode(line.text, add_special_tokens=False)
            ends = [end for _, end in encoding.offsets] or [0]
            starts = [start for start, _ in features.spans[slice(*features.line_starts[position : position + 2])]]
            firsts.append(len(ids) + np.searchsorted(ends, starts, "right").clip(max=len(ends) - 1))
            ids += encoding.ids or [self.end]
            boxes += [scaled[position].tolist()] * len(ends)
        room = CHUNK - 2
        chunks = np.full((-(-len(ids) // room), CHUNK, 5), (-1, 0, 0, 0, 0), np.int64)
        rows = np.column_stack([ids, boxes])
        for chunk, start in zip(chunks, range(0, len(ids), room), strict=True):
            size = len(rows[start : start + room])
            chunk[1 : size + 1] = rows[start : start + room]
            chunk[0, 0], chunk[size + 1, 0] = self.start, self.end
        first = np.concatenate(firsts)
        return {"subwords": chunks, "first_subword": first // room * CHUNK + first % room + 1}

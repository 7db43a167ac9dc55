"""Fits the classifier that tells the script of a line from the OCR recogniser's features.

It learns from generated lines, and from real pages in Latin or Chinese script, whose logos, bar codes and worn print
must not pass for another script.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from torch import nn

from pagegraph.lab.generate.dice import Dice
from pagegraph.lab.models.ocr_script_lines import fonts_in, generate_line
from pagegraph.reading.ocr import networks
from pagegraph.reading.ocr.networks import quantisation, script_classifier
from pagegraph.reading.ocr.networks.no_telemetry import ov
from pagegraph.reading.ocr.networks.runtime import Network, compiled
from pagegraph.reading.ocr.rapid.detect import find_lines
from pagegraph.reading.ocr.rapid.recognise import cut_out, read_horizontal, recogniser_input
from pagegraph.reading.ocr.scripts import CHINESE, LATIN, NO_SCRIPT, SCRIPTS, Script

CONFIDENT_LINE = 0.8  # a real line that is read with less is taken for no text

STANDARDISING_LINES = 4096  # so many give the mean and the deviation of each feature
HIDDEN_UNITS = 48
EPOCHS, BATCH_SIZE = 14, 64
LEARNING_RATE, WEIGHT_DECAY, DROPOUT = 5e-3, 0.05, 0.1


class Example(NamedTuple):
    features: np.ndarray  # (columns, features)
    label: int  # an index into `SCRIPTS`


class Classifier(nn.Module):
    """What `script_classifier.script_probabilities` computes, before its softmax."""

    def __init__(self, feature_count: int) -> None:
        super().__init__()
        self.column = nn.Linear(feature_count, HIDDEN_UNITS)
        self.line = nn.Linear(2 * HIDDEN_UNITS, len(SCRIPTS))

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        """From (lines, columns, features) to (lines, scripts)."""
        columns = self.column(features).relu()
        return self.line(torch.cat([columns.mean(dim=1), columns.amax(dim=1)], dim=1))


def fit_classifier(font_folders: Iterable[Path], generated_lines: int, pages: Iterable[Path]) -> dict[str, np.ndarray]:
    """The weights, by the names that `script_classifier` knows."""
    dice, fonts = Dice(0), fonts_in(font_folders)
    generated = examples_of(generate_line(dice, fonts) for _ in range(generated_lines))
    real = examples_of(line for page in pages for line in real_lines(page))
    return fit([*generated, *real])


def real_lines(page: Path) -> Iterator[tuple[np.ndarray, Script]]:
    """Each line's strip, and the script in which the recogniser reads it."""
    picture = np.asarray(Image.open(page).convert("L"))
    for line in find_lines(picture):
        strip = cut_out(picture, line)
        reading = read_horizontal(strip)
        text = reading.text if reading.confidence >= CONFIDENT_LINE else ""
        yield strip, next((script for script in (CHINESE, LATIN) if script.occurs_in(text)), NO_SCRIPT)


def examples_of(lines: Iterable[tuple[np.ndarray, Script]]) -> Iterator[Example]:
    recogniser = networks.float_recogniser()
    model = ov.Model([script_classifier.column_features(recogniser)], recogniser.get_parameters())
    quantisation.quantise(model)
    network = Network(compiled(model))
    for strip, script in lines:
        with network.outputs(recogniser_input(strip)) as (features,):
            yield Example(features.astype(np.float16), SCRIPTS.index(script))


def fit(examples: list[Example]) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    dice = Dice(0)
    sampled = dice.sample(examples, min(STANDARDISING_LINES, len(examples)))
    sample = np.concatenate([example.features for example in sampled], dtype=np.float32)
    mean, deviation = torch.tensor(sample.mean(axis=0)), torch.tensor(sample.std(axis=0))
    classifier = Classifier(len(mean))
    batches = [batch for _ in range(EPOCHS) for batch in _batches(examples, dice)]
    optimiser = torch.optim.AdamW(classifier.parameters(), weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=len(batches))
    for batch in batches:
        features = torch.from_numpy(np.stack([example.features for example in batch])).float()
        kept = nn.functional.dropout(torch.ones(len(batch), 1, len(mean)), DROPOUT)
        scores = classifier((features - mean) * (kept / deviation))
        optimiser.zero_grad()
        nn.functional.cross_entropy(scores, torch.tensor([example.label for example in batch])).backward()
        optimiser.step()
        schedule.step()

    # The stored layer takes the features as they are, so it takes over their standardisation.
    weights = classifier.state_dict()
    weights["column.weight"] /= deviation
    weights["column.bias"] -= weights["column.weight"] @ mean
    return {name: values.half().numpy() for name, values in weights.items()}


def _batches(examples: list[Example], dice: Dice) -> list[list[Example]]:
    """One epoch. The lines of a batch are equally wide, so none is padded."""
    by_width = defaultdict(list)
    for example in dice.sample(examples, len(examples)):
        by_width[len(example.features)].append(example)
    batches = [
        lines[start : start + BATCH_SIZE] for lines in by_width.values() for start in range(0, len(lines), BATCH_SIZE)
    ]
    return dice.sample(batches, len(batches))

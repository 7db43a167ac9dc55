"""Means and differences with their 95% intervals, and the verdicts that they allow. All are in points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import numpy as np
from scipy import stats

SIGNIFICANCE = 0.05
RESAMPLES = 2000
BOOTSTRAP_SEED = 0
MIN_REPEATS = 3  # Fewer seeds or folds say too little about their own spread for a verdict.

HOLDS = "holds"
REVERSED = "reversed"
NOT_SHOWN = "not shown"

Key = TypeVar("Key")


@dataclass(frozen=True)
class Estimate:
    mean: float
    standard_error: float
    degrees_of_freedom: float
    repeats: int  # the number of seeds, or of folds

    @property
    def margin(self) -> float:
        """Half the width of the interval."""
        return float(stats.t.isf(SIGNIFICANCE / 2, self.degrees_of_freedom)) * self.standard_error

    @property
    def p_value(self) -> float:
        """Of a true mean of zero. Scores that do not vary at all are no evidence against it."""
        if not self.standard_error:
            return 1.0
        return 2 * float(stats.t.sf(abs(self.mean) / self.standard_error, self.degrees_of_freedom))


@dataclass(frozen=True)
class Sample:
    """One score of one row, under both sources of chance."""

    by_seed: np.ndarray  # [seeds], on all test documents
    by_resample: np.ndarray  # [RESAMPLES], the mean over the seeds on documents drawn with replacement
    documents: int

    @classmethod
    def of_ratio(cls, numerators: np.ndarray, denominators: np.ndarray) -> "Sample":
        """A score that is one count over another. Both are [seeds, documents]."""
        documents = numerators.shape[1]
        draws = _draws(documents)
        by_seed = 100 * numerators.sum(axis=1) / np.maximum(denominators.sum(axis=1), 1)
        resampled = 100 * (numerators @ draws) / np.maximum(denominators @ draws, 1)
        return cls(by_seed=by_seed, by_resample=resampled.mean(axis=0), documents=documents)

    def __sub__(self, other: "Sample") -> "Sample":
        """Paired: each seed with the same seed, and each resample with the same documents."""
        return Sample(self.by_seed - other.by_seed, self.by_resample - other.by_resample, self.documents)

    def estimate(self) -> Estimate:
        """The two variances add. Five seeds are too few to resample, so theirs is Student's."""
        seeds = len(self.by_seed)
        of_seeds = float(self.by_seed.var(ddof=1)) / seeds if seeds > 1 else 0.0
        of_documents = float(self.by_resample.var())
        variance = of_seeds + of_documents
        # The Welch-Satterthwaite equation.
        spread = of_seeds**2 / max(seeds - 1, 1) + of_documents**2 / max(self.documents - 1, 1)
        degrees_of_freedom = variance**2 / spread if spread else 1.0
        return Estimate(float(self.by_seed.mean()), variance**0.5, degrees_of_freedom, repeats=seeds)


@cache
def _draws(documents: int) -> np.ndarray:
    """[documents, RESAMPLES]: how often each document is drawn. All rows of a corpus get the same draws."""
    generator = np.random.default_rng(BOOTSTRAP_SEED)
    return generator.multinomial(documents, np.full(documents, 1 / documents), size=RESAMPLES).T.astype(float)


def over_folds(scores: Sequence[float] | np.ndarray) -> Estimate:
    """From scores between 0 and 1. Folds share training data, for which Nadeau and Bengio's factor allows."""
    values = 100 * np.asarray(scores)
    folds = len(values)
    variance = float(values.var(ddof=1)) * (1 / folds + 1 / (folds - 1))
    return Estimate(float(values.mean()), variance**0.5, degrees_of_freedom=folds - 1, repeats=folds)


def verdicts(leads: Mapping[Key, Estimate]) -> dict[Key, str]:
    """For each lead that has enough repeats. The Benjamini-Hochberg procedure allows for the number of leads."""
    judged = {key: lead for key, lead in leads.items() if lead.repeats >= MIN_REPEATS}
    adjusted = stats.false_discovery_control([lead.p_value for lead in judged.values()])
    return {
        key: NOT_SHOWN if p_value >= SIGNIFICANCE else HOLDS if lead.mean > 0 else REVERSED
        for (key, lead), p_value in zip(judged.items(), adjusted, strict=True)
    }

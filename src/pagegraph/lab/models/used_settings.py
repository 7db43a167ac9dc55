"""The settings that a training will really use, known before any document is read."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import msgspec

from pagegraph.lab.models.graphnemr.settings import Settings as PaperSettings
from pagegraph.lab.models.job import Job
from pagegraph.lab.models.variants import VARIANTS


def used_settings(job: Job) -> dict[str, Any]:
    """Raises `UsageError` for a setting that is wrong, or that would have no effect.

    The networks and the outliner also give their defaults, and what they take from a model that they start from.
    """
    return {**_variants_own(job), **(asdict(job.hardware) if job.corpus.task == "entities" else {})}


def _variants_own(job: Job) -> Mapping[str, Any]:
    """Each variant's libraries are imported only for that variant."""
    if (job.corpus.task, job.variant) == ("entities", "linegraph"):
        from pagegraph.lab.models.linegraph.resolution import resolved_settings

        return msgspec.structs.asdict(resolved_settings(job))
    if (job.corpus.task, job.variant) == ("toc", "outliner"):
        from pagegraph.lab.models.outliner.training import checked_settings

        return msgspec.structs.asdict(checked_settings(job))
    if job.variant in VARIANTS and VARIANTS[job.variant].module.startswith("graphnemr."):
        return msgspec.structs.asdict(job.parse(PaperSettings))
    return job.settings

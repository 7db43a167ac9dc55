"""The kinds of model that can be trained. Each one's module is imported only when it is used."""

import importlib
from typing import NamedTuple

from pagegraph.errors import UsageError
from pagegraph.lab.job import Job
from pagegraph.model import Task


class Variant(NamedTuple):
    task: Task
    module: str  # it has `train(job)`


VARIANTS = {
    "linegraph": Variant("entities", "pagegraph.lab.linegraph"),
    "graphnemr": Variant("entities", "pagegraph.lab.paper.train"),
    "graphie": Variant("entities", "pagegraph.lab.paper.train"),
    "bilstm_crf": Variant("entities", "pagegraph.lab.paper.train"),
    "outliner": Variant("toc", "pagegraph.lab.outliner.train"),
    "fintoc": Variant("toc", "pagegraph.lab.fintoc.train"),
}


def train(job: Job) -> None:
    """Write a model of the job's variant to `job.out`."""
    fitting = [name for name, variant in VARIANTS.items() if variant.task == job.corpus.task]
    if job.variant not in fitting:
        raise UsageError(f"{job.variant} cannot learn from {job.corpus.name}: choose among {', '.join(fitting)}")
    importlib.import_module(VARIANTS[job.variant].module).train(job)

"""The FinTOC paper's Table 1 and its analysis: cross-validation, permutation importance and the French ablation."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Final

import msgspec
import numpy as np
import pandas as pd
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold

from pagegraph.atomic import replacing
from pagegraph.errors import DataError
from pagegraph.lab.data.corpus import Corpus, Example
from pagegraph.lab.metrics.fintoc import share
from pagegraph.lab.metrics.outlines import official
from pagegraph.lab.models.fintoc import LANGUAGES
from pagegraph.lab.models.fintoc.classifiers import CLASSIFIERS, Classifiers, Settings
from pagegraph.lab.models.fintoc.features import FEATURES
from pagegraph.lab.models.fintoc.gold import NOT_A_TITLE, labelled_regions, regions_of
from pagegraph.lab.models.fintoc.importance import importances, plot_importances
from pagegraph.lab.pipeline import SCORE_DECIMALS
from pagegraph.lab.settings import parse_settings
from pagegraph.lab.tracking.runs import Run, tracked_run
from pagegraph.lab.tracking.training import data_hash

METRICS = ("title_f1", "toc", "region_f1")
FINTOC_EDITION: Final = 2020  # the year of the shared task whose measures the paper reports
MIN_FAMILIES = 2  # of a language: one to train on, and one to hold out
EXPLAINED_ROW = "rf"  # the row whose feature importances are measured


class FoldSettings(msgspec.Struct, forbid_unknown_fields=True):
    folds: Annotated[int, msgspec.Meta(ge=2)] = 10  # fewer where a language has fewer families
    repeats: Annotated[int, msgspec.Meta(ge=1)] = 5  # shuffles of each feature, in each fold


@dataclass
class Fold:
    """Both tables have a row for each region."""

    training: pd.DataFrame
    held_out: pd.DataFrame
    examples: dict[int, Example]  # those held out, by their number in the column `example`

    def scores(self, classifiers: Classifiers) -> dict[str, float]:
        """The shared task's measures, and F1 over regions, which leaves out the titles that match no region."""
        regions = self.held_out
        outlines = [
            classifiers.outline(regions_of(example), regions[regions["example"] == number])
            for number, example in self.examples.items()
        ]
        task_scores = official(list(self.examples.values()), outlines, FINTOC_EDITION)
        is_title = regions["depth"] != NOT_A_TITLE
        predicted_title = classifiers.title.predict(regions[list(FEATURES)])
        return task_scores | {"region_f1": f1_score(is_title, predicted_title, zero_division=0)}


def cross_validate(corpus: Corpus, settings: Mapping[str, Any], out_folder: Path, seed: int = 0) -> dict[str, Any]:
    """Cross-validate on the training and validation documents of each language, and log a run for each row.

    Returns, by language, its counts and each row's metrics. They are also written to `metrics.json`, beside
    `importance.csv` and `importance.png`.
    """
    options = parse_settings(settings, FoldSettings, "the folds")
    usable = [example for example in corpus.examples if example.split != "test" and regions_of(example).titles]
    tags = {"corpus": corpus.name, "data_hash": data_hash(usable)}
    with tracked_run(corpus.name, "fintoc folds", tags | {"study": "fintoc"}) as parent:
        parent.log_params({**msgspec.structs.asdict(options), "seed": seed})
        validation = _CrossValidation(experiment=corpus.name, parent=parent, tags=tags, options=options, seed=seed)
        results = {}
        for language in LANGUAGES:
            examples = [example for example in usable if example.language == language]
            families = {_family(example) for example in examples}
            if len(families) >= MIN_FAMILIES:
                results[language] = validation.run_language(language, examples)
        if not results:
            raise DataError(f"{corpus.name} needs two families of English or of French documents to be folded")

        with replacing(out_folder) as draft:
            draft.mkdir()
            (draft / "metrics.json").write_bytes(msgspec.json.format(msgspec.json.encode(results)))
            plot_importances(pd.concat(validation.importance_tables), draft)
        parent.client.log_artifacts(parent.id, str(out_folder))
    return results


@dataclass
class _CrossValidation:
    """Logs each row of the table as a child of `parent`, and collects the feature importances of each fold."""

    experiment: str
    parent: Run
    tags: dict[str, str]
    options: FoldSettings
    seed: int
    importance_tables: list[pd.DataFrame] = field(default_factory=list)

    def run_language(self, language: str, examples: Sequence[Example]) -> dict[str, Any]:
        regions = labelled_regions(examples, language)
        folds = list(split(examples, regions, self.options.folds, self.seed))
        counts = _counts(examples, regions) | {"folds": len(folds)}
        self.parent.log_metrics({f"{language}_{name}": count for name, count in counts.items()})
        rows = {row: self.run_row(language, row, settings, folds) for row, settings in _rows(language).items()}
        return {**counts, **rows}

    def run_row(self, language: str, row: str, settings: Settings, folds: Sequence[Fold]) -> dict[str, Any]:
        tags = self.tags | _row_tags(language, settings)
        with tracked_run(self.experiment, f"{language} {row}", tags, parent=self.parent.id) as run:
            run.log_params({**msgspec.structs.asdict(settings), "folds": len(folds), "seed": self.seed})
            fold_scores = []
            for fold in folds:
                classifiers = Classifiers.fit(fold.training, language, settings, self.seed)
                fold_scores.append(fold.scores(classifiers))
                if row == EXPLAINED_ROW:
                    table = importances(classifiers, fold.held_out, self.options.repeats, self.seed)
                    self.importance_tables.append(table.assign(language=language))
            metrics = _means_and_deviations(fold_scores)
            run.log_metrics(metrics)
        by_fold = {metric: [round(float(each[metric]), SCORE_DECIMALS) for each in fold_scores] for metric in METRICS}
        return {**metrics, "by_fold": by_fold}


def split(examples: Sequence[Example], regions: pd.DataFrame, count: int, seed: int) -> Iterator[Fold]:
    """At most `count` folds. No family is on both sides of one, because its documents share their styles."""
    families = [_family(example) for example in examples]
    splitter = GroupKFold(n_splits=min(count, len(set(families))), shuffle=True, random_state=seed)
    for _, held_out_numbers in splitter.split(families, groups=families):
        is_held_out = regions["example"].isin(held_out_numbers)
        yield Fold(
            training=regions[~is_held_out],
            held_out=regions[is_held_out],
            examples={number: examples[number] for number in held_out_numbers},
        )


def _family(example: Example) -> str:
    return example.group or example.id


def _rows(language: str) -> dict[str, Settings]:
    """The paper's rows, its ablation, and the linear models again on standardised features."""
    is_french = language == "fr"
    rows: dict[str, Settings] = {name: Settings(classifier=name, morphology=is_french) for name in CLASSIFIERS}
    if is_french:
        rows["rf_without_morphology"] = Settings(classifier="rf", morphology=False)
    for name in CLASSIFIERS:
        if name != "rf":
            rows[f"{name}_standardised"] = Settings(classifier=name, morphology=is_french, standardise=True)
    return rows


def _row_tags(language: str, settings: Settings) -> dict[str, str]:
    return {
        "study": "fintoc-standardised" if settings.standardise else "fintoc-folds",
        "language": language,
        "classifier": settings.classifier,
        "morphology": str(settings.morphology).lower(),
    }


def _counts(examples: Sequence[Example], regions: pd.DataFrame) -> dict[str, float]:
    """`matched` is the share of gold titles that have a region. A classifier can learn from no others."""
    readings = [regions_of(example) for example in examples]
    titles = sum(len(reading.titles or []) for reading in readings)
    matched_titles = int((regions["depth"] > 0).sum())
    return {
        "documents": len(examples),
        "pages": sum(len(reading.pages) for reading in readings),
        "regions": len(regions),
        "titles": titles,
        "matched": round(share(matched_titles, titles), SCORE_DECIMALS),
    }


def _means_and_deviations(fold_scores: list[dict[str, float]]) -> dict[str, float]:
    means = {}
    deviations = {}
    for metric in METRICS:
        values = [scores[metric] for scores in fold_scores]
        means[metric] = round(float(np.mean(values)), SCORE_DECIMALS)
        deviations[f"{metric}_std"] = round(float(np.std(values, ddof=1)), SCORE_DECIMALS)
    return means | deviations

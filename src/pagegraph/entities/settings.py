"""The `settings` in `model.json` that it takes to run a `linegraph` model."""

import msgspec

from pagegraph.entities.prediction import Calibration


class InferenceSettings(msgspec.Struct):
    join_gap: float
    single_valued: list[str] = msgspec.field(name="once")  # the labels that a document has at most one of
    calibration: Calibration
    encoder: str | None = None
    optional: list[str] = []  # the single-valued labels that a document may well lack
    supporting: list[str] = []  # labels that are found only to check a record's sums
    checks_sums: bool = True  # false if its documents do not add up as bills do; then only sums that hold count
    kind: str | None = "document"  # of all its records; with None, the network says

    @property
    def required(self) -> list[str]:
        return [label for label in self.single_valued if label not in self.optional]

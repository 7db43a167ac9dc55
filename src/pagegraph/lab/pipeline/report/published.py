"""The figures in Luo et al., "Merge and Recognize", in points. They come from the authors' own private labels."""

# The corpora are ours that stand in for theirs: `sroie` for SROIE-VNER, and the generated `cards` for BCD. Their LOC,
# ORG and PER go by our names.
LABELS = {"sroie": ("address", "company", "date"), "cards": ("person", "address", "company")}

# A table by corpus, then by line. A line is one label's F1, or a score over the three labels.
Scores = dict[str, dict[str, tuple[float, float, float]]]

COLUMNS = ("BiLSTM-CRF", "GraphIE", "GraphNEMR*")

TAGGING: Scores = {  # Table 1
    "sroie": {
        "address": (86.46, 92.90, 92.10),
        "company": (75.71, 83.54, 83.29),
        "date": (89.19, 88.31, 90.48),
        "precision": (85.37, 87.70, 88.81),
        "recall": (82.08, 91.18, 90.28),
        "F1": (83.69, 89.40, 89.54),
    },
    "cards": {
        "person": (87.00, 88.59, 94.02),
        "address": (83.00, 89.66, 93.98),
        "company": (70.34, 76.74, 82.81),
        "precision": (76.92, 79.58, 89.05),
        "recall": (79.60, 87.82, 88.63),
        "F1": (78.24, 83.50, 88.84),
    },
}
ENTITIES: Scores = {  # Table 2
    "sroie": {
        "address": (86.46, 47.77, 92.44),
        "company": (75.71, 83.54, 83.29),
        "date": (89.19, 89.01, 90.48),
        "precision": (85.37, 72.08, 89.14),
        "recall": (82.08, 64.71, 90.28),
        "F1": (83.69, 68.19, 89.71),
    },
    "cards": {
        "person": (87.00, 87.36, 93.98),
        "address": (83.00, 79.00, 93.75),
        "company": (70.29, 74.80, 81.48),
        "precision": (76.90, 75.95, 88.58),
        "recall": (79.58, 82.86, 87.75),
        "F1": (78.22, 79.25, 88.16),
    },
}
BY_K = {1: 86.03, 2: 88.77, 3: 88.88, 0: 87.60}  # Table 3: F1 on BCD. A k of 0 is unlimited.
FULL_MODEL = 88.88  # Table 4: F1 on BCD, with everything
ABLATIONS = {"relative_location: false": 88.49, "merge_geometry: false": 87.48, "order_loss: false": 88.16}


def by_model(table: Scores, corpus: str, line: str) -> dict[str, str]:
    """One line of a table, as printed."""
    return {model: f"{score:.2f}" for model, score in zip(COLUMNS, table[corpus][line], strict=True)}

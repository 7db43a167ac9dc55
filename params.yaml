# Settings of the pipeline in dvc.yaml. docs/platform.md explains them.
seed: 0
hardware: {accelerator: cpu, devices: 1, precision: 32-true}  # Lightning's settings of the same names

# Each corpus gets these models, beside `linegraph` or `outliner`.
paper_variants: [graphnemr, graphie, bilstm_crf]
fintoc_classifiers: [lr, rf, svm]
complete_labels: labels/outlines.csv

# The other rows of the GraphNEMR paper's tables. Each is GraphNEMR with its tuned settings, but for these.
ablations:
  no-order-loss: {order_loss: false}
  no-relative-location: {relative_location: false}
  no-merge-geometry: {merge_geometry: false}
  no-merge-offsets: {merge_offsets: false}
  eq3-normalised: {aggregation: normalised}
  eq3-literal: {aggregation: literal}
  as-written: {aggregation: literal, merge_offsets: false}
  k-1: {k: 1}
  k-2: {k: 2}
  k-3: {k: 3}
  k-unlimited: {k: 0}

# `pagegraph data add NAME PATH` adds a corpus below, at full sizes. The two generated ones are
# small, so that a first `dvc repro` is quick: their scores say little about the models.
entities:
  cards:
    source: src/pagegraph/lab/generate
    options: {generated: cards, count: 120}
    ocr: {engine: rapidocr}
    order: {texts: 150, pairs: 300}
    sweep: {trials: 4, epochs: 6, width: [32, 48], depth: [1, 2], learning_rate: [0.003, 0.02]}
    paper: {embedding_width: 48, lstm_width: 48, gcn_width: 48, epochs: 15}
    linegraph: {width: 64, layers: 2, epochs: 4, learning_rate: 0.004, generated: cards}

toc:
  reports:
    source: src/pagegraph/lab/generate
    options: {generated: reports, count: 24, pages: 6, scanned: 0}
    ocr: {max_pages: 2}  # of each document, for the FinTOC system
    folds: {folds: 3, repeats: 2}
    outliner: {trees: 60}

# Settings of the pipeline in dvc.yaml. docs/platform.md explains them.
seed: 0
hardware: {accelerator: cpu, devices: 1, precision: 32-true}  # Lightning's settings of the same names

# Each corpus gets these models, beside `linegraph` or `outliner`.
paper_variants: [graphnemr, graphie, bilstm_crf]
fintoc_classifiers: [lr, rf, svm]
complete_labels: labels/outlines.csv

# The other rows of the GraphNEMR paper's tables. Each changes the tuned settings of its `base`, or of GraphNEMR.
ablations:
  no-order-loss: {order_loss: false}
  no-relative-location: {relative_location: false}
  no-merge-geometry: {merge_geometry: false}
  no-merge-offsets: {merge_offsets: false}
  eq3-literal: {aggregation: literal}
  k-1: {k: 1}
  k-2: {k: 2}
  k-3: {k: 3}
  k-unlimited: {k: 0}
  as-written: {aggregation: literal, merge_offsets: false, own_sweep: true}
  as-written-no-order-loss: {base: as-written, order_loss: false}
  as-written-no-relative-location: {base: as-written, relative_location: false}
  as-written-no-merge-geometry: {base: as-written, merge_geometry: false}

# Every setting's name, because `dvc exp run -S` changes only those that are written. A setting with no value is left to
# its default or, in `paper`, to the sweep.
unset:
  entities:
    ocr: &ocr
      engine:
      workers:
      ray:
    order: &order
      encoder:
      texts:
      pairs:
      k:
    sweep: &sweep
      trials:
      epochs:
      k:
      width:
      depth:
      learning_rate:
      untuned:
      per_row:
      storage:
    paper: &paper
      embedding_width:
      vectors:
      lstm_width:
      lstm_depth:
      gcn_width:
      gcn_depth:
      epochs:
      batch_size:
      learning_rate:
      dropout:
      crf_rate_factor:
      k:
      relative_location:
      merge_geometry:
      order_loss:
      aggregation:
      merge_offsets:
    linegraph: &linegraph
      width:
      layers:
      encoder:
      init:
      keep_labels:
      epochs:
      epoch_size:
      batch_size:
      learning_rate:
      optimizer:
      encoder_learning_rate:
      dropout:
      noise:
      join_gap:
      generated_share:
      loaders:
  toc:
    ocr: &regions
      max_pages:
      whole:
      whole_tests:
      workers:
    folds: &folds
      folds:
      repeats:
    outliner: &outliner
      init:
      trees:
      leaves:
      generated:
      scans:
      excerpts:
      threshold:

# `pagegraph data add NAME PATH` adds a corpus below, at full sizes. The two generated ones are
# small, so that a first `dvc repro` is quick: their scores say little about the models.
entities:
  cards:
    source: src/pagegraph/lab/generate
    options: {generated: cards, count: 120, seed: 0}
    ocr: {<<: *ocr, engine: rapidocr}
    seeds: 2
    rows: all  # or `variants`, or a list of variants and ablations
    order: {<<: *order, encoder: google/bert_uncased_L-2_H-128_A-2, texts: 2000, pairs: 200000, k: 0}
    sweep:
      <<: *sweep
      trials: 4
      epochs: 6
      width: [32, 48]
      depth: [1, 2]
      learning_rate: [0.003, 0.02]
      untuned: {lstm_width: 48}
    paper: {<<: *paper, embedding_width: 48, epochs: 15}
    linegraph: {<<: *linegraph, width: 64, layers: 2, epochs: 4, learning_rate: 0.004, generated: cards}

toc:
  reports:
    source: src/pagegraph/lab/generate
    options: {generated: reports, count: 24, pages: 6, scanned: 0, seed: 0}
    ocr: {<<: *regions, max_pages: 2}  # of each document, for the FinTOC system
    folds: {<<: *folds, folds: 3, repeats: 2}
    outliner: {<<: *outliner, trees: 60}

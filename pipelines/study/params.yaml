# Settings of `make study`, which runs the stages of the top's dvc.yaml on real corpora. docs/study.md explains them.
seed: 0
hardware: {accelerator: cpu, devices: 1, precision: 32-true}

paper_variants: [graphnemr, graphie, bilstm_crf]
fintoc_classifiers: [lr, rf, svm]
complete_labels: labels/outlines.csv

# Each differs from its base in one setting, but for `as-written`, which is the paper's model without our two repairs.
ablations:
  no-order-loss: {order_loss: false}
  no-relative-location: {relative_location: false}
  no-merge-geometry: {merge_geometry: false}
  no-merge-offsets: {merge_offsets: false}
  eq3-literal: {aggregation: literal}
  k-1: {k: 1}
  k-2: {k: 2}
  k-3: {k: 3}  # It shares the runs of graphnemr.
  k-unlimited: {k: 0}
  as-written: {aggregation: literal, merge_offsets: false, own_sweep: true}
  as-written-no-order-loss: {base: as-written, order_loss: false}
  as-written-no-relative-location: {base: as-written, relative_location: false}
  as-written-no-merge-geometry: {base: as-written, merge_geometry: false}

# What the entity corpora share.
shared:
  corpus: &corpus
    ocr: null  # The models read the published segments.
    linegraph: null
    seeds: 5
    rows: [graphnemr, graphie, bilstm_crf, no-order-loss, as-written]
  order: &order {encoder: google/bert_uncased_L-2_H-128_A-2, texts: 2000, pairs: 200000}  # enough for every masked pair
  sweep: &sweep
    trials: 3
    epochs: 4
    width: [48]
    depth: [1]
    learning_rate: [0.008, 0.02]
    untuned: {lstm_width: 48}
    per_row: {bilstm_crf: {depth: [2]}}
  paper: &paper {embedding_width: 48, k: 3}

# `make study` links `data` to the folder of real corpora.
entities:
  cards:
    <<: *corpus
    source: src/pagegraph/lab/generate
    options: {generated: cards, count: 1000, train_images: false}
    rows: all
    order: {<<: *order, k: 0}  # so that the pairs of k-unlimited are scored too
    sweep: {<<: *sweep}
    paper: {<<: *paper, epochs: 9, batch_size: 16}
  cord:
    <<: *corpus
    source: data/cord-r.zip
    options: {drop_duplicates: true}
    rows: all
    order: {<<: *order, k: 0}
    sweep: {<<: *sweep}
    paper: {<<: *paper, epochs: 9, batch_size: 16}
  sroie:
    <<: *corpus
    source: data/sroie
    options: {split: random_70_30, drop_duplicates: true}
    order: {<<: *order}
    sweep: {<<: *sweep}
    paper: {<<: *paper, epochs: 7, batch_size: 8}
  funsd:
    <<: *corpus
    source: data/funsd-r.zip
    options: {}
    order: {<<: *order}
    sweep: {<<: *sweep}
    paper: {<<: *paper, epochs: 10, batch_size: 4}

toc:
  outlines:
    source: data/toc
    options: {also: [data/prospectuses]}
    ocr: {whole_tests: 5}
    folds: {folds: 10, repeats: 5}
    outliner: null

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
  eq3-normalised: {aggregation: normalised}
  eq3-literal: {aggregation: literal}
  k-1: {k: 1}
  k-2: {k: 2}
  k-3: {k: 3}
  k-unlimited: {k: 0}
  as-written: {aggregation: literal, merge_offsets: false, own_sweep: true}
  as-written-no-order-loss: {base: as-written, order_loss: false}
  as-written-no-relative-location: {base: as-written, relative_location: false}
  as-written-no-merge-geometry: {base: as-written, merge_geometry: false}
  as-written-k-1: {base: as-written, k: 1}
  as-written-k-unlimited: {base: as-written, k: 0}

# What the entity corpora share.
shared:
  corpus: &corpus
    ocr: null  # The models read the published segments.
    linegraph: null
    seeds: 5
    rows: [graphnemr, graphie, bilstm_crf, no-order-loss, as-written]
    order: {texts: 400, pairs: 1000}
  sweep: &sweep
    trials: 6
    epochs: 5
    width: [64]
    depth: [1]
    learning_rate: [0.004, 0.02]
    untuned: {lstm_width: 64}
    per_row: {bilstm_crf: {depth: [1, 2]}}
  paper: &paper {embedding_width: 64, k: 3}

# `make study` links `data` to the folder of real corpora.
entities:
  cards:
    <<: *corpus
    source: src/pagegraph/lab/generate
    options: {generated: cards, count: 1000, train_images: false}
    rows: all
    order: {encoder: google-bert/bert-base-multilingual-cased, texts: 400, pairs: 1000}
    sweep: {<<: *sweep}
    paper: {<<: *paper, epochs: 12}
  cord:
    <<: *corpus
    source: data/cord-r.zip
    options: {drop_duplicates: true}
    rows: all
    sweep: {<<: *sweep}
    paper: {<<: *paper, epochs: 16}
  sroie:
    <<: *corpus
    source: data/sroie
    options: {split: random_70_30}
    sweep: {<<: *sweep}
    paper: {<<: *paper, epochs: 12}
  funsd:
    <<: *corpus
    source: data/funsd-r.zip
    options: {}
    sweep: {<<: *sweep, epochs: 6}
    paper: {<<: *paper, epochs: 20, batch_size: 4}

toc:
  outlines:
    source: data/toc
    options: {also: [data/prospectuses]}
    ocr: {whole_tests: 5}
    folds: {folds: 10, repeats: 5}
    outliner: null

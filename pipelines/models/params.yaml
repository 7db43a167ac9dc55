# How the bundled models are made. docs/bundled-models.md explains these settings.
seed: 0  # of `outlines`; each recipe has its own
hardware: {accelerator: cpu, devices: 1, precision: 32-true}  # Lightning's settings of the same names
loaders: 0  # processes that prepare batches
complete_labels: labels/outlines.csv

entities:
  cards:
    source: src/pagegraph/lab/generate
    options: {generated: cards, count: 1000, train_images: false}
    ocr: {engine: rapidocr}
  receipts:
    source: data
    options: {labels: labels/receipts.jsonl}
    ocr: {engine: rapidocr}

toc:
  outlines:
    source: data/toc
    options: {also: [data/prospectuses]}
    outliner: {trees: 360, leaves: 40, generated: 220, scans: 1, excerpts: 32, threshold: 0.4}

# The entity models are a chain, in which each goes on from its `init`: CORPUS/RECIPE. With one seed for all, each
# would see the same generated pages again. A recipe for receipts trains on neither SROIE's test receipts nor the
# validation documents, unless its `held_out` and `validates` say otherwise.
new_networks:
  first-cards:
    corpus: cards
    seed: 0
    settings: &cards
      generated: cards
      generated_share: 1
      epochs: 10
      epoch_size: 30000
      batch_size: 64
      learning_rate: 0.003
      dropout: 0.05

recipes:
  cards:
    corpus: cards
    init: cards/first-cards
    seed: 7
    settings: {<<: *cards, optimizer: muon, epochs: 8, epoch_size: 7168, learning_rate: 0.0015}
  generated:
    corpus: receipts
    init: cards/first-cards
    seed: 1
    settings: &receipts
      generated: receipts
      generated_share: 1
      keep_labels: false
      optimizer: muon
      epochs: 5
      epoch_size: 5120
      batch_size: 32
      learning_rate: 0.003
      dropout: 0
  mixed:
    corpus: receipts
    init: receipts/generated
    seed: 2
    settings: {<<: *receipts, generated_share: 0.85, epochs: 9}
  longer:
    corpus: receipts
    init: receipts/mixed
    seed: 3
    settings: {<<: *receipts, generated_share: 0.87, epochs: 12, learning_rate: 0.0025}

  # `receipts` is bundled. The two after it are made as it is, but without the test receipts of the split that they are
  # named for, so they can be scored in its place.
  receipts:
    corpus: receipts
    init: &last_link receipts/longer
    seed: 6
    held_out: []
    validates: false
    settings: &finishing {<<: *receipts, generated_share: 0.6, epochs: 1, learning_rate: 0.0006}
  random_70_30:
    corpus: receipts
    init: *last_link
    seed: 4
    held_out: [random_70_30]
    validates: false
    settings: {<<: *finishing}
  unseen_merchant:
    corpus: receipts
    init: *last_link
    seed: 5
    held_out: [unseen_merchant]
    validates: false
    settings: {<<: *finishing}

# How often a document of each set is drawn, against the others. The sets that have all the labels count most.
repeats: {cord: 1, sroie: 3, scans: 9, srd: 12, invoices: 12}
required_labels: [company, date, total]  # a receipt that lacks one of these needs review

# The shortest test PDFs are scored again as simulated scans.
on_scans: {model: outputs/models/outlines/outliner, documents: 5, dpi: 200}

ocr_ranges: {receipts: 40, cards: 40, reports: 8}  # files in the sample
ocr_scripts:
  generated_lines: 50000
  fonts: [/usr/share/fonts]
  pages: {data/sroie/img: 63, data/records/unlabelled: 169}  # how many real pictures are drawn from each folder

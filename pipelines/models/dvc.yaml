# Rebuilds the bundled models. Run it with `make models`, which links `data` and first checks that nothing is missing.
# Settings are in params.yaml, and the code of the stages that only this pipeline has is in lab/pipeline/bundling.
vars:
  - core: src/pagegraph
  - lab: src/pagegraph/lab
  - own: src/pagegraph/lab/pipeline/bundling

stages:
  # Corpora
  import_cards:
    cmd: pagegraph stage import cards
    deps: ["${entities.cards.source}", "${lab}/data/formats"]
    params: [entities.cards.options]
    outs: [outputs/imported/cards]
  import_receipts:
    cmd: pagegraph stage import receipts
    deps:
      - data/sroie
      - data/cord-r.zip
      - data/records/sroie
      - data/records/cord
      - data/records/srd
      - data/records/invoices/train
      - data/records/unlabelled
      - ${entities.receipts.options.labels}
      - ${lab}/data/formats
      - ${core}/entities/labels.py
    params: [entities.receipts.options]
    outs: [outputs/imported/receipts]
  import_outlines:
    cmd: pagegraph stage import outlines
    deps: [data/toc, data/prospectuses, "${complete_labels}", "${lab}/data/formats", "${lab}/data/language.py"]
    params: [toc.outlines.options]
    outs: [outputs/imported/outlines]
  ocr:
    foreach: ${entities}
    do:
      cmd: pagegraph stage ocr ${key}
      deps:
        - outputs/imported/${key}
        - ${lab}/data/ocr.py
        - ${core}/reading
        - ${core}/bidi.py
        - ${core}/decoration.py
        - ${core}/typography.py
      params: ["entities.${key}.ocr"]
      outs: ["outputs/ocr/${key}"]
  relabel:
    foreach: ${entities}
    do:
      cmd: pagegraph stage relabel ${key}
      deps: ["outputs/ocr/${key}", "${lab}/data/alignment", "${lab}/data/label_types.py", "${core}/entities"]
      outs: ["outputs/corpora/${key}", "outputs/alignment/${key}.misses.json"]
      metrics: ["outputs/alignment/${key}.json"]

  # Trainings
  pretrain:
    foreach: ${new_networks}
    do:
      cmd: pagegraph stage recipe ${key}
      deps:
        - outputs/corpora/${item.corpus}
        - ${own}/training.py
        - ${lab}/models/linegraph
        - ${lab}/models/fit.py
        - ${lab}/models/optimisation.py
        - ${lab}/generate
        - ${core}/entities
      params: [hardware, "new_networks.${key}"]
      outs: ["outputs/models/${item.corpus}/${key}", "outputs/runs/${item.corpus}/${key}.json"]
  train:
    foreach: ${recipes}
    do:
      cmd: pagegraph stage recipe ${key}
      deps:
        - outputs/corpora/${item.corpus}
        - outputs/models/${item.init}
        - ${own}/training.py
        - ${lab}/models/linegraph
        - ${lab}/models/fit.py
        - ${lab}/models/optimisation.py
        - ${lab}/generate
        - ${core}/entities
      params: [hardware, repeats, required_labels, "recipes.${key}"]
      outs: ["outputs/models/${item.corpus}/${key}", "outputs/runs/${item.corpus}/${key}.json"]
  train_outlines:
    cmd: pagegraph stage recipe outlines
    deps:
      - outputs/imported/outlines
      - data/toc
      - data/prospectuses
      - ${own}/training.py
      - ${lab}/models/outliner
      - ${lab}/generate/reports
      - ${core}/toc
      - ${core}/tree.py
      - ${core}/reading
      - ${core}/bidi.py
      - ${core}/decoration.py
      - ${core}/typography.py
    params: [seed, toc.outlines.outliner]
    outs: [outputs/models/outlines/outliner, outputs/runs/outlines/outliner.json]

  # The figures of the docs
  score_cards:
    cmd: pagegraph stage score cards
    deps: [outputs/corpora/cards, outputs/models/cards/cards, "${own}/scores.py", "${lab}/metrics"]
    metrics: [outputs/scores/cards.json]
  score_receipts:
    cmd: pagegraph stage score receipts
    deps:
      - outputs/corpora/receipts
      - outputs/models/receipts/random_70_30
      - outputs/models/receipts/unseen_merchant
      - ${own}/scores.py
      - ${lab}/metrics
    metrics: [outputs/scores/receipts.json]
  score_outlines:
    cmd: pagegraph stage score outlines
    deps: [outputs/imported/outlines, outputs/models/outlines/outliner, "${own}/scores.py", "${lab}/metrics"]
    metrics: [outputs/scores/outlines.json]
  outlines-on-scans:
    cmd: pagegraph stage score outlines-on-scans
    deps:
      - outputs/imported/outlines
      - ${on_scans.model}
      - ${own}/scores.py
      - ${lab}/metrics
      - ${lab}/generate/reports/scan.py
      - ${core}/toc
      - ${core}/reading
    params: [on_scans]
    metrics: [outputs/scores/outlines-on-scans.json]

  # What OCR ships with
  measure_ranges:
    cmd: pagegraph stage ocr-ranges
    deps: [data/sroie, "${own}/ocr.py", "${lab}/models/ocr_ranges.py", "${lab}/generate", "${core}/reading"]
    params: [ocr_ranges]
    outs: [outputs/networks/ranges.json]
  fit_scripts:
    cmd: pagegraph stage ocr-scripts
    deps:
      - data/sroie/img
      - data/records/unlabelled
      - ${own}/ocr.py
      - ${lab}/models/ocr_scripts.py
      - ${lab}/models/ocr_script_lines.py
      - ${core}/reading/ocr
    params: [ocr_scripts]
    outs: [outputs/networks/script_classifier.npz]

  # These copy into src/. They list no outputs, because DVC would delete those before the stage runs.
  cards:
    cmd: pagegraph stage install cards
    deps: [outputs/models/cards/cards, outputs/scores/cards.json]
    always_changed: true
  receipts:
    cmd: pagegraph stage install receipts
    deps: [outputs/models/receipts/receipts, outputs/scores/receipts.json]
    always_changed: true
  outlines:
    cmd: pagegraph stage install outlines
    deps: [outputs/models/outlines/outliner, outputs/scores/outlines.json]
    always_changed: true
  ocr-ranges:
    cmd: pagegraph stage install ocr-ranges
    deps: [outputs/networks/ranges.json]
    always_changed: true
  ocr-scripts:
    cmd: pagegraph stage install ocr-scripts
    deps: [outputs/networks/script_classifier.npz]
    always_changed: true

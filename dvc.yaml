# `dvc dag` draws this. Settings are in params.yaml, and the stages' code is in src/pagegraph/lab/pipeline.
# pipelines/study has a link to this file, beside a params.yaml of its own.
# A stage lists the code that decides its result. A quick stage lists whole folders: if its output comes out the same,
# nothing after it runs. A training lists single files where their folder would retrain it for nothing.
# A new variant in a folder of its own is trained as it is; list the folder in `paper` or `fintoc` to retrain on edits.
vars:
  - core: src/pagegraph
  - lab: src/pagegraph/lab

stages:
  # Entities
  import:
    foreach: ${entities}
    do:
      cmd: pagegraph stage import ${key}
      deps:
        - ${item.source}
        - ${lab}/data/formats
        - ${core}/saved_text.py
        - ${lab}/data/label_types.py
        - ${lab}/data/language.py
        - ${core}/toc/languages
        - ${core}/reading
        - ${core}/entities
      params: ["entities.${key}.options"]
      outs: ["outputs/imported/${key}"]
  ocr:
    foreach: ${entities}
    do:
      cmd: pagegraph stage ocr ${key}
      deps:
        - outputs/imported/${key}
        - ${item.source}
        - ${lab}/data/ocr.py
        - ${lab}/data/readings.py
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
      outs: ["outputs/corpora/${key}", "outputs/alignment/${key}.json", "outputs/alignment/${key}.misses.json"]
  order:
    foreach: ${entities}
    do:
      cmd: pagegraph stage order ${key}
      deps: ["outputs/corpora/${key}", "${lab}/models/graphnemr", "${core}/entities/tokens.py"]
      params: ["entities.${key}.order"]
      outs: ["outputs/order/${key}"]
  sweep:
    foreach: ${entities}
    do:
      cmd: pagegraph stage sweep ${key}
      deps:
        - outputs/corpora/${key}
        - outputs/order/${key}
        - ${lab}/pipeline/sweep.py
        - ${lab}/models/graphnemr
        - ${lab}/models/fit.py
        - ${lab}/models/optimisation.py
        - ${lab}/metrics/entities.py
      params:
        - seed
        - paper_variants
        - ablations
        - entities.${key}.rows
        - entities.${key}.sweep
        - entities.${key}.paper
      outs: ["outputs/settings/${key}", "outputs/sweeps/${key}": {persist: true}]
  plan:
    foreach: ${entities}
    do:
      cmd: pagegraph stage plan ${key}
      deps: ["outputs/settings/${key}", "${lab}/pipeline/plans.py", "${lab}/models/graphnemr/settings.py"]
      params: [seed, paper_variants, ablations, "entities.${key}.rows", "entities.${key}.seeds"]
      outs: ["outputs/plans/${key}"]
  paper:
    matrix: {corpus: "${entities}", row: "${paper_variants}"}
    cmd: pagegraph stage train ${item.corpus} ${item.row}
    deps: &row_inputs
      - outputs/corpora/${item.corpus}
      - outputs/order/${item.corpus}
      - outputs/plans/${item.corpus}/${item.row}.json
      - ${lab}/models/graphnemr
      - ${lab}/models/fit.py
      - ${lab}/models/optimisation.py
      - ${lab}/metrics/entities.py
      - ${core}/entities/assemble.py
      - ${core}/entities/lines.py
      - ${core}/entities/locale
      - ${core}/entities/tokens.py
      - ${core}/entities/rows.py
      - ${core}/entities/types
      - ${core}/entities/values.py
      - ${core}/entities/windows.py
    params: [hardware]
    outs: ["outputs/rows/${item.corpus}/${item.row}.json", "outputs/models/${item.corpus}/${item.row}"]
    plots: ["outputs/runs/${item.corpus}/${item.row}.json": {x: epoch, y: val_entity_f1}]
  ablation:
    matrix: {corpus: "${entities}", row: "${ablations}"}
    cmd: pagegraph stage train ${item.corpus} ${item.row}
    deps: *row_inputs
    params: [hardware]
    outs: ["outputs/rows/${item.corpus}/${item.row}.json"]
  linegraph:
    foreach: ${entities}
    do:
      cmd: pagegraph stage train ${key} linegraph
      deps:
        - outputs/corpora/${key}
        - ${lab}/models/linegraph
        - ${lab}/models/fit.py
        - ${lab}/models/optimisation.py
        - ${lab}/metrics/entities.py
        - ${lab}/metrics/evaluate.py
        - ${lab}/metrics/items.py
        - ${lab}/generate
        - ${core}/entities
      params: [seed, hardware, "entities.${key}.linegraph"]
      outs: ["outputs/models/${key}/linegraph"]
      plots: ["outputs/runs/${key}/linegraph.json": {x: epoch, y: val_f1}]
  evaluate:
    foreach: ${entities}
    do: &evaluate
      cmd: pagegraph stage evaluate ${key}
      deps:
        - outputs/corpora/${key}
        - outputs/models/${key}
        - outputs/runs/${key}
        - ${lab}/metrics
        - ${lab}/models
        - ${core}/entities
        - ${core}/toc
        - ${core}/reading
      params: [paper_variants, fintoc_classifiers]
      outs: ["outputs/scores/${key}"]
      plots: ["outputs/plots/${key}.json": {template: bar_horizontal, x: score, y: name}]
  register:
    foreach: ${entities}
    do: &register
      cmd: pagegraph stage register ${key}
      deps: ["outputs/corpora/${key}", "outputs/models/${key}", "outputs/runs/${key}", "outputs/scores/${key}"]
      outs: ["outputs/champions/${key}.json"]

  # Tables of contents
  import_toc:
    foreach: ${toc}
    do:
      cmd: pagegraph stage import ${key}
      deps:
        - ${item.source}
        - ${complete_labels}
        - ${lab}/data/formats
        - ${core}/saved_text.py
        - ${lab}/data/language.py
        - ${core}/toc/languages
        - ${core}/reading
      params: ["toc.${key}.options"]
      outs: ["outputs/imported/${key}"]
  regions:
    foreach: ${toc}
    do:
      cmd: pagegraph stage regions ${key}
      deps:
        - outputs/imported/${key}
        - ${item.source}
        - ${lab}/models/fintoc
        - ${lab}/data/readings.py
        - ${core}/reading
        - ${core}/bidi.py
        - ${core}/decoration.py
        - ${core}/typography.py
      params: ["toc.${key}.ocr"]
      outs: ["outputs/corpora/${key}"]
  fintoc:
    matrix: {corpus: "${toc}", classifier: "${fintoc_classifiers}"}
    cmd: pagegraph stage train ${item.corpus} ${item.classifier}
    deps: ["outputs/corpora/${item.corpus}", "${lab}/models/fintoc"]
    params: [seed]
    outs: ["outputs/models/${item.corpus}/${item.classifier}", "outputs/runs/${item.corpus}/${item.classifier}.json"]
  folds:
    foreach: ${toc}
    do:
      cmd: pagegraph stage folds ${key}
      deps: ["outputs/corpora/${key}", "${lab}/models/fintoc", "${lab}/metrics", "${lab}/pipeline/folds.py"]
      params: [seed, "toc.${key}.folds"]
      outs: ["outputs/scores/${key}.folds/importance.csv", "outputs/scores/${key}.folds/metrics.json"]
      plots: ["outputs/scores/${key}.folds/importance.png"]
  whole_tests:
    foreach: ${toc}
    do:
      cmd: pagegraph stage whole-tests ${key}
      deps:
        - outputs/corpora/${key}
        - ${lab}/pipeline/whole_tests.py
        - ${lab}/models/fintoc
        - ${lab}/metrics
        - ${core}/models/outlines
        - ${core}/toc
        - ${core}/reading
      params: [seed, fintoc_classifiers, "toc.${key}.ocr"]
      outs: ["outputs/whole_tests/${key}.json"]
  outliner:
    foreach: ${toc}
    do:
      cmd: pagegraph stage train ${key} outliner
      deps:
        - outputs/imported/${key}
        - ${item.source}
        - ${lab}/models/outliner
        - ${lab}/generate/reports
        - ${core}/toc
        - ${core}/tree.py
        - ${core}/reading
        - ${core}/bidi.py
        - ${core}/decoration.py
        - ${core}/typography.py
      params: [seed, "toc.${key}.outliner"]
      outs: ["outputs/models/${key}/outliner", "outputs/runs/${key}/outliner.json"]
  evaluate_toc: {foreach: "${toc}", do: *evaluate}
  register_toc: {foreach: "${toc}", do: *register}

  summary:
    cmd: pagegraph stage summary
    deps: [outputs/rows, outputs/scores, "${lab}/pipeline/summary.py"]
    metrics: [outputs/metrics]
  report:
    cmd: pagegraph stage report
    deps:
      - outputs/rows
      - outputs/whole_tests
      - outputs/scores
      - outputs/models
      - outputs/corpora
      - outputs/champions
      - ${lab}/pipeline/report
      - ${lab}/pipeline/rows.py
      - ${lab}/tracking/views.py
      - ${lab}/models
    params: [paper_variants, ablations, fintoc_classifiers]
    outs: [outputs/report]

# Each target sets up what it needs: system packages, a virtual environment, the CPU build of torch.
PYTHON ?= python3
VENV ?= .venv
DATA ?= $(PAGEGRAPH_DATA)

export PATH := $(abspath $(VENV))/bin:$(PATH)
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

# Git for DVC, Tesseract and the part-of-speech taggers for the FinTOC system, fonts for generated documents.
LAB_PACKAGES := git libgomp1 tesseract-ocr tesseract-ocr-fra apertium apertium-eng-spa apertium-fr-es \
	fonts-wqy-microhei fonts-liberation fonts-dejavu-extra fonts-crosextra-carlito fonts-crosextra-caladea \
	fonts-lato fonts-open-sans fonts-freefont-ttf
TEST_PACKAGES := chromium postgresql $(addprefix tesseract-ocr-,ara heb kor rus tha vie)

.PHONY: repro test lint lowest study bench models setup real-data

# Points the link `data` of the DVC project in the folder $(1) at $(DATA).
link_data = ln -sfn "$$(cd "$(DATA)" && pwd)" $(1)/data

repro: setup
	$(BIN)/pagegraph stage check
	$(BIN)/dvc repro

test: lint
	@sh scripts/system-packages.sh $(TEST_PACKAGES)
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: setup $(VENV)/.dev $(VENV)/.ray
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy

# Both jobs on the oldest releases that the base install allows, in an environment of their own.
LOWEST := .cache/lowest
LOWEST_TESTS := tests/reading tests/entities tests/toc tests/cli/test_files.py tests/write/test_bookmarks.py
lowest:
	@sh scripts/system-packages.sh $(LAB_PACKAGES)
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/python -m pip install --quiet uv
	$(LOWEST)/bin/uv pip install --python $(LOWEST) --resolution lowest-direct --editable .
	$(LOWEST)/bin/uv pip install --python $(LOWEST) pytest hypothesis reportlab matplotlib
	$(LOWEST)/bin/python -m pytest $(LOWEST_TESTS)

study: real-data setup
	$(call link_data,pipelines/study)
	cd pipelines/study && pagegraph stage check && dvc repro --keep-going
	cp pipelines/study/outputs/report/tables.md docs/study-tables.md

bench: real-data setup $(VENV)/.bench
	$(BIN)/python benchmarks/run.py "$(DATA)"

# One `dvc repro` for each target, so that they keep their order: the models learn from OCR with the new ranges.
TARGETS := ocr-ranges cards receipts outlines outlines-on-scans
NEEDS_DATA := $(filter-out cards,$(TARGETS))
models: $(if $(NEEDS_DATA),real-data) setup
	$(if $(NEEDS_DATA),$(call link_data,pipelines/models))
	cd pipelines/models && pagegraph stage check-targets $(TARGETS)
	cd pipelines/models && for target in $(TARGETS); do dvc repro $$target || exit; done

real-data:
	@test -d "$(DATA)" || { echo "Name the folder of real corpora: make $(MAKECMDGOALS) DATA=FOLDER" >&2; exit 2; }

setup: $(VENV)/.lab
	@sh scripts/system-packages.sh $(LAB_PACKAGES)

$(BIN)/pip:
	$(PYTHON) -m venv --clear $(VENV) || { sh scripts/system-packages.sh python3-venv && $(PYTHON) -m venv --clear $(VENV); }

# On Linux, PyPI's torch is a CUDA build of several GB. The CPU build comes from a source that pip
# already knows, or else from PyTorch's own index.
TORCH := $(shell grep '^torch==' constraints.txt)
$(VENV)/.lab: pyproject.toml constraints.txt | $(BIN)/pip
ifeq ($(shell uname),Linux)
	$(INSTALL) $(TORCH)+cpu 2>/dev/null || $(INSTALL) $(TORCH)+cpu --extra-index-url https://download.pytorch.org/whl/cpu
endif
	$(INSTALL) --editable ".[lab]"
	@touch $@

$(VENV)/.dev $(VENV)/.ray $(VENV)/.bench: $(VENV)/.%: $(VENV)/.lab
	$(INSTALL) --editable ".[$*]"
	@touch $@

# The environment of `mlflow run`. The dependencies themselves are in pyproject.toml.
# The fonts and part-of-speech taggers are system packages: see LAB_PACKAGES in the Makefile.
name: pagegraph
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pip
  - tesseract
  - pip:
      - --extra-index-url https://download.pytorch.org/whl/cpu
      - --constraint constraints.txt
      - --editable .[lab]

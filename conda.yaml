# The environment of `mlflow run`. The dependencies themselves are in pyproject.toml.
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

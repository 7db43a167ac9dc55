"""The report: the papers' tables beside ours, built from the pipeline's result files."""

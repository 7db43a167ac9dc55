"""A copy of the pipeline with tiny settings, in a folder of its own."""

import shutil
import subprocess
from pathlib import Path

from ruamel.yaml import YAML
from servers import environment

TOP = Path(__file__).parent.parent
COPIED = (
    "Makefile",
    "dvc.yaml",
    "MLproject",
    "conda.yaml",
    ".gitignore",
    ".dvcignore",
    ".dvc/config",
    ".dvc/.gitignore",
)
GIT_SETTINGS = {"user.name": "test", "user.email": "test@example.com", "commit.gpgsign": "false"}

TINY_CARDS = {
    "options": {"generated": "cards", "count": 14, "train_images": False},
    "seeds": 1,
    "rows": "all",
    "order": {"pairs": 0},  # so that no encoder is downloaded
    "sweep": {"trials": 1, "epochs": 1, "k": [2], "width": [16], "depth": [1]},
    "paper": {"embedding_width": 16, "lstm_width": 16, "gcn_width": 16, "epochs": 2, "order_loss": None},
    "linegraph": {"width": 32, "layers": 1, "epochs": 2, "epoch_size": 256, "learning_rate": 0.01},
}
TINY_REPORTS = {
    "options": {"generated": "reports", "count": 8, "pages": 2, "scanned": 0},
    "ocr": {"max_pages": 1, "whole_tests": 1},
    "folds": {"folds": 2, "repeats": 1},
    "outliner": {"trees": 10, "scans": 0},
}


class Project:
    def __init__(self, folder):
        self.folder = folder

    @classmethod
    def create(cls, folder):
        shutil.copytree(TOP / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__", "*.onnx"))
        shutil.copytree(TOP / "labels", folder / "labels")
        made = shutil.ignore_patterns("data", "outputs", ".cache", "cache", "tmp", "dvc.lock", "mlflow.db*", "mlruns")
        shutil.copytree(TOP / "pipelines", folder / "pipelines", symlinks=True, ignore=made)
        (folder / ".dvc").mkdir()
        for name in (*COPIED, "params.yaml"):
            shutil.copyfile(TOP / name, folder / name)
        project = cls(folder)
        params = project.params()
        project.change(
            paper_variants=["graphnemr"],
            ablations={"k-1": {"k": 1}, "k-2": {"k": 2}},
            fintoc_classifiers=["lr"],
            entities={"cards": params["entities"]["cards"] | TINY_CARDS},
            toc={"reports": params["toc"]["reports"] | TINY_REPORTS},
        )
        project.run("git", "init", "--quiet")
        project.commit()
        return project

    def params(self):
        return YAML(typ="safe").load(self.folder / "params.yaml")

    def change(self, **changes):
        YAML(typ="safe").dump(self.params() | changes, self.folder / "params.yaml")

    def commit(self):
        for name, value in GIT_SETTINGS.items():
            self.run("git", "config", name, value)
        self.run("git", "add", ".")
        self.run("git", "commit", "--quiet", "--message=test")

    def start(self, *command, **changes):
        variables = environment(DVC_SITE_CACHE_DIR=str(self.folder / ".cache/dvc"), **changes)
        return subprocess.Popen(
            command, cwd=self.folder, env=variables, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )

    def run(self, *command, **changes):
        return finished(self.start(*command, **changes))

    def store(self):
        from mlflow import MlflowClient

        return MlflowClient(f"sqlite:///{self.folder}/mlflow.db")


def finished(process):
    output, messages = process.communicate()
    assert process.returncode == 0, f"{process.args}\n{output[-3000:]}\n{messages[-6000:]}"
    return output

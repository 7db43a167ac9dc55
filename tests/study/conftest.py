import mlflow
import pytest


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """An empty MLflow store for the module, which worker processes find too."""
    uri = f"sqlite:///{tmp_path_factory.mktemp('store')}/mlflow.db"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MLFLOW_TRACKING_URI", uri)
        yield mlflow.MlflowClient(uri)

import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder of real corpora. Tests that need it are skipped unless PAGEGRAPH_DATA names it."""
    if not os.environ.get("PAGEGRAPH_DATA"):
        pytest.skip("PAGEGRAPH_DATA is not set")
    return Path(os.environ["PAGEGRAPH_DATA"]).resolve()

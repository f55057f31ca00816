import os

import numpy as np
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """One cache for the run, so that the sample and the addresses are indexed once."""
    os.environ["SALTON_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["SALTON_DATA_DIR"] = str(tmp_path_factory.mktemp("data"))  # for the shared corpora


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """No test sees the developer's saved state or settings, or another test's."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SALTON_DATA_DIR", str(home / "data"))
    monkeypatch.setenv("SALTON_CONFIG_DIR", str(home / "config"))


@pytest.fixture(scope="session")
def sample(shared_cache):
    from salton.core import Corpus

    return Corpus.open("sample")


@pytest.fixture(scope="session")
def sotu(shared_cache):
    from salton.core import Corpus

    return Corpus.open("sotu")


@pytest.fixture(scope="session")
def noise():
    def noise(documents, seed=0, length=30, vocabulary=600):
        """Texts of unrelated words. Commas keep them from forming phrases."""
        draws = np.random.default_rng(seed).integers(vocabulary, size=(documents, length))
        return [", ".join(f"w{number:03}x" for number in row) for row in draws]

    return noise

import numpy as np
import pytest

from salton.core.arrays import offsets_of
from salton.core.text.scanner import scan


@pytest.fixture(scope="session")
def scanned():
    def scanned(articles):
        """The scan of some texts, their bytes end to end, and each one's offset there."""
        encoded = [article.encode() for article in articles]
        data, offsets = b"".join(encoded), offsets_of(np.array([len(each) for each in encoded]))
        return scan(np.frombuffer(data, np.uint8), offsets), data, offsets

    return scanned

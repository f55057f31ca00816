import numpy as np
import pytest

from salton.core import Corpus

SUBJECTS = {
    "sea": "ferry harbour pier tide anchor sailor cargo mast buoy keel deck fog",
    "farm": "wheat barley tractor barn harvest cattle plough orchard hay silo goat fence",
    "court": "judge jury verdict appeal witness lawyer bail trial oath statute plea gavel",
    "music": "violin choir melody drum opera tempo piano chord flute singer ballad organ",
}


@pytest.fixture(scope="session")
def write():
    def write(random, subject, own=12, other=22):
        """A paragraph. Commas keep its words from forming phrases."""
        words = [*random.choice(SUBJECTS[subject].split(), own)]
        words += [f"w{number:03}x" for number in random.integers(400, size=other)]
        return ", ".join(random.permutation(words)) + "."

    return write


@pytest.fixture(scope="session")
def records(write):
    """160 articles on four subjects. Each one's middle paragraph has no word of its subject."""
    random, subjects = np.random.default_rng(0), list(SUBJECTS) * 40
    return [
        {
            "id": f"a{number}",
            "kind": subject,
            "date": f"{2000 + number // 20}",
            "text": "\n\n".join(write(random, subject, own, 34 - own) for own in (12, 0, 12)),
        }
        for number, subject in enumerate(subjects)
    ]


@pytest.fixture(scope="session")
def planted(records):
    return Corpus.open(records, text="text")

import json
import random

import pytest

PASTED = "The gateway refused the payment because its certificate could not be verified today."
WORDS = ["ferry", "harbour", "pilot", "fog", "tide", "cargo", "crane", "strike", "wage", "berth"]


@pytest.fixture
def archive(tmp_path):
    """Tickets in which one team pastes an error, and one reply quotes a lighthouse."""
    chance = random.Random(0)

    def sentence():
        return " ".join(chance.sample(WORDS, 7)).capitalize() + "."

    rows = [{"team": "web", "text": f"{sentence()} {PASTED}"} for _ in range(12)]
    rows += [{"team": "desk", "text": sentence()} for _ in range(30)]
    rows += [
        {
            "id": "reply",
            "date": "2001",
            "text": "> Is the lighthouse open?\n> Or shut?\n\nThe walrus knows.",
        },
        {
            "id": "own",
            "date": "2002",
            "text": "Our lighthouse is old. It was built long before the pier.",
        },
        {"id": "other", "date": "2003", "text": "They painted the lighthouse red."},
    ]
    path = tmp_path / "archive.jsonl"
    path.write_text("".join(json.dumps({"id": str(n)} | row) + "\n" for n, row in enumerate(rows)))
    return str(path)

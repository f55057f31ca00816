import json
import random
from html.parser import HTMLParser

import pytest

from salton.core import Corpus

HOSTILE = '<script>alert("$x^2$")</script><img src=//example.org/x> {{ 7 * 7 }} \u202e 東京 \uffff'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.texts = [], []
        self.feed(html)
        self.tags = {tag for tag, _ in self.elements}
        self.text = "".join(self.texts)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(scope="session")
def read():
    return Page


@pytest.fixture(scope="session")
def overview(shared_cache, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SALTON_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        return Corpus.open("sample").report(topics=["flood"])


@pytest.fixture
def hostile(tmp_path):
    """Markup in every place that a report quotes: text, titles, ids and a field's values."""
    chance = random.Random(0)
    words = [["ferry", "harbour", "pilot", "fog"], ["strike", "wage", "union", "vote"]]
    rows = [
        {
            "id": f"<b>{n}</b>",
            "title": f"</cite>{HOSTILE}",
            "date": str(2000 + n % 5),
            "port": f"</text></svg>{HOSTILE}" if n % 2 else "$a_b$ " + "long" * 60,
            "text": f"{', '.join(chance.sample(words[n % 2], 3))}, w{n}x, "
            + f"<script>alert({n})</script>"
            + " x"
            + "y" * 400,
        }
        for n in range(60)
    ]
    path = tmp_path / "ports.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return Corpus.open(path, all_text=True)

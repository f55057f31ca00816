"""An update keeps most counts, and still makes every array as a full build does."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

from salton.core import Corpus
from salton.core.index import frequent
from salton.core.index.build import carryover, columns, derive, phrases, products, vocabulary
from salton.core.sources import limits
from salton.core.text.languages import stop_words

pytestmark = pytest.mark.usefixtures("cache")

FOOTER = "\n\nThis message and its attachments are meant for the named reader alone."
ALL_STOP_WORDS = {"text": " ".join(2 * sorted(stop_words("en"))), "date": "2000-01-01"}


@pytest.fixture
def folder(tmp_path):
    """Write an article to a file by name, or remove that file."""
    root = tmp_path / "archive"
    root.mkdir()

    def write(name, article=None):
        path = root / f"{name}.jsonl"
        path.write_text(json.dumps(article), "utf-8") if article else path.unlink()

    write.root = root
    write("stop", ALL_STOP_WORDS)
    return write


@pytest.fixture
def articles(lines):
    return [{"text": row["text"], "date": row["date"]} for row in map(json.loads, lines)]


@pytest.fixture
def counted_again(monkeypatch):
    """Grows by the share of the documents that each build counts."""
    shares, count_terms = [], derive.count_terms

    def spy(*arguments):
        shares.append(arguments[-2].mean())
        return count_terms(*arguments)

    monkeypatch.setattr(derive, "count_terms", spy)
    return shares


@pytest.fixture
def check_update(folder, monkeypatch, counted_again):
    """Update, compare with a full build of the same segments, and give the share counted again."""
    monkeypatch.setattr(frequent, "WORTH_STORING", 200)
    monkeypatch.setattr(carryover, "WORTH_KEEPING", 0)

    def check_update(**options):
        corpus, share = Corpus.open(folder.root, **options), counted_again[-1]
        index = corpus.index
        with ThreadPoolExecutor(1) as pool:
            full = derive.derive(index.segments, index.origin.options, None, pool)
        for name, array in full.arrays.items():
            assert np.array_equal(index.pack[name], array), name
        if share == 1:
            corpus.prepare()
        count = frequent.rows_worth_storing(index.matrix, index.terms.frequencies)
        rows = products.first_rows(index.matrix, index.counted, count)
        assert np.array_equal(index.frequent_rows, rows if count else None)
        return share

    return check_update


@pytest.mark.parametrize(
    ("seed", "options"), [(0, {}), (1, {}), (2, {"unit": "article"}), (3, {"language": "fr"})]
)
def test_any_run_of_changes(seed, options, folder, articles, check_update, monkeypatch):
    # Limits this low make terms come and go at every change.
    for module in vocabulary, columns:
        monkeypatch.setattr(module, "MAX_TERMS", 700)
    monkeypatch.setattr(phrases, "MAX_PHRASES", 40)
    random = Random(seed)
    present = dict(enumerate(random.sample(articles, 60)))
    for name, article in present.items():
        folder(name, article)
    check_update(**options)

    shares = []
    for change in 2 * ["add", "copy", "footer", "quote", "remove", "edit"]:
        name, other = random.choice(list(present.items()))
        article = random.choice(articles)
        text = {
            "copy": other["text"],
            "footer": article["text"] + FOOTER,
            "quote": "As you wrote:\n" + "\n\n".join(other["text"].split("\n\n")[:2])[:-30],
        }.get(change, article["text"])
        name = name if change in ("remove", "edit") else random.randrange(60, 10_000)
        present[name] = article | {"text": text}
        if change == "remove":
            del present[name]
        folder(name, present.get(name))
        shares.append(check_update(**options))
    assert np.mean(np.array(shares) < 1) > 0.7


@pytest.mark.parametrize(
    ("before", "added"),
    [
        pytest.param("zorbs one. zorbs two. zorbs zorb. zorb", "zorb. zorb. zorb", id="new head"),
        pytest.param("zorbed, zorbed, zorbing, zorbing", "zorb, zorb", id="lemmas join"),
        pytest.param("zorbed, zorbed, zorb, zorb", "zorbe, zorbe, zorbe", id="a lemma parts"),
        pytest.param("blick zorb, blick zorb", "blick zorb", id="a new phrase"),
        pytest.param("blick of zorb, " * 3, "blick zorb, " * 3, id="with and without a link"),
        pytest.param("blick zorb, " * 3, "blick-zorb, " * 4, id="a phrase is respelled"),
        pytest.param("zorb-ferry, zorb-bank", "zorb-port, zorb-rent", id="a word turns prefix"),
        pytest.param("zorb", "zorb " * 300, id="a count outgrows a byte"),
    ],
)
def test_a_change_of_terms(before, added, folder, articles, check_update):
    for number, article in enumerate(articles[:30]):
        folder(number, article)
    folder("00", {"text": f"Harbour news: {before}"})
    check_update()
    folder("zz", {"text": f"Later news: {added}"})
    assert check_update() < 0.5
    folder("zz")
    assert check_update() < 0.5


def test_boilerplate_passes_to_an_earlier_article(folder, articles, check_update):
    for number, article in enumerate(articles[:30]):
        folder(number, article | {"text": article["text"] + FOOTER})
    check_update()
    folder("zz", {"text": "The first letter." + FOOTER, "date": "1999-01-01"})
    assert check_update() < 0.5


def test_a_new_stop_word_has_everything_counted_again(folder, articles, check_update):
    folder("stop")
    for number, article in enumerate(articles[:10]):
        folder(number, article)
    check_update()
    folder("stop", ALL_STOP_WORDS)
    assert check_update() == 1


@pytest.mark.parametrize("texts", [("12 34", "56 78"), ("12 34", "zorb zorb"), ("zorb", "12")])
def test_corpora_with_next_to_no_terms(texts, folder, check_update, monkeypatch):
    monkeypatch.setattr(limits, "PART_BYTES", 16)
    for name, text in ("a", texts[0]), ("b", texts[1]), ("a", None):
        folder(name, text and {"text": text})
        share = check_update()
    assert share < 1


def test_a_touched_source_is_not_counted(folder, articles, counted_again):
    folder("a", articles[0])
    Corpus.open(folder.root)
    folder("a", articles[0])
    assert Corpus.open(folder.root).index.is_new
    assert counted_again == [1]

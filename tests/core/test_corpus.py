"""What holds of every question: on any corpus, in any process, from any thread."""

import itertools
import json
import os
import random
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.resources import files

import pytest

from salton.core import Corpus
from salton.core.errors import SaltonError
from salton.core.progress import Cancelled, watch


def questions(topic, other):
    return [
        ("keywords", [topic], {}),
        ("keywords", [topic], {"recipe": "paper"}),
        ("keywords", [topic], {"evidence": True, "k": 6}),
        ("contrast", [topic, other], {}),
        ("compare", [topic, other], {"merge": {"fog": "pier"}, "hide": ["late"]}),
        ("components", [], {"n": 3}),
        ("components", [topic], {"n": 3, "weighting": "count"}),
        ("components", [topic], {"n": 3, "recipe": "paper"}),
        ("documents", [], {"n": 3}),
        ("documents", [topic], {"n": 3, "outliers": True}),
        ("documents", [topic], {"n": 3, "component": 1}),
        ("documents", [topic], {"keyword": other}),
        ("map", [topic], {"n": 3}),
        ("search", [topic], {}),
        ("context", [topic], {}),
        ("trend", [topic], {}),
        ("forms", [topic], {}),
    ]


def ask(corpus, question):
    method, arguments, options = question
    return getattr(corpus, method)(*arguments, **options).to_dict()


QUESTIONS = questions("economy", "china")
ASK_ALL = """
import json, sys
from salton.core import Corpus
corpus = Corpus.open(sys.argv[1])
asked = json.load(sys.stdin)
print(json.dumps([getattr(corpus, name)(*given, **more).to_dict() for name, given, more in asked]))
"""


@pytest.fixture(scope="module")
def answers(sample):
    return [ask(sample, question) for question in QUESTIONS]


@pytest.mark.parametrize("seed", [1, 2])
def test_answers_ignore_the_hash_seed_the_threads_and_the_order_of_rows(answers, tmp_path, seed):
    years = sorted(
        each for each in files("salton.sample_corpus").iterdir() if each.suffix == ".jsonl"
    )
    lines = [line for year in years for line in year.read_bytes().splitlines()]
    random.Random(seed).shuffle(lines)
    (tmp_path / "shuffled.jsonl").write_bytes(b"\n".join(lines))
    settings = dict.fromkeys(
        ["PYTHONHASHSEED", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], str(seed)
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", ASK_ALL, tmp_path / "shuffled.jsonl"],
        input=json.dumps(QUESTIONS).encode(),
        env=os.environ | settings,
    )
    assert json.loads(printed) == answers


def test_ties_do_not_depend_on_the_order_of_rows():
    """Every group of words here is as good as every other."""
    texts = [f"ferry, a{n % 6}x, b{n % 6}x, c{n}x" for n in range(36)]
    texts += [f"pier, d{n % 6}x, e{n % 6}x, f{n}x" for n in range(36)]
    forwards, backwards = Corpus.open(texts), Corpus.open(texts[::-1])
    for question in questions("ferry", "pier"):
        if question[0] != "trend":
            assert ask(forwards, question) == ask(backwards, question)


def test_one_corpus_serves_many_threads(sample, answers):
    corpus = Corpus.open("sample")
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda each: ask(corpus, each), QUESTIONS * 2)) == answers * 2


@pytest.mark.parametrize("number", [0, 2, 3, 5, 8, 14])
def test_a_cancelled_question_stops_and_spoils_nothing(sample, answers, number):
    corpus = Corpus(sample.index)
    for patience in 0, 3, 10, 30:
        checks = itertools.count()
        with suppress(Cancelled), watch(cancelled=lambda: next(checks) >= patience):  # noqa: B023
            ask(corpus, QUESTIONS[number])
            assert patience
        assert next(checks) <= patience + 1
    assert ask(corpus, QUESTIONS[number]) == answers[number]


def test_long_questions_report_their_progress(sample):
    reports = []
    with watch(report=lambda stage, done: reports.append(done)):
        Corpus(sample.index).components(n=4)
    assert reports == [0, 0.25, 0.5, 0.75]


ODD = {
    "one word": ["ferry"],
    "one row": ["The ferry was late in the fog."],
    "stop words": ["the and", "of it", "the of"],
    "numbers": ["1 2", "3.5", "1 4"],
    "emoji": ["😀", "🚢 🚢", "❤️"],
    "a row with no words": ["ferry fog", "ferry pier", "ferry fog late", "…", "the", "fog tide"],
    "copies": ["ferry fog"] * 60,
    "reorderings": [" ".join(each) for each in itertools.permutations(["ferry", "fog", "pier"])],
    "nothing shared": [f"ferry w{n}x" for n in range(60)],
    "one side": [f"ferry fog pier {n}" for n in range(4)] + [f"tide {n}" for n in range(40)],
}
BASELINES = [
    ("keywords", ["ferry"], {"method": "lasso", "evidence": True}),
    ("documents", [], {"method": "lsi"}),
    ("documents", [], {"method": "lda", "n": 2}),
]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", ODD)
def test_an_odd_corpus_gives_answers_or_messages(name):
    corpus = Corpus.open(ODD[name])
    topics = [("ferry", "fog"), ("the", "of"), ("source:*", "-source:*"), ("-source:*", "1")]
    for question in [*(each for pair in topics for each in questions(*pair)), *BASELINES]:
        with suppress(SaltonError):
            json.dumps(ask(corpus, question), allow_nan=False)
    corpus.prepare()
    assert corpus.matrix.shape == (len(ODD[name]), len(corpus.terms))
    assert corpus.search("", None).matches == len(ODD[name])
    assert corpus.documents().documents
    assert set(corpus.suggest()) <= {*corpus.terms, *(f'"{term}"' for term in corpus.terms)}
    assert all(each.startswith("f") for each in corpus.complete("f"))


def test_either_apostrophe_gives_the_same_terms():
    straight = ["they'll sail from China's port", "we don't"]
    curly = Corpus.open([text.replace("'", "’") for text in straight])
    assert curly.terms == Corpus.open(straight).terms == ["china", "port", "sail"]
    assert curly.search("china").matches == curly.search("don't").matches == 1


def test_plain_nouns_and_short_words_are_terms():
    corpus = Corpus.open(["fire in hydraulic system", "interest bill", "the EU at war with ATC"])
    assert corpus.terms == ["atc", "bill", "eu", "fire", "hydraulic", "interest", "system", "war"]


@pytest.mark.parametrize("unit", ["paragraph", "article"])
def test_a_cell_of_400_000_words_loads_whole(tmp_path, unit):
    text = "tide " * 400_000 + "lighthouse"
    (tmp_path / "long.csv").write_text(f"id,text\n1,{text}\n2,ferry late\n")
    corpus = Corpus.open(tmp_path / "long.csv", unit=unit)
    (hit,) = corpus.search("lighthouse").hits
    assert corpus.article(hit.key).text == text
    assert corpus.context("tide", 0).occurrences == 400_000
    assert corpus.matrix.max() == 400_000 or unit == "paragraph"


SENTENCES = {
    "de": (
        ["Die Fähre liegt im Nebel", "Der Zug steht am Bahnhof", "Die Bank gibt einen Kredit"],
        ", und das ist für die Leute in {} nicht neu.",
        ["Kiel", "Bonn", "Ulm", "Jena"],
    ),
    "zh": (
        ["渡轮遇到了大雾", "火车停在车站", "银行提供贷款"],
        "，这是{}的消息。",
        ["上海", "北京", "广州", "天津"],
    ),
    "ja": (
        ["フェリーは濃霧で遅れました", "電車は駅前に止まりました", "銀行は融資を決めました"],
        "。これは{}からの知らせです。",
        ["東京", "大阪", "京都", "神戸"],
    ),
}


@pytest.mark.parametrize(
    ("language", "topic", "keyword", "grammar"),
    [
        ("de", "fähre", "nebel", {"der", "die", "und", "das", "ist"}),
        ("zh", "渡轮", "大雾", {"这是", "的消", "到了"}),
        ("ja", "フェリー", "濃霧", {"これ", "まし", "です"}),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_other_languages_need_no_option(language, topic, keyword, grammar, form):
    events, ending, places = SENTENCES[language]
    texts = [f"{events[n % 3]}{ending.format(places[n % 4])} {n}" for n in range(60)]
    corpus = Corpus.open([unicodedata.normalize(form, text) for text in texts])
    assert corpus.summary.language == language
    assert not grammar & set(corpus.terms)
    result = corpus.keywords(topic)
    assert result.matches == corpus.search(f"{topic} {keyword}").matches == 20
    assert (result.keywords[0].inside, result.keywords[0].outside) == (20, 0)


def test_preparing_loads_the_dictionary_that_half_typed_words_need(monkeypatch):
    asked = []
    monkeypatch.setattr("salton.core.corpus.load_dictionary", asked.append)
    Corpus.open(["Die Fähre kam spät"], language="de").prepare()
    assert asked == ["de"]

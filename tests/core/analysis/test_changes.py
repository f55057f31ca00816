"""Changes are planted in random text, with their sizes and dates known."""

from datetime import date, timedelta
from random import Random

import numpy as np
import pytest
from scipy import stats

from salton.core import Corpus
from salton.core.analysis.changes import scan
from salton.core.errors import SaltonError
from salton.core.query.syntax import all_of, exact

COUNT = 600
VOCABULARY = [f"w{number:03}x" for number in range(400)]
ZIPF = 1 / np.arange(3, 403) / np.sum(1 / np.arange(3, 403))


def day(number):
    return str(date(2019, 1, 1) + timedelta(int(number)))


def archive(seed, plant=lambda number, rng: "", length=lambda number: 2):
    """An article a day. Each has favourite words of its own, as real ones do."""
    rng, rows = np.random.default_rng(seed), []
    for number in range(COUNT):
        favourites = list(rng.choice(VOCABULARY, 3))
        paragraphs = [
            ", ".join([*rng.choice(VOCABULARY, 30, p=ZIPF), *favourites])
            for _ in range(length(number))
        ]
        paragraphs[0] += f". {plant(number, rng)}"
        fields = {"id": str(number), "date": day(number), "side": "ab"[number % 2]}
        rows.append({**fields, "text": "\n\n".join(paragraphs)})
    return rows


def story(number, rng):
    chances = {
        "zeppelin": 0.3 * (number >= 400),
        "tram": 0.4 if number >= 250 else 0.08,
        "telex": 0.4 if number < 150 else 0.04,
        "comet": 0.7 if 300 <= number < 340 else 0.02,
        "march": 0.5 * (number >= 300),
        "harbour": 0.5,
        "oboe": 0.5 * (number % 2),
    }
    return ", ".join(word for word, chance in chances.items() if rng.random() < chance)


@pytest.fixture(scope="module")
def planted():
    return Corpus.open(archive(0, story), text="text")


def by_term(result):
    return {each.term: each for each in result.changes}


def is_near(found, number):
    return abs((date.fromisoformat(found) - date.fromisoformat(day(number))).days) <= 20


@pytest.mark.parametrize("seed", range(3))
def test_planted_changes_are_found_with_their_dates_and_sizes(seed):
    found = by_term(Corpus.open(archive(seed, story), text="text").changes())
    kinds = {"zeppelin": "new", "tram": "rising", "telex": "falling", "comet": "rising"}
    assert {term: each.kind for term, each in found.items()} == kinds
    for term, start in {"zeppelin": 400, "tram": 250, "telex": 150, "comet": 300}.items():
        assert is_near(found[term].since, start), term
    assert is_near(found["comet"].until, 340)
    assert [found[term].until for term in ("zeppelin", "tram", "telex")] == [None] * 3
    assert found["zeppelin"].first_seen == found["zeppelin"].since
    rates = found["tram"].before_rate, found["tram"].after_rate
    assert rates == pytest.approx((0.08 / 2, 0.4 / 2), abs=0.035)


@pytest.mark.parametrize(
    ("topic", "period", "where"),
    [("", "", ""), ("harbour", "", ""), ("", "date:2020", "side:a"), ("", "side:b", "")],
)
def test_every_figure_is_one_that_a_search_gives(planted, topic, period, where):
    result = planted.changes(topic, period, where=where)

    def count(*queries):
        return planted.search(all_of(topic, *queries), where=where).matches

    assert result.changes
    for each in result.changes:
        term = exact(each.term)
        sides = each.before_query, each.after_query
        assert [each.before, each.after] == [count(term, side) for side in sides]
        rates = [count(term, side) / count(side) for side in sides]
        assert [each.before_rate, each.after_rate] == pytest.approx(rates, 1e-5)
        assert each.first_seen == planted.search(all_of(topic, term), where=where).hits[0].date
        shares = [count(term, f"date:{p}") / count(f"date:{p}") for p in result.periods]
        assert each.shares == pytest.approx(shares, 1e-5)


def test_a_period_is_compared_with_the_time_just_before(planted):
    result = planted.changes(period=f"date:{day(400)}..{day(549)}")
    assert result.baseline == f"date:{day(250)}..{day(399)}"
    # The tram's rise and the telex's fall came earlier, and have lasted.
    assert {t: c.kind for t, c in by_term(result).items() if t not in VOCABULARY} == {
        "zeppelin": "new",
        "comet": "falling",
    }


def test_any_other_period_is_compared_with_the_rest(planted):
    result = planted.changes(period="side:b")
    assert (result.baseline, list(by_term(result))) == ("-(side:b)", ["oboe"])


def test_shuffled_dates_give_an_empty_list():
    rows, listed = archive(1, story, lambda number: 1 + number % 7)[:300], 0
    dates = [row["date"] for row in rows]
    corpus = Corpus.open(rows, text="text")
    days = corpus.index.article_dates.copy()
    for seed in range(60):
        corpus.index.article_dates = np.random.default_rng(seed).permutation(days)
        listed += bool(
            Corpus(corpus.index).changes(period=f"date:{dates[250]}.." * (seed % 2)).changes
        )
    assert listed <= 3


def test_longer_articles_and_more_of_them_are_no_change():
    rows = archive(2, length=lambda number: 1 if number < 300 else 5)
    for number, row in enumerate(rows):
        row["date"] = str(2000 + int(number**0.5 / 2))
    for unit in "paragraph", "article":
        assert not Corpus.open(rows, text="text", unit=unit).changes().changes


def test_one_long_document_is_no_change():
    rows = archive(3)
    filler = [row["text"] for row in archive(4)[:60]]
    rows[500]["text"] = "\n\n".join(text.replace(", ", ", zeppelin, ", 3) for text in filler)
    corpus = Corpus.open(rows, text="text")
    assert corpus.search("zeppelin").matches >= 60
    assert not corpus.changes().changes
    assert not corpus.changes(period="date:2020").changes


def test_a_name_among_attendees_is_no_change_but_one_in_the_news_is():
    names = [f"{a} {b}" for a in ("Ann", "Bo", "Cy", "Di") for b in ("Lee", "Roy", "Fox", "Ash")]

    def plant(number, rng):
        present = [*rng.choice(names, 8, replace=False), *["Zebulon Quark"] * (number >= 300)]
        news = "a visit by Mirabel" if number >= 300 and number % 3 == 0 else ""
        return f"Present: {', '.join(rng.permutation(present))}. Then came {news}"

    found = " ".join(by_term(Corpus.open(archive(5, plant), text="text").changes()))
    assert "mirabel" in found
    assert "quark" not in found
    assert "zebulon" not in found


def test_a_pasted_error_is_one_change_and_passages_take_three_places():
    random = Random(0)
    errors = [" ".join(f"e{n}{word}x" for word in "abcdefghijklmn") + "." for n in range(5)]
    rows = archive(6, lambda number, _: random.choice(errors) * (number > 400), lambda _: 1)
    found = Corpus.open(rows, text="text").changes().changes
    assert [(each.repeated, each.kind) for each in found] == [(True, "new")] * 3


def test_the_order_of_the_rows_changes_nothing(planted):
    rows = archive(0, story)
    Random(0).shuffle(rows)
    assert Corpus.open(rows, text="text").changes() == planted.changes()


def test_hidden_and_merged_words_and_the_limit(planted):
    assert "tram" not in by_term(planted.changes(hide=["tram"]))
    merged = by_term(planted.changes(merge={"zeppelin": "tram"}))
    assert "zeppelin" not in merged
    assert merged["tram"].after > by_term(planted.changes())["tram"].after
    assert planted.changes(limit=2).changes == planted.changes(limit=None).changes[:2]


def test_what_cannot_be_compared_says_why(planted):
    assert "none of these" in planted.changes(period="date:1990").notes[-1]
    assert "none is left to compare" in planted.changes(period="date:2019..").notes[-1]
    assert "several dates" in planted.changes(where=f"date:{day(3)}").notes[-1]
    assert "No documents" in planted.changes("zeppelin", where="date:2019").notes[-1]
    undated = Corpus.open([{**row, "date": None} for row in archive(0, story)], text="text")
    with pytest.raises(SaltonError, match="no dates"):
        undated.changes()
    assert list(by_term(undated.changes(period="side:b"))) == ["oboe"]


def test_the_addresses_show_their_wars(sotu):
    found = by_term(sotu.changes())
    assert (found["vietnam"].kind, found["vietnam"].since[:3]) == ("new", "196")
    assert "fighting" in by_term(sotu.changes(period="date:1941..1946"))


def test_the_statistics_agree_with_scipy():
    p_values = np.random.default_rng(0).random(200) ** 4
    expected = stats.false_discovery_control(p_values) <= 0.05
    assert (scan.benjamini_hochberg(p_values, 0.05) == expected).all()

    # Articles of one length, each with one use or none, so that the articles' test decides.
    sums, articles = np.array([[0, 4, 64]], np.int32), np.array([0, 100, 200])
    tallies = scan.Tallies(articles, articles * 10, sums, sums, sums / 10)
    (strength,) = scan.discoveries(tallies, scan.windows(2), rescues=False)[2]
    table = stats.chi2_contingency([[4, 96], [60, 40]], False, "log-likelihood")
    assert strength == pytest.approx(table.statistic)


def test_a_new_term_is_first_seen_in_whichever_form_came_first():
    def plant(number, rng):
        return "zeppelins" * (400 <= number < 410) + "zeppelin" * (number >= 410 and number % 2)

    found = by_term(Corpus.open(archive(0, plant), text="text").changes())["zeppelin"]
    assert (found.kind, found.since, found.first_seen) == ("new", day(400), day(400))


def test_a_change_of_spelling_is_a_note_and_a_change_of_subject_is_listed():
    def plant(number, rng):
        pairs = [("wx", "weather"), ("vsl", "vessel"), ("car", "carriage")]
        return ", ".join(pair[number >= 300] for pair in pairs if rng.random() < 0.4)

    result = Corpus.open(archive(0, plant), text="text").changes()
    assert by_term(result).keys() == {"car", "carriage"}
    assert "wx to weather" in result.notes[0] and "vsl to vessel" in result.notes[0]

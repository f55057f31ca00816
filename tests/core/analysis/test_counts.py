"""Every count is a plain count, and a search gives it again. The texts are model-written."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from salton.core import Corpus
from salton.core.query.syntax import exact

WORDS = [
    "ferry",
    "fog",
    "tide",
    "pier",
    "gull",
    "crane",
    "rope",
    "hull",
    "deck",
    "salt",
    "mast",
    "buoy",
    "cargo",
    "wharf",
    "keel",
]
FIXED = [
    "harbour master",
    "the ferry waited in thick fog at the north pier until the harbour master gave leave to sail",
    "every rope and crane on the wharf must be checked by the deck crew before any cargo is moved",
]


def archive(seed):
    """Full of copies, pasted sentences and quoted replies. `own` is what each author wrote."""
    random, rows = Random(seed), []
    for number in range(150):
        side = random.choice("ab")
        favourites = WORDS[:4] if side == "a" else WORDS[-4:]

        def sentence(favourites=favourites):
            drawn = random.choices(WORDS + 4 * favourites + FIXED[:1], k=random.randint(1, 9))
            return ", ".join(drawn).capitalize() + "."

        sentences = [sentence() for _ in range(random.choice([1, 1, 3, 12]))]
        if random.random() < (0.6 if side == "a" else 0.1):
            sentences.insert(random.randint(0, 1), random.choice(FIXED[1:]).capitalize() + ".")
        text = "".join(each + random.choice([" ", " ", "\n\n"]) for each in sentences)
        if random.random() < 0.3:
            text += f"\n\n> {sentence()}\n> {sentence()}"
        for _ in range(random.choice([1, 1, 1, 2, 7])):
            rows.append({"text": text, "side": side, "year": str(random.randint(1, 3))})
            side = random.choice([side, side, "a", "b"])
        rows[-1]["id"] = f"n{number}"
    return rows


def holds(text, term):
    own = " ".join(line for line in text.lower().splitlines() if not line.startswith(">"))
    gap = r"\W+" if term.endswith("…") else "[ ,]+"
    return bool(re.search(r"\b" + gap.join(term.removesuffix("…").split()) + r"\b", own))


@settings(max_examples=25)
@given(
    st.integers(0, 3),
    st.sampled_from(["paragraph", "article"]),
    st.sampled_from(["", "year:1", "-year:2", "fog OR keel"]),
    st.sampled_from(["side:a", "side:b", '"fog"', '"harbour master"', '-"keel"']),
    st.sampled_from(["default", "paper"]),
)
def test_counts_equal_a_count_by_brute_force(seed, unit, where, topic, recipe):
    corpus = Corpus.open(archive(seed), unit=unit, where=where, recipe=recipe)
    found = corpus.search(topic, None)
    inside = [hit.text for hit in found.hits if not hit.set_aside]
    others = corpus.search(f"-({topic})", None).hits
    outside = [hit.text for hit in others if not hit.set_aside]
    result = corpus.keywords(topic)
    assert (result.matches, result.documents) == (len(inside), len(inside) + len(outside))
    for each in result.keywords:
        assert each.inside == corpus.search(f"({topic}) {exact(each.term)}").matches
        assert each.outside == corpus.search(f"-({topic}) {exact(each.term)}").matches
        if each.repeated and not any(fixed.startswith(each.term[:-1]) for fixed in FIXED):
            continue  # It may run on over several documents.
        counts = [sum(holds(text, each.term) for text in side) for side in (inside, outside)]
        assert [each.inside, each.outside] == counts, each.term
        assert each.inside_rate == pytest.approx(counts[0] / len(inside), rel=1e-5)
        assert each.outside_rate == pytest.approx(counts[1] / len(outside), rel=1e-5)


@pytest.mark.parametrize("unit", ["paragraph", "article"])
def test_every_term_is_found_where_it_stands_and_the_lists_are_not_empty(unit):
    corpus = Corpus.open(archive(0), unit=unit)
    texts = [hit.text for hit in corpus.search("", None).hits]
    assert {"harbour master", "the ferry waited in thick fog at the north pier…"} < {*corpus.terms}
    for term in (term for term in corpus.terms if not term.endswith("…")):
        assert corpus.search(exact(term)).matches == sum(holds(text, term) for text in texts), term
    assert {each.repeated for each in corpus.keywords("side:a").keywords} == {True, False}


def test_a_contrast_counts_the_documents_on_both_sides_too():
    corpus = Corpus.open(archive(1))
    result = corpus.contrast("side:a", '"keel"')
    assert result.keywords
    for each in result.keywords:
        sides = [f"{side} {exact(each.term)}" for side in ("side:a", '"keel"')]
        assert [each.inside, each.outside] == [corpus.search(side).matches for side in sides]


def test_short_answers_are_each_an_observation():
    answers = ["Too expensive"] * 120 + ["too expensive."] * 30 + ["Price"] * 40
    answers += [f"The font on the {word} page is ugly" for word in WORDS[:10]]
    rows = [{"status": "cancelled", "text": text} for text in answers]
    rows += [
        {"status": "stayed", "text": f"I like the {a} and the {b}"} for a in WORDS for b in WORDS
    ]
    corpus = Corpus.open(rows)
    found = [(each.term, each.inside) for each in corpus.keywords("status:cancelled").keywords]
    assert found[:3] == [("expensive", 150), ("price", 40), ("font", 10)]
    assert corpus.repeats().total == 0


@pytest.fixture(scope="module")
def letters(noise):
    """The first of 300 stands four times, in various dress. Sixty are about a ferry."""
    starts = ["Ferry, fog"] * 30 + ["Ferry"] * 30 + ["Memo"] * 240
    texts = [
        f"{start}, {rest}" for start, rest in zip(starts, noise(300, 1, 30, 3000), strict=True)
    ]
    texts += [texts[0], texts[0].upper(), f"“{texts[0]}”"]
    return Corpus.open([{"id": f"{n:03}", "text": text} for n, text in enumerate(texts)])


def test_copies_count_in_full_but_are_one_witness_for_a_keyword(letters):
    found = letters.keywords("ferry")
    assert found.matches == 63
    assert (found.keywords[0].term, found.keywords[0].inside) == ("fog", 33)
    assert all(each.inside >= 4 + 2 for each in found.keywords)


def test_search_shows_every_copy_and_a_ranked_list_shows_one(letters):
    hits = letters.search("fog", None).hits
    assert [hit.id for hit in hits if hit.copies == 4] == ["000", "300", "301", "302"]
    for result in letters.documents("fog", None), letters.documents("ferry", 99, keyword="fog"):
        copied = [(each.id, each.copies) for each in result.documents if each.copies > 1]
        assert (len(result.documents), copied) == (30, [("000", 4)])


def test_each_scope_lists_its_own_copy(letters):
    listed = letters.documents("fog", None, where="-id:000").documents
    assert [(each.id, each.copies) for each in listed if each.copies > 1] == [("300", 3)]

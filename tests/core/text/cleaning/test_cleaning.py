import json
import random
import re
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

from salton.core.set_aside import FORWARDED, MARK_PREFIX, marked
from salton.core.text.cleaning import clean, unmarked

NONCHARACTERS = "".join(map(chr, range(0xFDD0, 0xFDF0)))


def strings(*texts):
    return pa.array(texts, pa.large_string())


def test_clean_prose_is_not_copied():
    texts = strings("skipped", "AT&T said so: a < b.\n\nIt rose.", "", NONCHARACTERS)[1:]
    cleaned = clean(texts)
    assert cleaned.texts is texts and unmarked(texts) is texts
    assert cleaned.spans.shape == (0, 2)


@pytest.mark.parametrize("texts", [(), ("",), ("", ""), ("\n",), (">",)])
def test_next_to_nothing(stretches, texts):
    assert stretches(*texts) == [[(None, text)] for text in texts]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("Good.<br /><br />Cats &amp; dogs, &quot;soon&quot;.", 'Good.\n\nCats & dogs, "soon".'),
        ("One<BR>two<br>\nthree", "One\ntwo\nthree"),
        ('<p class="a>b">In<b>fla</b>tion</p><ul><li>up<li>down</ul>', "Inflation\n\nup\n\ndown"),
        ("<style>p {color: red}</style><!-- no --><td>a</td><td>b</td><o:p></o:p>", "a  b"),
        ("<i>If</i> a<b and c>d, <XON> rose <3", "If a<b and c>d, <XON> rose <3"),
        ("Exxon &lt;XON> and &lt;b&gt;, it&#39;s &#x41;", "Exxon <XON> and <b>, it's A"),
        ("fish &amp;amp; chips &notes; a=1&copy=2", "fish & chips &notes; a=1&copy=2"),
    ],
)
def test_tags_go_and_entities_are_decoded(stretches, cell, text):
    assert stretches(cell) == stretches(cell, all_text=True) == [[(None, text)]]


def test_a_cited_blockquote_in_a_cell_is_a_quoted_reply(stretches):
    reply, essay = stretches(
        'No.<blockquote type="cite">Is<blockquote>it</blockquote>late?</blockquote>Sorry.',
        "He said:<blockquote>It is late.</blockquote>",
    )
    assert reply == [(None, "No.\n\n"), ("quoted reply", "Is\n\nit\n\nlate?"), (None, "\n\nSorry.")]
    assert essay == [(None, "He said:\n\nIt is late.")]


def test_marks_become_spans_and_outrank_the_rules(stretches):
    text = f"Café {marked('time code', 'at ' + marked('address', 'http://a.org'))} shut"
    assert stretches(text) == [[(None, "Café "), ("time code", "at http://a.org"), (None, " shut")]]
    assert stretches(text, all_text=True) == [[(None, "Café at http://a.org shut")]]
    assert unmarked(strings("a", FORWARDED + text)).to_pylist() == [
        "a",
        "Café at http://a.org shut",
    ]


def test_a_mark_without_its_partner_or_inside_a_word_takes_no_own_text(stretches):
    opening, closing = marked("footer", "|").split("|")
    assert stretches(f"a {opening}b", f"c{closing} d", f"in{marked('footer', 'fla')}tion") == [
        [(None, "a b")],
        [(None, "c d")],
        [(None, "inflation")],
    ]


def test_spans_are_sound_in_any_jumble(stretches):
    """The fixture checks order, bounds and whole characters."""
    lines = Path(__file__).with_name("specimens.txt").read_text("utf-8").splitlines()
    lines = [re.sub(r"⟦[a-z ]+: |⟧", "", line).replace("␣", " ") for line in lines]
    lines += [*marked("footer", "|").split("|"), MARK_PREFIX, "<br>", "&amp;", "é", "", "", "-- "]
    rng = random.Random(0)
    texts = [
        "".join(
            line + rng.choice(["\n"] * 8 + [" ", "", "\t"])
            for line in rng.choices(lines, k=rng.randrange(12))
        )
        for _ in range(3000)
    ]
    articles = stretches(*texts)
    for article in articles:
        text = "".join(stretch for _, stretch in article)
        pieces = [word for _, stretch in article for word in re.findall("[a-zé]+", stretch)]
        assert pieces == re.findall("[a-zé]+", text)
    assert stretches(*texts[::-1]) == articles[::-1]


def test_speeches_lose_next_to_nothing():
    files = sorted(Path(__file__).parents[4].glob("sample_corpus/*.jsonl"))
    texts = strings(*(json.loads(line)["text"] for file in files for line in file.open("rb")))
    assert len(texts) > 400
    assert np.diff(clean(texts).spans).sum() < texts.nbytes / 10_000

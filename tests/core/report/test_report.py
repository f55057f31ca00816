import json
import shutil
from importlib.resources import files

import pytest

from salton.core import Corpus, SaltonError
from salton.core.report.items import QUESTIONS, SIDE_FILE, Item, ReportItems
from salton.core.saved_state import state_file
from salton.core.sources.own_output import is_own_output
from salton.tui.explorer.state.exploration import Exploration


def items_of(corpus):
    return ReportItems(corpus.side_file(SIDE_FILE))


def test_an_overview_has_the_themes_the_changes_and_each_topic(sample, overview, read):
    assert overview.sections == (
        "What was read",
        "Themes",
        "What changed",
        "Topic: flood",
    )
    page = read(overview.html)
    assert all(theme.name() in page.text for theme in sample.themes().themes)
    assert all(each.label in page.texts for each in sample.changes(limit=20).changes)
    keywords = sample.keywords("flood").keywords
    assert all(f"{each.label}{each.inside:,} (" in page.text for each in keywords)
    assert "salton keywords sample flood" in page.texts
    assert not {"inside", "outside"} & {text.lower() for text in page.texts}
    assert sum(tag == "cite" for tag, _ in page.elements) >= 16 + len(keywords)


def test_it_loads_nothing_and_its_links_lead_somewhere(overview, read):
    page = read(overview.html)
    assert not page.tags & {"script", "link", "img", "image", "iframe", "object"}
    assert "http" not in overview.html.replace("http-equiv", "")
    assert "default-src 'none'" in overview.html
    ids = [attributes["id"] for _, attributes in page.elements if "id" in attributes]
    assert len(ids) == len(set(ids))
    assert {each["href"][1:] for _, each in page.elements if "href" in each} <= set(ids)


def test_corpus_text_stays_text(hostile, read):
    items_of(hostile).add(
        Item("trend", ("ferry",), {"by": "port"}, note="<i>mine</i>"),
        Item("themes_by", ("",), {"by": "port", "n": 2}),
        Item("search", ("ferry",)),
    )
    made = hostile.report()
    page = read(made.html)
    assert not made.notes
    assert not page.tags & {"script", "img", "b", "i"}
    assert "<i>mine</i>" in page.texts
    assert "<script>alert(" in page.text and "{{ 7 * 7 }}" in page.text
    assert any(text.startswith("$a_b$ long") for text in page.texts)
    assert "\u202e" not in made.html


def test_every_kind_of_item_has_a_section(read):
    sample = Corpus.open("sample")
    passage = sample.search("flood").hits[0]
    sample.tag("wet", "flood")
    asked = {
        "contrast": ("flood", "china"),
        "compare": ("flood", "china"),
        "trends": ("flood", "china"),
        "keywords_by": ("", "section"),
        "map": ("",),
        "show": (passage.key,),
        "quote": (passage.reference,),
        "tags": ("wet",),
    }
    items_of(sample).add(*(Item(name, asked.get(name, ("flood",))) for name in sorted(QUESTIONS)))
    made = sample.report()
    assert made.notes == ()
    assert len(made.sections) == len(QUESTIONS) + 1
    assert {"What tells “flood” from “china”", "Tagged “wet”"} <= set(made.sections)
    assert {"In “flood”", "In “china”"} <= set(read(made.html).texts)


def test_items_keep_their_order_their_notes_and_the_explorers_words(sample, read):
    items, first = items_of(sample), sample.keywords("flood").keywords[0]
    keywords, trend = Item("keywords", ("flood",)), Item("trend", ("china",))
    items.add(keywords, trend)
    items_of(sample).annotate(keywords, "Written in another explorer")
    assert len(items.add(keywords)) == 2
    items.move(trend, -1)
    state_file(sample.identity, Exploration).update(lambda s: s.with_words(hide=(first.term,)))
    made = sample.report()
    assert made.sections == ("“china” by year", "Keywords of “flood”", "What was read")
    assert "Written in another explorer" in read(made.html).texts
    assert f"{first.label}{first.inside:,} (" not in read(made.html).text
    assert [each.method for each in items.remove(trend)] == ["keywords"]


@pytest.mark.parametrize(
    "item",
    [
        Item("save", ("stolen",)),
        Item("keywords", ("flood",), {"hide": ["secrets.txt"]}),
        Item("keywords", ("flood", "many")),
        Item("keywords", ("concept:gone",)),
        Item("quote", (3,)),
    ],
)
def test_an_item_that_cannot_be_asked_says_so_and_spares_the_rest(
    sample, item, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    items_of(sample).add(item, Item("search", ("flood",)))
    made = sample.report()
    assert len(made.notes) == 1 and "This could not be shown" in made.html
    assert "Passages on “flood”" in made.sections
    assert not list(tmp_path.iterdir())


def test_a_quotation_outlasts_a_change_to_its_source(tmp_path, read):
    source = tmp_path / "notes.jsonl"
    source.write_text(json.dumps({"id": "a", "text": "The pier fell. Nobody was hurt."}))
    corpus = Corpus.open(source)
    reference = corpus.reference_to(corpus.search("pier").hits[0].reference, "The pier fell.")
    items_of(corpus).add(Item("quote", (reference,), label="The pier fell."))
    assert "Nobody" not in corpus.report().html
    source.write_text(json.dumps({"id": "a", "text": "The pier stands, and is newly painted."}))
    made = Corpus.open(source).report()
    assert "changed" in made.notes[0] and "The pier fell." in read(made.html).texts


def test_a_copied_project_gives_the_same_report(tmp_path):
    home = tmp_path / "home"
    for name, years in {"early": (2011, 2012), "late": (2019, 2020)}.items():
        (home / name).mkdir(parents=True)
        for year in years:
            shutil.copy(files("salton.sample_corpus") / f"{year}.jsonl", home / name)
    (home / "study.toml").write_text('sources = ["early", "late"]\n[concepts]\ncash = "bank"\n')
    corpus = Corpus.open(home / "study.toml")
    corpus.tag("vote", "election")
    items_of(corpus).add(
        Item("contrast", ("corpus:early", "corpus:late"), {"k": 6}), Item("trend", ("tag:vote",))
    )
    made = corpus.report(home / "early/report.html", "concept:cash")
    (home / "late/chart.svg").write_text(corpus.trend("bank").to_svg())
    copy = shutil.copytree(home, tmp_path / "elsewhere/copy")
    assert Corpus.open(copy / "study.toml").report(topics=["concept:cash"]).html == made.html
    assert "What tells “early” from “late”" in made.sections
    assert str(tmp_path) not in made.html


def test_a_quotation_names_its_speaker(read):
    corpus = Corpus.open([{"text": "We will raise rates.", "speaker": "Ann Lee", "id": "7"}])
    items_of(corpus).add(Item("quote", (corpus.search("rates").hits[0].reference,)))
    assert "Ann Lee · 7" in read(corpus.report().html).text


@pytest.mark.parametrize("texts", [["One line."], ["the of and", "it is"] * 3])
def test_a_corpus_too_small_for_models_still_has_a_report(texts):
    assert Corpus.open(texts).report().sections[0] == "What was read"


def test_it_replaces_only_an_earlier_report(tmp_path):
    source, other, own = (tmp_path / name for name in ("in/a.html", "mine.html", "report.html"))
    source.parent.mkdir()
    for path in source, other:
        path.write_text("<p>The ferry left the harbour at noon, and came back in the fog.</p>")
    corpus = Corpus.open(source.parent)
    for path, reason in [(source, "of this corpus"), (other, "did not write"), ("a.pdf", "html")]:
        with pytest.raises(SaltonError, match=reason):
            corpus.report(path)
    assert source.read_text() == other.read_text() and not is_own_output(str(other))
    corpus.report(own)
    with pytest.raises(SaltonError):
        corpus.report(own, ["(ferry"])
    assert corpus.report(own, ["ferry"]).html == own.read_text()

"""Repeated passages and text that is set aside, in the explorer."""

import json
from pathlib import Path

from salton.core import Corpus
from salton.tui.explorer.background.loading import relocated
from salton.tui.explorer.state.exploration import Mark
from salton.tui.explorer.state.storage import exploration_file


async def test_the_repeats_lead_to_their_articles_and_one_key_hides_one(explorer, archive):
    async with explorer(archive) as user:
        await user.enter(":", "repeated passages")
        assert "12  The gateway refused the payment" in await user.sees()
        await user.press("x")
        assert "(hidden) The gateway" in await user.sees()
        await user.press("u enter")
        assert (user.state.words.hide, user.screen.documents.count()) == ((), 12)
        await user.press("enter")
        assert "gateway" in user.screen.reader.article_layout.article.text


async def test_ignoring_a_paragraph_hides_its_repeated_passage(explorer, archive):
    async with explorer(archive, topics=["team:web"]) as user:
        assert "¶ the gateway" in await user.sees()
        await user.press("s j j enter x")
        assert "Hid the repeated passage “the gateway refused" in await user.sees()
        assert (user.state.subject.scope, user.screen.view.cursor) == ("", 2)
        await user.press("escape escape")
        assert not any("gateway" in term for term in user.terms)
        await user.press("u escape")
        assert any("gateway" in term for term in user.terms)


async def test_ignoring_any_other_paragraph_takes_it_out_of_the_scope(explorer, archive):
    async with explorer(archive, topics=["lighthouse"]) as user:
        await user.press("s x")
        screen = await user.sees()
        assert "Left out of the scope: 1 document with “Our lighthouse is old. It" in screen
        assert "where: ignoring 1 text" in screen
        assert [hit.id for hit in user.screen.view.passages()] == ["other", "reply"]

        await user.enter("e", "left.json")
        assert "Our lighthouse is old" in json.loads(Path("left.json").read_text())["command"]
        await user.press("u")
        assert user.screen.view.result.matches == 2
        await user.press(":redo :zoom_out")
        assert user.screen.view.result.matches == 2


async def test_ignoring_keeps_the_place_in_the_documents(explorer):
    async with explorer(topics=["economy"]) as user:
        await user.press("tab j j")
        ignored = user.screen.selection.passage
        await user.press("x")
        documents = user.screen.documents
        assert (user.screen.active, documents.cursor) == (documents, 2)
        assert ignored not in documents.passages()
        await user.press("escape escape")
        assert user.state.subject.ignored


async def test_ignoring_never_empties_the_scope(explorer, jsonl):
    async with explorer(jsonl([{"text": "Too expensive"}] * 3)) as user:
        await user.press("s x")
        assert "Every document in the scope holds “Too expensive”" in await user.sees()
        assert user.state.subject.scope == ""


async def test_what_is_set_aside_is_counted_apart_labelled_and_dimmed(explorer, archive):
    async with explorer(archive, topics=["lighthouse"]) as user:
        assert "+ 1 set aside" in await user.sees()
        await user.press("s end")
        assert any(
            "reply" in line and "set aside" in line for line in (await user.sees()).split("\n")
        )
        await user.press("enter")
        colours = {
            part.text.strip(): part.style.color for line in await user.lines() for part in line
        }
        assert colours["> Or shut?"] == user.app.console.get_style("set_aside").color
        assert colours["The walrus knows."] == user.app.console.get_style("base").color
        await user.press(":about")
        assert "Set aside 6 words" in " ".join((await user.sees()).split())

        await user.press("escape")
        await user.enter("/", "walrus")
        assert "lighthouse" not in await user.sees()


async def test_a_mark_from_before_its_text_was_cleaned_is_attached_and_saved(explorer, tmp_path):
    (tmp_path / "notes").mkdir()
    text = "The **ferry** to the islands was late again because of thick fog in the sound."
    (tmp_path / "notes" / "a.md").write_text(text)
    corpus = Corpus.open(tmp_path / "notes")
    [hit] = corpus.search("ferry").hits
    stale = vars(Mark.of(hit)) | {
        "text": text,
        "key": "a.md#00000000",
        "reference": "a.md#00000000@0",
    }
    file = exploration_file(corpus.identity)
    file.path.parent.mkdir(parents=True)
    file.path.write_text(json.dumps({"version": 1, "saved": {"marks": [stale]}}))
    async with explorer(corpus, topics=["ferry"]) as user:
        await user.press("s enter")
        assert "● marked" in await user.sees()
    assert file.read().marks == (Mark.of(hit).replace(text=text),)


def test_a_mark_returns_to_its_paragraph_after_a_change_of_unit(sample):
    mark = Mark.of(next(hit for hit in sample.search("economy").hits if hit.paragraph))
    moved = relocated(mark, Corpus.open("sample", unit="article"))
    assert moved.paragraph == 0
    assert relocated(moved, sample) == mark

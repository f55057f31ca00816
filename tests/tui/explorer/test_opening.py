"""The first look at a corpus, changing a guess, and sources that move or change."""

import asyncio
import json
import shlex
from pathlib import Path

from salton.core import Corpus

ROWS = [
    {
        "text": f"The ferry {n} left late.",
        "remark": f"Fog at pier {n}.",
        "filed": f"202{n}-03-04",
        "port": "Eelby",
    }
    for n in range(5)
]


async def test_the_first_opening_shows_what_was_understood_and_takes_no_key(explorer, jsonl):
    path = jsonl([*ROWS, {"text": ""}])
    async with explorer(path) as user:
        seen = await user.sees()
        for fact in "5 articles", "2020-03-04 to 2024-03-04, from filed", "port, remark":
            assert fact in seen
        assert "1, such as rows.jsonl:6: no text" in seen and "The ferry 0 left late." in seen
        await user.enter("/", "ferry")
        assert user.state.subject.topic == "ferry"
        assert "understood" not in await user.sees()
    async with explorer(path) as user:
        assert "understood" not in await user.sees()


async def test_a_guess_is_changed_and_the_choice_remembered(explorer, jsonl):
    path = jsonl(ROWS)
    async with explorer(path) as user:
        await user.press(":about enter")
        assert "text (guessed)" in await user.sees()
        await user.press("enter")
        assert "Fog at pier 0." in await user.sees()
        await user.rush(*"remark")
        await user.press("enter")
        assert user.screen.open_corpus.summary.columns["text"] == "remark"
    async with explorer(path) as user:
        assert user.screen.open_corpus.summary.columns["text"] == "remark"
    jsonl([{"text": "The column has gone."}])
    async with explorer(path) as user:
        assert user.screen.open_corpus.summary.articles == 1


async def test_a_choice_that_fails_leaves_the_corpus_open_and_is_forgotten(explorer, jsonl):
    path = jsonl(ROWS)
    async with explorer(path) as user:
        await user.press(":about enter")
        await user.enter("e", "ncoding")
        await user.enter("x", "yz")
        assert "xyz" in await user.sees()
        assert user.screen.open_corpus.summary.articles == 5
    async with explorer(path) as user:
        assert user.screen.open_corpus.dispatcher.corpus.options == {}


async def test_pins_and_marks_follow_a_corpus_that_is_renamed(explorer, jsonl):
    path = Path(jsonl(ROWS))
    async with explorer(str(path), topics=["ferry"]) as user:
        await user.press("p s space")
        kept = user.state.pins, user.state.marks
    assert all(kept)
    async with explorer(str(path.rename(path.with_name("other.jsonl")))) as user:
        assert (user.state.pins, user.state.marks) == kept


async def test_the_explorer_says_when_its_source_has_changed(explorer, jsonl, monkeypatch):
    monkeypatch.setattr("salton.tui.explorer.actions.corpora.WATCH_SECONDS", 0.01)
    async with explorer(jsonl(ROWS)) as user:
        assert "changed" not in await user.sees()
        jsonl(ROWS * 2)
        async with asyncio.timeout(60):
            while "rows.jsonl has changed" not in await user.sees():
                await asyncio.sleep(0.01)
        await user.press("down")
        assert "files changed" in await user.sees()
        await user.press(":corpus enter")
        assert user.screen.open_corpus.summary.articles == 10
        assert "changed" not in await user.sees()


async def test_a_paragraph_s_mark_exports_as_that_paragraph_in_either_unit(explorer, jsonl):
    paragraphs = [f"{name} " + "tide " * 35 + "end." for name in ("Ann", "Bo", "Cy")]
    path = jsonl([{"text": "\n\n".join(paragraphs)}, *ROWS])
    async with explorer(path, topics=["bo"]) as user:
        await user.press("s space")
    articles = Corpus.open(path, unit="article")
    async with explorer(articles) as user:
        await user.press("M")
        await user.enter("e", "marks.json")
    exported = json.loads(Path("marks.json").read_text())
    assert [each["text"] for each in exported["documents"]] == [paragraphs[1]]
    assert articles.quote(shlex.split(exported["command"])[3]).documents[0].text == paragraphs[1]

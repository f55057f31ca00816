"""Similar documents, articles, the concordance and the change of unit, at the keyboard."""

import shlex
from contextlib import redirect_stdout
from io import BytesIO, TextIOWrapper

import pytest

from salton.core import Corpus
from salton.tui.cli import main
from salton.tui.output import render


@pytest.fixture
def reproduces(sample):
    def check(user):
        request = user.screen.pane.export()
        command = request.command(sample, "json")
        with redirect_stdout(TextIOWrapper(BytesIO(), "utf-8")) as out:
            main(shlex.split(command)[1:])
        out.seek(0)
        assert out.read() == "".join(render(request.run(sample), command, "json"))
        return command

    return check


async def test_more_like_this_and_the_way_back(explorer, reproduces):
    async with explorer(topics=["flood"]) as user:
        await user.press("s down down enter")
        example = user.screen.selection.passage
        await user.press("L")
        found = user.screen.view.result
        assert found.to.reference == example.reference
        assert found.documents[0].labels[0] in await user.sees()
        assert "--to" in reproduces(user)
        await user.press("down L")
        assert user.screen.view.result.to.reference == found.documents[1].reference
        await user.press("escape escape")
        assert user.screen.selection.passage == example


async def test_a_telling_word_joins_the_topic(explorer, reproduces):
    async with explorer(topics=["flood"]) as user:
        await user.press("L")
        reproduces(user)
        second = user.screen.view.result.documents[0].terms[1]
        await user.press("right a")
        assert user.state.subject.topic.replace('"', "") == f"flood OR {second}"
        assert user.screen.view.result.topic == user.state.subject.topic


async def test_similar_takes_the_selected_theme_and_needs_some_example(explorer):
    async with explorer() as user:
        await user.press("L")
        assert user.screen.view.result.topic.startswith("theme:1")
        await user.press("escape M L")
        assert "Type a topic or select a passage" in await user.sees()


async def test_search_lists_articles(explorer, sample, reproduces):
    found = sample.search("china", articles=True)
    async with explorer(topics=["china"]) as user:
        await user.press("s down right")
        assert f"{found.matches} paragraphs in {found.articles} articles" in await user.sees()
        assert user.screen.selection.passage == found.hits[0]
        assert "--articles" in reproduces(user)


async def test_lines_are_the_topics_until_a_keyword_is_chosen(explorer):
    async with explorer(topics=["china"]) as user:
        first = user.terms[0]
        await user.press("i")
        assert "china" in user.screen.view.result.forms
        await user.press("escape down up i")
        assert user.screen.view.result.forms == (first,)


async def test_sorting_folding_and_collocates(explorer, sample, reproduces):
    async with explorer(topics=["china"]) as user:
        await user.press("i left -")
        assert "--sort left --fold" in reproduces(user)
        await user.press("c - -")
        assert "--window 3" in reproduces(user)
        first = sample.collocates("china", window=3).collocates[0]
        await user.press("enter")
        assert user.screen.documents.result.matches == first.documents
        await user.press("escape i")
        assert user.screen.view.result.matches == first.documents
        await user.press("escape escape")
        assert (user.screen.view.result.sort, user.screen.view.result.folded) == ("left", True)


async def test_the_unit_changes_and_the_place_stays(explorer, jsonl, noise):
    texts = ["\n\n".join(noise(30, seed, 60)) for seed in range(4)]
    texts = [text.replace("w001x", "ferry") + "\n\n" + "A late ferry, " * 20 for text in texts]
    rows = [{"id": f"a{n}", "text": text, "kind": "news"} for n, text in enumerate(texts)]
    async with explorer(jsonl(rows), topics=["ferry"], where="kind:news") as user:
        await user.press("s end space enter")
        before, state = user.screen.selection.passage, user.state
        await user.press("W")
        assert user.screen.open_corpus.summary.unit == "article"
        assert (user.state.place, user.screen.active_role) == (state.place, "reader")
        assert user.screen.selection.passage.id == "a3"
        assert user.screen.view.cursor == 3
        assert "A late ferry" in await user.sees()
        await user.press("W")
        assert user.screen.selection.passage.reference == before.reference
        assert user.state.marks == state.marks
        await user.press("escape up")
        assert user.screen.view.cursor == user.screen.view.count() - 2


async def test_undo_reaches_past_a_change_of_unit(explorer):
    async with explorer("sample", topics=["salmon"]) as user:
        await user.press("x s end space space")
        await user.enter("#", "fish")
        await user.press("W u")
        assert not user.screen.inputs.tags.counts
        await user.press("u")
        assert user.state.marks[0].reference == user.screen.view.passages()[-1].reference
        await user.press("u u")
        assert (user.state.marks, user.state.words.hide) == ((), ())


async def test_a_long_articles_row_shows_its_match(explorer, noise):
    corpus = Corpus.open([f"{noise(1, 0, 2000)[0]}. The Ferry sank.", "Rain."], unit="article")
    async with explorer(corpus, topics=["ferry"]) as user:
        await user.press("s")
        assert "The Ferry sank" in await user.sees()


async def test_a_saved_index_says_how_to_change_its_unit(explorer, sample, tmp_path):
    sample.save(tmp_path / "saved")
    async with explorer(Corpus.open(tmp_path / "saved")) as user:
        await user.press("W")
        assert "Open its source with --unit article" in await user.sees()

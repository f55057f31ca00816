"""The main job, from a topic to an article."""

import threading

import pytest

from salton.core import Corpus, SaltonError
from salton.core.request import Request


async def test_with_no_topic_there_are_components_and_topics_to_try(explorer, sample):
    async with explorer() as user:
        await user.press("c")
        screen = await user.sees()
        first = sample.components().components[0]
        assert first.terms[0].term in screen
        assert f"searched · {first.eliminated:,} safely eliminated" in screen
        assert f"Try {sample.suggest()[0]}" in screen

        await user.press("/ down enter")
        assert user.state.subject.topic == sample.suggest()[0]


async def test_keywords_follow_the_typing_and_lead_to_the_article(explorer, sample):
    expected = sample.keywords("economy")
    async with explorer() as user:
        await user.press("/")
        await user.type("economy")
        assert user.terms == [keyword.term for keyword in expected.keywords]
        screen = await user.sees()
        assert "economy economic" in screen
        assert f"{expected.matches} paragraphs" in screen
        assert f"{expected.keywords[0].inside_rate:.0%}" in screen

        await user.press("enter j")
        wanted = sample.documents("economy", keyword=user.terms[1]).documents[0]
        assert user.screen.documents.selection().passage == wanted

        await user.press("enter enter")
        assert wanted.title[:40] in await user.sees()
        bold = {
            part.text.lower() for line in await user.lines() for part in line if part.style.bold
        }
        assert user.terms[1] in bold
        assert bold & set(expected.forms)

        await user.press("escape escape")
        assert user.screen.active is user.screen.view


async def test_a_half_typed_topic_gets_a_hint_and_keeps_the_last_answer(explorer):
    async with explorer(topics=["economy"]) as user:
        before = user.terms
        await user.press("/ end")
        await user.type(' "open')
        assert "closing quote" in await user.sees()
        assert user.terms == before

        await user.press("enter")
        assert user.terms == []
        await user.press("/")
        await user.type("econmy")
        assert "Did you mean economy" in await user.sees()


async def test_escape_leaves_the_topic_as_it_was(explorer):
    async with explorer(topics=["economy"]) as user:
        await user.press("/")
        await user.type("election")
        await user.press("escape")
        assert user.screen.view.result.topic == user.screen.box.input.value == "economy"


async def test_completion_and_history(explorer):
    async with explorer(topics=["climate"]) as user:
        await user.press("/")
        await user.type("sect")
        assert "section:" in user.screen.box.completions
        await user.press("ctrl+u")
        await user.type("section:Sp")
        await user.press("down enter")
        assert user.state.subject.topic == "section:Sport"

        await user.press("/ up enter")
        assert user.state.subject.topic == "climate"

        await user.press("/")
        await user.type("electi")
        await user.lines()
        await user.press("right")
        assert user.state.subject.topic == "election"


async def test_keys_typed_ahead_keep_their_order(explorer):
    async with explorer() as user:
        await user.rush(*"/econx", "backspace", *"omy", "enter", "p", *"/quick", "enter", "c")
        await user.settle()
        assert [pin.topic for pin in user.state.pins] == ["economy"]
        assert (user.state.subject.topic, user.state.place.view_name) == ("quick", "components")


async def test_keys_typed_ahead_never_act_on_the_list_that_is_being_replaced(explorer):
    async with explorer(topics=["economy", "bank"]) as user:
        await user.rush(*"/election", "enter", "p", "x", "tab", "space")
        await user.settle()
        assert [pin.topic for pin in user.state.pins] == ["economy", "bank", "election"]
        assert (user.state.words.hide, user.state.marks) == ((), ())


async def test_components_list_their_documents_and_the_outliers(explorer, sample):
    async with explorer(topics=["economy"]) as user:

        def listed():
            return list(user.screen.documents.passages()[:20])

        await user.press("c j")
        assert listed() == list(sample.documents("economy", component=2).documents)
        await user.press("end")
        assert listed() == list(sample.documents("economy").documents)
        await user.press("tab right")
        assert listed() == list(sample.documents("economy", outliers=True).documents)
        assert "Outliers" in await user.sees()


async def test_a_stale_answer_never_replaces_a_newer_one(explorer, monkeypatch):
    entered, release, keywords = threading.Event(), threading.Event(), Corpus.keywords

    def slow_on_economy(self, topic, **options):
        found = keywords(self, topic, **options)
        if topic == "economy":
            entered.set()
            release.wait(60)
        return found

    monkeypatch.setattr(Corpus, "keywords", slow_on_economy)
    async with explorer() as user:
        await user.rush(*"/economy", "enter")
        assert entered.wait(60)
        await user.enter("/", "election")
        release.set()
        assert user.app.threads.stop(60)
        await user.settle()
        assert user.screen.view.result.topic == "election"


async def test_what_is_typed_while_the_corpus_opens_is_kept(explorer, monkeypatch):
    release, open_corpus = threading.Event(), Corpus.open
    monkeypatch.setattr(Corpus, "open", lambda name: release.wait(60) and open_corpus(name))
    async with explorer("sample", settled=False) as user:
        await user.rush(*"/economy", "enter")
        assert "Opening" in await user.sees()
        release.set()
        await user.settle()
        assert user.screen.view.result.topic == "economy"


async def test_a_missing_corpus_ends_the_explorer_with_its_message(explorer):
    async with explorer("nowhere.jsonl") as user:
        assert isinstance(user.app.return_value, SaltonError)
        assert "nowhere.jsonl" in str(user.app.return_value)


async def test_a_fault_in_the_engine_shows_no_corpus_text(explorer, monkeypatch):
    def fail(*_, **__):
        raise KeyError("private words")

    async with explorer() as user:
        monkeypatch.setattr(Corpus, "keywords", fail)
        with pytest.raises(SaltonError):
            await user.enter("/", "economy")
        screen = await user.sees()
        assert "Internal error (KeyError" in screen
        assert "private" not in screen


async def test_old_answers_are_not_drawn_again_while_new_ones_are_on_their_way(
    explorer, monkeypatch
):
    async with explorer(size=(160, 48), topics=["economy"]) as user:
        assert "Documents" in await user.sees()
        gate, run = threading.Event(), Request.run
        monkeypatch.setattr(Request, "run", lambda *call: gate.wait() and run(*call))
        await user.rush("t")
        assert "Documents" not in await user.sees()
        await user.rush("escape")
        gate.set()
        await user.settle()
        seen = await user.sees()
        assert "Documents" in seen
        assert "paragraph" in seen.splitlines()[-2]

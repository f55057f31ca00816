from pathlib import Path

from salton.core import Corpus


def items(corpus):
    return [(each.tag, each.is_article, each.note) for each in corpus.tags().items]


async def test_tags_and_notes_are_shown_saved_and_undone(explorer):
    async with explorer("sample", topics=["economy"]) as user:
        await user.press("s")
        await user.enter("#", "[b]money")
        await user.press("# enter")
        await user.enter("c", "heck this")
        assert "#[b]money" in await user.sees()
        await user.press("enter")
        assert "#[b]money check this" in await user.sees()
        await user.press("escape end # enter")
        assert [note for *_, note in items(Corpus.open("sample"))] == ["check this", ""]
        await user.rush("u", "u", "u", *":redo", "enter")
        await user.settle()
        assert [note for *_, note in items(Corpus.open("sample"))] == [""]
        await user.rush("#", "enter")  # and quit at once
    assert len(items(Corpus.open("sample"))) == 2


async def test_a_theme_is_tagged_renamed_exported_and_imported(explorer):
    async with explorer("sample") as user:
        size = user.screen.view.themes[0].documents
        await user.enter("#", "first")
        await user.press("# enter")
        await user.enter("#", "second")
        assert [(t.name, t.documents) for t in user.screen.view.tags] == [("second", size)]
        await user.enter("e", "out.csv")
        await user.press("# down enter")
        assert "Nothing is tagged" in await user.sees()
        with Path("out.csv").open("a") as file:
            file.write("x7,second\n")
        await user.press("# enter")
        await user.enter("o", "ut.csv")
        assert "lacks: x7" in await user.sees()
        assert user.screen.documents.count() == size


async def test_a_review_refits_after_each_key_and_sees_other_writers(explorer):
    other = Corpus.open("sample")
    other.tag("jobs", items=[hit.reference for hit in other.search("unemployment", 3).hits])
    async with explorer("sample", topics=["tag:jobs"]) as user:
        await user.press("L")
        judged = []
        for key in "+-":
            judged.append(user.screen.selection.passage.reference)
            await user.rush(key, "+")  # The second is typed before its passage is shown.
            await user.settle()
        assert not set(judged) & {each.reference for each in user.screen.view.passages()[:20]}
        assert "4 tagged · 1 rejected" in await user.sees()
        other.untag("not jobs")
        await user.press("j")
        assert "4 tagged · 0 rejected" in await user.sees()


async def test_marks_are_a_topic_at_once_and_for_other_programs(explorer):
    other = Corpus.open("sample")
    async with explorer("sample", topics=["economy"]) as user:
        await user.press("s space j space")
        await user.enter("/", "tag:marked")
        assert user.screen.view.count() == 2
        await user.press("space")
        assert user.screen.view.count() == 1
        await user.press("M")
        await user.rush("#", "a", "down", "down", "enter")
        await user.settle()
        assert "Tagged a: every mark" in await user.sees()
    assert other.search("tag:marked tag:a").matches == 1

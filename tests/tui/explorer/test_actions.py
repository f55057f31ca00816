from pathlib import Path


async def test_hide_resize_undo_and_redo_each_refit(explorer, sample):
    async with explorer(topics=["economy"]) as user:
        whole = user.terms
        await user.press("x")
        assert user.terms == [k.term for k in sample.keywords("economy", hide=whole[:1]).keywords]
        await user.press("-")
        assert len(user.terms) == len(whole) - 1
        await user.press("u u")
        assert user.terms == whole
        await user.press(":redo")
        assert user.state.words.hide == (whole[0],)
        await user.press("f end enter escape")
        assert user.terms == whole

        await user.enter(":", "number of keywords")
        await user.enter("5", "")
        assert len(user.terms) == 5


async def test_a_merge_that_would_make_a_circle_is_refused(explorer):
    async with explorer(topics=["economy"]) as user:
        await user.press(":merge")
        await user.enter("", "bank = debt")
        await user.press(":merge")
        await user.enter("", "debt = bank")
        assert "cannot be merged" in await user.sees()
        assert user.state.words.merge == (("bank", "debt"),)


async def test_a_keyword_becomes_the_topic_and_back_keeps_the_edits(explorer):
    async with explorer(topics=["economy"]) as user:
        await user.press(":merge")
        await user.enter("", "bank = debt")
        term = user.screen.selection.term
        await user.press("g")
        assert user.state.subject.topic.strip('"') == term
        await user.press("a")
        assert " OR " in user.state.subject.topic
        await user.press("x escape escape")
        assert (user.state.subject.topic, len(user.state.words.hide)) == ("economy", 1)
        await user.press(":forward")
        assert user.state.subject.topic.strip('"') == term


async def test_forms_switch_off_and_on(explorer, sample):
    async with explorer(topics=["economy"]) as user:
        await user.press("f j space escape")
        second = sample.forms("economy").forms[1].form
        assert user.screen.view.result == sample.keywords("economy", drop_forms=[second])
        await user.press("f enter escape")
        assert user.screen.view.result == sample.keywords("economy")


async def test_a_doubtful_form_is_offered_under_the_topic_box_until_it_is_used(explorer, sample):
    place = [form.form for form in sample.forms("student").forms].index("study")
    async with explorer(topics=["student"]) as user:
        assert "also study? f" in await user.sees()
        await user.press(f"f {'j ' * place}space escape")
        assert "also study" not in await user.sees()


async def test_evidence_arrives_and_shaky_keywords_are_marked(explorer, sample):
    found = sample.keywords("privacy", evidence=True)
    assert any(keyword.shaky for keyword in found.keywords)
    async with explorer(size=(160, 48), topics=["privacy"]) as user:
        screen = await user.sees()
        for keyword in found.keywords:
            assert (f" {keyword.label} ?" in screen) == keyword.shaky
        await user.press("d")
        said = " ".join((await user.sees()).replace("│", " ").split())
        assert f"{found.keywords[0].stability:.0%} of random halves" in said
        assert f"log ratio {found.keywords[0].log_ratio:.2f}" in said
        assert f"finds {found.held_out.sensitivity:.0%} of the documents" in said


async def test_a_baseline_stands_beside_the_default(explorer, sample):
    async with explorer(topics=["economy"]) as user:
        await user.press("p")
        await user.enter(":", "recipe")
        await user.press("p")
        assert [found for found, _ in user.screen.view.results.values()] == [
            sample.keywords("economy"),
            sample.keywords("economy", recipe="paper"),
        ]
        assert " paper " in await user.sees()
        await user.enter(":", "weighting binary")
        assert user.screen.view.results["2"][0].weighting == "binary"


async def test_an_export_replaces_no_file_unasked(explorer):
    Path("mine.csv").write_text("precious")
    async with explorer(topics=["economy"]) as user:
        await user.enter("e", "mine.csv")
        assert "mine.csv exists" in await user.sees()
        await user.press("enter escape")
        assert Path("mine.csv").read_text() == "precious"

        await user.enter("e", "mine.csv")
        await user.press("down enter")
        assert user.terms[0] in Path("mine.csv").read_text()

        await user.enter("e", "no/such/folder.csv")
        assert "Cannot write" in await user.sees()


async def test_every_view_exports_in_every_format(explorer):
    async with explorer(topics=["economy", "election"]) as user:
        for number, key in enumerate(
            ["home", "c", "5", "s", "i", "t", "b enter", "m", "f", "tab", "tab"]
        ):
            await user.press(key)
            for suffix in ("csv", "json", "md"):
                await user.enter("e", f"{number}.{suffix}")
                assert "salton" in Path(f"{number}.{suffix}").read_text()


async def test_the_help_fits_a_small_screen_and_takes_no_other_key(explorer):
    async with explorer() as user:
        await user.press("?")
        screen = await user.sees()
        assert all(words in screen for words in ("Type a topic", "date:1990", "Settings: "))
        await user.press("x ?")
        assert (user.screen.dialog, user.state.words.hide) == (None, ())


async def test_another_corpus_opens_and_the_first_is_recent(explorer, jsonl):
    path = jsonl([{"text": "ferry late"}, {"text": None}, {"text": "ferry early"}])
    async with explorer("sample", topics=["economy"]) as user:
        await user.press(":corpus")
        await user.enter("", "missing.csv")
        assert "missing.csv" in await user.sees()
        assert user.terms

        await user.press(":corpus")
        await user.enter("", path)
        assert user.state.subject.topic == ""
        assert "1 skipped" in await user.sees()
        await user.press(":about")
        assert "rows.jsonl:2" in await user.sees()

        await user.press("escape :corpus down enter")
        assert user.state.subject.topic == "economy"


async def test_a_doubtful_source_offers_a_preview_of_each_reading(explorer, jsonl):
    path = jsonl({"text": f"ferry {n} late", "date": f"0{n}/0{n + 1}/1998"} for n in (1, 2, 3))
    async with explorer(path) as user:
        assert user.screen.menu.count() == 2
        assert user.screen.menu.chosen.preview[:20] in await user.sees()
        await user.enter("m", "dy")
        assert user.screen.open_corpus.summary.first_date == "1998-01-02"

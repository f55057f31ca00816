from pathlib import Path

import pytest

from salton.core import Corpus, SaltonError
from salton.core.report.items import SIDE_FILE, ReportItems


async def test_from_a_view_and_a_sentence_to_the_file(explorer, sample):
    async with explorer(topics=("flood",)) as user:
        await user.press("x r tab")
        passage = user.screen.selection.passage
        await user.press("r enter escape t r :report down down")
        await user.press("- -")
        await user.enter("enter", "It came [b]twice.")
        await user.press("down x")
        assert "Keywords · flood" not in await user.sees()
        await user.press("u")
        assert "Keywords · flood" in await user.sees() and "[b]twice" in await user.sees()
        await user.press("e")
        assert "holds text from the corpus" in await user.sees()
        await user.press("enter")
    trend, keywords, sentence = ReportItems(sample.side_file(SIDE_FILE)).read()
    assert (trend.method, trend.note, keywords.method) == ("trend", "It came [b]twice.", "keywords")
    assert sample.quote(*sentence.arguments).documents[0].text == sentence.label != passage.text
    assert passage.text.startswith(sentence.label)
    assert Path("report.html").read_text() == sample.report().html


async def test_a_project_gives_the_same_report_after_edits_in_the_explorer(explorer):
    Path("study.toml").write_text('sources = ["sample"]\n')
    async with explorer("study.toml", topics=("flood",)) as user:
        await user.press("r x :report e enter")
    assert "hide" in Path("study.toml").read_text()
    assert Path("report.html").read_text() == Corpus.open("study.toml").report().html


async def test_every_view_that_exports_can_be_added(explorer, sample):
    async with explorer(topics=("flood",), size=(120, 40)) as user:
        await user.press("p")
        await user.enter("/", "china")
        for name, view in user.screen.views.items():
            if name not in ("report", "marks", "tags"):
                arguments = view.first_arguments(user.screen.inputs)
                user.screen.change(user.state.showing(name, *arguments))
                await user.press("home r")
                await user.press("up enter" if user.screen.dialog else "")
                assert "in the report" in await user.sees(), name
    made = sample.report()
    assert made.notes == () and len(made.sections) >= 10


async def test_a_theme_goes_by_its_name(explorer, sample):
    async with explorer() as user:
        await user.press("down g t r")
    heading = sample.report().sections[0]
    assert heading.startswith(f"“theme 2: {sample.themes().themes[1].terms[0].label}")


async def test_a_trend_exports_its_pins(explorer, sample):
    async with explorer(topics=("flood",)) as user:
        await user.press("p")
        await user.enter("/", "china")
        await user.press("t")
        await user.enter("e", "both.svg")
        exported = user.screen.pane.export().run(sample)
    assert exported.trends == (sample.trend("china"), sample.trend("flood"))
    assert "salton trend sample china flood" in Path("both.svg").read_text()


def test_compared_columns_keep_their_own_recipes(sample):
    own, paper = sample.compare("flood", "flood", methods=["aiht", "aiht/paper"]).topics
    assert paper.keywords == sample.keywords("flood", recipe="paper").keywords != own.keywords
    with pytest.raises(SaltonError, match="neither a recipe"):
        sample.compare("flood", methods=["aiht/best"])

import csv
import json
from pathlib import Path

import pytest

from salton.core import Corpus
from salton.core.saved_state import state_path


async def test_it_opens_on_the_outline(explorer, sample):
    found = sample.themes(evidence=True)
    first = found.themes[0]
    async with explorer(size=(120, 36)) as user:
        shown = await user.sees()
        assert all(f"{theme.number} {theme.name(2)}" in shown for theme in found.themes)
        assert f"{first.documents} documents" in shown
        await user.press("d")
        assert f"overlaps by {first.stability:.0%}" in await user.sees()
        await user.press("d")
        assert "unassigned" in shown and "2011–20" in shown and "█" in shown
        typical = sample.documents(theme=1, limit=None)
        assert user.screen.documents.passages()[:3] == typical.documents[:3]
        assert user.screen.documents.count() == first.documents


async def test_the_export_holds_the_small_trends(explorer, sample):
    async with explorer() as user:
        await user.enter("e", "themes.csv")
    second = list(csv.DictReader(Path("themes.csv").read_text("utf-8-sig").splitlines()))[1]
    for each in sample.trend("theme:2").bins:
        assert float(second[f"share_{each.label}"]) == pytest.approx(each.share)


async def test_a_theme_opens_into_its_themes_and_closes_again(explorer, sample):
    async with explorer() as user:
        await user.press("down down enter")
        assert [each.query for each in user.screen.view.themes] == [
            each.query for each in sample.themes("theme:3").themes
        ]
        await user.press("down enter")
        assert user.screen.view.themes[0].short_query == "theme:3.2.1"
        await user.press("escape escape")
        assert not user.state.subject.scope and user.screen.view.cursor == 2


async def test_more_and_fewer_work_from_any_pane(explorer):
    async with explorer() as user:
        await user.press("+")
        assert len(user.screen.view.themes) == 9
        await user.press("tab - -")
        assert len(user.screen.view.themes) == 7
        await user.press("u")
        assert len(user.screen.view.themes) == 8


async def test_a_topic_has_themes_and_components_keep_their_key(explorer, sample):
    async with explorer(topics=["economy"]) as user:
        await user.press("1")
        assert user.screen.view.result.matches == sample.search("economy").matches
        await user.press("enter")
        assert user.screen.view.themes[0].short_query == 'theme:"1.1 in economy"'
        await user.press("escape c")
        assert "safely eliminated" in await user.sees()
        await user.press("2")
        assert user.screen.view.view_name == "keywords"


async def test_a_theme_is_a_topic(explorer, sample):
    first, second, *_ = sample.themes().themes
    async with explorer() as user:
        await user.press("p down g t")
        assert user.screen.view.result.matches == second.documents
        await user.press("5 5")
        sides = user.screen.view.result.a, user.screen.view.result.b
        assert [side.matches for side in sides] == [first.documents, second.documents]
        await user.press("2")
        assert user.screen.view.result == sample.keywords(second.query)
        assert f"theme 2 {second.terms[0].label}" in await user.sees()
        await user.press("escape right x")
        assert user.state.words.hide == (second.terms[0].term,)


async def test_a_pin_and_an_export_refuse_to_follow_a_changed_theme(explorer, sample, jsonl):
    rows = [{"text": each.text} for each in sample.search("", 400).hits]
    path = jsonl(rows[:300])
    async with explorer(path) as user:
        await user.press("p")
        export = user.screen.documents.export()
    jsonl(rows)
    with pytest.raises(Exception, match="have changed"):
        export.run(Corpus.open(path))
    async with explorer(path) as user:
        await user.press("P")
        assert "The documents have changed" in await user.sees()


async def test_a_cell_of_the_grid_leads_to_its_documents(explorer, sample):
    async with explorer(size=(120, 36)) as user:
        await user.enter("b", "year")
        await user.press(f"down {'left ' * 7} right")
        matches = sample.search("theme:2 date:2012").matches
        assert user.screen.documents.count() == matches and f"{matches} of " in await user.sees()
        await user.press("z")
        assert user.screen.view.result.matches == matches


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_the_map_marks_every_theme_and_gives_way_to_components(explorer, sample, size):
    async with explorer(size=size) as user:
        await user.press("m")
        shown = await user.sees()
        assert all(f" {each.number} {each.name(1)}" in shown for each in sample.themes().themes)
        assert user.screen.selection.passage == sample.documents(theme=1).documents[0]
        await user.press("1 1 m")
        assert user.screen.view.result.axes == sample.map().axes


@pytest.mark.parametrize("version", [1, 2])
async def test_state_saved_before_there_were_themes_opens(explorer, sample, version):
    place = {"subject": {"topic": "economy"}, "components": True}
    path = state_path(sample.identity)
    path.parent.mkdir(parents=True, exist_ok=True)
    saved = {"place": place, "pins": [{"topic": "china"}]}
    path.write_text(json.dumps({"version": version, "saved": saved}))
    async with explorer() as user:
        assert user.screen.view.view_name == "components" and user.state.pins[0].name == "china"
        await user.press("1 1")
        assert len(user.screen.view.themes) == 8

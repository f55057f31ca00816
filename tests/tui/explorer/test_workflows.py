"""Three whole pieces of research, by keyboard alone."""

import csv
import json
import re
import shlex
from pathlib import Path

import pytest

from salton.tui.cli import main
from salton.tui.explorer.drawing.cells import short_percent

sizes = pytest.mark.parametrize("size", [(80, 24), (160, 48)])


@sizes
async def test_how_talk_of_china_changed(explorer, sotu, size):
    async with explorer(sotu, size) as user:
        await user.enter("/", "china")
        for decade in ("date:1970..1979", "date:2010..2019"):
            await user.enter("w", decade)
            found = sotu.keywords("china", where=decade)
            assert f"({short_percent(found.matches / found.documents)})" in await user.sees()
            await user.press("p")
        assert user.state.place.view_name == "pins"

        await user.press("5")
        contrast = sotu.contrast("china", "china", scopes=("date:1970..1979", "date:2010..2019"))
        assert user.screen.view.result == contrast

        await user.press(":zoom_out t")
        assert list(user.screen.view.bins) == list(sotu.trend("china").bins)
        assert "date:1970..1979" in await user.sees()

        await user.press("s space end space up space M")
        await user.enter("e", "china.md")
        page = Path("china.md").read_text()
        assert len(user.state.marks) == 3
        for mark in user.state.marks:
            assert "chin" in mark.text.lower()
            assert mark.date in page
            assert re.search(r"[a-z]+ [a-z]+ [a-z]+", mark.text)[0] in page
        assert "salton quote sotu" in page


@sizes
async def test_what_goes_with_a_label(explorer, sample, size, capsys):
    async with explorer(sample, size) as user:
        await user.enter("/", "section:Economy")
        await user.enter("w", "date:2011..2018")
        word, target = user.terms[:2]
        await user.press(":merge")
        await user.enter("", target)
        assert word not in user.terms

        await user.enter("e", "keywords.json")
        exported = json.loads(Path("keywords.json").read_text())
        assert [each["term"] for each in exported["keywords"]] == user.terms

        await user.press("c j b enter")
        component = user.screen.views["components"].components[1]
        assert user.screen.view.result.topic == component.terms_query
        assert user.screen.view.result.matches == sample.search(component.query).matches
        assert user.screen.view.bins[0].label == "Economy"

        await user.press("tab space j space M")
        await user.enter("e", "ids.csv")
        with Path("ids.csv").open(encoding="utf-8-sig") as file:
            assert [row["id"] for row in csv.DictReader(file)] == [m.id for m in user.state.marks]
        assert len(user.state.marks) == 2

    capsys.readouterr()
    assert main(shlex.split(exported["command"])[1:]) == 0
    assert json.loads(capsys.readouterr().out) == exported


@sizes
async def test_what_is_in_this_pile(explorer, sample, size):
    async with explorer(sample, size) as user:
        await user.press("c")
        whole = user.screen.view.result
        await user.press("j z")
        assert user.screen.view.result.documents < whole.documents
        assert f"where: {whole.components[1].terms[0].label}" in await user.sees()
        await user.press("escape")
        assert user.screen.view.result == whole

        junk = whole.components[0].terms[1].term
        await user.press("right x")
        assert junk not in [row["term"] for row in user.screen.view.result.rows()]

        phrase = " ".join(sample.search("salmon").hits[0].text.split()[2:6])
        await user.enter("/", f'"{phrase}"')
        await user.press("tab space")
        assert phrase in user.state.marks[0].text
        await user.enter("/", "salmon")
        await user.press("s end space escape")
        left, screen = user.state, (await user.sees()).splitlines()[:-1]
        assert len(left.marks) == 2

    async with explorer(sample, size) as user:
        assert user.state == left
        assert (await user.sees()).splitlines()[:-1] == screen

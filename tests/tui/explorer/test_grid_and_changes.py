import csv
import json
import shlex
from pathlib import Path

import pytest

from salton.core import Corpus
from salton.tui.cli import main
from salton.tui.explorer.views.grid import overview
from salton.tui.output.shades import sparkline


async def test_the_grid_opens_a_cell_s_documents(explorer, sample):
    async with explorer(topics=["economy"]) as user:
        await user.press("2")
        assert "Keywords · economy · by" in await user.sees()
        await user.enter("b", "year")
        await user.press("down down enter")
        grid = user.screen.view
        (group,) = [g for g in grid.groups if g.query == grid.selection().within]
        (keyword,) = [k for k in group.keywords if k.term == grid.selection().term]
        assert f"1 of {keyword.inside}" in await user.sees()
        await user.press("escape x")
        assert keyword.term not in [row.term for row in grid.result.terms]
        await user.press("- -")
        assert grid.result == sample.keywords_by("economy", "year", 6, hide=[keyword.term])


async def test_the_grid_fills_in_as_it_goes(explorer, monkeypatch):
    monkeypatch.setattr("salton.tui.explorer.background.threads.PREVIEW_INTERVAL", -1)
    async with explorer() as user:
        view, filled = user.screen.views["grid"], []
        arrived = view.result_arrived

        def record(*news):
            filled.append(sum(bool(each.documents) for each in view.groups))
            arrived(*news)

        monkeypatch.setattr(view, "result_arrived", record)
        await user.press("2")
        assert filled == [*range(1, len(view.groups) + 1), len(view.groups)]


@pytest.mark.parametrize("size", [(80, 24), (160, 48), (30, 10)])
async def test_columns_turn_a_page_and_keep_their_names(explorer, sotu, size):
    async with explorer(sotu, size, where="date:1950..") as user:
        await user.press("2")
        await user.enter("b", "president")
        await user.rush(*["right"] * 20)
        await user.settle()
        view = user.screen.view
        assert view.selection().within == view.groups[-1].query
        assert size[0] < 80 or view.groups[-1].label in await user.sees()
        await user.press("4 4 end")
        assert "Changes" in await user.sees()


async def test_changes_at_any_date_in_a_period_and_in_a_trend_s_bin(explorer, sotu):
    async with explorer(sotu) as user:
        await user.press("4 4")
        first = sotu.changes().changes[0]
        assert f"first use {first.first_seen}" in await user.sees()
        await user.press("enter")
        assert f"1 of {max(first.after, first.before):,}" in await user.sees()
        await user.press("escape")
        await user.enter("b", "1940s")
        assert user.screen.view.result == sotu.changes(period="date:1940s")
        await user.press("t end up :changes")
        assert user.screen.view.result.period == "date:2010s"


async def test_a_corpus_with_no_dates_is_told_what_to_do(explorer):
    corpus = Corpus.open(
        [{"text": f"ferry {n}", "port": "ab"[n % 2]} for n in range(9)], text="text"
    )
    async with explorer(corpus, topics=["ferry"]) as user:
        await user.press(":changes")
        assert "in a trend" in await user.sees()
        await user.press("b :changes")
        assert user.screen.view.result.period == 'port:"a"'
        await user.press("2 2")
        assert "by port" in await user.sees()


@pytest.mark.parametrize(("keys", "command"), [("2", "keywords"), ("4 4", "changes")])
async def test_an_export_s_command_gives_it_again(explorer, sotu, capsys, keys, command):
    async with explorer(sotu, topics=["war"]) as user:
        await user.press(keys)
        rows = list(user.screen.view.result.rows())
        for suffix in "json", "csv":
            await user.enter("e", f"out.{suffix}")
    (saved,) = Path().glob("*.json")
    _, name, *arguments = shlex.split(json.loads(saved.read_text())["command"])
    assert name == command
    capsys.readouterr()
    assert main([name, *arguments]) == 0
    assert capsys.readouterr().out == saved.read_text()
    (table,) = Path().glob("*.csv")
    exported = csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())
    assert [row["term"] for row in exported] == [row["term"] for row in rows] != []


async def test_pins_put_twins_on_one_row(explorer):
    starts = ["ferry, price"] * 30 + ["train, prices"] * 30 + ["memo"] * 140
    corpus = Corpus.open([f"{start}, note{n % 7}x, {n}" for n, start in enumerate(starts)])
    async with explorer(corpus, topics=["ferry", "train"]) as user:
        lines = (await user.sees()).splitlines()
        assert any("price*" in line and "prices*" in line for line in lines)


async def test_a_trend_shows_intervals_and_gaps(explorer):
    rows = [{"text": f"ferry {n}", "date": year} for n in range(5) for year in ("2001", "2003")]
    async with explorer(Corpus.open(rows), topics=["ferry"]) as user:
        await user.press("t")
        screen = await user.sees()
        assert "57–100%" in screen
        assert "no documents" in screen
        assert "─" + " " * 9 + "─" in screen


def test_a_sparkline_tells_a_gap_from_nothing_and_nothing_from_little():
    assert sparkline([0, None, 0.001, 1], 4) == "_ ▁█"
    assert sparkline([1, None, None, None], 2) == "█ "


def test_the_overview_reaches_every_column():
    weights = {0: {0: 1.0}, 1: {0: 0.9}, 2: {0: 0.8}, 3: {1: 0.5}, 4: {2: 0.4}}
    assert overview(weights, 3, is_time=False) == {0, 3, 4}

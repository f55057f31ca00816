"""What a new user meets: the topic box, the tabs, and text that fits."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from salton.core.wording import spells_date
from salton.tui.explorer.drawing.cells import short_percent, truncate, truncate_start
from salton.tui.explorer.drawing.charts import axis_labels, column_edges
from salton.tui.explorer.state.exploration import Subject
from salton.tui.explorer.views import TABS


@pytest.mark.parametrize("keys", ["quarry", "/quarry", "//quarry"])
async def test_typing_at_the_start_gives_a_topic(explorer, keys):
    async with explorer(in_box=True) as user:
        await user.type(keys)
        await user.press("enter")
        assert (user.state.subject.topic, user.screen.view.view_name) == ("quarry", "keywords")


async def test_help_leaves_the_box_ready_and_a_lone_q_says_how_to_quit(explorer):
    async with explorer(in_box=True) as user:
        await user.press("?")
        assert user.screen.dialog is user.screen.sheet
        await user.press("escape q")
        assert "typing a topic. ctrl+c quits" in await user.sees()
        await user.press("escape q")
        assert user.app.return_code == 0


async def test_at_the_start_a_digit_is_a_tab_unless_it_begins_a_number(explorer):
    async with explorer(in_box=True) as user:
        await user.press("4")
        assert user.screen.view.view_name == "theme_grid"
        await user.press("escape")
    async with explorer(in_box=True) as user:
        await user.type("2012")
        assert (user.state.subject.topic, user.screen.view.view_name) == ("2012", "keywords")


async def test_a_reopened_topic_takes_keys_and_escape_leads_back_to_the_themes(explorer):
    async with explorer(topics=["economy"]):
        pass
    async with explorer(in_box=True) as user:
        await user.press("t")
        assert (user.state.subject.topic, user.screen.view.view_name) == ("economy", "trend")
        await user.press("enter g escape escape")
        assert (user.state.subject, user.screen.view.view_name) == (Subject("economy"), "trend")
        await user.press("escape escape")
        assert (user.state.subject, user.screen.view.view_name) == (Subject(), "themes")
        await user.press("u")
        assert user.state.subject == Subject("economy")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("open a file", "corpus"),
        ("synonyms", "merge"),
        ("unhide", "words"),
        ("light mode", "theme"),
        ("save as csv", "export"),
        ("concordance", "lines"),
        ("how many keywords", "keyword_count"),
        ("clear the filter", "zoom_out"),
    ],
)
async def test_the_palette_finds_a_command_by_everyday_words(explorer, typed, name):
    async with explorer(settled=False) as user:
        await user.rush(":", *typed)
        assert user.screen.menu.chosen.name == name


async def test_the_palette_finds_every_command_by_its_name(explorer):
    async with explorer(settled=False) as user:
        await user.rush(":")
        find = user.screen.menu.options.choices
        assert all(find(each.name)[0] == each for each in find(""))
        assert not find("xylophone")


async def test_the_tabs_reach_every_view_and_keep_the_topic(explorer):
    async with explorer(topics=["bank", "economy"]) as user:
        for number, views in enumerate((tab.views for tab in TABS.values()), 1):
            seen = set()
            for _ in views:
                await user.press(str(number))
                seen.add(type(user.screen.view))
                row = (await user.lines())[4].text
                assert all(f"{n} " in row for n in range(1, len(TABS) + 1))
                assert user.state.subject.topic == "bank"
            assert seen == {view for view in views if view.can_open(user.screen.inputs)}


async def test_a_tab_that_cannot_open_says_why(explorer, jsonl):
    async with explorer(jsonl([{"text": "ferry late"}, {"text": "ferry early"}])) as user:
        await user.press("4")
        assert "no dates" in await user.sees()
        await user.press("2")
        assert user.screen.is_typing


async def test_groups_open_on_the_field_that_divides_the_articles(explorer, jsonl):
    rows = [
        {"text": f"ferry {n}", "batch": "one", "code": f"c{n}", "port": "ABC"[n % 3]}
        for n in range(30)
    ]
    async with explorer(jsonl(rows), topics=["ferry"]) as user:
        await user.press("4")
        assert user.screen.view.result.by == "port"


async def test_a_small_screen_has_room_for_documents_and_a_wide_one_for_the_scope(explorer):
    where = " OR ".join(f"date:{year}" for year in range(2011, 2020))
    async with explorer(where=where) as user:
        for keys in ["home", "c", "c / b a n k enter"]:
            await user.press(keys)
            assert user.screen.documents.display and user.screen.documents.area.width >= 40
        await user.pilot.resize_terminal(160, 48)
        assert where in (await user.lines())[0].text


async def test_a_pin_leaves_the_scale_of_a_trend_alone(explorer, sample):
    top = max(each.share for each in sample.trend("salmon").bins)
    async with explorer(topics=["salmon", "the"]) as user:
        await user.press("4")
        shown = await user.sees()
        assert f"{short_percent(top)}│" in shown and shown.count(" max ") == 1
        assert all(str(year) in shown for year in range(2011, 2021))


@given(st.lists(st.text("abé港", min_size=1, max_size=4), min_size=1), st.integers(24, 60))
def test_text_is_cut_between_words(words, width):
    whole = " ".join(words)
    start, end = truncate(whole, width).plain, truncate_start(whole, width).plain
    assert max(cell_len(start), cell_len(end)) <= width
    kept = start.removesuffix("…").split()
    assert kept == words[: len(kept)] and (start == whole) == (cell_len(whole) <= width)
    kept = end.removeprefix("…").split()
    assert kept == words[-len(kept) :]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ([str(year) for year in range(1790, 2021)], "1800 1820 1840"),
        ([f"{2018 + n // 12}-{n % 12 + 1:02}" for n in range(11, 60)], "2019 2020 2021 2022"),
        ([f"2020-03-{day:02}" for day in range(1, 31)], "2020-03-01 2020-03-06"),
        (["1980s", "1990s", "2000s"], "1980s 1990s 2000s"),
    ],
)
def test_an_axis_is_labelled_along_its_length(labels, expected):
    line = axis_labels(labels, column_edges(min(len(labels), 70), 70), 70)
    assert " ".join(line.split()).startswith(expected) and len(line) <= 70


def test_a_title_that_is_only_the_date_is_recognised():
    for title in "19960130", "1996-01-30", "30.1.1996", "1996_01_30.txt":
        assert spells_date(title, "1996-01-30")
    for title in "19960131", "Minutes 1996-01-30", "", "1996":
        assert not spells_date(title, "1996-01-30")

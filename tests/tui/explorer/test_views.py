import numpy as np

from salton.tui.explorer.views.pins import aligned


def test_differences_come_first_and_shared_terms_follow_on_one_row():
    columns = [[{"a"}, {"b"}, {"c"}], [{"d"}, {"c"}], [{"c"}, {"a"}, {"e"}]]
    assert aligned(columns) == [[1, 0, 2], [2, 1, 0], [0, None, 1]]


def test_components_pair_with_those_that_they_overlap_most():
    columns = [[{"a", "b"}, {"c", "d", "e"}], [{"b", "c", "d"}, {"a", "x"}]]
    assert sorted(aligned(columns)) == [[0, 1], [1, 0]]


async def test_pins_stand_side_by_side_and_each_column_drills_down(explorer, sample):
    topics = ["economy", "bank", "election", "climate"]
    async with explorer(topics=topics) as user:
        screen = await user.sees()
        assert any(all(topic in line for topic in topics) for line in screen.splitlines())
        assert f"* {len(sample.compare(*topics).shared)} shared terms" in screen

        await user.press("right pagedown")
        term = user.screen.selection.term
        await user.press("enter")
        assert user.screen.selection.passage == sample.documents("bank", keyword=term).documents[0]

        await user.press("escape i")
        assert (
            user.screen.view.result.lines[0] == sample.context(f'"{term}"', where="bank").lines[0]
        )
        await user.press("escape p")
        assert len(user.state.pins) == 3


async def test_a_pin_that_fails_leaves_the_others(explorer):
    async with explorer(topics=["zzzzqq", "economy"]) as user:
        screen = await user.sees()
        assert str(user.screen.view.results["0"][0])[:40] in screen
        assert user.screen.view.results["1"][0].keywords[0].label in screen


async def test_context_lines_line_up_and_reach_the_last_match(explorer, sample):
    async with explorer(topics=["the"]) as user:
        await user.press("s i end")
        whole = sample.context("the", None)
        assert user.screen.selection.passage == whole.lines[-1].passage
        starts = set()
        for line in (await user.lines())[7:-2]:
            parts = list(line)
            hit = next(n for n, part in enumerate(parts) if part.style.bold)
            starts.add(sum(part.cell_length for part in parts[:hit]))
        assert len(starts) == 1


async def test_choosing_a_bin_or_a_value_narrows_the_scope(explorer, sample):
    async with explorer(topics=["economy"]) as user:
        await user.press("t j enter")
        year = sample.trend("economy").bins[1]
        assert user.screen.view.result.matches == year.matches
        await user.press("b enter enter")
        assert f"where: {year.label} › Economy" in await user.sees()
        await user.press(":zoom_out :zoom_out t +")
        assert user.screen.view.result.by == "quarter"


async def test_the_map_cursor_moves_between_documents_and_opens_one(explorer, sample):
    async with explorer() as user:
        await user.press("c m b down enter")
        plotted, view = sample.map(x=1, y=3), user.screen.view
        assert np.array_equal(view.result.y, plotted.y)
        assert plotted.axes[1].terms[0].term in await user.sees()

        def place():
            point = plotted.passages.index(view.selection().passage)
            return plotted.x[point], plotted.y[point]

        await user.press("end end end end")
        x, _ = place()
        await user.press("left")
        assert place()[0] < x
        _, y = place()
        await user.press("up")
        assert place()[1] > y

        passage = view.selection().passage
        await user.press("enter")
        assert user.screen.reader.article_layout.article.key == passage.key


async def test_copies_are_one_entry_with_their_number(explorer, jsonl):
    story = "The ferry to the islands was late again because of thick fog in the sound."
    rows = [{"text": story}] * 5 + [{"text": f"The ferry left at {n} sharp."} for n in "ab"]
    async with explorer(jsonl(rows)) as user:
        await user.press("c end")
        assert (await user.sees()).count("×5") == 1


async def test_without_dates_the_trend_is_by_a_field(explorer, jsonl):
    async with explorer(jsonl([{"text": "ferry late", "port": "Alm"}]), topics=["ferry"]) as user:
        await user.press("t")
        assert [each.label for each in user.screen.view.bins] == ["Alm"]


async def test_a_long_name_is_shown_whole_where_there_is_room(explorer, jsonl):
    name = "minutes-of-the-harbour-board-1998.jsonl"
    async with explorer(jsonl([{"text": "ferry late"}], name)) as user:
        assert f"{name} · 1 article" in await user.sees()

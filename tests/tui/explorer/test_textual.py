"""What the explorer takes from Textual beyond its documented interface.

Each test fails if an upgrade renames the thing, or stops using it.
"""

import pytest
import textual.screen
from textual.app import App
from textual.screen import Screen
from textual.suggester import SuggestionReady
from textual.widget import Widget
from textual.widgets import Input

from salton.tui.explorer.app import Explorer
from salton.tui.explorer.background.loading import LoadCorpus
from salton.tui.explorer.widgets import text_input
from salton.tui.explorer.widgets.canvas import Canvas


async def test_a_crash_goes_through_fatal_error_and_becomes_the_return_value(sample, capsys):
    """Relies on `_fatal_error`, `_exception`, `_return_value` and `_close_messages_no_wait`."""
    app, error = Explorer(LoadCorpus(sample)), KeyError("private words")

    def crash():
        raise error

    with pytest.raises(KeyError):
        async with app.run_test() as pilot:
            app.call_later(crash)
            await pilot.pause()
    assert app.return_value is error
    assert not app.is_running
    assert "private words" not in "".join(capsys.readouterr())


async def test_the_update_period_sets_the_frame_rate(monkeypatch):
    monkeypatch.setattr(textual.screen, "UPDATE_PERIOD", 0.0123)
    async with App().run_test() as pilot:
        assert pilot.app.screen._update_timer._interval == 0.0123


def test_the_inputs_bindings_name_its_editing_actions():
    assert {"backspace", "left", "home", "ctrl+u", "ctrl+w"} <= text_input._EDITS.keys()
    assert "enter" not in text_input._EDITS
    for action in text_input._EDITS.values():
        assert hasattr(Input, f"action_{action.partition('(')[0]}")


async def test_the_input_draws_its_cursor_and_suggestion_in_our_styles(explorer):
    assert text_input._STYLES.keys() <= Input.COMPONENT_CLASSES
    async with explorer() as user:
        await user.press("/")
        await user.type("qq")
        user.screen.box.input.post_message(SuggestionReady("qq", "qqrest"))
        await user.pilot.pause()
        styles = {part.text: part.style for part in (await user.lines())[2]}
        assert styles["r"].reverse
        assert styles["est"].color == user.app.console.get_style("muted").color


async def test_textual_draws_a_canvas_through_render_lines_and_applies_its_filters(explorer):
    assert {"render_lines", "get_line_filters", "background_colors"} <= set(dir(Widget))
    async with explorer() as user:
        assert "salton" in (await user.lines())[0].text


async def test_no_name_of_ours_hides_one_of_textuals_by_accident(explorer):
    intended = {"compose", "render_lines", "DEFAULT_CSS", "AUTO_FOCUS"}
    async with explorer() as user:
        inherited = set(vars(type("Plain", (Widget,), {})))
        for widget in [user.screen, *user.screen.query(Canvas)]:
            theirs = set(dir(Screen() if widget is user.screen else Widget()))
            ours = [kind for kind in type(widget).__mro__ if kind.__module__.startswith("salton")]
            names = {name for kind in ours for name in vars(kind) if not name.startswith("__")}
            assert names & theirs <= intended | inherited

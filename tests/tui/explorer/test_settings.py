import re
from pathlib import Path

import pytest

from salton.core import SaltonError
from salton.tui.explorer.actions.table import ACTIONS, DEFAULT_KEYS
from salton.tui.explorer.settings import load_settings, settings_path

KEYS_PAGE = Path(__file__).parents[3] / "docs" / "keys.md"


def write(text):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(text, "utf-8")


def test_no_key_has_two_actions():
    keys = [key for keys in DEFAULT_KEYS.values() for key in keys]
    assert len(keys) == len(set(keys))


def test_the_manual_has_every_action_with_its_keys():
    page = KEYS_PAGE.read_text()
    rows = page.splitlines()
    for action in ACTIONS:
        wanted = [f"`{each}`" for each in (action.name, *action.keys.split())]
        assert any(all(each in row for each in wanted) for row in rows), action.name


async def test_every_action_of_the_first_release_can_be_given_a_key(explorer):
    names = """topic where components pin pins go_to add require zoom zoom_out back forward search
    lines trend breakdown contrast map marks forms words outliers across upward hide merge more
    fewer undo redo keyword_count component_count component_length next_hit previous_hit
    next_document previous_document details mark export open close next_pane previous_pane down up
    left right page_down page_up first last help palette about corpus theme quit default_model
    paper lasso lsi lda tfidf binary count"""
    keys = {name: chr(0x430 + number) for number, name in enumerate(names.split())}
    write("[keys]\n" + "".join(f'{name} = "{key}"\n' for name, key in keys.items()))
    async with explorer(topics=["economy", "bank"]) as user:
        shown = []
        for name in "contrast", "trend", "words", "components", "map", "upward":
            await user.press(keys[name])
            shown.append(user.screen.view.view_name)
        assert shown == ["contrast", "trend", "forms", "components", "map", "map"]
        assert user.state.place.arguments == ("1", "3")


async def test_the_manuals_settings_work(explorer):
    write(re.search(r"```toml\n(.*?)```", KEYS_PAGE.read_text(), re.DOTALL)[1])
    async with explorer(topics=["economy"]) as user:
        await user.press("x")
        assert user.state.words.hide == ()
        await user.press("d")
        assert len(user.state.words.hide) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("theme = ", "line 1|end of document"),
        ('theme = "pink"', "dark, light"),
        ('them = "dark"', "them"),
        ('[keys]\nfly = "y"', "fly"),
        ('[keys]\nhide = "control-x"', "control-x"),
        ('[keys]\nhide = "y"\npin = "y"', "both hide and pin"),
    ],
)
def test_a_mistake_names_the_file_and_its_cause(text, cause):
    write(text)
    with pytest.raises(SaltonError, match=f"settings.toml.*({cause})"):
        load_settings(DEFAULT_KEYS)

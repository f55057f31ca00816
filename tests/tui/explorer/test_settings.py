import re
from pathlib import Path

import pytest

from salton.core import SaltonError
from salton.tui.explorer.actions.table import ACTIONS, DEFAULT_KEYS
from salton.tui.explorer.settings import load_settings, settings_path

KEYS_PAGE = Path(__file__).parents[3] / "docs" / "keys.md"


def write(text):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(text)


def test_no_key_has_two_actions():
    keys = [key for keys in DEFAULT_KEYS.values() for key in keys]
    assert len(keys) == len(set(keys))


def test_the_manual_has_every_action_with_its_keys():
    page = KEYS_PAGE.read_text()
    for action in (action for group in ACTIONS.values() for action in group):
        keys = " ".join(f"`{key}`" for key in action.keys.split())
        assert f"| {keys} | {action.description} | `{action.name}` |" in page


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

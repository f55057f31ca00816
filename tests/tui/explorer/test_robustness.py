"""Hostile text, any keys, any size.

SALTON_RANDOM_SEEDS sets the number of runs of random keys, and SALTON_RANDOM_KEYS their length.
"""

import os
import random

import pytest
from textual.events import Paste

from salton.core import Corpus
from salton.tui.explorer.actions.table import DEFAULT_KEYS
from salton.tui.safe_text import CONTROL

HOSTILE = "see [/quote] and [/ \x1b]0;owned\x07 \x1b[2J \x9b31m \u202e 港口の船 👩‍🔬 e\u0301"
SIZES = [(80, 24), (160, 48), (110, 30), (60, 18), (30, 10), (8, 4), (1, 1), (250, 70)]
WORDS = ["economy", "ferry", "date:2012", " OR ", '"', "(", "section:", "-", "bank*", HOSTILE]


@pytest.fixture
def hostile(jsonl):
    chance = random.Random(0)
    words = ["ferry", "harbour", "pilot", "fog", "tide", "cargo", "crane", "strike", "wage"]
    rows = [
        {
            "id": f"{n}{HOSTILE}",
            "title": HOSTILE,
            "date": str(2010 + n % 5),
            "section": f"{n % 3}{HOSTILE}",
            "text": f"{HOSTILE} {' '.join(chance.sample(words, 4))} {n}",
        }
        for n in range(60)
    ]
    return jsonl([*rows, {"text": None}], name="[red]\x1b[1m.jsonl")


async def check_screen(user):
    for line in await user.lines():
        assert not CONTROL.search(line.text)
        assert line.cell_length == user.app.size.width


async def test_outside_text_is_only_ever_text(explorer, hostile):
    async with explorer(hostile, (160, 48), topics=["ferry"]) as user:
        assert "see [/quote] and [/" in await user.sees()
        for keys in [
            "d",
            "escape :about",
            "escape b",
            "enter",
            "p s space",
            "i",
            "M",
            "e",
            "escape :corpus",
        ]:
            await user.press(keys)
            await check_screen(user)
        await user.press("escape /")
        user.app.post_message(Paste(HOSTILE))
        await user.settle()
        assert "[/quote]" in user.screen.box.input.value
        await check_screen(user)


async def test_every_view_can_be_drawn_at_every_size(explorer):
    async with explorer(topics=["economy", "bank"]) as user:
        for name, view in user.screen.views.items():
            arguments = view.first_arguments(user.screen.inputs)
            user.screen.change(user.state.showing(name, *arguments))
            await user.press("home")
            for size in SIZES[:6:2] + SIZES[-2:-1]:
                await user.pilot.resize_terminal(*size)
                await check_screen(user)
            await user.press("d d")
            assert user.screen.view is view or name == "theme_grid"


@pytest.mark.parametrize("seed", range(int(os.environ.get("SALTON_RANDOM_SEEDS", 4))))
async def test_random_keys_and_sizes(explorer, sample, hostile, seed):
    chance = random.Random(seed)
    names = [name for name in DEFAULT_KEYS if name not in ("quit", "corpus", "suspend")]
    keys = [DEFAULT_KEYS[name][0] for name in names if DEFAULT_KEYS[name]]
    keys += ["enter", "escape", "down", "tab"] * 5
    bare = Corpus.open([f"{chance.choice(WORDS)} {chance.choice(WORDS)} {n}" for n in range(30)])
    corpus = (hostile, sample, sample, bare)[seed % 4]
    async with explorer(corpus, topics=["ferry"] * (seed % 3 < 2), in_box=True) as user:
        for _ in range(int(os.environ.get("SALTON_RANDOM_KEYS", 150))):
            roll, is_typing = chance.random(), user.screen.is_typing
            if user.screen.dialog is user.screen.menu:
                # Only a menu's own choices: a typed name could export outside the test's folder.
                await user.rush(*["down"] * chance.randrange(4), chance.choice(["enter", "escape"]))
            elif roll < 0.04:
                await user.pilot.resize_terminal(*chance.choice(SIZES))
            elif is_typing and roll < 0.7:
                await user.rush(*chance.choice(WORDS), *["enter"] * (roll < 0.5))
            elif roll > 0.85 and user.screen.active is user.screen.pane:
                await user.rush(":", *chance.choice(names), "enter")
            else:
                await user.rush(chance.choice(keys))
            if chance.random() < 0.3:
                await user.settle()
            if chance.random() < 0.05:
                await check_screen(user)
        await user.settle()
        assert user.app.is_running
        assert user.app.return_value is None

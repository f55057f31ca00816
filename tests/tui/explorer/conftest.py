import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from textual.events import Key

from salton.tui.explorer.app import Explorer
from salton.tui.explorer.background.loading import LoadCorpus
from salton.tui.explorer.background.threads import Fault


class User:
    """Someone at the keyboard, who waits for each answer before the next key."""

    def __init__(self, pilot):
        self.pilot, self.app, self.screen = pilot, pilot.app, pilot.app.main_screen

    async def rush(self, *keys):
        """All at once, as they arrive after a stall in the connection."""
        for key in keys:
            character = key if len(key) == 1 else " " if key == "space" else None
            self.app.post_message(Key(key, character))
        await self._drain()

    async def press(self, keys):
        """A word that starts with a colon is an action's name, for the palette."""
        for key in keys.split():
            await (self.rush(*key, "enter") if key[0] == ":" != key else self.rush(key))
            await self.settle()

    async def type(self, text):
        await self.rush(*text)
        await self.settle()

    async def enter(self, key, text):
        """Open a box or a menu, type, and confirm."""
        await self.rush(*key.split(), *text, "enter")
        await self.settle()

    async def settle(self):
        async with asyncio.timeout(120):
            await self._drain()
            while not self.app.threads.is_idle and self.app.return_code is None:
                await asyncio.sleep(0.002)
            await self._drain()
        self.check()

    def check(self):
        for pane in (self.screen.box, *self.screen.pane_chain.values()):
            for error in (pane.error, pane.results.get("follow_up_error")):
                if isinstance(error, Fault):
                    raise error

    async def _drain(self):
        done = asyncio.Event()
        if self.app.call_later(done.set):
            while not done.is_set() and self.app.is_running and self.app.return_code is None:
                await asyncio.sleep(0.001)

    async def lines(self):
        await self.pilot.pause(0)
        return self.app.screen._compositor.render_strips()

    async def sees(self):
        return "\n".join(line.text for line in await self.lines())

    @property
    def state(self):
        return self.screen.exploration

    @property
    def terms(self):
        return [keyword.term for keyword in self.screen.view.keywords]


@pytest.fixture(autouse=True)
def no_delays(monkeypatch):
    """Work that waits for a quiet moment starts at once."""
    monkeypatch.setattr("salton.tui.explorer.panes.dispatcher.PREPARE_DELAY", 0)
    monkeypatch.setattr("salton.tui.explorer.panes.dispatcher.TYPING_DELAY", 0)
    monkeypatch.setattr("salton.tui.explorer.panes.dispatcher.AHEAD_DELAY", 0)
    monkeypatch.setattr("salton.tui.explorer.open_corpus.RECENT_DELAY", 0)
    monkeypatch.setattr("salton.tui.explorer.views.keywords.KeywordList.follow_up_delay", 0)


@pytest.fixture(autouse=True)
def colour_terminal(monkeypatch):
    """The theme follows the terminal, and must not follow the one that runs the tests."""
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def explorer(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    @asynccontextmanager
    async def start(
        corpus=sample, size=(80, 24), *, topics=(), settled=True, in_box=False, **options
    ):
        app = Explorer(LoadCorpus(corpus, {}, topics, options))
        app.main_screen.awaits_topic &= in_box
        async with app.run_test(size=size) as pilot:
            user = User(pilot)
            await pilot.pause(0)
            if settled:
                await user.settle()
            yield user

    return start


@pytest.fixture
def jsonl(tmp_path):
    def write(rows, name="rows.jsonl"):
        path = tmp_path / name
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return str(path)

    return write

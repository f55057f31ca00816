"""The explorer as a program: it composes the workbench, and routes keys and news to it."""

import ctypes
import gc
import os
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import textual.screen
from textual import events
from textual.app import App

from salton.tui.explorer.actions import ACTIONS, DEFAULT_KEYS
from salton.tui.explorer.commands.corpora import open_corpus
from salton.tui.explorer.commands.pressing import press
from salton.tui.explorer.exploration import Exploration
from salton.tui.explorer.keymap import Keymap
from salton.tui.explorer.opening import Opening
from salton.tui.explorer.settings import load_settings
from salton.tui.explorer.trail import Trail
from salton.tui.explorer.workbench import Workbench
from salton.tui.explorer.workers import Fault, Reported, Workers
from salton.tui.safe_text import printable

if TYPE_CHECKING:
    from salton.core import Corpus

SWITCH_INTERVAL = 0.001
"""Seconds for which a solver may keep the interpreter from the event loop."""
FRAME = 0.002
"""Seconds. With Textual's 60 frames a second, a finished answer waits up to 33 ms to be sent."""
QUIT_PATIENCE = 0.15
M_ARENA_MAX = -8


class Explorer(App[Exception]):
    """It returns the error that ended it, if one did."""

    TITLE = "salton"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, opening: Opening) -> None:
        super().__init__(ansi_color=True)
        self.animation_level = "none"
        settings = load_settings(DEFAULT_KEYS)
        self.opening = opening
        self.unsaved = ""
        self.threads = Workers(self.post_message)
        self.bench = Workbench(self.threads, Keymap(ACTIONS, settings.keys))
        self.bench.trail = Trail(opening.onto(Exploration()))
        has_colours = self.console.color_system in ("256", "truecolor") and not self.no_color
        self._look = (settings.theme or "dark") if has_colours else "terminal"

    def get_default_screen(self) -> Workbench:
        return self.bench

    def on_load(self) -> None:
        self.bench.wear(self._look)

    def on_ready(self) -> None:
        """The engine loads only now, so that it does not hold up the first paint."""
        open_corpus(self.bench, self.opening)

    def on_reported(self, news: Reported) -> None:
        self.threads.deliver(news)

    def on_unmount(self) -> None:
        self.threads.stop()
        self.unsaved = self.bench.library.close()

    async def on_event(self, event: events.Event) -> None:
        """Keys are handled here and now. Left to bubble, those typed ahead could change order."""
        if isinstance(event, events.Key | events.Paste):
            self.threads.stir()
            await press(self.bench, event)
        elif not isinstance(event, events.AppBlur | events.AppFocus):
            await super().on_event(event)

    def _fatal_error(self) -> None:
        """Textual would print every local variable, and so the corpus's text."""
        self._return_value = self._exception
        self._close_messages_no_wait()


def favour_the_screen() -> None:
    """Keep threads and the garbage collector from stalling the event loop, or hoarding."""
    sys.setswitchinterval(SWITCH_INTERVAL)
    textual.screen.UPDATE_PERIOD = FRAME  # type: ignore[misc]
    gc.set_threshold(2000, 5, 1000)
    gc.freeze()
    # glibc would keep a heap for each thread, and in it whatever that thread's solver freed.
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(M_ARENA_MAX, 1)


def explore(
    corpus: "str | Corpus",
    open_options: Mapping[str, Any],
    topics: Sequence[str],
    lens: Mapping[str, Any],
) -> int:
    """Run the explorer and return the exit code. An error that ends it is raised again."""
    app = Explorer(Opening(corpus, open_options, topics, lens))
    favour_the_screen()
    error = app.run(mouse=False)
    if app.unsaved:
        print(printable(f"salton: Changes were not saved. {app.unsaved}"), file=sys.stderr)
    if error:
        raise error.__cause__ if isinstance(error, Fault) and error.__cause__ else error
    if not app.threads.stop(QUIT_PATIENCE):
        # An import or a compile cannot be cancelled, and the cache is safe against a kill.
        sys.stdout.flush()
        os._exit(0)
    return 0

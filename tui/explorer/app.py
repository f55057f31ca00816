"""The Textual application. It passes keys and the threads' messages to the main screen."""

import ctypes
import gc
import os
import select
import signal
import sys
from collections.abc import Mapping, Sequence
from threading import Thread
from typing import TYPE_CHECKING, Any

import textual.screen
from textual import events
from textual.app import App

from salton.tui.explorer.actions.corpora import load_corpus
from salton.tui.explorer.actions.key_dispatch import dispatch_key
from salton.tui.explorer.actions.table import ACTIONS, DEFAULT_KEYS
from salton.tui.explorer.background.loading import LoadCorpus
from salton.tui.explorer.background.threads import Fault, ThreadMessage, WorkerThreads
from salton.tui.explorer.keymap import Keymap
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.settings import load_settings
from salton.tui.explorer.state.exploration import Exploration
from salton.tui.explorer.state.history import History
from salton.tui.safe_text import printable

if TYPE_CHECKING:
    from salton.core import Corpus

SWITCH_INTERVAL = 0.001
"""Seconds for which a solver may keep the interpreter from the event loop."""
FRAME_INTERVAL = 0.002
"""Seconds. With Textual's 60 frames a second, a finished result waits up to 33 ms to be sent."""
QUIT_TIMEOUT = 0.15
M_ARENA_MAX = -8


class Explorer(App[Exception]):
    """Its return value is the error that ended it, if one did."""

    TITLE = "salton"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, load: LoadCorpus) -> None:
        super().__init__(ansi_color=True)
        self.animation_level = "none"
        settings = load_settings(DEFAULT_KEYS)
        self.load = load
        self.unsaved = ""
        self.threads = WorkerThreads(self.post_message)
        self.main_screen = MainScreen(self.threads, Keymap(ACTIONS, settings.keys))
        self.main_screen.history = History(load.applied_to(Exploration()))
        self.main_screen.awaits_topic = not load.topics
        has_colours = self.console.color_system in ("256", "truecolor") and not self.no_color
        self._theme_name = (settings.theme or "dark") if has_colours else "terminal"

    def get_default_screen(self) -> MainScreen:
        return self.main_screen

    def on_load(self) -> None:
        self.main_screen.set_theme(self._theme_name)

    def on_ready(self) -> None:
        """The engine loads only now, so that it does not hold up the first paint."""
        load_corpus(self.main_screen, self.load)

    def on_thread_message(self, message: ThreadMessage) -> None:
        self.threads.deliver(message)

    def on_unmount(self) -> None:
        self.threads.stop()
        self.unsaved = self.main_screen.open_corpus.close()

    async def on_event(self, event: events.Event) -> None:
        """Handle keys at once: bubbling through widgets could reorder keys typed ahead."""
        if isinstance(event, events.Key | events.Paste):
            self.threads.mark_busy()
            await dispatch_key(self.main_screen, event)
        elif not isinstance(event, events.AppBlur | events.AppFocus):
            await super().on_event(event)

    def _fatal_error(self) -> None:
        """Textual would print every local variable, and so the corpus's text."""
        self._return_value = self._exception
        self._close_messages_no_wait()


def tune_for_responsiveness() -> None:
    """Keep threads and the garbage collector from stalling the screen or holding memory."""
    sys.setswitchinterval(SWITCH_INTERVAL)
    textual.screen.UPDATE_PERIOD = FRAME_INTERVAL  # type: ignore[misc]
    gc.set_threshold(2000, 5, 1000)
    gc.freeze()
    # glibc would keep a heap for each thread, and in it whatever that thread's solver freed.
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(M_ARENA_MAX, 1)


def _end_with_terminal() -> None:
    """Under a program such as make, no SIGHUP comes, and Textual would read nothing for ever."""
    terminal = select.poll()
    terminal.register(0, select.POLLHUP)
    if any(events & select.POLLHUP for _, events in terminal.poll()):
        os.kill(os.getpid(), signal.SIGTERM)


def explore(
    corpus: "str | Corpus",
    reading: Mapping[str, Any],
    topics: Sequence[str],
    options: Mapping[str, Any],
) -> int:
    """Run the explorer and return the exit code. An error that ends it is raised again."""
    app = Explorer(LoadCorpus(corpus, reading, topics, options))
    tune_for_responsiveness()
    if os.isatty(0):
        Thread(target=_end_with_terminal, daemon=True).start()
    error = app.run(mouse=False)
    if app.unsaved:
        print(printable(f"salton: Changes were not saved. {app.unsaved}"), file=sys.stderr)
    if error:
        raise error.__cause__ if isinstance(error, Fault) and error.__cause__ else error
    if not app.threads.stop(QUIT_TIMEOUT):
        # An import or a compile cannot be cancelled, and the cache is safe against a kill.
        sys.stdout.flush()
        os._exit(0)
    return 0

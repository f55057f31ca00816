"""How quickly the explorer answers: python benchmarks/screen.py CORPUS

Start-up and bytes are measured on a pseudo-terminal, with the real command. The rest is measured
inside a running explorer, from a key's arrival until its answer has been painted. While the user
reads, the explorer works ahead, so the slower views are also timed with no pause before their key.
"""

import argparse
import asyncio
import fcntl
import os
import pty
import random
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil
from textual.events import Key

from salton.tui.explorer.actions.table import DEFAULT_KEYS
from salton.tui.explorer.app import Explorer, tune_for_responsiveness
from salton.tui.explorer.background.loading import LoadCorpus
from salton.tui.explorer.state.history import History
from salton.tui.explorer.views import TABS

SALTON = "import sys; from salton.tui.cli import main; sys.exit(main())"
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Ready")
Empty().run()
"""
STARTS = 7
KEY_INTERVAL = 0.12
"""Seconds between keys: a quick typist."""
READING_TIME = 1.0
"""Seconds between a topic's keywords and the first key after them."""
TIMEOUT = 120
"""Seconds. A screen that never shows what is awaited ends the run, and says what that was."""
WAYS_THERE = {
    # The keys that lead from a topic's keywords to where an action has something to do.
    **dict.fromkeys(["next_hit", "previous_hit", "left", "right"], "tab tab"),
    **dict.fromkeys(["mark", "tag"], "tab"),
    **dict.fromkeys(["up", "page_up", "first"], "end"),
    **dict.fromkeys(["close", "undo"], "g"),
    "pins": "p g",
}
UNTIMED = ("quit", "suspend", "unit")
"""The last one indexes the corpus again."""
IN_OTHER_VIEWS = {
    "documents of a component": "c j",
    "hide a term of a component": "c x",
    "documents of a theme": "1 j",
    "themes within a theme": "1 enter",
    "one more theme": "1 +",
    "a breakdown by a field": "b enter",
    "the themes by a field": "1 b enter",
    "a contrast": "p g 5 5",
    "opening an article": "tab j",
    "a page of context lines": "s i pagedown",
    "sorting context lines": "s i right",
    "finer periods": "t +",
}
STAGES = "begun", "first rows", "whole"
WITH_NO_PAUSE = {
    "themes": "1",
    "themes within a theme": "1 enter",
    "one more theme": "1 +",
    "components": "c",
    "the grid": "2",
    "changes": "4 4",
}


def key_sequences() -> dict[str, list[str]]:
    """Every key, and every view of every tab. The last key of a sequence is the one timed."""
    sequences = {
        f"{keys[0]} ({name})": [*WAYS_THERE.get(name, "").split(), keys[0]]
        for name, keys in DEFAULT_KEYS.items()
        if keys and name not in UNTIMED
    }
    for name, tab in TABS.items():
        key = DEFAULT_KEYS[name][0]
        for presses in range(2, len(tab.views) + 1):
            sequences[f"{' '.join([key] * presses)} ({name})"] = [key] * presses
    return sequences | {name: keys.split() for name, keys in IN_OTHER_VIEWS.items()}


@contextmanager
def on_terminal(code: str, *arguments: str) -> Iterator[int]:
    keyboard, screen = pty.openpty()
    fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    command = [sys.executable, "-c", code, *arguments]
    with subprocess.Popen(
        command, stdin=screen, stdout=screen, stderr=screen, env=environment
    ) as process:
        try:
            yield keyboard
        finally:
            process.kill()
            os.close(keyboard)
            os.close(screen)


def seconds_until(signs: Sequence[str], code: str, *arguments: str) -> list[float]:
    start, output, times = time.perf_counter(), b"", []
    with on_terminal(code, *arguments) as keyboard:
        for sign in signs:
            while sign.encode() not in output:
                if not select.select([keyboard], [], [], TIMEOUT)[0]:
                    raise SystemExit(f"The screen never showed “{sign}”.")
                output += os.read(keyboard, 65536)
            times.append(time.perf_counter() - start)
    return times


def first_themes(corpus: str) -> list[float]:
    with TemporaryDirectory() as folder, patch.dict(os.environ, SALTON_DATA_DIR=folder):
        return seconds_until(["divided by subject"], SALTON, corpus)


def start_up(corpus: str, topic: str) -> None:
    runs = [
        seconds_until(["Ready"], EMPTY_APP)
        + seconds_until(["Topic", "weight"], SALTON, corpus, "--topic", topic)
        + first_themes(corpus)
        for _ in range(STARTS)
    ]
    empty, usable, answered, outlined = map(median, zip(*runs, strict=True))
    show("An empty Textual app", f"{empty * 1000:.0f} ms")
    show("First screen that takes keys", f"{usable * 1000:.0f} ms ({usable / empty:.2f}x)")
    show("First keywords on it", f"{answered * 1000:.0f} ms ({answered / empty:.2f}x)")
    show("First themes, with no topic", f"{outlined * 1000:.0f} ms ({outlined / empty:.2f}x)")


def bytes_sent(corpus: str, topic: str) -> None:
    with on_terminal(SALTON, corpus, "--topic", topic) as keyboard:

        def after(keys: bytes, quiet: float = 1) -> int:
            os.write(keyboard, keys)
            size = 0
            while select.select([keyboard], [], [], quiet)[0]:
                size += len(os.read(keyboard, 65536))
            return size

        after(b"", quiet=4)
        pages = {"keywords": b"", "documents": b"\t", "the reader": b"\t", "context lines": b"si"}
        for name, way_there in pages.items():
            after(way_there)
            size = after(b"\x1b[6~")
            show(f"A page of {name} at 80x24", f"{size:,} bytes")
        after(b"/")
        show("Three idle seconds", f"{after(b'', quiet=3)} bytes")


class Driver:
    """Presses keys, and watches the event loop for stalls."""

    def __init__(self, app: Explorer) -> None:
        self.app, self.screen = app, app.main_screen
        self.stalls: list[float] = []

    async def watch(self) -> None:
        while True:
            start = time.perf_counter()
            await asyncio.sleep(0.002)
            self.stalls.append(time.perf_counter() - start - 0.002)

    async def timed(self, key: str, is_done: Callable[[], bool]) -> float:
        return (await self.stages(key, [is_done]))[0]

    async def stages(self, key: str, stages: Sequence[Callable[[], bool]]) -> list[float]:
        """The time from the key until each stage has been reached and painted."""
        start, handled, seconds = time.perf_counter(), asyncio.Event(), []
        self.app.post_message(Key(key, key if len(key) == 1 else None))
        self.app.call_later(handled.set)
        async with asyncio.timeout(TIMEOUT):
            await handled.wait()
            for is_reached in stages:
                while not is_reached():
                    await asyncio.sleep(0.001)
                painted = asyncio.Event()
                self.app.call_later(self.screen.call_after_refresh, painted.set)
                await painted.wait()
                seconds.append(time.perf_counter() - start)
        return seconds

    async def last_of(
        self, keys: Sequence[str], pause: float, *stages: Callable[[], bool]
    ) -> list[float]:
        """Time the last key, and then put the exploration back as it was."""
        screen, start = self.screen, self.screen.history.state
        for key in keys[:-1]:
            await self.timed(key, self.is_answered)
        await asyncio.sleep(pause)
        seconds = await self.stages(keys[-1], [*stages, self.is_answered])
        if screen.dialog or screen.is_typing:
            await self.timed("escape", self.is_answered)
        screen.history, screen.active_role = History(start), "view"
        screen.update()
        await self.timed("home", self.is_answered)
        return seconds

    def is_answered(self) -> bool:
        view = self.screen.view
        if view.view_name == "map" and not (view.error or "raster" in view.results):
            return False
        return not any(pane.is_waiting for pane in self.screen.pane_chain.values())

    def has_rows(self) -> bool:
        """Whether the view shows its answer, or the first part of one that is being filled in."""
        view = self.screen.view
        return not view.is_waiting or (view.has_result and view.shown_inputs == view.inputs)

    def has_begun(self) -> bool:
        return self.has_rows() or bool(self.screen.view.progress)

    async def enter(self, topic: str, interval: float) -> float:
        """Type a topic. Returns the time from its last key to its keywords."""
        await self.timed("/", lambda: True)
        for key in topic[:-1]:
            await asyncio.sleep(max(0, interval - await self.timed(key, lambda: True)))
        seconds = await self.timed(topic[-1], lambda: not self.screen.view.is_waiting)
        await self.timed("enter", self.is_answered)
        return seconds


async def inside(
    corpus: str, topics: Sequence[str], size: tuple[int, int], rounds: int, only: str
) -> None:
    app, unused = Explorer(LoadCorpus(corpus, topics=topics[:1])), cycle(topics[1:])
    async with app.run_test(size=size):
        driver = Driver(app)
        while app.main_screen.open_corpus.dispatcher is None:
            if app.return_value:
                raise app.return_value
            await asyncio.sleep(0.05)
        await driver.timed("home", lambda: app.threads.is_idle)
        watcher = asyncio.create_task(driver.watch())

        typing = []
        for topic in islice(unused, 3 * rounds * (only in ("", "typing"))):
            typing.append(await driver.enter(topic, KEY_INTERVAL))
            await asyncio.sleep(0.5)  # Long enough for the evidence to start.
        if typing:
            show("Key to updated keywords", spread(typing))

        sequences = {name: keys for name, keys in key_sequences().items() if only in name}
        times: dict[str, list[float]] = {name: [] for name in sequences}
        for topic in islice(unused, rounds * bool(sequences)):
            await driver.enter(topic, 0)
            await asyncio.sleep(READING_TIME)
            for name, keys in sequences.items():
                times[name] += await driver.last_of(keys, KEY_INTERVAL)
        for name, seconds in sorted(times.items(), key=lambda item: -median(item[1])):
            show(name, spread(seconds))

        for name, keys in WITH_NO_PAUSE.items():
            runs, label = [], f"no pause, {name}"
            for topic in islice(unused, rounds * (only in label)):
                await driver.enter(topic, 0)
                runs.append(
                    await driver.last_of(keys.split(), 0, driver.has_begun, driver.has_rows)
                )
            for stage, seconds in zip(STAGES, zip(*runs, strict=True), strict=False):
                show(f"{label}: {stage}", spread(seconds))
        watcher.cancel()
        stalls = sorted(driver.stalls)
        usual = stalls[len(stalls) * 999 // 1000]
        show("Longest stall of the event loop", f"{stalls[-1] * 1000:.0f} ms")
        show("99.9% of its waits are under", f"{usual * 1000:.0f} ms")

        for count, topic in enumerate(topics * (not only), 1):
            await driver.enter(topic, 0)
            if count % 100 == 0:
                memory = psutil.Process().memory_info()
                private = (memory.rss - memory.shared) / 1e6
                show(f"Private memory after {count} topics", f"{private:.0f} MB")


def choose_topics(corpus: str, count: int) -> list[str]:
    """Seeded words from the 3,000 commonest, evenly on a log scale, so many are frequent.

    Each is in enough documents to have keywords and themes. The first surely has keywords.
    """
    code = f"from salton.core import Corpus; c = Corpus.open({corpus!r}); "
    code += "print(*(t for t in c.terms[:3000] if t.isalpha() and c.search(t, 0).matches >= 40))"
    code += "; print(*c.suggest(1))"
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    words, suggested = (line.split() for line in output.splitlines())
    chance = random.Random(0)
    keys = [chance.random() ** (rank + 10) for rank in range(len(words))]
    chosen = [word for _, word in sorted(zip(keys, words, strict=True), reverse=True)[:count]]
    chance.shuffle(chosen)
    return [*suggested[:1], *chosen]


def spread(seconds: Sequence[float]) -> str:
    usual, worst, first = (1000 * each for each in (median(seconds), max(seconds), seconds[0]))
    return f"{usual:.0f} ms median, {worst:.0f} ms worst, {first:.0f} ms the first time"


def show(name: str, figure: str) -> None:
    print(f"{name:<46}{figure}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--size", default="160x48", help="of the terminal, for the timings")
    parser.add_argument("--topics", type=int, default=300, help="at least four for each round")
    parser.add_argument("--rounds", type=int, default=10, help="how often each key is timed")
    parser.add_argument("--only", default="", help="typing, start-up, bytes, or rows with this")
    options = parser.parse_args()
    if options.corpus.endswith(".toml"):
        parser.error("The keys would change the project. Give its source.")
    topics = choose_topics(options.corpus, options.topics)
    if len(topics) <= 4 * options.rounds:
        parser.error(f"There are only {len(topics)} topics. Ask for fewer --rounds.")
    width, height = map(int, options.size.split("x"))
    with TemporaryDirectory() as folder:
        os.environ["SALTON_DATA_DIR"] = os.environ["SALTON_CONFIG_DIR"] = folder
        if options.only in ("", "start-up"):
            start_up(options.corpus, topics[0])
        if options.only in ("", "bytes"):
            bytes_sent(options.corpus, topics[0])
        tune_for_responsiveness()
        if options.only not in ("start-up", "bytes"):
            asyncio.run(
                inside(options.corpus, topics, (width, height), options.rounds, options.only)
            )


if __name__ == "__main__":
    main()

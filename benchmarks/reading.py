"""How long the two slowest kinds of corpus take to index: a large mailbox, and web pages.

    python -m benchmarks.reading [--megabytes 200] [--pages 2000]

Both are generated from the State of the Union addresses. Each is indexed by a fresh `salton index`
into an empty cache, with worker processes and then without.
"""

import argparse
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from html import escape
from pathlib import Path
from textwrap import fill

from salton.core.sources.planning.plan import Plan
from salton.core.sources.source import ReadOptions, locate

_INDEX = """
import sys
from salton.core.index.build import workers
from salton.tui.cli import main
if sys.argv.pop() == "threads":
    workers.PAYS_FROM_SECONDS = float("inf")
main()
"""


def paragraphs() -> list[str]:
    batches = (part.read() for part in Plan(locate("sotu"), ReadOptions()))
    texts = (text for batch in batches for text in batch.articles["text"].to_pylist())
    return [each for text in texts for each in text.split("\n\n") if 200 < len(each) < 1500]


def write_mailbox(path: Path, megabytes: int, stock: list[str]) -> None:
    """Messages of about 3 KB, each a reply that quotes a paragraph."""
    chance, wrapped = random.Random(0), [fill(each, 72) for each in stock]
    with path.open("w", encoding="utf-8") as mailbox:
        number = 0
        while mailbox.tell() < megabytes << 20:
            number += 1
            sender, day = f"member{chance.randrange(300)}@example.org", 1 + number % 28
            quoted, *own = chance.sample(wrapped, 4)
            mailbox.write(
                f"From {sender} Mon Mar {day:2} 10:00:00 2020\n"
                f"From: Member <{sender}>\nTo: list@example.org\n"
                f"Subject: Re: {' '.join(own[0].split()[:6])}\n"
                f"Date: {day} Mar 2020 10:00:00 +0000\nMessage-ID: <{number}@example.org>\n"
                "Content-Type: text/plain; charset=utf-8\n\n"
                "On Monday, a member wrote:\n> "
                + quoted.replace("\n", "\n> ")
                + "".join(f"\n\n{each}" for each in own)
                + "\n\n"
            )


def write_pages(folder: Path, count: int, stock: list[str]) -> None:
    """Articles of ten paragraphs, between a menu and a footer."""
    chance = random.Random(0)
    menu = "".join(f'<li><a href="/{n}">Section {n}</a></li>' for n in range(60))
    folder.mkdir()
    for number in range(count):
        body = "".join(f"<p>{escape(each)}</p>" for each in chance.sample(stock, 10))
        (folder / f"{number}.html").write_text(
            f'<!doctype html><html><head><meta charset="utf-8"><title>Page {number}</title></head>'
            f"<body><nav><ul>{menu}</ul></nav><article><h1>Page {number}</h1>{body}</article>"
            f"<footer><ul>{menu}</ul></footer></body></html>",
            encoding="utf-8",
        )


def index(corpus: Path | str, mode: str, cache: Path) -> tuple[float, float]:
    """Seconds on the clock, and of all processors together."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def salton(*arguments: str) -> None:
        command = [sys.executable, "-c", _INDEX, *arguments, mode]
        environment = os.environ | {"SALTON_CACHE_DIR": str(cache)}
        subprocess.run(command, env=environment, check=True, capture_output=True)

    start, before = time.perf_counter(), used()
    salton("index", str(corpus))
    seconds = time.perf_counter() - start, used() - before
    salton("cache", "clear")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=200)
    parser.add_argument("--pages", type=int, default=2000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, stock = Path(scratch), paragraphs()
        write_mailbox(folder / "list.mbox", arguments.megabytes, stock)
        write_pages(folder / "pages", arguments.pages, stock)
        write_mailbox(folder / "small.mbox", 1, stock)
        index(folder / "small.mbox", "threads", folder / "cache")  # compiles the kernels
        print("| Corpus | Read by | Seconds | Processor seconds |\n|---|---|--:|--:|")
        corpora = {
            f"{arguments.megabytes} MB mbox": "list.mbox",
            f"{arguments.pages:,} web pages": "pages",
        }
        for label, name in corpora.items():
            for mode in ("processes", "threads"):
                clock, processor = index(folder / name, mode, folder / "cache")
                print(f"| {label} | {mode} | {clock:.1f} | {processor:.1f} |", flush=True)


if __name__ == "__main__":
    main()

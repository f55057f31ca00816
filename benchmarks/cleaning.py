"""How fast sources are read and cleaned, on one core, and how much of each is set aside.

    python -m benchmarks.cleaning SOURCE...
    python -m benchmarks.cleaning --mailbox 200 list.mbox

The second form first writes a synthetic mailing list of that many megabytes.
"""

import argparse
import random
import textwrap
import time
from collections import Counter
from pathlib import Path

import pyarrow as pa

from salton.core.set_aside import KINDS
from salton.core.sources.planning.plan import Plan
from salton.core.sources.source import ReadOptions, locate
from salton.core.text.cleaning import clean
from salton.core.text.cleaning.buffers import Texts

_MESSAGE = """\
From user{sender}@example.org Mon Jan  4 09:05:00 2021
Received: from relay.example.org by mail.example.org;
\tMon, 4 Jan 2021 09:05:00 +0000
From: User Number{sender} <user{sender}@example.org>
To: List <list@example.org>
Date: Mon, 4 Jan 2021 09:05:00 +0000
Subject: Re: Question {thread}
Message-ID: <{number}@example.org>
References: <{thread}@example.org>
Content-Type: text/plain; charset=utf-8

{own}

Best regards,
Ann Lee

On Mon, Jan 4, 2021 at 8:05 AM Bo Chen <bo@example.org> wrote:

{quoted}
_______________________________________________
List mailing list
https://example.org/mailman/listinfo/list

"""


def write_mailbox(path: Path, megabytes: int) -> None:
    texts = (text for part in _parts("sample") for text in part.read().articles["text"].to_pylist())
    paragraphs = [textwrap.fill(each, 72) for text in texts for each in text.split("\n\n")]
    rng, number = random.Random(0), 0
    with path.open("w", encoding="utf-8") as mailbox:
        while mailbox.tell() < megabytes * 1e6:
            number += 1
            own, earlier = ("\n\n".join(rng.choices(paragraphs, k=2)) for _ in range(2))
            quoted = textwrap.indent(earlier, "> ", lambda line: True)
            names = {"number": number, "thread": number - number % 5, "sender": number % 500}
            mailbox.write(_MESSAGE.format(own=own, quoted=quoted, **names))


def _parts(source: str) -> Plan:
    return Plan(locate(source), ReadOptions())


def measure(source: str) -> str:
    size, cleaning, aside = 0, 0.0, Counter[str]()
    started = time.process_time()
    for part in _parts(source):
        texts = part.read().articles["text"].combine_chunks().cast(pa.large_string())
        before = time.process_time()
        cleaned = clean(texts)
        cleaning += time.process_time() - before
        size += len(Texts.of(texts).data)
        for kind, name in enumerate(KINDS):
            spans = cleaned.spans[cleaned.kinds == kind]
            aside[name] += int((spans[:, 1] - spans[:, 0]).sum())
    reading = time.process_time() - started - cleaning
    shares = ", ".join(f"{name} {count / size:.2%}" for name, count in aside.items() if count)
    return (
        f"{Path(source).name}: {size / 1e6:.0f} MB of text, read in {reading:.2f} s, cleaned in "
        f"{cleaning:.2f} s ({size / 1e6 / cleaning:.0f} MB/s). Bytes set aside: {shares or 'none'}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--mailbox", type=int, metavar="MB")
    arguments = parser.parse_args()
    if arguments.mailbox:
        if Path(arguments.sources[0]).exists():
            parser.error("the mailbox to write exists already")
        write_mailbox(Path(arguments.sources[0]), arguments.mailbox)
    clean(pa.array(["To compile: http://example.org"], pa.large_string()))
    for source in arguments.sources:
        print(measure(source))


if __name__ == "__main__":
    main()

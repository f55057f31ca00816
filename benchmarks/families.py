"""Precision, recall and speed of word families: `python -m benchmarks.families CORPUS`.

The pairs in family_pairs.csv are model-labelled, and each word is in at least ten paragraphs of
the UN General Debate speeches. A pair is `inflected` or `derived` if a reader who typed one word
would want the other, and `unrelated` if they only look alike. Most related pairs were drawn at
random from words that begin alike; most unrelated ones were chosen to be hard.
"""

import argparse
import csv
import hashlib
import statistics
import time
from pathlib import Path
from typing import NamedTuple

from salton.core.query.families import Lexicon, family

PAIRS = Path(__file__).with_name("family_pairs.csv")
HALVES = ("tuning", "held-out")


class Pair(NamedTuple):
    word: str
    other: str
    label: str

    @property
    def half(self) -> str:
        """Hashed on the first letters, so that the pairs of one family stay together."""
        return HALVES[hashlib.sha256(self.word[:3].encode()).digest()[0] % 2]


def labelled_pairs(half: str, lexicon: Lexicon) -> list[Pair]:
    with PAIRS.open(encoding="utf-8", newline="") as file:
        pairs = [Pair(**row) for row in csv.DictReader(file)]
    return [
        pair
        for pair in pairs
        if pair.half == half and lexicon.frequency(pair.word) and lexicon.frequency(pair.other)
    ]


def is_joined(pair: Pair, lexicon: Lexicon) -> bool:
    return (pair.other, True) in family(pair.word, lexicon)


def shares_stem(pair: Pair, lexicon: Lexicon) -> bool:
    stem = lexicon.stem(pair.word)
    return stem is not None and stem == lexicon.stem(pair.other)


def scores(pairs: list[Pair], joined: list[Pair]) -> str:
    def share(labels: set[str]) -> tuple[int, int]:
        return sum(p.label in labels for p in joined), sum(p.label in labels for p in pairs)

    def ratio(part: int, whole: int) -> str:
        return f"{part / max(whole, 1):.1%} ({part}/{whole})"

    right, related = share({"inflected", "derived"})
    return (
        f"precision {ratio(right, len(joined))}, recall {ratio(right, related)}, "
        f"derived joined {ratio(*share({'derived'}))}, "
        f"unrelated joined {ratio(*share({'unrelated'}))}"
    )


def milliseconds(word: str, lexicon: Lexicon) -> float:
    start = time.perf_counter()
    family(word, lexicon)
    return 1000 * (time.perf_counter() - start)


def report(half: str, lexicon: Lexicon) -> None:
    pairs = labelled_pairs(half, lexicon)
    print(f"{half}: {len(pairs)} pairs")
    times = [milliseconds(word, lexicon) for word in sorted({pair.word for pair in pairs})]
    for name, joins in (("Salton", is_joined), ("Snowball", shares_stem)):
        print(f"  {name:9}", scores(pairs, [pair for pair in pairs if joins(pair, lexicon)]))
    median, tail = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"  one family: median {median:.2f} ms, 95th percentile {tail:.2f} ms")


def main() -> None:
    from salton.core import Corpus
    from salton.core.query.lexicon import IndexLexicon

    parser = argparse.ArgumentParser(description="Score word families on the labelled pairs.")
    parser.add_argument("corpus", help="the UN General Debate speeches")
    parser.add_argument("--half", choices=HALVES, help="score this half only")
    options = parser.parse_args()
    lexicon = IndexLexicon(Corpus.open(options.corpus).index)
    for half in [options.half] if options.half else HALVES:
        report(half, lexicon)


if __name__ == "__main__":
    main()

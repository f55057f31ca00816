"""Precision, recall and speed of word families: `python -m benchmarks.families CORPUS`.

The pairs in family_pairs.csv are model-labelled, and each word is in at least ten paragraphs of
the UN General Debate speeches. A pair is `inflected` or `derived` if a reader who typed one word
would want the other, and `unrelated` if they only look alike. Doubtful pairs are left out.

The rules were tuned on the `tuning` part, many of whose unrelated pairs were chosen to be hard. The
`held-out` part was drawn afterwards, at random from other words: pairs that share a Lancaster stem,
or of which one begins the other, with most plain inflections dropped.
"""

import argparse
import csv
import statistics
import time
from pathlib import Path
from typing import NamedTuple

from salton.core.query.forms.families import Lexicon, family

PAIRS = Path(__file__).with_name("family_pairs.csv")
PARTS = ("tuning", "held-out")


class Pair(NamedTuple):
    word: str
    other: str
    label: str
    part: str


def labelled_pairs(part: str, lexicon: Lexicon) -> list[Pair]:
    with PAIRS.open(encoding="utf-8", newline="") as file:
        pairs = [Pair(**row) for row in csv.DictReader(file)]
    return [
        pair
        for pair in pairs
        if pair.part == part and lexicon.frequency(pair.word) and lexicon.frequency(pair.other)
    ]


def is_joined(pair: Pair, lexicon: Lexicon) -> bool:
    return (pair.other, True) in family(pair.word, lexicon)


def shares_stem(pair: Pair, lexicon: Lexicon) -> bool:
    stem = lexicon.stem(pair.word)
    return stem is not None and stem == lexicon.stem(pair.other)


def scores(pairs: list[Pair], joined: list[Pair]) -> str:
    def share(labels: set[str]) -> tuple[int, int]:
        return sum(p.label in labels for p in joined), sum(p.label in labels for p in pairs)

    def ratio(some: int, whole: int) -> str:
        return f"{some / max(whole, 1):.1%} ({some}/{whole})"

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


def report(part: str, lexicon: Lexicon) -> None:
    pairs = labelled_pairs(part, lexicon)
    print(f"{part}: {len(pairs)} pairs")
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
    parser.add_argument("--part", choices=PARTS, help="score this part only")
    options = parser.parse_args()
    lexicon = IndexLexicon(Corpus.open(options.corpus).index)
    for part in [options.part] if options.part else PARTS:
        report(part, lexicon)


if __name__ == "__main__":
    main()

"""Wrong and missing word forms, by topic: `python -m benchmarks.families UNGDC REUTERS NEWSGROUPS`.

family_topics.csv holds 100 topics for each corpus, with their candidate forms, model-labelled. A
form is right if a person who typed the topic would want its documents.

`--draw SEED` prints each corpus's 5,000 commonest words of four letters or more, in a random order.
The topics are from seed 4, on the index of Salton 0.1.0: the first 100 words that the model took
for an everyday subject (no names, jargon, adverbs or verbs), less those of seeds 1 to 3, which were
used to correct the family list. After any correction from these topics, draw again.

A topic's candidates are the forms that 0.1.0 or the family list proposes, the commonest words that
begin as it does, and any other relative that the model thought of. They were labelled in
alphabetical order, without their counts or either version's verdict.
"""

import argparse
import csv
import random
import statistics
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from salton.core import Corpus

TOPICS = Path(__file__).with_name("family_topics.csv")
CORPORA = ("ungdc", "reuters", "newsgroups")
TOLERATED_SHARE = 0.02
POOL = 5000


class Score(NamedTuple):
    topic: str
    wrong_forms: list[str]
    """In use, and not labelled right."""
    missing_forms: list[str]
    found: int
    """Documents that hold a form in use."""
    rightly_found: int
    """Documents that hold a right form in use."""
    wanted: int
    """Documents that hold any right form."""

    @property
    def wrong_share(self) -> float:
        return 1 - self.rightly_found / self.found

    @property
    def coverage(self) -> float:
        return self.rightly_found / self.wanted


def documents(corpus: Corpus, forms: Iterable[str]) -> int:
    return corpus.search(" OR ".join(f'"{form}"' for form in sorted(forms)), limit=1).matches


def score(corpus: Corpus, topic: str, right: set[str]) -> Score:
    used = {form.form for form in corpus.forms(topic).forms if form.used}
    counts = (documents(corpus, forms) for forms in (used, used & right, right))
    return Score(topic, sorted(used - right), sorted(right - used), *counts)


def summarise(name: str, scores: list[Score]) -> None:
    clean = sum(each.wrong_share < TOLERATED_SHARE for each in scores)
    mean = statistics.mean(each.coverage for each in scores)
    pooled = sum(each.rightly_found for each in scores) / sum(each.wanted for each in scores)
    print(
        f"{name}: wrong forms bring under {TOLERATED_SHARE:.0%} of the documents in {clean} of "
        f"{len(scores)} topics ({clean / len(scores):.1%}); coverage {mean:.1%} in the mean topic, "
        f"{pooled:.1%} of all documents"
    )


def list_faults(scores: list[Score]) -> None:
    for each in scores:
        if each.wrong_share >= TOLERATED_SHARE:
            print(f"  {each.topic}: {each.wrong_share:.0%} wrong:", *each.wrong_forms)
        if each.coverage < 0.5:
            print(f"  {each.topic}: {1 - each.coverage:.0%} missing:", *each.missing_forms)


def draw(corpus: Corpus, seed: int) -> list[str]:
    words = corpus.index.words
    counts = dict(zip(words.texts, words.frequencies.tolist(), strict=True))
    long = [word for word in counts if len(word) >= 4 and word.isascii() and word.isalpha()]
    pool = sorted(long, key=lambda word: (-counts[word], word))[:POOL]
    return random.Random(seed).sample(pool, len(pool))


def main() -> None:
    parser = argparse.ArgumentParser(description="Score word families on the labelled topics.")
    for name in CORPORA:
        parser.add_argument(name)
    parser.add_argument("--draw", type=int, metavar="SEED", help="print words to draw topics from")
    options = parser.parse_args()
    with TOPICS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    everything = []
    for name in CORPORA:
        corpus = Corpus.open(getattr(options, name))
        if options.draw is not None:
            print(f"{name}:", *draw(corpus, options.draw))
            continue
        labelled = (row for row in rows if row["corpus"] == name)
        scores = [score(corpus, row["topic"], set(row["right"].split())) for row in labelled]
        summarise(name, scores)
        list_faults(scores)
        everything += scores
    if everything:
        summarise("all", everything)


if __name__ == "__main__":
    main()

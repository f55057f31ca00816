"""How much of the lists on raw archives is packaging rather than content.

python -m benchmarks.packaging [--lists] NEWSGROUPS MINUTES PRESS_CONFERENCES

The three are the training half of 20 Newsgroups, the FOMC's minutes of 1996 to 2024, and 16 of its
press conferences as PDF. `packaging_terms.txt` has the model-labelled packaging among the terms
that any release has listed. After a change, read the lists and add to it.
"""

import argparse
from pathlib import Path

from salton.core import Corpus

COMPONENTS = 20
GROUPS = "sci.med sci.space sci.crypt rec.autos rec.sport.hockey comp.graphics misc.forsale"
GROUPS += " alt.atheism talk.politics.guns comp.os.ms-windows.misc"
TOPICS = {
    "newsgroups": [
        *"god gun israel windows bike nasa encryption doctor baseball tax".split(),  # noqa: SIM905
        *(f"folder:{group}" for group in GROUPS.split()),
    ],
    "minutes": [
        *"inflation housing unemployment oil bank dollar wages fiscal china mortgage".split(),  # noqa: SIM905
        *(f"date:{year}" for year in range(1997, 2025, 3)),
    ],
    "press conferences": [
        *"inflation housing unemployment oil bank dollar wages fiscal risk market".split(),  # noqa: SIM905
        *(f"date:{year}" for year in (2011, 2012, 2013, 2014, 2016, 2018, 2019, 2020, 2021, 2022)),
    ],
}


def lists_of(corpus: Corpus, topics: list[str]) -> dict[str, dict[str, list[str]]]:
    components = corpus.components(n=COMPONENTS).components
    return {
        "components": {str(n): [e.term for e in c.terms] for n, c in enumerate(components, 1)},
        "keywords": {topic: [e.term for e in corpus.keywords(topic).keywords] for topic in topics},
    }


def labelled() -> dict[str, set[str]]:
    lines = Path(__file__).with_name("packaging_terms.txt").read_text("utf-8").splitlines()
    labels: dict[str, set[str]] = {name: set() for name in TOPICS}
    for name, _, terms in (line.partition(": ") for line in lines if not line.startswith("#")):
        labels[name].update(terms.split(", "))
    return labels


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the packaging in lists.")
    parser.add_argument("corpora", nargs=len(TOPICS))
    parser.add_argument("--lists", action="store_true", help="print them, with * for packaging")
    arguments, labels = parser.parse_args(), labelled()
    for name, path in zip(TOPICS, arguments.corpora, strict=True):
        corpus = Corpus.open(path, date=None if name == "newsgroups" else "filename")
        for kind, lists in lists_of(corpus, TOPICS[name]).items():
            # Every repeated passage counts as packaging.
            marked = {
                title: [t + "*" * (t in labels[name] or t.endswith("…")) for t in terms]
                for title, terms in lists.items()
            }
            terms = [term for each in marked.values() for term in each]
            count = sum(term.endswith("*") for term in terms)
            print(f"{name}, {kind}: {count} of {len(terms)} ({count / len(terms):.1%})")
            for title, each in marked.items() if arguments.lists else ():
                print(f"  {title}: {', '.join(each)}")


if __name__ == "__main__":
    main()

"""Similar documents against people's labels, beside tf-idf cosine and MiniLM; and their speed.

python -m benchmarks.similar --reuters REUTERS.jsonl --newsgroups FOLDER --large CORPUS
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from benchmarks import theme_peers
from benchmarks.quality import mean_row, print_table
from benchmarks.themes import column
from salton.core import Corpus
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.similar.ranking import like_document, like_examples
from salton.core.arrays import mask_of
from salton.core.options import QueryOptions

REPORTED = {
    **{word: word for word in ("crude", "ship", "grain", "livestock", "interest", "oilseed")},
    "acquisition": "acq",
    "inflation": "cpi",
    "currency": "money-fx",
    "unemployment": "jobs",
}
TUNING = {
    **{word: word for word in ("trade", "wheat", "corn", "sugar", "gnp", "gold", "soybean")},
    "dollar": "dlr",
    "palm": "veg-oil",
    "gas": "nat-gas",
    "money": "money-supply",
    "deficit": "bop",
    "steel": "iron-steel",
    "meat": "carcass",
    "industrial": "ipi",
}
"""Reuters' words and labels on which the constants were chosen. None is among those reported."""
TOP, QUERIES, RECALL = 20, 500, 0.9
TIMED_TOPICS = "china", "terrorism", "climate", "economy", "nuclear", "peace"


class Labelled:
    """A corpus's labelled articles as the scope, and the peers' vectors for them."""

    def __init__(self, path: Path, field: str, with_minilm: bool) -> None:
        self.where = f"{field}:*"
        self.corpus = Corpus.open(path, unit="article", where=self.where)
        self.cache, self.options = QueryCache(self.corpus.index), QueryOptions(self.where)
        index = self.corpus.index
        values = column(self.corpus, field)
        self.labels = [{each} if isinstance(each, str) else set(each or ()) for each in values]
        self.scope = self.cache.scope(self.options).documents
        self.documents = np.flatnonzero(self.scope)
        counts = index.matrix.counts(self.documents)
        self.vectors = {"tf-idf": TfidfTransformer(sublinear_tf=True).fit_transform(counts)}
        if with_minilm:
            texts = theme_peers.own_texts(index, self.documents)
            self.vectors["MiniLM"] = normalize(theme_peers.embed(texts))

    def having(self, label: str) -> Any:
        return np.array([label in each for each in self.labels])

    def nearest(self, peer: str, examples: Any, left_out: Any) -> Any:
        """By cosine with the examples' centroid. Like Salton, it lists copies once."""
        vectors = self.vectors[peer]
        scores = vectors @ np.asarray(vectors[examples[self.documents]].mean(axis=0)).ravel()
        ranked = self.documents[np.argsort(-scores, kind="stable")]
        return ranked[self.corpus.index.firsts(self.scope & ~left_out)[ranked]][:TOP]


def without_the_word(data: Labelled, word: str, label: str) -> dict[str, float]:
    relevant, matched = data.having(label), data.cache.matches(word, data.options)[1]
    found = data.corpus.similar(word, TOP).documents
    listed = [data.corpus.article(each.key).documents[0] for each in found]
    return {
        "Salton": relevant[listed].sum() / TOP,
        **{peer: relevant[data.nearest(peer, matched, matched)].mean() for peer in data.vectors},
        "chance": relevant[data.scope & ~matched].mean(),
    }


def like_one_article(data: Labelled) -> dict[str, float]:
    index, rows = data.corpus.index, []
    for document in np.random.default_rng(0).choice(data.documents, QUERIES, replace=False):
        example, copies = (
            mask_of(x, index.documents) for x in ([document], index.copies_of(document))
        )
        lists = {"Salton": like_document(data.cache, data.options, document).documents[:TOP]}
        lists |= {peer: data.nearest(peer, example, copies) for peer in data.vectors}
        own = data.labels[document]
        rows.append(
            {name: sum(bool(own & data.labels[x]) for x in xs) / TOP for name, xs in lists.items()}
        )
    return mean_row(rows)


def review(data: Labelled, label: str, seed: int, batch: Callable[[int], int]) -> float:
    """Articles read for each relevant one. It refits after `batch(articles read)` more."""
    index, relevant = data.corpus.index, data.having(label)
    examples = np.random.default_rng(seed).choice(np.flatnonzero(relevant), 3, replace=False)
    read, wanted = mask_of(examples, index.documents), RECALL * relevant.sum()
    while (read & relevant).sum() < wanted:
        ranked = like_examples(data.cache, data.options, read & relevant, read & ~relevant)
        if not len(ranked.documents):
            return np.inf
        for document in ranked.documents[: batch(int(read.sum()))]:
            read[document] = (read & relevant).sum() < wanted
    return float(read.sum() / (read & relevant).sum())


def reviews(data: Labelled, labels: list[str], starts: int) -> dict[str, dict[str, float]]:
    """The explorer refits after every answer. To save time, this waits for 4% more answers."""
    batches = {"refitting at once": lambda read: 1 + read // 25, f"after {TOP}": lambda _: TOP}
    rows = {
        label: {
            name: float(np.median([review(data, label, seed, batch) for seed in range(starts)]))
            for name, batch in batches.items()
        }
        for label in labels
    }
    medians = {name: float(np.median([row[name] for row in rows.values()])) for name in batches}
    return rows | {"Median": medians}


def milliseconds(work: Callable[[Any], object], inputs: Any) -> float:
    """The median, in processor time."""
    times = []
    for each in inputs:
        start = time.process_time()
        work(each)
        times.append(1000 * (time.process_time() - start))
    return float(np.median(times))


def speed(path: Path) -> dict[str, dict[str, float]]:
    """The peer's matrix is weighted beforehand, and it is given the topic's documents."""
    corpus = Corpus.open(path)
    corpus.prepare()
    index, cache = corpus.index, QueryCache(corpus.index)
    counts, tfidf = index.matrix.counts(), []
    weigh = milliseconds(
        lambda _: tfidf.append(TfidfTransformer(sublinear_tf=True).fit_transform(counts)), [0]
    )
    masks = [cache.topic(topic, QueryOptions()).documents for topic in TIMED_TOPICS]
    hits = [corpus.search(topic).hits[TOP // 2] for topic in TIMED_TOPICS]
    rows = [[corpus.article(hit.key).documents[hit.paragraph]] for hit in hits]

    def cosine(examples: Any) -> Any:
        scores = tfidf[0] @ np.asarray(tfidf[0][examples].mean(axis=0)).ravel()
        scores[examples] = 0
        return np.argpartition(-scores, TOP)[:TOP]

    def of_topic(topic: str) -> object:
        return list(corpus.similar(topic).documents)

    def of_passage(hit: Any) -> object:
        return list(corpus.similar(to=hit.reference).documents)

    first = milliseconds(of_passage, hits[:1]), weigh + milliseconds(cosine, rows[:1])
    times = {
        "The first question": first,
        "Like a topic": (milliseconds(of_topic, TIMED_TOPICS), milliseconds(cosine, masks)),
        "Like a passage": (milliseconds(of_passage, hits), milliseconds(cosine, rows)),
    }
    return {
        name: {"Salton, ms": own, "scikit-learn, ms": peer, "peer / Salton": peer / own}
        for name, (own, peer) in times.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "reuters", "newsgroups", "large":
        parser.add_argument(f"--{name}", type=Path)
    parser.add_argument("--no-minilm", action="store_true", help="it takes 30 ms an article")
    parser.add_argument("--starts", type=int, default=3, help="of each review; 0 for none")
    parser.add_argument("--tuning", action="store_true", help="the labels that set the constants")
    arguments = parser.parse_args()
    words, single = TUNING if arguments.tuning else REPORTED, {}
    if arguments.reuters:
        data = Labelled(arguments.reuters, "topics", not arguments.no_minilm)
        rows = {word: without_the_word(data, word, label) for word, label in words.items()}
        print_table(
            "Precision at 20, without the word", rows | {"Mean": mean_row([*rows.values()])}
        )
        if arguments.starts:
            print_table(
                "Read for each relevant article", reviews(data, [*words.values()], arguments.starts)
            )
        single["Reuters"] = like_one_article(data)
    if arguments.newsgroups:
        data = Labelled(arguments.newsgroups, "folder", not arguments.no_minilm)
        single["Newsgroups"] = like_one_article(data)
    print_table("Precision at 20, like one article", single)
    if arguments.large:
        print_table("Time", speed(arguments.large))


if __name__ == "__main__":
    main()

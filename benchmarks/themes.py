"""Themes against people's categories, beside other methods on the same cleaned text.

python -m benchmarks.themes NEWSGROUPS_FOLDER REUTERS.jsonl DE_10KGNAD.jsonl
"""

import argparse
import json
import tomllib
import warnings
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import normalized_mutual_info_score

from benchmarks import theme_peers
from benchmarks.coherence import as_words, leading, npmi
from benchmarks.quality import mean_row, print_table
from salton.core import Corpus
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.themes.assignments import main_themes
from salton.core.analysis.themes.naming import name_themes
from salton.core.analysis.themes.partition import partition
from salton.core.options import QueryOptions

TUNING = tomllib.loads(Path(__file__).with_name("themes_tuning.toml").read_text())
REUTERS_LABELS, REUTERS_MOST = 12, 400
TERMS = 10


def open_labelled(path: Path, name: str, unit: str) -> tuple[Corpus, list[str], list[str]]:
    """The corpus, and each article's id and category."""
    if name == "newsgroups":
        corpus = Corpus.open(path, unit=unit)
        posts = [Path(source.rsplit(":", 1)[0]) for source in column(corpus, "source")]
        return corpus, [post.name for post in posts], [post.parent.name for post in posts]
    records = [json.loads(line) for line in path.read_text().splitlines()]
    if name == "reuters":
        by_label = defaultdict(list)
        for record in (each for each in records if len(each["topics"]) == 1):
            by_label[record["topics"][0]].append(record | {"category": record["topics"][0]})
        commonest = sorted(by_label.values(), key=len, reverse=True)[:REUTERS_LABELS]
        records = [record for each in commonest for record in each[:REUTERS_MOST]]
    rows = [{key: record[key] for key in ("id", "category", "text")} for record in records]
    corpus = Corpus.open(rows, text="text", id="id", unit=unit)
    return corpus, column(corpus, "id"), column(corpus, "category")


def column(corpus: Corpus, name: str) -> list[str]:
    return [value for each in corpus.index.segments for value in each.table[name].to_pylist()]


def by_majority(articles: Any, clusters: Any) -> list[int]:
    """Each article's commonest cluster. A document with no words, marked -1, has no vote."""
    votes = defaultdict(Counter)
    for article, cluster in zip(articles.tolist(), clusters.tolist(), strict=True):
        votes[article][cluster] += cluster >= 0
    return [each.most_common(1)[0][0] for each in votes.values()]


def scores(corpus: Corpus, labels: Any, chosen: Any, peers: list[str]) -> tuple[dict, dict]:
    """Each method's NMI on the chosen articles, where *unassigned* is a cluster; and the names'."""
    index, cache, options = corpus.index, QueryCache(corpus.index), QueryOptions()
    truth = labels[chosen]
    n = len(set(truth))
    found = partition(cache, index.of_articles(chosen), n)
    numbers = main_themes(found)[1]
    agreement = {"Salton": normalized_mutual_info_score(truth, numbers)}

    counts = index.matrix.counts(found.documents)
    words = np.flatnonzero(index.terms.is_word & (counts.sum(axis=0) > 0))
    articles, fitted = index.document_articles[found.documents], {}
    for peer in peers:
        if peer == "MiniLM":
            texts = theme_peers.own_texts(index, found.documents)
            fitted[peer] = theme_peers.minilm(texts, n)
        else:
            fitted[peer] = theme_peers.fit(peer, counts[:, words], n)
        clusters = by_majority(articles, fitted[peer][0])
        agreement[peer] = normalized_mutual_info_score(truth, clusters)

    names = name_themes(cache, cache.topic("", options), options, found, TERMS)
    columns = [index.terms.lemma_columns[[index.terms.find(t.term) for t in ts]] for ts in names]
    weights = [[term.weight for term in terms] for terms in names]
    return agreement, {
        "assigned %": 100 * float(np.mean(numbers > 0)),
        "Salton": npmi(counts, columns),
        "as words": npmi(counts, [as_words(index, *x) for x in zip(columns, weights, strict=True)]),
        **{peer: npmi(counts, leading(fitted[peer][1], words)) for peer in ("NMF", "LDA")},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, help=f"named like {', '.join(TUNING)}")
    parser.add_argument("--no-minilm", action="store_true", help="it takes 30 ms an article")
    parser.add_argument("--held-out", action="store_true", help="leave out the whole corpora")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    for part in ("held out", "whole")[: 1 if arguments.held_out else 2]:
        agreement, names = {}, {}
        for unit in "article", "paragraph":
            rows = {}
            for path in arguments.corpora:
                name = next((each for each in TUNING if path.name.startswith(each)), None)
                if name is None:
                    parser.error(f"{path.name} is none of {', '.join(TUNING)}")
                corpus, ids, labels = open_labelled(path, name, unit)
                chosen = ~np.isin(ids, TUNING[name].split() if part == "held out" else [])
                with_minilm = unit == "article" and not arguments.no_minilm
                peers = ["NMF", "LDA", "LSA", *["MiniLM"] * with_minilm]
                label = f"{name}, {chosen.sum():,}, by {unit}"
                row, names[label] = scores(corpus, np.array(labels), chosen, peers)
                rows[label] = row | {"NMF or LDA": max(row["NMF"], row["LDA"])}
            rows[f"Mean, by {unit}"] = mean_row(list(rows.values()))
            for label, row in rows.items():
                ratio = row["Salton"] / row.pop("NMF or LDA")
                agreement[label] = row | {"MiniLM": row.get("MiniLM", ""), "/ NMF or LDA": ratio}
        print_table(f"NMI, {part}", agreement)
        print_table(f"Names' NPMI, {part}", names)


if __name__ == "__main__":
    main()

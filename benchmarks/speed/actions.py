"""The small steps of exploring, in Python, and the command line as a whole process."""

import subprocess
import sys
from collections.abc import Iterator
from statistics import median

from benchmarks.speed.keywords import Picker
from benchmarks.speed.report import Row, duration, timed
from salton.core import Corpus

PROCESS_RUNS = 9


def steps(corpus: Corpus, topic: str) -> dict[str, float]:
    """Each follows on the topic's keywords or components, as it does on the screen."""
    keyword = [each.term for each in corpus.keywords(topic).keywords][:1] or [topic]
    term = corpus.components(topic).components[0].terms[0].term
    first = corpus.search(topic, 1).hits[0]
    jobs = {
        "documents": lambda: list(corpus.documents(topic).documents),
        "outliers": lambda: list(corpus.documents(topic, outliers=True).documents),
        "a keyword's documents": lambda: list(
            corpus.documents(topic, keyword=keyword[0]).documents
        ),
        "map": lambda: corpus.map(topic),
        "map of the themes, with finding them": lambda: corpus.theme_map(topic),
        "search": lambda: list(corpus.search(topic or term).hits),
        "context lines": lambda: corpus.context(topic, None).lines[:50],
        "opening an article": lambda: corpus.article(first.key),
        "hiding a keyword": lambda: corpus.keywords(topic, hide=keyword),
        "undoing that": lambda: corpus.keywords(topic),
        "hiding a component's term": lambda: corpus.components(topic, hide=[term]),
    }
    if corpus.summary.first_date:
        jobs["trend"] = lambda: list(corpus.trend(topic).bins)
    if fields := corpus.summary.fields:
        jobs["breakdown"] = lambda: corpus.trend(topic, by=fields[0]).bins[:50]
    return {name: timed(job) for name, job in jobs.items()}


def rows(corpus: Corpus, unit: str) -> Iterator[Row]:
    picker = Picker(corpus)
    runs = [steps(Corpus(corpus.index), topic) for topic in picker.pick(5, 0.4)]
    for name in runs[0]:
        seconds = [run[name] for run in runs]
        yield Row(name.capitalize(), median(seconds), remark=f"slowest {duration(max(seconds))}")

    def run(*arguments: str) -> float:
        command = [sys.executable, *arguments]
        return timed(subprocess.run, command, check=True, capture_output=True)

    command = "-m", "salton.tui.cli", "keywords", corpus.argument, "--unit", unit
    pairs = [
        (run(*command, topic), run("-c", "import numpy, scipy.sparse"))
        for topic in picker.pick(PROCESS_RUNS, 0.3)
    ]
    ours, theirs = (median(each) for each in zip(*pairs, strict=True))
    remark = f"{ours / theirs:.2f} times as long"
    yield Row(
        "`salton keywords`, whole process", ours, "importing NumPy and SciPy", theirs, remark=remark
    )

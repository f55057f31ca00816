"""Every question, in Python and as a command: `python -m benchmarks.questions CORPUS...`.

Each is asked of a corpus that is already indexed, and has been asked nothing. The topics are two
words that are in about 2% of its documents. A time is the median of three.
"""

import argparse
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.speed.keywords import Picker
from benchmarks.speed.report import timed
from salton.core import Corpus

RUNS = 3
QUESTIONS: dict[str, Callable[[Corpus, str, str], object]] = {
    "keywords {a}": lambda c, a, _: c.keywords(a),
    "keywords {a} --evidence": lambda c, a, _: c.keywords(a, evidence=True),
    "keywords {a} --by year": lambda c, a, _: c.keywords_by(a, "year"),
    "compare {a} {b} --contrast": lambda c, a, b: c.contrast(a, b),
    "themes": lambda c, *_: c.themes(),
    "themes {a}": lambda c, a, _: c.themes(a),
    "components": lambda c, *_: c.components(),
    "components {a}": lambda c, a, _: c.components(a),
    "documents {a}": lambda c, a, _: list(c.documents(a).documents),
    "map {a}": lambda c, a, _: c.theme_map(a),
    "trend {a}": lambda c, a, _: list(c.trend(a).bins),
    "changes": lambda c, *_: c.changes(),
    "changes {a}": lambda c, a, _: c.changes(a),
    "search {a} --limit 20": lambda c, a, _: list(c.search(a, 20).hits),
    "context {a} --limit 20": lambda c, a, _: list(c.context(a, 20).lines),
    "collocates {a}": lambda c, a, _: c.collocates(a),
    "similar {a}": lambda c, a, _: list(c.similar(a).documents),
    "repeats": lambda c, *_: c.repeats(),
    "report --output {page}": lambda c, *_: c.report(),
}


def milliseconds(path: str, question: str, topics: list[str], folder: str) -> str:
    """In Python, then as a whole process; or nothing, for a question that needs dates."""
    names = {"a": topics[0], "b": topics[1], "page": str(Path(folder, "report.html"))}
    name, *arguments = (word.format(**names) for word in shlex.split(question))
    command = [sys.executable, "-m", "salton.tui.cli", name, path, *arguments]
    if subprocess.run(command, capture_output=True, check=False).returncode:
        return ""
    QUESTIONS[question](Corpus.open(path), *topics)  # for the imports
    calls = [timed(QUESTIONS[question], Corpus.open(path), *topics) for _ in range(RUNS)]
    processes = [timed(subprocess.run, command, capture_output=True) for _ in range(RUNS)]
    return f"{1000 * median(calls):,.0f}; {1000 * median(processes):,.0f}"


def main() -> None:
    parser = argparse.ArgumentParser("benchmarks.questions", description=__doc__)
    parser.add_argument("corpora", nargs="+")
    paths, topics = parser.parse_args().corpora, {}
    for path in paths:
        corpus = Corpus.open(path)
        topics[path] = Picker(corpus).near([0.02 * corpus.index.documents] * 2)
        print(corpus, *topics[path])
    print("| Question |", " | ".join(Path(path).name for path in paths), "|")
    print("|---|", "---:|" * len(paths), sep="")
    with TemporaryDirectory() as folder:
        for question in QUESTIONS:
            cells = [milliseconds(path, question, topics[path], folder) for path in paths]
            print(f"| `{question}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()

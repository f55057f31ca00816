"""Growth of time, memory and disk: `python -m benchmarks.scale CORPUS FOLDER`. Linux only.

CORPUS lends its sentences to synthetic inputs, which are kept in FOLDER for the next run.
Each step runs in a new process, and its time includes importing Salton.
"""

import argparse
import os
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from benchmarks import synthetic

T = TypeVar("T")

PAPER_PARAGRAPHS = 761_727
"""The corpus of the paper that introduced AIHT keywords."""
TOPICS = 40
COMMON_TERMS = 2000
"""Topics are drawn from the commonest terms, which cost the most."""


class Size(NamedTuple):
    paragraphs: int
    distinct: int
    words: int


class Queries(NamedTuple):
    opening: float
    keywords: list[float]


def index(source: Path) -> tuple[float, Size]:
    """As `salton index` does."""
    start = time.perf_counter()
    from salton.core import Corpus

    corpus = Corpus.open(source)
    seconds, summary = time.perf_counter() - start, corpus.summary
    return seconds, Size(summary.documents, summary.distinct_documents, len(corpus.index.words))


def query(source: Path) -> Queries:
    start = time.perf_counter()
    from salton.core import Corpus

    corpus = Corpus.open(source)
    queries = Queries(time.perf_counter() - start, [])
    common = [term for term in corpus.terms[:COMMON_TERMS] if term.isalpha()]
    for topic in Random(0).sample(common, TOPICS):
        start = time.perf_counter()
        corpus.keywords(topic)
        queries.keywords.append(time.perf_counter() - start)
    return queries


def in_new_process(step: Callable[[Path], T], source: Path) -> tuple[T, int]:
    """The step's result, and the peak of its private memory. Mapped files are not private."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        status = Path(f"/proc/{pool.submit(os.getpid).result()}/status")
        future, peak = pool.submit(step, source), 0
        while wait([future], timeout=0.02).not_done:
            peak = max([peak, *map(int, re.findall(r"RssAnon:\s*(\d+)", status.read_text()))])
        return future.result(), 1024 * peak


@contextmanager
def appended(source: Path, more: Path) -> Iterator[None]:
    size = source.stat().st_size
    try:
        with source.open("ab") as file:
            file.write(more.read_bytes())
        yield
    finally:
        os.truncate(source, size)


def make_inputs(corpus: str, folder: Path, scale: float) -> tuple[Path, Path]:
    """A synthetic corpus, and 1% more of it."""
    source, more = (folder / f"{Path(corpus).stem}-{scale:g}x{end}.jsonl" for end in ("", "-more"))
    if not more.exists():
        real, paragraphs = synthetic.read_real(corpus), round(scale * PAPER_PARAGRAPHS)
        with source.open("w", encoding="utf-8") as file:
            file.writelines(synthetic.lines(real, paragraphs))
        more.write_text("".join(synthetic.lines(real, paragraphs // 100, seed=1)), "utf-8")
    return source, more


def add_to_folder(source: Path, more: Path) -> str:
    """A folder that holds the source is indexed in full, and then gets another file."""
    with TemporaryDirectory(dir=source.parent) as scratch:
        os.environ["SALTON_CACHE_DIR"] = str(Path(scratch, "cache"))
        (folder := Path(scratch, "archive")).mkdir()
        (folder / source.name).symlink_to(source.absolute())
        (building, _), _ = in_new_process(index, folder)
        (folder / more.name).symlink_to(more.absolute())
        (updating, _), _ = in_new_process(index, folder)
    return f"{updating:.1f} s ({updating / building:.0%})"


def measure(source: Path, more: Path) -> dict[str, str]:
    with TemporaryDirectory(dir=source.parent) as cache:
        os.environ["SALTON_CACHE_DIR"] = cache
        (building, size), memory = in_new_process(index, source)
        disk = sum(path.stat().st_size for path in Path(cache).glob("*/*"))
        queries, query_memory = in_new_process(query, source)
        with appended(source, more):
            (updating, _), _ = in_new_process(index, source)
    return {
        "Paragraphs": f"{size.paragraphs:,}",
        "Of those, distinct": f"{size.distinct / size.paragraphs:.1%}",
        "Distinct words": f"{size.words:,}",
        "Source": megabytes(source.stat().st_size),
        "Indexing": f"{building:.1f} s",
        "Peak private memory, indexing": megabytes(memory),
        "Index on disk": megabytes(disk),
        "Opening": f"{queries.opening:.2f} s",
        "Keywords, median": f"{1000 * statistics.median(queries.keywords):.0f} ms",
        "Keywords, slowest": f"{1000 * max(queries.keywords):.0f} ms",
        "Peak private memory, keywords": megabytes(query_memory),
        "Appending 1% to the file": f"{updating:.1f} s ({updating / building:.0%})",
        "Adding 1% to a folder": add_to_folder(source, more),
    }


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def table(scales: Sequence[float], columns: Sequence[dict[str, str]]) -> str:
    rows = [
        ["Synthetic corpus, times the paper's", *(f"{scale:g}" for scale in scales)],
        ["---", *("---:" for _ in scales)],
        *([name, *(column[name] for column in columns)] for name in columns[0]),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="real text, as Salton names a corpus")
    parser.add_argument("folder", type=Path, help="needs about 10 GB")
    parser.add_argument("--scales", type=float, nargs="+", default=[0.1, 1, 3, 10])
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    inputs = [make_inputs(arguments.corpus, arguments.folder, scale) for scale in arguments.scales]
    # A first run compiles the kernels, which happens once for each installation.
    measure(*make_inputs(arguments.corpus, arguments.folder, 0.1))
    columns = []
    for source, more in inputs:
        print(f"Measuring {source.name}", file=sys.stderr)
        columns.append(measure(source, more))
    print(table(arguments.scales, columns))


if __name__ == "__main__":
    main()

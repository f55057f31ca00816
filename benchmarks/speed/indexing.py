"""From the file to a finished index. Each contender has a new process, and a warm-up in it."""

import gzip
import json
import os
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.report import Row, duration, timed

RUNS = 3


def texts(path: Path, unit: str) -> Iterator[str]:
    """The peers' reader: JSON Lines with a `text` field, or a folder of those or of text files."""
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.suffix == ".txt":
            articles = [file.read_text("utf-8")]
        elif ".jsonl" in file.suffixes:
            articles = _json_texts(file)
        else:
            continue
        for article in articles:
            yield from article.split("\n\n") if unit == "paragraph" else [article]


def _json_texts(file: Path) -> Iterator[str]:
    with (gzip.open if file.suffix == ".gz" else open)(file, "rb") as lines:
        yield from (json.loads(line)["text"] for line in lines)


def salton(path: Path, unit: str, folder: str) -> dict[str, float]:
    """Returns the time of each stage."""
    from salton.core import Corpus
    from salton.core.progress import watch

    os.environ["SALTON_CACHE_DIR"] = folder
    starts: dict[str, float] = {}
    with watch(report=lambda stage, _: starts.setdefault(stage, time.perf_counter())):
        Corpus.open(path, unit=unit)
    ends = [*list(starts.values())[1:], time.perf_counter()]
    return {stage: end - start for (stage, start), end in zip(starts.items(), ends, strict=True)}


def tantivy(path: Path, unit: str, folder: str) -> None:
    from tantivy import Document, Index, SchemaBuilder

    schema = SchemaBuilder().add_text_field("text", stored=True).build()
    writer = Index(schema, path=folder).writer(heap_size=1_000_000_000, num_threads=os.cpu_count())
    for text in texts(path, unit):
        document = Document()
        document.add_text("text", text)
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()


def count_vectorizer(path: Path, unit: str, _: str) -> None:
    from sklearn.feature_extraction.text import CountVectorizer

    CountVectorizer(stop_words="english", min_df=2, max_features=30_000).fit_transform(
        texts(path, unit)
    )


def _measure(
    job: Callable[..., object], path: Path, unit: str, runs: int
) -> tuple[float, int, object]:
    from salton.core.sources.source import locate

    times, details = [], []
    for source in [Path(locate("sample").root)] + [path] * runs:
        with TemporaryDirectory() as folder:
            times.append(timed(lambda *each: details.append(job(*each)), source, unit, folder))
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return statistics.median(times[1:]), int(status["VmHWM"].split()[0]) // 1000, details[-1]


def measure(job: Callable[..., object], path: Path, unit: str, runs: int = RUNS) -> tuple:
    """The median time, the peak resident memory in MB, and what the job returned."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measure, job, path, unit, runs).result()


def rows(path: Path, unit: str) -> Iterator[Row]:
    seconds, memory, stages = measure(salton, path, unit)
    for name, job, runs in ("tantivy", tantivy, RUNS), ("CountVectorizer", count_vectorizer, 1):
        peer_seconds, peer_memory, _ = measure(job, path, unit, runs)
        remark = f"peak {memory:,} MB against {peer_memory:,} MB"
        yield Row("Indexing", seconds, name, peer_seconds, remark=remark)
    others = ", ".join(f"{stage.lower()} {duration(each)}" for stage, each in stages.items())
    yield Row("Of that, finding phrases", stages["Finding phrases"], remark=others)

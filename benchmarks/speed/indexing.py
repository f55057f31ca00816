"""From the file to a finished index. Each contender has a new process, and a warm-up in it."""

import gzip
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks.speed.report import Row, duration, timed

RUNS = 5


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


def whole_process(path: Path, unit: str, folder: str) -> None:
    """With its imports, which the peers are spared."""
    command = [sys.executable, "-m", "salton.tui.cli", "index", path, "--unit", unit]
    environment = os.environ | {"SALTON_CACHE_DIR": folder}
    subprocess.run(command, env=environment, check=True, capture_output=True)


class Run(NamedTuple):
    seconds: float
    megabytes: int
    """Peak resident memory."""
    result: Any


def _run(job: Callable[..., object], path: Path, unit: str) -> Run:
    from salton.core.sources.source import locate

    results = []
    for source in Path(locate("sample").root), path:
        with TemporaryDirectory() as folder:
            seconds = timed(lambda *each: results.append(job(*each)), source, unit, folder)
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return Run(seconds, int(status["VmHWM"].split()[0]) // 1000, results[-1])


def run(job: Callable[..., object], path: Path, unit: str) -> Run:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_run, job, path, unit).result()


def _range(runs: Sequence[Run]) -> str:
    seconds = [each.seconds for each in runs]
    return f"{duration(min(seconds))} to {duration(max(seconds))}"


def _beside(job: str, ours: Sequence[Run], peer: str, theirs: Sequence[Run], note: str = "") -> Row:
    ratios = [b.seconds / a.seconds for a, b in zip(ours, theirs, strict=False)]
    remark = (
        f"{min(ratios):.2f} to {max(ratios):.2f}: {_range(ours)} against {_range(theirs)}{note}"
    )
    ours_took, theirs_took = (median(each.seconds for each in runs) for runs in (ours, theirs))
    return Row(job, ours_took, peer, theirs_took, median(ratios), remark)


def rows(path: Path, unit: str) -> Iterator[Row]:
    """The contenders take turns, since a machine's speed drifts."""
    rounds = [
        [run(job, path, unit) for job in (salton, tantivy, whole_process)] for _ in range(RUNS)
    ]
    ours, theirs, whole = zip(*rounds, strict=True)
    memory = f"; peak {ours[0].megabytes:,} MB against {theirs[0].megabytes:,} MB"
    yield _beside("Indexing", ours, "tantivy", theirs, memory)
    yield _beside("`salton index`, whole process", whole, "tantivy", theirs)
    yield _beside("Indexing", ours[-1:], "CountVectorizer", [run(count_vectorizer, path, unit)])
    stages = {stage: median(each.result[stage] for each in ours) for stage in ours[0].result}
    remark = ", ".join(f"{stage.lower()} {duration(each)}" for stage, each in stages.items())
    yield Row("Of that, finding repeats", stages["Finding repeats"], remark=remark)

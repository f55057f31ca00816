"""The review loop against people's labels, and the explorer's speed with 50,000 tags.

python -m benchmarks.tags --reuters REUTERS.jsonl --newsgroups FOLDER --large CORPUS
"""

import argparse
import asyncio
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.quality import print_table
from benchmarks.screen import KEY_INTERVAL, Driver
from benchmarks.similar import REPORTED
from benchmarks.themes import column
from salton.core import Corpus
from salton.core.arrays import mask_of
from salton.tui.explorer.app import Explorer, tune_for_responsiveness
from salton.tui.explorer.background.loading import LoadCorpus

EXAMPLES, RECALL = 3, 0.9
GIVE_UP = 5
"""A review that needs more articles than this for each relevant one is shown as inf."""
TAGS, REPEATS = 50_000, 9
STEPS = {
    # The topic, the keys that lead there, the key that is timed, and the keys that lead back.
    "Open the menu": ("china", "s j", "#", "escape escape"),
    "Tag a passage": ("china", "s j j # b i g", "enter", "u escape"),
    "Undo it": ("china", "s j j # enter", "u", "escape"),
    "A page of tagged passages": ("tag:big", "s", "pagedown", "escape"),
    "List the tags": ("china", "#", "enter", "escape"),
    "Accept and refit, 50,000 examples": ("tag:big", "L", "+", "escape"),
    "Reject and refit, 50,000 examples": ("tag:big", "L", "-", "escape"),
    "Accept and refit, a small tag": ("tag:small", "L", "+", "escape"),
    "Reject and refit, a small tag": ("tag:small", "L", "-", "escape"),
}


def review(corpus: Corpus, scope: np.ndarray, relevant: np.ndarray, seed: int, batch: int) -> float:
    """Articles read for each relevant one. Copies are judged together, and each counts as read."""
    index, find = corpus.index, corpus.tag_store.locator.find
    examples = np.random.default_rng(seed).choice(np.flatnonzero(relevant), EXAMPLES, replace=False)
    judged, wanted = mask_of(examples, index.documents), RECALL * relevant.sum()
    corpus.tag_store.path.unlink(missing_ok=True)
    new = judged.copy()
    while (judged & relevant).sum() < wanted:
        for name, documents in {"it": new & relevant, "not it": new & ~relevant}.items():
            if documents.any():
                corpus.tag(name, documents)
        listed = corpus.similar("tag:it", batch).documents
        if not listed or judged.sum() > GIVE_UP * wanted:
            return np.inf
        before = judged.copy()
        for each in listed:
            if (judged & relevant).sum() < wanted:
                copies = index.copies_of(find(each.reference)[0])
                judged[copies] = scope[copies]
        new = judged & ~before
    return float(judged.sum() / (judged & relevant).sum())


def reviews(path: Path, field: str, names: list[str] | None, starts: int, batch: int) -> None:
    corpus = Corpus.open(path, unit="article", where=f"{field}:*")
    labels = [{x} if isinstance(x, str) else set(x or ()) for x in column(corpus, field)]
    scope, rows = np.array([bool(each) for each in labels]), {}
    for name in names or sorted(set().union(*labels))[::4]:
        relevant = np.array([name in each for each in labels])
        costs = [review(corpus, scope, relevant, seed, batch) for seed in range(starts)]
        rows[name] = {"relevant": int(relevant.sum()), "read for each": float(np.median(costs))}
    middle = float(np.median([row["read for each"] for row in rows.values()]))
    print_table(path.name, rows | {"Median": {"relevant": "", "read for each": middle}})


class TagDriver(Driver):
    async def press(self, keys: str) -> None:
        for key in keys.split():
            await self.timed(key, self.is_answered)
        await asyncio.sleep(2 * KEY_INTERVAL)

    def is_answered(self) -> bool:
        session = self.screen.open_corpus.tags
        return session is not None and not session.is_busy and super().is_answered()


async def speed(path: Path) -> None:
    corpus = Corpus.open(path)
    corpus.prepare()
    count, rows = corpus.index.documents, {}
    others = np.flatnonzero(corpus.documents_to_tag("-china")[0])  # The steps tag china's.
    chosen = np.random.default_rng(0).choice(others, min(TAGS, count // 2), replace=False)
    tasks = {
        "Tag them all, from Python": lambda: corpus.tag("big", mask_of(chosen, count)),
        "Read and find them": lambda: Corpus.open(path).search("tag:big"),
    }
    for name, task in tasks.items():
        start, used = time.perf_counter(), time.process_time()
        task()
        times = time.perf_counter() - start, time.process_time() - used
        rows[name] = {"ms": round(1000 * times[0]), "processor ms": round(1000 * times[1])}
    corpus.tag("small", items=[each.reference for each in corpus.search("vaccine", 30).hits])
    app = Explorer(LoadCorpus(str(path), topics=["china"]))
    tune_for_responsiveness()

    def corpus_revision() -> int:
        return app.main_screen.inputs.tags.revision

    async with app.run_test(size=(120, 36)):
        driver = TagDriver(app)
        await driver.timed("home", lambda: driver.is_answered() and app.threads.is_idle)
        for name, (topic, there, key, back) in STEPS.items():
            await driver.enter(topic, 0)
            samples = []
            for _ in range(REPEATS):
                await driver.press(there)
                used, revision = time.process_time(), corpus_revision()
                seconds = await driver.timed(key, driver.is_answered)
                assert key not in "+-u" or corpus_revision() > revision, f"{name} changed nothing"
                samples.append((seconds, time.process_time() - used))
                await driver.press(back)
            seconds, used = np.median(samples, axis=0)
            rows[name] = {"ms": round(1000 * seconds), "processor ms": round(1000 * used)}
    print_table(f"With {len(chosen):,} tags", rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "reuters", "newsgroups", "large":
        parser.add_argument(f"--{name}", type=Path)
    parser.add_argument("--starts", type=int, default=3, help="draws of examples for each label")
    parser.add_argument("--batch", type=int, default=20, help="articles read between two refits")
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        os.environ["SALTON_DATA_DIR"] = os.environ["SALTON_CONFIG_DIR"] = folder
        if given.reuters:
            reviews(given.reuters, "topics", [*REPORTED.values()], given.starts, given.batch)
        if given.newsgroups:
            reviews(given.newsgroups, "folder", None, given.starts, given.batch)
        if given.large:
            asyncio.run(speed(given.large))


if __name__ == "__main__":
    main()

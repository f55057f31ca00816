"""Brings an index's folder up to date with its source. The caller holds the folder's lock."""

import os
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from salton.core.errors import SourceError
from salton.core.index.build.cluster import connect
from salton.core.index.build.derive import derive
from salton.core.index.build.mapping import Job, Submit
from salton.core.index.build.workers import local_mappers
from salton.core.index.format_1 import Format1
from salton.core.index.frequent_rows import sum_rows
from salton.core.index.index import Index
from salton.core.index.manifest import Manifest, Origin, own_files, pack_name
from salton.core.index.matrix import Matrix
from salton.core.index.options import IndexOptions
from salton.core.index.pack import Contents, DamagedPack, Pack, write_pack
from salton.core.index.segment import Segment
from salton.core.progress import THREADS, checkpoint
from salton.core.sources.disk.file_states import FileStates
from salton.core.sources.planning.plan import Part, Plan
from salton.core.sources.several import members_of, naming_errors
from salton.core.sources.source import Source
from salton.core.text.snowball import Stemmer

_POLL_SECONDS = 0.05
"""How often a wait checks whether the caller has cancelled."""


def build(source: Source, options: IndexOptions, folder: Path, scheduler: str | None) -> Manifest:
    with Stemmer() as stemmer, _threads() as pool:
        manifest, derived = _make(source, options, folder, scheduler, stemmer, pool)
        _write_derived(derived, manifest, folder, pool)
    manifest.write(folder)
    return manifest


def _make(
    source: Source,
    options: IndexOptions,
    folder: Path,
    scheduler: str | None,
    stemmer: Stemmer,
    pool: Executor,
) -> tuple[Manifest, Contents | None]:
    """Store the segments, and make the derived layer unless it is stored already."""
    members, old = members_of(source, options.read), Index.cached(folder)
    stamp = source.stamp(*(member.options.metadata for member in members))
    checkpoint("Reading", 0)
    previous = _previous_file_states(folder, old)
    plans, counts = {}, []
    names: list[str] = []
    segments: list[Segment] = []
    with connect(scheduler) if scheduler else local_mappers(pool) as (submit, width):
        for member in members:
            with naming_errors(member.name):
                plan = Plan(member.source, member.options, previous.get(member.name), member.name)
                parts = source.parts() if isinstance(source, Format1) else plan
                own = _store_segments(
                    parts, replace(options, read=member.options), folder, submit, 2 * width
                )
                stored = [Segment(Pack(folder / name)) for name in own]
                counts.append(sum(len(segment.pack["article_hashes"]) for segment in stored))
                if not counts[-1]:
                    raise SourceError(_why_empty(member.source, stored))
            names, segments, plans[member.name] = names + own, segments + stored, plan

    origin = Origin(source.name, source.identity, source.argument, options)
    name = pack_name("derived", [names, options.given(), [m.options.date_order for m in members]])
    file_states = {member: vars(plan.file_states) for member, plan in plans.items()}
    manifest = Manifest(origin, stamp, sum(counts), tuple(names), name, file_states)
    if _is_intact(folder / name) and _is_intact(folder / manifest.frequent_rows):
        return manifest, None
    derived = derive(segments, list(zip(members, counts, strict=True)), options, old, stemmer, pool)
    is_one_file = len(members) == 1 and len(plan.file_states.files) < 2
    derived.facts["is_in_source_order"] = parts is plan and is_one_file
    return manifest, derived


def _previous_file_states(folder: Path, old: Index | None) -> dict[str, FileStates]:
    """If the old index is damaged, its segments are not reused, but its order of files is kept."""
    with suppress(OSError, ValueError, TypeError):
        saved = {
            name: FileStates(**each) for name, each in Manifest.read(folder).file_states.items()
        }
        return saved if old else {name: FileStates(each.files) for name, each in saved.items()}
    return {}


def _write_derived(
    derived: Contents | None, manifest: Manifest, folder: Path, pool: Executor
) -> None:
    """Large files are slow to write and to remove, so the frequent rows are summed meanwhile."""
    checkpoint("Writing")
    outdated = own_files(folder, but=manifest.files)
    with ThreadPoolExecutor(2, "write") as writers:
        jobs = [writers.submit(path.unlink, missing_ok=True) for path in outdated]
        if derived:
            jobs.append(writers.submit(write_pack, folder / manifest.derived, *derived))
            rows = sum_rows(Matrix.stored(derived.arrays), pool)
            write_pack(folder / manifest.frequent_rows, rows, {})
    for job in jobs:
        job.result()


@contextmanager
def _threads() -> Iterator[Executor]:
    pool = ThreadPoolExecutor(THREADS, "index")
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _store_segments(
    parts: Iterable[Part], options: IndexOptions, folder: Path, submit: Submit, ahead: int
) -> list[str]:
    """Make each part's segment, unless an earlier or interrupted build has left it."""
    names: list[str] = []
    others = {path.name: path for path in folder.parent.glob("index-*/segment-*.pack")}
    running: dict[Future[Contents | None], Job] = {}
    for part in parts:
        name = pack_name("segment", [part.fingerprint, options.unit, options.read.all_text])
        names.append(name)
        if not (_is_intact(folder / name) or _is_borrowed(folder / name, others)):
            job = Job(part, options, folder / name)
            running[submit(job)] = job
        elif not running:
            checkpoint("Reading", part.progress)
        _finish(running, leaving=ahead - 1)
    _finish(running, leaving=0)
    checkpoint("Reading", 1)
    return names


def _finish(running: dict[Future[Contents | None], Job], leaving: int) -> None:
    """Store the segments that are made, and wait while more than so many are not."""
    while running:
        oldest = next(iter(running))
        # A failure waits its turn, so that the first bad file is the one that is reported.
        for future in [f for f in running if f.done() and (f is oldest or not f.exception())]:
            job = running.pop(future)
            if contents := future.result():
                write_pack(job.path, *contents)
            checkpoint("Reading" if future is oldest else None, job.part.progress)
        if len(running) <= leaving:
            return
        checkpoint()
        with suppress(TimeoutError):
            next(iter(running)).exception(_POLL_SECONDS)


def _is_intact(path: Path) -> bool:
    try:
        Pack(path)
    except DamagedPack:
        return False
    return True


def _is_borrowed(path: Path, others: Mapping[str, Path]) -> bool:
    """Another cached index may have the segment, as after a move or when a source is added."""
    with suppress(OSError, KeyError):
        os.link(others[path.name], path)
    return _is_intact(path)


def _why_empty(source: Source, segments: list[Segment]) -> str:
    skipped = [each for segment in segments for each in segment.pack.facts["skipped"]]
    message = f"There is no text in {source.name}."
    if skipped:
        more = f" (and {len(skipped) - 1:,} more)" if len(skipped) > 1 else ""
        message += f" Skipped {skipped[0]['source']}: {skipped[0]['reason']}{more}."
    return message

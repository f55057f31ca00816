"""Several sources as one corpus. Each keeps its own reading options, and gives `corpus` a value."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import permutations
from pathlib import PurePath

from salton.core.errors import SourceError
from salton.core.sources.disk import listing
from salton.core.sources.disk.listing import Entry
from salton.core.sources.source import Files, ReadOptions, Source

FIELD = "corpus"
MAX_SOURCES = 200


@dataclass(frozen=True)
class Member:
    name: str
    """Its value in the field `corpus`. A source that is alone has none."""
    source: Source
    options: ReadOptions


@dataclass(frozen=True)
class Several(Source):
    members: tuple[Member, ...]

    def entries(self) -> Iterator[Entry]:
        for member in sorted(self.members, key=lambda member: member.name):
            for entry in member.source.entries():
                yield entry._replace(name=name_within(member.name, entry.name))
            if metadata := member.options.metadata:
                yield listing.entry(metadata, metadata)

    def _watched(self, metadata: Sequence[str]) -> Iterator[Entry]:
        """Whatever the members are called, so that a project's stamp holds for `--also` too."""
        for member in sorted(self.members, key=lambda member: member.source.identity):
            for entry in member.source.entries():
                yield entry._replace(name=name_within(member.source.identity, entry.name))
        yield from (listing.entry(path, path) for path in metadata)

    def settings(self) -> object:
        return sorted([m.name, m.source.identity, m.options.given()] for m in self.members)


def members_of(source: Source, options: ReadOptions) -> list[Member]:
    """In the order of their names, so that the order in which they were given decides nothing."""
    if isinstance(source, Several):
        return sorted(source.members, key=lambda member: member.name)
    return [Member("", source, options)]


def name_within(member: str, name: str) -> str:
    """A file's name in the whole corpus."""
    return f"{member}/{name}"


@contextmanager
def naming_errors(member: str) -> Iterator[None]:
    """Say which of several sources an error is about."""
    try:
        yield
    except SourceError as error:
        if member and error.source is None:
            error.source, error.args = member, (f"In the source {member}: {error}",)
        raise


def combine(sources: Sequence[tuple[Source, str | None, ReadOptions]]) -> Several:
    """Each comes with its name, if the user chose one, and its options."""
    if len(sources) > MAX_SOURCES:
        raise SourceError(
            f"A corpus may have at most {MAX_SOURCES} sources. Name their folder, or quote a glob."
        )
    located = [source for source, _, _ in sources]
    _refuse_overlaps(located)
    names = _names(located, [name for _, name, _ in sources])
    members = [Member(n, source, read) for n, (source, _, read) in zip(names, sources, strict=True)]
    arguments = [source.argument for source in located]
    return Several(
        " + ".join(sorted(names)) if len(names) < 5 else f"{min(names)} + {len(names) - 1} more",
        joint_identity([source.identity for source in located]),
        min(filter(None, arguments)) if all(arguments) else None,
        tuple(members),
    )


def joint_identity(identities: Sequence[str]) -> str:
    """That of the corpus that these sources make, in whatever order they are given."""
    return json.dumps(sorted(identities), ensure_ascii=False) if identities[1:] else identities[0]


def _refuse_overlaps(sources: Sequence[Source]) -> None:
    """An article that two sources hold would be counted twice."""
    for outer, inner in permutations(sources, 2):
        if outer.identity == inner.identity:
            raise SourceError(f"{inner.identity} is given twice.")
        if isinstance(outer, Files) and isinstance(inner, Files) and _may_hold(outer, inner):
            paths = {entry.path for entry in outer.entries()}
            if shared := next((e.path for e in inner.entries() if e.path in paths), None):
                raise SourceError(
                    f"{listing.valid_unicode(shared)} is in two sources, {outer.name} and "
                    f"{inner.name}, and would be counted twice."
                )


def _may_hold(outer: Files, inner: Files) -> bool:
    return outer.pattern is not None and PurePath(inner.root).is_relative_to(outer.root)


def _names(sources: Sequence[Source], chosen: Sequence[str | None]) -> list[str]:
    """The shortest that tell the sources apart, as a field's values do: in any letter case."""
    candidates = [
        [" ".join(name.split())] if name else _candidates(source)
        for source, name in zip(sources, chosen, strict=True)
    ]
    while True:
        names = [each[0].lower() for each in candidates]
        clashing = [each for each in candidates if names.count(each[0].lower()) > 1]
        if not clashing:
            return [each[0] for each in candidates]
        if all(len(each) == 1 for each in clashing):
            raise SourceError(f"Two sources are both named {clashing[0][0]}.")
        for each in clashing:
            del each[: min(1, len(each) - 1)]


def _candidates(source: Source) -> list[str]:
    """`news`, `news.csv`, `2020/news.csv` and so on."""
    if not isinstance(source, Files) or not os.path.isabs(source.identity):  # noqa: PTH117
        return [source.name, source.identity]
    parts = PurePath(source.identity).parts[1:] or ("/",)
    longer = ["/".join(parts[-length:]) for length in range(1, len(parts) + 1)]
    if source.pattern:
        return [PurePath(source.name).parts[0], source.name, source.identity]
    if source.pattern is None:
        stem = PurePath(parts[-1]).stem
        is_packed = PurePath(stem).suffix.lower() in (".tar", ".csv", ".tsv", ".json", ".jsonl")
        return [PurePath(stem).stem if is_packed else stem, *longer]
    return longer

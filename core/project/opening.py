"""What `Corpus.open` was given becomes an index: one source, several, or a project's."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from salton.core.errors import AmbiguousSource, ProjectError, QueryError, SourceError
from salton.core.index.cache import open_index
from salton.core.index.index import Index
from salton.core.index.options import IndexOptions
from salton.core.index.saved import is_saved_index
from salton.core.option_set import flag_for
from salton.core.project.project import Project
from salton.core.project.reading import Key, error_at, is_project, read_project, read_text
from salton.core.query.field_match import check_field
from salton.core.sources.several import Several, combine
from salton.core.sources.source import Source, locate


@dataclass(frozen=True)
class Opened:
    index: Index
    argument: str | None
    options: Mapping[str, Any] = field(default_factory=dict)
    """What opens it again, together with `argument`."""
    project: Project | None = None
    several: Several | None = None


def listed(given: object, are_sources: bool = False) -> list[object]:
    """The sources in an argument. A list of strings is one source, of texts."""
    if not isinstance(given, list | tuple):
        return [given]
    are_paths = bool(given) and all(isinstance(each, os.PathLike) for each in given)
    return list(given) if are_sources or are_paths else [given]


def open_sources(
    sources: Sequence[object], reading: Mapping[str, Any], scheduler: str | None
) -> Opened:
    options = IndexOptions().updated(reading).normalised()
    if len(sources) == 1 and isinstance(sources[0], Project):
        return _open_project(sources[0], reading, scheduler)
    if len(sources) == 1 and is_project(path := sources[0]):
        assert isinstance(path, str | os.PathLike)
        return _open_project(read_project(path), reading, scheduler)
    if len(sources) == 1:
        index = open_index(sources[0], options, scheduler)
        return Opened(index, index.origin.argument, index.origin.options.given())
    located = [_locate_among_others(each) for each in sources]
    several = combine([(source, None, options.read) for source in located])
    also = tuple(source.argument or "-" for source in located[1:])
    index = open_index(several, options, scheduler)
    argument = several.argument and located[0].argument
    return Opened(index, argument, {"also": also, **options.given()}, several=several)


def _open_project(project: Project, given: Mapping[str, Any], scheduler: str | None) -> Opened:
    """The options that were `given` with it override its own."""
    given = {name: value for name, value in given.items() if value is not None}
    own = [
        IndexOptions().updated(project.reading_of(source) | given).normalised()
        for source in project.sources
    ]
    paths = [project.absolute(source.path) for source in project.sources]
    located = []
    for position, path in enumerate(paths):
        try:
            is_alone = len(paths) == 1 and is_saved_index(path)
            located.append(path if is_alone else _locate_among_others(path))
        except SourceError as error:
            raise _error(project, ("sources", position), str(error)) from None
    several = None
    try:
        if len(paths) == 1:
            index = open_index(located[0], own[0], scheduler)
        else:
            members = zip(located, project.sources, own, strict=True)
            several = combine([(s, m.name, o.read) for s, m, o in members if isinstance(s, Source)])
            shared = IndexOptions().updated(project.reading_of() | given).normalised()
            index = open_index(several, shared, scheduler)
    except SourceError as error:
        names = [member.name for member in several.members] if several else []
        at = names.index(error.source) if error.source in names else None
        cause = str(error)
        if isinstance(error, AmbiguousSource):
            cause += f' In a project, write {error.option} = "{next(iter(error.choices))}".'
        key = _option_named_in(cause, project, 0 if len(paths) == 1 else at)
        raise _error(
            project, key or (("sources",) if at is None else ("sources", at)), cause
        ) from None
    for name in dict.fromkeys(key.partition(":")[0] for key, _ in project.words.merge_values):
        try:
            check_field(index, name.strip().lower())
        except QueryError as error:
            raise _error(project, ("values", name), str(error)) from None
    overrides = IndexOptions().updated(given).normalised().given()
    if given.get("unit") and project.reading.get("unit", "paragraph") != given["unit"]:
        overrides["unit"] = given["unit"]  # The default is not among those `given()` lists.
    return Opened(index, str(project.path), overrides, project, several)


def _locate_among_others(corpus: object) -> Source:
    if is_project(corpus):
        raise SourceError(f"{corpus} is a project, which cannot be one of a corpus's sources.")
    if isinstance(corpus, str | os.PathLike) and is_saved_index(corpus):
        raise SourceError(f"{corpus} is a saved index, which cannot be joined to other sources.")
    return locate(corpus)


def _option_named_in(cause: str, project: Project, position: int | None) -> Key | None:
    """The reading option that an error quotes, such as a missing column or a bad pattern."""
    places: list[tuple[Key, Mapping[str, Any]]] = [(("reading",), project.reading)]
    if position is not None:
        places.insert(0, (("sources", position), project.sources[position].reading))
    for key, reading in places:
        for name, value in reading.items():
            values = value.values() if isinstance(value, dict) else value
            for each in [value] if isinstance(value, str | bool) else values:
                if re.search(rf"""['"“/]{re.escape(str(each))}(?!\w)""", cause):
                    return (*key, name)
    return next(((*k, n) for k, reading in places for n in reading if flag_for(n) in cause), None)


def _error(project: Project, key: Key, cause: str) -> ProjectError:
    return error_at(project.path, read_text(project.path), key, cause)

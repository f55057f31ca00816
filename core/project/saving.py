"""A corpus that was opened without a project becomes one."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from salton.core.errors import SaltonError, StorageError
from salton.core.project.opening import Opened
from salton.core.project.project import Project
from salton.core.project.reading import parse_project
from salton.core.project.writing import new_text
from salton.core.saved_state import locked, side_path, write_file
from salton.core.sources.disk.project_files import SIDE_FILES, SUFFIX
from salton.core.user_words import UserWords


def save_project(
    place: str | os.PathLike[str], opened: Opened, identity: str, words: UserWords
) -> Project:
    """Its tags and its report are copied from the data folder, where they also stay."""
    if opened.project:
        raise SaltonError(f"{opened.project.path.name} is a project already. Copy its files.")
    if opened.argument is None:
        raise SaltonError("A project needs files as its sources.")
    reading = dict(opened.options)
    sources = [opened.argument, *reading.pop("also", ())]
    kept = {name: side_path(identity, name) for name in SIDE_FILES}
    return _create(_project_path(place), sources, reading, words, kept)


def _project_path(typed: str | os.PathLike[str]) -> Path:
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 (pathlib raises on ~typo)
    name = path.name if path.suffix.lower() == SUFFIX else path.name + SUFFIX
    return Path(os.path.realpath(path.parent), name)


def _create(
    path: Path,
    sources: Sequence[str],
    reading: Mapping[str, Any],
    words: UserWords,
    side_files: Mapping[str, Path],
) -> Project:
    """Write a new project with its side files, or nothing. No file is ever replaced."""
    try:
        content = new_text(path, sources, reading, words).encode()
    except UnicodeEncodeError:
        raise SaltonError("A project cannot name a path that is not valid UTF-8.") from None
    project = parse_project(path, content.decode())
    if not path.parent.is_dir():
        raise StorageError(f"There is no folder {path.parent}.")
    with locked(path):
        places = [path, *map(project.side_file, SIDE_FILES)]
        if taken := next(filter(os.path.lexists, places), None):
            raise StorageError(f"{taken.name} exists. Choose another name.")
        try:
            write_file(path, content)  # first, or a source's folder would have stray side files
            for name in (name for name, file in side_files.items() if file.exists()):
                write_file(project.side_file(name), side_files[name].read_bytes())
        except OSError:
            for place in places:
                place.unlink(missing_ok=True)
            raise
    return project

"""A project file and its side files, which are no articles even inside a source's folder."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

SUFFIX = ".toml"
MAX_BYTES = 4 << 20
SIDE_FILES = ("marks.json", "tags.csv", "report.json")
"""Beside `study.toml` they are named like `study.tags.csv`."""

_SOURCES = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*(?:sources[ \t]*=|\[\[sources\]\])", re.MULTILINE)


def project_files(folder: Mapping[str, os.DirEntry[str]]) -> Iterator[str]:
    """Those among the files of a folder, with the backups that editors make of them."""
    for name in [name for name in folder if name[-len(SUFFIX) :].lower() == SUFFIX]:
        if _names_sources(folder[name]):
            starts = (*_own_names(name), f"#{name}")
            yield from (each for each in folder if each.startswith(starts))


def is_file_of_project(path: Path, project: Path) -> bool:
    """Whether this is the place of the project file or of a side file, written yet or not."""
    return path.parent == project.parent and path.name in _own_names(project.name)


def _own_names(project: str) -> list[str]:
    return [project, *(f"{project[: -len(SUFFIX)]}.{name}" for name in SIDE_FILES)]


def _names_sources(file: os.DirEntry[str]) -> bool:
    """It need not be valid, since a project that is being edited is still no article."""
    with suppress(OSError):
        if file.is_file():
            with open(file.path, "rb") as stream:  # noqa: PTH123
                head = stream.read(1 << 16)
            return bool(_SOURCES.search(head.replace(b"\0", b"").removeprefix(b"\xff\xfe")))
    return False

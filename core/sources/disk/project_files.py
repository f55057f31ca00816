"""A project file and its side files, which are no articles even inside a source's folder."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

SUFFIX = ".toml"
MAX_BYTES = 4 << 20
MARKS, TAGS = "marks.json", "tags.csv"
SIDE_FILES = (MARKS, TAGS, "report.json")
"""Beside `study.toml` they are named like `study.tags.csv`."""

_SOURCES = re.compile(r"^[ \t]*(?:sources[ \t]*=|\[\[sources\]\])", re.MULTILINE)
"""Tells a project, which need not be valid: one that is being edited is still no article."""


def project_files(folder: Mapping[str, os.DirEntry[str]]) -> Iterator[str]:
    """Those among the files of a folder, with their lists of words and editors' backups."""
    for name in [name for name in folder if name[-len(SUFFIX) :].lower() == SUFFIX]:
        if _SOURCES.search(text := _text(folder[name])):
            starts = (*_own_names(name), f"#{name}")
            yield from (each for each in folder if each.startswith(starts))
            yield from _word_lists(text)


def is_file_of_project(path: Path, project: Path) -> bool:
    """Whether this is the place of the project file or of a side file, written yet or not."""
    return path.parent == project.parent and path.name in _own_names(project.name)


def _own_names(project: str) -> list[str]:
    return [project, *(f"{project[: -len(SUFFIX)]}.{name}" for name in SIDE_FILES)]


def _text(file: os.DirEntry[str]) -> str:
    with suppress(OSError):
        if file.is_file() and file.stat().st_size <= MAX_BYTES:
            return decoded(Path(file.path).read_bytes(), "replace")
    return ""


def decoded(data: bytes, errors: str = "strict") -> str:
    return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", errors)


def _word_lists(text: str) -> list[str]:
    """The entries of `hide` that could name a file beside the project."""
    import tomllib

    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        hide = tomllib.loads(text)["words"]["hide"]
        entries = [hide] if isinstance(hide, str) else hide
        return [entry.removeprefix("./") for entry in entries if "." in entry]
    return []

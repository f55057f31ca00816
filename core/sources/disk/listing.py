"""Which files a corpus holds, and whether they have changed."""

import marshal
import os
import re
import stat
import time
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from importlib.util import find_spec
from itertools import filterfalse, islice, zip_longest
from typing import Any, NamedTuple

import xxhash

from salton.core.folders import MANIFEST_NAME, cache_folder, data_folder
from salton.core.progress import checkpoint
from salton.core.sources.disk.project_files import project_files

Stamp = dict[str, Any]
_Patterns = set[tuple[str, ...]]

_LITTER = re.compile(
    r"\.|~\$|(?:__MACOSX|__pycache__|Thumbs\.db|desktop\.ini)$"
    # What Spark, Hadoop and Delta Lake keep beside their data.
    r"|_(?:SUCCESS|temporary|(?:common_|spark_)?metadata|delta_log|(?:committed|started)_\d+)$"
)
_WILDCARD = re.compile(r"[*?[]")
_GROUP_FILES = 500

SAVED_INDEX = "an index that Salton saved; name it alone to open it"


class Entry(NamedTuple):
    """A file by its name within the corpus, or the reason that it cannot be reached."""

    name: str
    path: str
    status: os.stat_result | str


def is_hidden(name: str) -> bool:
    """Dot files, and what office programs, file managers and data tools leave behind."""
    return _LITTER.match(name) is not None


def has_wildcard(name: str) -> bool:
    return _WILDCARD.search(name) is not None


def valid_unicode(name: str) -> str:
    """A file name as valid Unicode, whatever its bytes."""
    return name if name.isascii() else os.fsencode(name).decode(errors="backslashreplace")


def unopened(error: OSError) -> str:
    return f"cannot be opened: {error.strerror}"


def entry(name: str, path: str) -> Entry:
    try:
        return Entry(valid_unicode(name), path, os.stat(path))  # noqa: PTH116 (pathlib is slow)
    except OSError as error:
        return Entry(valid_unicode(name), path, unopened(error))


def walk(root: str, pattern: tuple[str, ...]) -> Iterator[Entry]:
    """The files below `root` that a glob's segments match, in order of name.

    A folder that matches is taken whole, so the empty pattern gives everything but
    Salton's own folders.
    """
    own = (entry("", str(folder)).status for folder in (cache_folder(), data_folder()))
    visited = {(status.st_dev, status.st_ino) for status in own if not isinstance(status, str)}
    real_root = os.path.realpath(root) + os.sep

    def within(
        prefix: str, children: dict[str, os.DirEntry[str]], patterns: _Patterns
    ) -> Iterator[tuple[Entry, _Patterns]]:
        for name in sorted(
            set(filterfalse(is_hidden, children)).difference(project_files(children))
        ):
            child = children[name]
            if child.is_symlink() and _loops(child.path, real_root, pattern):
                continue
            if left := _advance(patterns, name) if pattern else patterns:
                yield entry(prefix + name, child.path), left

    pending: list[Iterator[tuple[Entry, _Patterns]]]
    pending = [iter([(entry("", root), _past_stars({(*pattern, "**")}))])]
    while pending:
        for found, patterns in pending[-1]:
            status = found.status
            if isinstance(status, str) or not stat.S_ISDIR(status.st_mode):
                if () in patterns:
                    yield found
            elif not found.name or (status.st_dev, status.st_ino) not in visited:
                visited.add((status.st_dev, status.st_ino))
                checkpoint()
                try:
                    with os.scandir(found.path) as listing:
                        children = {child.name: child for child in listing}
                except OSError as error:
                    yield found._replace(status=unopened(error))
                    continue
                if found.name and MANIFEST_NAME in children:
                    if () in patterns:
                        yield found._replace(status=SAVED_INDEX)
                else:
                    pending.append(within(found.name and found.name + "/", children, patterns))
                    break
        else:
            pending.pop()


def _loops(link: str, real_root: str, pattern: tuple[str, ...]) -> bool:
    """Whether a link leads to a folder above the corpus, or to what is listed anyway."""
    target = os.path.realpath(link).rstrip(os.sep) + os.sep
    if real_root.startswith(target):
        return True
    inside = target.removeprefix(real_root)
    listed = not pattern and inside != target and not any(map(is_hidden, inside.split("/")))
    return listed and os.path.exists(link)  # noqa: PTH110


def _advance(patterns: _Patterns, name: str) -> _Patterns:
    """What is left of each pattern after one more segment of a path."""
    return _past_stars(
        {
            pattern if pattern[0] == "**" else pattern[1:]
            for pattern in patterns
            if pattern and fnmatchcase(name, pattern[0])
        }
    )


def _past_stars(patterns: _Patterns) -> _Patterns:
    """`**` also matches no segment at all."""
    shorter = {pattern[1:] for pattern in patterns if pattern[:1] == ("**",)}
    return patterns | _past_stars(shorter) if shorter else patterns


def take_stamp(entries: Iterable[Entry]) -> Stamp:
    """Sum up the files' names, sizes, times and inodes, and the content of the newest."""
    now = time.time_ns()
    groups = []
    for group in _groups(entries):
        recent = [number for number, found in enumerate(group) if is_recent(found.status, now)]
        groups.append([_summary(group), recent, _contents(group[number] for number in recent)])
    return {"readers": optional_readers(), "groups": groups}


def optional_readers() -> list[str]:
    """Those installed. Files that were skipped for want of one are read once it is there."""
    libraries = "bibtexparser lxml pylatexenc pypdfium2 python_calamine striprtf trafilatura"
    return [name for name in libraries.split() if find_spec(name)]


def is_recent(status: os.stat_result | str, now: int) -> bool:
    """Whether another write could fall in the same tick of the clock, and leave the same times.

    A tick is two seconds on FAT, and some milliseconds where times have a fraction.
    """
    if isinstance(status, str) or not stat.S_ISREG(status.st_mode):
        return False
    tick = 100_000_000 if status.st_ctime_ns % 10_000_000 else 2_100_000_000
    return status.st_ctime_ns > now - tick or abs(status.st_mtime_ns - now) < tick


def matches_stamp(entries: Iterable[Entry], stamp: Stamp) -> bool:
    if stamp.get("readers") != optional_readers():
        return False
    for group, stamped in zip_longest(_groups(entries), stamp["groups"]):
        if not group or not stamped:
            return False
        summary, recent, contents = stamped
        if summary != _summary(group) or contents != _contents(group[number] for number in recent):
            return False
    return True


def _groups(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """So that little is held at once, and the listing can stop at the first change."""
    entries = iter(entries)
    while group := list(islice(entries, _GROUP_FILES)):
        yield group


def state_of(entry: Entry) -> tuple[str, str | tuple[int, ...]]:
    name, _, s = entry
    return name, s if isinstance(s, str) else (s.st_size, s.st_mtime_ns, s.st_ctime_ns, s.st_ino)


def _summary(entries: Iterable[Entry]) -> str:
    # Version 2 is the last to write equal values alike, whatever objects they share.
    return xxhash.xxh3_128_hexdigest(marshal.dumps(list(map(state_of, entries)), 2))


def _contents(entries: Iterable[Entry]) -> str:
    digest = xxhash.xxh3_128()
    for found in entries:
        try:
            with open(found.path, "rb", buffering=0) as file:  # noqa: PTH123
                while block := file.read(1 << 16):
                    digest.update(block)
        except OSError:
            digest.update(b"unreadable")
    return digest.hexdigest()

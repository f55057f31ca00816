"""Knows a corpus by its articles, so that what was saved about it follows a move or a renaming.

Saved state is filed under a corpus's path. `corpora.json` keeps a sample of each one's articles.
"""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from salton.core.arrays import Array
from salton.core.errors import StorageError
from salton.core.folders import data_folder
from salton.core.saved_state import SavedFile, locked, state_file_at, state_path, write_file
from salton.core.sources.disk.project_files import SIDE_FILES

SAMPLE = 64
SAME = 0.5
"""A corpus is a known one if it has this share of that one's articles."""


@dataclass(frozen=True)
class _Known:
    articles: int
    sample: tuple[int, ...]
    """The top 32 bits of the lowest hashes, as in an article's key."""


@dataclass(frozen=True)
class _Mark:
    key: str


@dataclass(frozen=True)
class _Marks:
    marks: tuple[_Mark, ...] = ()


def recognise(identity: str, article_hashes: Array) -> bool:
    """Give a corpus that has no saved state that of the known one which it is, and note it.

    Returns whether it was known.
    """
    hashes = np.sort(article_hashes >> np.uint64(32))
    own = _Known(len(hashes), tuple(hashes[:SAMPLE].tolist()))
    register = _register()
    with suppress(StorageError, OSError):  # The state stays where it is, to be found next time.
        known = register.read()
        if not state_path(identity).exists():
            _inherit(state_path(identity), hashes, known)
        if known.get(identity) != own:
            register.update(lambda now: _with_state(now) | {identity: own})
        return identity in known or state_path(identity).exists()
    return True


def follow_move(identity: str, article_hashes: Array) -> None:
    """As `recognise`, but nothing is noted. For commands, which seldom save anything."""
    with suppress(StorageError, OSError):
        if not state_path(identity).exists() and (known := _register().read()):
            _inherit(state_path(identity), np.sort(article_hashes >> np.uint64(32)), known)
            if state_path(identity).exists():
                recognise(identity, article_hashes)


def make_known(identity: str, article_hashes: Array) -> None:
    """For a corpus that has tags, but that the explorer may never open."""
    with suppress(StorageError), locked(path := state_path(identity)):
        if not path.exists():
            write_file(path, b'{"version": 2, "saved": {}}\n')
    recognise(identity, article_hashes)


def _register() -> SavedFile[dict[str, _Known]]:
    return SavedFile(data_folder() / "corpora.json", dict[str, _Known], {})


def _with_state(known: dict[str, _Known]) -> dict[str, _Known]:
    return {identity: each for identity, each in known.items() if state_path(identity).exists()}


def _inherit(target: Path, hashes: Array, known: dict[str, _Known]) -> None:
    def share(sample: tuple[int, ...]) -> float:
        places = np.searchsorted(hashes, np.array(sample, np.uint64)) % len(hashes)
        return float(np.mean(hashes[places] == np.array(sample, np.uint64))) if sample else 0.0

    candidates = []
    for identity, each in _with_state(known).items():
        has_moved = os.path.isabs(identity) and not os.path.lexists(identity)  # noqa: PTH117
        # One that is still in its place may be a mere part of this corpus, which is then another.
        if has_moved or SAME * len(hashes) <= each.articles:
            candidates.append((share(each.sample), has_moved, state_path(identity)))
    # Release 0.1.0 kept no sample, but its marks name articles.
    unknown = set(data_folder().glob("[0-9a-f]" * 24 + ".json")) - set(map(state_path, known))
    candidates += [(share(_marked(path)), False, path) for path in unknown]
    found = [each for each in candidates if each[0] >= SAME]
    if found:
        _, has_moved, path = max(
            found, key=lambda each: (each[1], each[0], each[2].stat().st_mtime)
        )
        # The state goes last, since a corpus that has one inherits nothing.
        for suffix in (*(f".{name}" for name in SIDE_FILES), path.suffix):
            old, new = path.with_suffix(suffix), target.with_suffix(suffix)
            if old.exists() and not new.exists():
                write_file(new, old.read_bytes())
                if has_moved:
                    old.unlink()  # or a move back would find the state as it was before


def _marked(path: Path) -> tuple[int, ...]:
    with suppress(StorageError, ValueError):
        marks = state_file_at(path, _Marks).read().marks
        return tuple(int(mark.key.rpartition("#")[2][:8], 16) for mark in marks)
    return ()

"""The manifest names the packs that make an index. Replacing it replaces the index."""

import json
import re
from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from xxhash import xxh3_128_hexdigest

from salton.core.atomic_write import PARTIAL_NAME, replacing
from salton.core.errors import SaltonError
from salton.core.folders import MANIFEST_NAME
from salton.core.index.options import IndexOptions
from salton.core.sources.disk.listing import Stamp

FORMAT = 2
"""The layout of the packs. Saved indexes are users' data: a new layout must read the old."""
BUILD = 14
"""Raised whenever the same source would give another index, so that caches are rebuilt."""

_PACK_NAME = r"[a-z-]+-[0-9a-f]{32}\.pack"
_OWN_NAME = re.compile("|".join([re.escape(MANIFEST_NAME), _PACK_NAME, PARTIAL_NAME]))


class UnknownFormat(ValueError):
    """A later release wrote the manifest."""


@dataclass(frozen=True)
class Origin:
    """Where an index came from. See `Source`."""

    name: str
    identity: str
    argument: str | None
    options: IndexOptions


@dataclass(frozen=True)
class Manifest:
    origin: Origin
    stamp: Stamp
    """The source's state when it was read. Empty in a saved index."""
    articles: int
    segments: tuple[str, ...]
    derived: str
    file_states: dict[str, Any] = field(default_factory=dict)
    """For each source by its name, the fields of a `FileStates`. Empty in a saved index."""
    source_hash: str = ""
    """In a saved index, a hash of the identity that its source had."""
    format: int = FORMAT
    build: int = BUILD

    @property
    def frequent_rows(self) -> str:
        """A pack of its own, so that it can be made while the derived layer is written."""
        return f"rows-{self.derived}"

    @property
    def files(self) -> set[str]:
        return {MANIFEST_NAME, *self.segments, self.derived, self.frequent_rows}

    def write(self, folder: Path) -> None:
        origin = vars(self.origin) | {"options": self.origin.options.given()}
        facts = vars(self) | {"origin": origin}
        with replacing(folder / MANIFEST_NAME) as file:
            file.write(json.dumps(facts | {"checksum": _checksum(facts)}).encode())

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        """Raises `UnknownFormat` for a later release's, and `OSError` or `ValueError`."""
        facts = json.loads((folder / MANIFEST_NAME).read_bytes())
        try:
            if facts["format"] not in range(1, FORMAT + 1):
                raise UnknownFormat(facts["format"])
            if facts["format"] == 1:
                facts.pop("ledger", None)  # now `file_states`
            elif facts.pop("checksum") != _checksum(facts):
                raise ValueError("altered")
            origin = facts["origin"] | {
                "options": IndexOptions().updated(facts["origin"]["options"])
            }
            segments = tuple(facts["segments"])
            if not all(re.fullmatch(_PACK_NAME, name) for name in (*segments, facts["derived"])):
                raise ValueError("not the name of a pack")
            return cls(**facts | {"origin": Origin(**origin), "segments": segments})
        except (KeyError, TypeError, AttributeError, SaltonError) as error:
            raise ValueError("not a manifest") from error


def _checksum(facts: dict[str, Any]) -> str:
    return xxh3_128_hexdigest(json.dumps(facts).encode())


def pack_name(kind: str, inputs: object) -> str:
    """Equal inputs give an equal pack, so one that exists need not be made again."""
    return f"{kind}-{xxh3_128_hexdigest(json.dumps([BUILD, inputs]).encode())}.pack"


def own_files(folder: Path, but: Container[str] = ()) -> list[Path]:
    """The files in `folder` that belong to an index, whole or not, `but` for those named."""
    own = (path for path in folder.iterdir() if _OWN_NAME.fullmatch(path.name))
    return [path for path in own if path.name not in but]


def sweep(folder: Path, keep: Container[str] = ()) -> None:
    """Remove an index's files from `folder`, and nobody else's."""
    for path in own_files(folder, but=keep):
        path.unlink(missing_ok=True)

"""A saved index of format 1, read as a source. It holds its articles' full text and fields."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
from xxhash import xxh3_64_intdigest

from salton.core.errors import StorageError
from salton.core.index.pack import DamagedPack, Pack
from salton.core.index.ragged import Ragged, Strings
from salton.core.sources.disk.listing import Stamp
from salton.core.sources.source import Skipped, Source

if TYPE_CHECKING:
    from salton.core.sources.planning.plan import Batch, Part


@dataclass(frozen=True)
class Format1(Source):
    segments: tuple[Path, ...]

    def stamp(self, *metadata: str | None) -> Stamp:
        return {"segments": [part.fingerprint for part in self.parts()]}

    def unchanged_since(self, stamp: Stamp) -> bool:
        return stamp == self.stamp()

    def parts(self) -> Iterator["Part"]:
        for number, path in enumerate(self.segments, 1):
            yield _StoredSegment(path, number / len(self.segments))


@dataclass(frozen=True)
class _StoredSegment:
    path: Path
    progress: float

    @property
    def fingerprint(self) -> str:
        """It is named after its content, and its time tells a mended copy from a damaged one."""
        return f"{self.path.name} {self.path.stat().st_ctime_ns}"

    def read(self) -> "Batch":
        from salton.core.sources.planning.plan import Batch

        try:
            pack = Pack(self.path, has_checksum=False)
            table = _articles(pack)
            skipped = tuple(Skipped(**each) for each in pack.facts["skipped"])
            return Batch(table, skipped, pack.facts["columns"], {}, {})
        except (
            DamagedPack,
            OSError,
            ValueError,
            LookupError,
            TypeError,
            pa.ArrowException,
        ) as error:
            raise damaged_index(self.path.parent) from error


def _articles(pack: Pack) -> pa.Table:
    """Format 1 has no checksums, but each article's text has a hash."""
    table = pa.ipc.open_stream(pa.py_buffer(pack["table"])).read_all()
    article_bytes = pack["texts.offsets"][pack["article_documents"]]
    texts = Strings(Ragged(article_bytes, pack["texts.values"]))
    table = table.add_column(0, "text", texts.to_arrow())
    table.select(["id", "title", "date", "source"])  # raises if one is missing
    table.validate(full=True)
    hashes = [xxh3_64_intdigest(texts.ragged[row].data) for row in range(len(texts))]
    if hashes != pack["article_hashes"].tolist():
        raise DamagedPack(pack.name)
    return table


def damaged_index(place: object) -> StorageError:
    return StorageError(
        f"The saved index {place} is incomplete, damaged or unreadable. Copy it again."
    )

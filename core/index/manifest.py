"""The manifest names the packs that make an index. Replacing it replaces the index."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from salton.core.errors import SaltonError
from salton.core.index.pack import replacing
from salton.core.sources.source import ReadOptions
from salton.core.text.languages import language_code

Unit = Literal["paragraph", "article"]

FILE_NAME = "salton-index.json"
FORMAT = 1
"""The layout of the packs. Saved indexes are users' data: a new layout must read the old."""
BUILD = 1
"""Raised whenever the same source would give another index, so that caches are rebuilt."""


@dataclass(frozen=True)
class IndexOptions:
    """None leaves the choice to Salton."""

    read: ReadOptions = field(default_factory=ReadOptions)
    unit: Unit = "paragraph"
    language: str | None = None

    @classmethod
    def checked(cls, read: ReadOptions, unit: Unit | None, language: str | None) -> "IndexOptions":
        if unit and unit not in get_args(Unit):
            raise SaltonError("The unit must be paragraph or article.")
        if read.date_order not in (None, "dmy", "mdy"):
            raise SaltonError("The date order must be dmy or mdy.")
        return cls(read, unit or "paragraph", language_code(language) if language else None)

    @classmethod
    def from_given(cls, given: dict[str, Any]) -> "IndexOptions":
        read = {name: value for name, value in given.items() if name not in ("unit", "language")}
        options = ReadOptions(**read | {"text": tuple(read.get("text", ()))})
        return cls(options, given.get("unit", "paragraph"), given.get("language"))

    def given(self) -> dict[str, str | tuple[str, ...]]:
        """The options that are not defaults, as `Corpus.open` takes them."""
        unit = None if self.unit == "paragraph" else self.unit
        options = asdict(self.read) | {"unit": unit, "language": self.language}
        return {name: value for name, value in options.items() if value}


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
    stamp: Any
    """The source's state when it was read."""
    articles: int
    segments: tuple[str, ...]
    derived: str
    format: int = FORMAT
    build: int = BUILD

    @property
    def frequent_rows(self) -> str:
        """A pack that is added later, if at all."""
        return f"rows-{self.derived}"

    @property
    def packs(self) -> set[str]:
        return {*self.segments, self.derived, self.frequent_rows}

    def write(self, folder: Path) -> None:
        origin = vars(self.origin) | {"options": self.origin.options.given()}
        with replacing(folder / FILE_NAME) as file:
            file.write(json.dumps(vars(self) | {"origin": origin}).encode())

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        """Raises `UnknownFormat` for another release's, and `OSError` or `ValueError`."""
        facts = json.loads((folder / FILE_NAME).read_bytes())
        try:
            if facts["format"] != FORMAT:
                raise UnknownFormat(facts["format"])
            origin = facts["origin"] | {
                "options": IndexOptions.from_given(facts["origin"]["options"])
            }
            return cls(**facts | {"origin": Origin(**origin), "segments": tuple(facts["segments"])})
        except (KeyError, TypeError, AttributeError) as error:
            raise ValueError("not a manifest") from error


class UnknownFormat(ValueError):
    pass

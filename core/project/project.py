"""What a project file says."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from xxhash import xxh32_hexdigest

from salton.core.index.options import IndexOptions
from salton.core.user_words import UserWords

BUILT_IN_SOURCES = ("sample", "sotu")


@dataclass(frozen=True)
class ProjectSource:
    path: str
    """As it is written: relative to the project file."""
    name: str | None = None
    """Its value in the field `corpus`, if that is not to come from the path."""
    reading: Mapping[str, Any] = field(default_factory=dict)
    """The reading options that apply to this source alone."""


@dataclass(frozen=True)
class Project:
    path: Path
    """Absolute, with links followed."""
    sources: tuple[ProjectSource, ...]
    reading: Mapping[str, Any] = field(default_factory=dict)
    words: UserWords = field(default_factory=UserWords)
    """With the concepts, and with each word list's words in place of its name."""
    word_lists: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The files that `hide` names, as they are written there, with their words."""

    def absolute(self, path: str) -> str:
        """A path that the file holds, as it is found from any folder."""
        is_relative = path not in BUILT_IN_SOURCES and not path.startswith("~/")
        return str(self.path.parent / path) if is_relative else path

    def side_file(self, name: str) -> Path:
        """`study.tags.csv` for `tags.csv`. The name is one of `SIDE_FILES`."""
        return self.path.with_name(f"{self.path.stem}.{name}")

    def files(self) -> list[Path]:
        """Itself and its lists of words."""
        return [self.path, *(Path(self.absolute(each)).expanduser() for each in self.word_lists)]

    def reading_of(self, source: ProjectSource | None = None) -> dict[str, Any]:
        """The options that a source is read with, or those that all sources share."""
        reading = {**self.reading, **(source.reading if source else {})}
        if reading.get("metadata"):
            reading["metadata"] = self.absolute(reading["metadata"])
        return reading

    def reads_as(self, other: "Project") -> bool:
        """Whether both give the same index."""
        return (self.sources, self.reading) == (other.sources, other.reading)

    def fingerprint(self, words: UserWords, articles: str) -> str:
        """Of its sources, `words` and the fingerprint of its `articles`.

        Comments, the order of the sources and the project's folder do not change it.
        """
        sources = []
        for source in self.sources:
            written = {**self.reading, **source.reading}
            reading = IndexOptions().updated(written).normalised().given()
            reading["metadata"] = written.get("metadata")
            sources.append(ascii([Path(source.path).parts, source.name, sorted(reading.items())]))
        everything = [sorted(sources), words.normalised().given(), articles]
        return xxh32_hexdigest(ascii(everything).encode())

"""Which files of a corpus describe which others."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from salton.core.errors import SourceError
from salton.core.progress import checkpoint
from salton.core.sources import limits
from salton.core.sources.disk.files import File, Unreadable, too_large
from salton.core.sources.disk.listing import valid_unicode
from salton.core.sources.formats import format_of, stem_and_suffix
from salton.core.sources.metadata import slack_users
from salton.core.sources.metadata.file_index import FileIndex, folder_of, without_suffix
from salton.core.sources.metadata.front_matter import only_front_matter
from salton.core.sources.metadata.slack_users import SlackUsers
from salton.core.sources.metadata.table import Description, MetadataTable
from salton.core.sources.own_output import refuse_own_output
from salton.core.sources.source import ReadOptions, Skipped
from salton.core.sources.tables.roles import is_text_label, may_name_text

Load = Callable[[str, int], bytes | None]
"""A file's bytes by its name; None if it is larger than the limit, or cannot be read."""

_SHEETS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")
_TABLES = (*_SHEETS, ".json", ".jsonl", ".ndjson", ".parquet")
_FRONT_MATTER = (".yaml", ".yml", ".md", ".markdown", ".txt", ".meta", ".json")
_NAMED_AS_METADATA = re.compile(r"meta|index|manifest|catalog|docvars", re.IGNORECASE)
_FEW_TABLES = 5  # in a folder of more, the tables are the corpus
_FRONT_MATTER_BYTES = 1 << 16


class Joins:
    """Grows as the corpus, and then each archive in it, is surveyed."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self.given = _read_given(options) if options.metadata else None
        """The table that `--metadata` names."""
        self.is_given_by_file = False
        """Whether that table names files. Otherwise it is joined to rows, as they are read."""
        self.descriptions: dict[str, Description] = {}
        """By the name of the file that is described."""
        self.consumed: dict[str, list[Skipped]] = {}
        """The files that are metadata and give no articles, each with its rows that went unused."""
        self._slack_users: dict[str, SlackUsers | None] = {}

    def survey_folder(self, paths: Mapping[str, str]) -> None:
        """Find the joins among these files, given as each one's path by its name."""
        if given := self._options.metadata:
            name = Path(given).name
            for each, path in paths.items():
                if path.endswith(name) and os.path.realpath(path) == os.path.realpath(given):
                    self.consumed[each] = []
        self._survey(list(paths), lambda name, limit: _load_file(paths[name], limit))

    def survey_archive(self, members: Iterable[File]) -> None:
        names, kept, room = [], {}, 2 * limits.METADATA_BYTES
        for file in members:
            checkpoint()
            names.append(file.name)
            suffix = stem_and_suffix(file.name)[1]
            is_table = suffix in _TABLES and (room > 0 or _is_named_as_metadata(file.name))
            is_table |= file.name.endswith(slack_users.FILE_NAME)
            is_front_matter = suffix in (".yaml", ".yml", ".meta") or file.head[:3] == b"---"
            if is_table or (is_front_matter and len(file.head) < _FRONT_MATTER_BYTES and room > 0):
                with suppress(Unreadable):
                    kept[file.name] = file.whole(limits.METADATA_BYTES)
                    room -= len(kept[file.name])
        self._survey(names, lambda name, _: kept.get(name))

    def bearing_on(self, name: str) -> object:
        """All that the joins change in the reading of this file; None if they change nothing."""
        description = self.descriptions.get(name)
        given = self.given.digest if self.given and not description else None
        bearing = description, self.consumed.get(name), given and (given, self.is_given_by_file)
        if users := self.slack_users_for(name):
            return bearing, users.digest
        return None if bearing == (None, None, None) else bearing

    def slack_users_for(self, name: str) -> SlackUsers | None:
        return self._slack_users.get(slack_users.users_file_of(name) or "")

    def _survey(self, names: Sequence[str], load: Load) -> None:
        for name in set(map(slack_users.users_file_of, names)).intersection(names):
            data = load(str(name), limits.METADATA_BYTES)
            self._slack_users[str(name)] = SlackUsers.read(data or b"")
        for name, text in _front_matter_candidates(names):
            checkpoint()
            self._join_front_matter(name, text, load(name, _FRONT_MATTER_BYTES))
        if self.given:
            index = FileIndex(name for name in names if name not in self.consumed)
            self.is_given_by_file |= self._join(self.given, "", index, None) is not None
            return
        candidates = _table_candidates(names)
        texts = [name for name in names if name not in candidates and name not in self.consumed]
        if not (candidates and texts):
            return
        index = FileIndex(texts)
        below = Counter(folder for name in texts for folder in _folders_above(name))
        for name in candidates:
            checkpoint()
            data = None if name in self.consumed else load(name, limits.METADATA_BYTES)
            if table := self._table(name, data):
                unused = self._join(table, folder_of(name), index, below[folder_of(name)])
                if unused is not None:
                    self.consumed[name] = unused

    def _table(self, name: str, data: bytes | None) -> MetadataTable | None:
        with suppress(Unreadable):
            if data:
                refuse_own_output(File(name, data))
                format_of(File(name, data), False, ReadOptions())  # refuses an export's side files
                return MetadataTable.read(File(name, data), len(data), self._options)
        return None

    def _join(
        self, table: MetadataTable, folder: str, index: FileIndex, nearby: int | None
    ) -> list[Skipped] | None:
        """The rows that name no file; None if the table is not about these files.

        `nearby` counts the texts in and below its folder, and is None if the user named it.
        """
        found = {
            label: {
                row: names for cell, row in rows.items() if (names := index.named_by(cell, folder))
            }
            for label, rows in table.keys.items()
        }
        key = max(found, key=lambda label: len(found[label]), default=None)
        if key is None or not found[key]:
            return None
        if nearby is not None and not self._is_about(table, key, len(found[key]), nearby):
            return None
        for row, names in found[key].items():
            for name in names:
                self._describe(name, table.description(row, key))
        return [
            Skipped(f"{table.name}:{line}", "metadata that names no file, or one already named")
            for row, line in enumerate(table.lines)
            if row not in found[key]
        ]

    def _is_about(self, table: MetadataTable, key: str, named: int, nearby: int) -> bool:
        """A table of articles may have ids that happen to be the names of files."""
        plain = ReadOptions(text=self._options.text)
        if any(is_text_label(label, plain) for label in table.names if label != key):
            return False
        may_hold_text = any(may_name_text(label, plain) for label in table.names if label != key)
        has_suffixes = all(stem_and_suffix(cell)[1] for cell in table.keys[key])
        if may_hold_text and not has_suffixes and not _is_named_as_metadata(table.name):
            return 10 * named >= 9 * len(table.records)
        return 2 * named >= len(table.records) or 2 * named > nearby > 0

    def _join_front_matter(self, name: str, text: str, data: bytes | None) -> None:
        if not data or text in self.consumed:
            return
        if record := only_front_matter(name, data, self._options):
            table = MetadataTable.of(name, [record], [1], self._options)
            self._describe(text, table.description(0, None)._replace(origin="front matter"))
            self.consumed[name] = []

    def _describe(self, name: str, description: Description) -> None:
        earlier = self.descriptions.get(name)
        fields = (earlier.fields if earlier else {}) | description.fields
        self.descriptions[name] = description._replace(fields=fields)


def _load_file(path: str, limit: int) -> bytes | None:
    with suppress(OSError):
        if (file := Path(path)).is_file() and file.stat().st_size <= limit:
            return file.read_bytes()
    return None


def _read_given(options: ReadOptions) -> MetadataTable:
    path = Path(str(options.metadata))
    name = valid_unicode(path.name)
    try:
        if path.stat().st_size > limits.WHOLE_FILE_BYTES:
            raise Unreadable(too_large(limits.WHOLE_FILE_BYTES))
        if not path.is_file():
            raise Unreadable("not a regular file")
        data = path.read_bytes()
        return MetadataTable.read(File(name, data), len(data), options)
    except (OSError, Unreadable) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise SourceError(
            f"Cannot read the metadata {valid_unicode(str(path))}: {reason}."
        ) from None


def _is_named_as_metadata(name: str) -> bool:
    return _NAMED_AS_METADATA.search(stem_and_suffix(name)[0]) is not None


def _folders_above(name: str) -> Iterator[str]:
    while name:
        yield (name := folder_of(name))


def _by_folder(names: Iterable[str]) -> Iterable[list[str]]:
    folders: dict[str, list[str]] = {}
    for name in names:
        folders.setdefault(folder_of(name), []).append(name)
    return folders.values()


def _table_candidates(names: Sequence[str]) -> dict[str, None]:
    """In order: tables that are named as metadata, or that are few beside files of other kinds."""
    tables = [name for name in names if stem_and_suffix(name)[1] in _TABLES]
    candidates = []
    for siblings in _by_folder(tables):
        is_few = len(siblings) <= _FEW_TABLES and len(tables) < len(names)
        named = list(filter(_is_named_as_metadata, siblings))
        candidates += siblings if is_few else named[:_FEW_TABLES]
    candidates += [name for name in names if name.lower().endswith("metadata.txt")]
    return dict.fromkeys(candidates)


def _front_matter_candidates(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """A file, and the one beside it that has the same name or is the only other in the folder."""
    for siblings in _by_folder(names):
        present = set(siblings)
        same_stem: dict[str, list[str]] = {}
        for name in siblings:
            stem = without_suffix(name)
            # `speech.txt.yaml` goes with `speech.txt`.
            same_stem.setdefault(without_suffix(stem) if stem in present else stem, []).append(name)
        for group in [siblings] if len(siblings) == 2 else same_stem.values():
            for name, text in (group, group[::-1]) if len(group) == 2 else ():
                is_text = stem_and_suffix(text)[1] not in (".json", ".yaml", ".yml")
                if is_text and stem_and_suffix(name)[1] in _FRONT_MATTER:
                    yield name, text

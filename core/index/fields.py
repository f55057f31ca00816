"""The articles' metadata as values to match and to count."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from salton.core.arrays import Array, Mask, mask_of, run_starts
from salton.core.index.ragged import Strings, to_arrow, to_numpy
from salton.core.option_set import Pairs

BUILT_IN = ("id", "title", "date", "source")
LANGUAGE, THREAD = "language", "thread"
_PROSE = ("id", "title", "source")
_SEPARATOR = "; "
"""How coded fields list several values in one cell."""


@dataclass(frozen=True)
class Field:
    """Article `articles[i]` has the value `values[codes[i]]`. It may have several, or none."""

    values: Any
    """Distinct and sorted, in an Arrow array."""
    articles: Array
    codes: Array

    def articles_with(self, chosen: Mask, count: int) -> Mask:
        """Which of `count` articles have any of the chosen values."""
        return mask_of(self.articles[chosen[self.codes]], count)


class Fields:
    def __init__(self, tables: Sequence[Any]) -> None:
        self._tables = tables
        self._read: dict[str, Field] = {}
        self._merged: dict[str, tuple[dict[str, str], Field]] = {}

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The source's own fields, where any article has a value."""
        names = {
            name
            for table in self._tables
            for name in table.column_names
            if table[name].null_count < len(table)
        }
        return tuple(sorted(names.difference(BUILT_IN).union(self._levels)))

    @cached_property
    def _levels(self) -> dict[str, int]:
        """Where folders are nested, each level is a field: `folder1`, `folder2` and so on."""
        depths: set[int] = set()
        for table in self._tables:
            if _has_folders(table):
                for folder in pc.unique(table["folder"]).drop_null().to_pylist():
                    # A folder like `year=1998` is a field already.
                    depths.update(n for n, name in enumerate(folder.split("/")) if "=" not in name)
        taken = {name for table in self._tables for name in table.column_names}
        levels = {f"folder{depth + 1}": depth for depth in depths if any(depths)}
        return {name: depth for name, depth in levels.items() if name not in taken}

    @cached_property
    def lists(self) -> frozenset[str]:
        """A field that is a list in any segment is one throughout, and its strings stay whole."""
        fields = (field for table in self._tables for field in table.schema)
        return frozenset(field.name for field in fields if pa.types.is_list(field.type))

    def __getitem__(self, name: str) -> Field:
        if name not in self._read:
            field = self._gather(name)
            is_mail = name == THREAD and "is_reply" in self.names
            self._read[name] = _with_merges(field, self.thread_roots) if is_mail else field
        return self._read[name]

    @cached_property
    def thread_roots(self) -> dict[str, str]:
        """For each reply's id, in lower case, its thread's first message, in whatever file."""
        parents: dict[str, str] = {}
        for table in self._tables:
            if {THREAD, "is_reply"} <= set(table.column_names):
                ids = table["message_id" if "message_id" in table.column_names else "id"]
                pairs = zip(ids.to_pylist(), table[THREAD].to_pylist(), strict=True)
                parents |= {str(own).lower(): str(t) for own, t in pairs if t and own != t}
        for _ in range(len(parents).bit_length()):  # Each round doubles the steps that are taken.
            parents = {own: parents.get(up.lower(), up) for own, up in parents.items()}
        return parents

    def merged(self, name: str, merges: Pairs) -> Field:
        """The field after `merges`, which are the normalised `UserWords.merge_values`."""
        if not (targets := value_merges(name, merges)):
            return self[name]
        last = self._merged.get(name)
        if last is None or last[0] != targets:
            last = self._merged[name] = targets, _with_merges(self[name], targets)
        return last[1]

    def _gather(self, name: str) -> Field:
        texts, articles, first = [], [np.empty(0, np.int64)], 0
        may_be_lists = name not in _PROSE and name not in self.lists
        level = self._levels.get(name) if name.startswith("folder") else None
        for table in self._tables:
            if level is not None and _has_folders(table):
                values, rows = _values(_folders_at(table["folder"].combine_chunks(), level), False)
                texts.append(values)
                articles.append(rows + first)
            elif name in table.column_names and len(table):
                values, rows = _values(table[name].combine_chunks(), may_be_lists)
                texts.append(values)
                articles.append(rows + first)
            first += len(table)
        texts = [each.cast(pa.large_string()) for each in texts]  # Together they may pass 2 GiB.
        spelled = pc.dictionary_encode(pa.chunked_array(texts, pa.large_string()).combine_chunks())
        values, codes = _sorted(spelled.dictionary, to_numpy(spelled.indices), name != "id")
        return _distinct(values, np.concatenate(articles), codes)


def value_merges(name: str, merges: Pairs) -> dict[str, str]:
    """What each value of one field becomes, by its lower case. A target keeps its own spelling."""
    own = {key[len(name) + 1 :]: new for key, new in merges if key.startswith(f"{name}:")}
    return {new.lower(): new for new in own.values()} | own


def _with_merges(field: Field, targets: dict[str, str]) -> Field:
    renamed = [targets.get(value.lower(), value) for value in field.values.to_pylist()]
    spelled = pc.dictionary_encode(Strings.of(renamed).to_arrow())
    values, codes = _sorted(spelled.dictionary, to_numpy(spelled.indices)[field.codes], True)
    return _distinct(values, field.articles, codes)


def _distinct(values: Any, articles: Array, codes: Array) -> Field:
    pairs = np.sort(articles << 32 | codes)
    pairs = pairs[run_starts(pairs)]
    return Field(values, pairs >> 32, pairs & 0xFFFFFFFF)


def with_field(tables: Sequence[Any], name: str, values: Any) -> list[Any]:
    """The segments' tables with one more column. `values` has a text for each article."""
    widened, first = [], 0
    for table in tables:
        others = table.select([each for each in table.column_names if each != name])
        widened.append(
            others.append_column(name, values.slice(first, len(table)).cast(pa.string()))
        )
        first += len(table)
    return widened


def _has_folders(table: Any) -> bool:
    return "folder" in table.column_names and table["folder"].type == pa.string()


def _folders_at(folders: Any, level: int) -> Any:
    found = pc.extract_regex(folders, rf"^(?:[^/]*/){{{level}}}(?P<name>[^/]+)")
    return pc.struct_field(found, [0])


def _sorted(values: Any, codes: Array, ignores_case: bool) -> tuple[Any, Array]:
    """Sorts the values, and may make one of those that differ only in letter case."""
    order = pc.sort_indices(values)
    keys = pc.utf8_lower(values.take(order)) if ignores_case else values.take(order)
    folded = to_numpy(pc.dictionary_encode(keys).indices)
    firsts = np.unique(folded, return_index=True)[1]
    recoded = np.empty_like(folded)
    recoded[to_numpy(order)] = folded
    return values.take(order.take(to_arrow(firsts))), recoded[codes]


def _values(cells: Any, may_be_lists: bool) -> tuple[Any, Array]:
    """A column's values one by one, with the row of each."""
    if pa.types.is_list(cells.type) or may_be_lists:
        lists = cells if pa.types.is_list(cells.type) else pc.split_pattern(cells, _SEPARATOR)
        rows, cells = to_numpy(pc.list_parent_indices(lists)), pc.list_flatten(lists)
    else:
        rows = np.arange(len(cells))
    trimmed = pc.utf8_trim_whitespace(cells)
    is_given = pc.and_kleene(trimmed.is_valid(), pc.binary_length(trimmed).cast(pa.bool_()))
    return trimmed.filter(is_given), rows[to_numpy(is_given)].astype(np.int64)

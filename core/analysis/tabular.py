"""What all results share: lazy lists, and conversion to JSON, rows, data frames and HTML."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, overload

from salton.core.errors import SaltonError

if TYPE_CHECKING:
    from salton.core.index.rows import FrameLabel

T = TypeVar("T")

NOTEBOOK_ROWS = 100


class LazyList(Sequence[T]):
    """A list whose items are made when they are read, so a million hits cost nothing."""

    def __init__(self, length: int, make: Callable[[int], T]) -> None:
        self._positions = range(length)
        self._make = make

    def __len__(self) -> int:
        return len(self._positions)

    @overload
    def __getitem__(self, position: int) -> T: ...
    @overload
    def __getitem__(self, position: slice) -> list[T]: ...
    def __getitem__(self, position: int | slice) -> T | list[T]:
        if isinstance(position, slice):
            return [self._make(each) for each in self._positions[position]]
        return self._make(self._positions[position])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence) or len(self) != len(other):
            return False
        return self is other or all(a == b for a, b in zip(self, other, strict=True))

    def __reduce__(self) -> tuple[type, tuple[list[T]]]:
        """Pickled, it is a plain list: what makes the items holds the whole corpus."""
        return list, (list(self),)

    def __repr__(self) -> str:
        return f"<{len(self):,} items>"


class Tabular:
    """A dataclass that reads as a table. `table` names the field that holds its `record`s."""

    table: ClassVar[str]
    record: ClassVar[type]

    def header(self) -> list[str]:
        """The keys of `rows`, even where there are none."""
        return list(columns_of(self.record))

    def to_dict(self) -> dict[str, Any]:
        """The whole result, as `--format json` prints it."""
        return dict(plain(self))

    def rows(self) -> Sequence[dict[str, Any]]:
        """Flat records, as `--format csv` prints them."""
        items = getattr(self, self.table)
        return LazyList(len(items), lambda position: plain(items[position]))

    def listed(self) -> Sequence[Any]:
        """The record behind each of `rows`, where they are one for one."""
        return getattr(self, self.table) if hasattr(self, "table") else ()

    def frame_labels(self) -> "Sequence[FrameLabel | None]":
        """For each of `rows` that is an article or a document, its label in a data frame."""
        items = self.listed()
        return LazyList(len(items), lambda position: _frame_label(items[position]))

    def source_fields(self) -> Collection[str]:
        """The keys of `rows` that are the source's own fields."""
        return ()

    def to_pandas(self) -> Any:
        """`rows`. Articles and documents of a data frame keep its index, to be joined back on."""
        import pandas

        from salton.core.index.rows import frame_index_of

        frame = pandas.DataFrame(list(self.rows()), columns=self.header())
        labels = self.frame_labels()
        lists = (getattr(each, "source_rows", None) for each in (labels, self.listed()))
        if not labels and (rows := next(filter(None, lists), None)):
            index = rows.empty_index
        else:
            index = frame_index_of([*filter(None, labels)]) if labels and labels[0] else None
        if index is None:
            return frame
        # pandas refuses to sort or group by a name that is both the index's and a column's.
        copies = [name for name in index.names if name in frame and name in self.source_fields()]
        if index.nlevels == 1 and index.name in frame and not copies:
            index = index.rename(None)
        return frame.drop(columns=copies).set_axis(index)

    def to_svg(self, command: str = "") -> str:
        """Its chart, as `--format svg` prints it. A list of passages has none, and raises."""
        if not (drawing := self._repr_svg_(command)):
            raise SaltonError(" ".join(["This result has no chart.", *self._notes()]))
        return drawing

    def _repr_svg_(self, command: str = "") -> str | None:
        from salton.core.charts.of_results import svg_of

        return svg_of(self, command)

    def _repr_html_(self) -> str:
        """The chart, if there is one, and then the table."""
        chart = self._repr_svg_()
        rows = self.rows()
        shown = rows[:NOTEBOOK_ROWS]
        columns = self.header()
        lines = [_html_row("th", columns)]
        lines += [_html_row("td", [row.get(name) for name in columns]) for row in shown]
        caption = " ".join([f"{type(self).__name__}: {len(rows):,} rows.", *self._notes()])
        # The classes keep a notebook from reading the text between two dollar signs as TeX.
        plain_text = 'class="tex2jax_ignore mathjax_ignore"'
        table = f"<table {plain_text}><caption>{escape(caption)}</caption>{''.join(lines)}</table>"
        return f"<div {plain_text}>{chart}</div>{table}" if chart else table

    def _notes(self) -> Sequence[str]:
        return getattr(self, "notes", ())


def _frame_label(item: object) -> "FrameLabel | None":
    return getattr(getattr(item, "passage", item), "frame_label", None)


def rounded(number: float) -> float:
    """To six digits. The last few of a float depend on the order in which it was summed."""
    return float(f"{number:.6g}") + 0.0


@cache
def columns_of(record: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(record) if each.repr)


def plain(value: Any) -> Any:
    """Dataclasses and sequences as dicts and lists. Fields left out of `repr` are internal."""
    if is_dataclass(value):
        record: type = type(value)
        return {name: plain(getattr(value, name)) for name in columns_of(record)}
    if isinstance(value, Mapping):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [plain(item) for item in value]
    return value


def _html_row(tag: str, values: Sequence[object]) -> str:
    cells = (f"{v:.3g}" if isinstance(v, float) else "" if v is None else str(v) for v in values)
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

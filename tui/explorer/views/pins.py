"""Pinned topics side by side, with their differences first."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, ClassVar

from rich.text import Text

from salton import core
from salton.core.errors import SaltonError
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.explorer.background.jobs import CatchErrors, Jobs, RequestBuilder
from salton.tui.explorer.drawing.cells import (
    concat,
    fit,
    flow,
    join_labels,
    justify,
    padded,
    short_percent,
    text,
    truncate,
)
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Subject
from salton.tui.explorer.views.components import component_selection, signed
from salton.tui.explorer.views.keywords import term_selection
from salton.tui.explorer.views.view import View
from salton.tui.output.captions import keyword_label

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.tabular import Tabular

MAX_COLUMNS = 4
SHARED = "*"
_HOW = "Pin a topic, and then type another, to see the two side by side."

Row = list[int | None]
"""For each column, the index in its list of the entry on this row."""


def aligned(columns: Sequence[Sequence[set[str]]]) -> list[Row]:
    """Each column's own entries come first. Those that share terms follow, on one row."""
    rows: list[tuple[set[str], Row]] = []
    for column, entries in enumerate(columns):
        overlaps = sorted(
            (-len(entry & terms), index, number)
            for index, entry in enumerate(entries)
            for number, (terms, _) in enumerate(rows)
            if entry & terms
        )
        unplaced = dict(enumerate(entries))
        for _, index, number in overlaps:
            terms, indices = rows[number]
            if index in unplaced and indices[column] is None:
                indices[column] = index
                terms |= unplaced.pop(index)
        for index, entry in unplaced.items():
            rows.append((set(entry), [index if n == column else None for n in range(len(columns))]))
    shared = [indices for _, indices in rows if len(columns) - indices.count(None) > 1]
    shared.sort(key=lambda indices: (indices.count(None), sum(filter(None, indices))))
    own = (
        [index for index in range(len(entries)) if all(each[column] != index for each in shared)]
        for column, entries in enumerate(columns)
    )
    return [*map(list, zip_longest(*own)), *shared]


def _size(found: Any) -> str:
    return f"{found.matches:,} ({short_percent(found.matches / max(1, found.documents))}) "


@dataclass(frozen=True)
class WithTwins:
    """A column's result or error, and for each of its terms the key that its twins share."""

    request: "Request[results.Keywords | results.Components]"

    def run(self, corpus: "core.Corpus") -> tuple[Any, dict[str, str]]:
        from salton.core.analysis.comparison import twin_keys

        found = CatchErrors(self.request).run(corpus)
        terms = [] if isinstance(found, SaltonError) else [row["term"] for row in found.rows()]
        return found, twin_keys(corpus.index, terms)


class PinsView(ListPane[None], View[None]):
    view_name = "pins"
    shows = "What only one topic has comes first, and then what they share (*)"
    hints = (
        "pin",
        "topic",
        "right: column",
        "open: documents",
        "components: switch lists",
        "export",
    )
    explains: ClassVar[Mapping[str, str]] = {
        "weight": "The figure beside a keyword: how much it points to its topic, given the others.",
    }
    min_width = None

    def __init__(self) -> None:
        super().__init__()
        self._column = 0
        self._rows: list[Row] = []
        self._keys: dict[str, str] = {}
        self._shared: set[str] = set()

    @property
    def size_name(self) -> str:
        return "component_length" if self.exploration.place.components else "keyword_count"

    def other_jobs(self) -> Jobs:
        columns = enumerate(self.exploration.compared)
        return {str(number): WithTwins(self._request(subject)) for number, subject in columns}

    def export(self) -> "Request[Tabular] | None":
        state, columns = self.exploration, self.exploration.compared
        if not columns:
            return None
        if len(columns) == 1:
            return self._request(columns[0])
        models, by_components = [each.model for each in columns], state.place.components
        methods: list[str] = [m.components if by_components else m.keywords for m in models]
        options: dict[str, Any] = {"k": state.keyword_count}
        if by_components:
            options = {"components": True, "n": state.component_count, "k": state.component_length}
        for name in ["recipe", *["weighting"] * by_components]:
            chosen = [getattr(each, name) for each in models]
            if len(set(chosen)) == 1:
                options[name] = chosen[0]
            else:
                methods = [f"{a}/{b}" if b else a for a, b in zip(methods, chosen, strict=True)]
        topics, scopes = zip(*((each.topic, each.scope) for each in columns), strict=True)
        ask = RequestBuilder(state, columns[0])
        return ask(
            core.Corpus.compare, *topics, scopes=scopes, methods=methods, where="", **options
        )

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        self._keys = {term: key for _, keys in self.results.values() for term, key in keys.items()}
        lists = [[self._terms(entry) for entry in self._entries(n)] for n in self._column_numbers]
        columns_with = Counter(term for entries in lists for term in set().union(*entries))
        self._rows = aligned(lists)
        self._shared = {term for term, count in columns_with.items() if count > 1}
        is_new = before.exploration.subject != self.subject or selected is None
        if is_new and self.subject in self._subjects:
            self._column = self._subjects.index(self.subject)
        self._move_column(0)
        super().result_arrived(before, selected)

    def count(self) -> int:
        return len(self._rows) if self.results else 0

    def selection(self) -> Selection | None:
        if not self.results:
            return None
        subject, entries = self._subjects[self._column], self._entries(self._column)
        index = self._rows[self.cursor][self._column] if self.cursor < self.count() else None
        if index is None:
            return Selection(subject, subject.name)
        if self._shows_components:
            chosen = component_selection(subject, entries, index)
        else:
            chosen = term_selection(subject, entries[index].term, entries)
        return chosen.replace(label=join_labels(subject.name, chosen.label))

    def move(self, steps: int) -> None:
        super().move(steps)
        self.redraw()

    def do_left(self) -> None:
        self._move_column(-1)

    def do_right(self) -> None:
        self._move_column(1)

    def heading(self) -> str:
        return f"Side by side · {'components' if self._shows_components else 'keywords'}"

    def corner_label(self) -> str:
        shown, count = self._in_view, len(self._column_numbers)
        return f"{shown.start + 1}–{shown.stop} of {count}" if len(shown) < count else ""

    def footer(self) -> Text | str:
        if self.progress or not self.results:
            return super().footer()
        shared = [term for term, key in self._keys.items() if key in self._shared]
        keywords = (each for n in self._column_numbers for each in self._entries(n))
        labels = {} if self._shows_components else {each.term: each.label for each in keywords}
        listed = f": {', '.join(labels.get(term, term) for term in shared)}" * bool(shared)
        return f"{SHARED} {amount(len(shared), 'shared term')}{listed}"

    @property
    def entry_height(self) -> int:
        return 3 if self._shows_components else 1

    def above(self) -> list[Text]:
        if not self.results:
            return [] if self.is_waiting else self.paragraphs([_HOW])
        headers = [self._header(number) for number in self._in_view]
        if not any(about.plain.strip() for _, about, _ in headers):
            headers = [[name, rule] for name, _, rule in headers]
        return self._side_by_side(headers, len(headers[0]))

    def below(self) -> list[Text]:
        found, _ = self.results.get(str(self._column), (None, None))
        if isinstance(found, SaltonError):
            return self.paragraphs([str(found)], "warning")[:3]
        how = [_HOW] * (len(self.results) == 1)
        return self.paragraphs([*how, *getattr(found, "notes", ())])[:2]

    def entry(self, position: int, width: int) -> list[Text]:
        cells = [self._cell(number, position) for number in self._in_view]
        return self._side_by_side(cells, self.entry_height)

    def entry_line(self, line: Text, is_selected: bool, is_first: bool) -> Text:
        """The cursor is on a cell, not on a row."""
        return line

    def _cell(self, number: int, position: int) -> list[Text]:
        index, width = self._rows[position][number], self._width - 3
        entry = None if index is None else self._entries(number)[index]
        if entry is None:
            lines = [text("·", "frame")]
        elif self._shows_components:
            lines = flow((self._starred(each, signed(each)) for each in entry.terms), width, 2)
        else:
            lines = [self._keyword(entry, min(width, 32))]
        is_selected = (number, position) == (self._column, self.cursor)
        pointed = super().entry_line
        return [
            fit(pointed(line, is_selected, not y)[: width + 2], width + 2)
            for y, line in enumerate(lines)
        ]

    def _keyword(self, keyword: Any, width: int) -> Text:
        weight = (
            f"{keyword.weight:.3f}" if width > 22 else f"{keyword.weight:.2f}".replace("0.", ".")
        )
        word = truncate(
            keyword_label(keyword),
            width - len(weight) - 1 - (self._keys[keyword.term] in self._shared),
        )
        return justify(self._starred(keyword, word), text(weight, "muted"), width)

    def _starred(self, term: Any, word: Text) -> Text:
        return concat(word, SHARED, style="term") if self._keys[term.term] in self._shared else word

    def _header(self, number: int) -> list[Text]:
        subject, width = self._subjects[number], self._width - 3
        is_pinned = subject in self.exploration.pins
        found, _ = self.results[str(number)]
        size = "" if isinstance(found, SaltonError) else _size(found)
        model = subject.model.label(self._shows_components)
        about = join_labels(subject.breadcrumb, model, "not pinned" * (not is_pinned))
        name = truncate(subject.name, width, "topic")
        rule = text("─" * (width - len(size)), "frame")
        lines = [name, truncate(about, width, "muted"), concat(size, rule, style="muted")]
        return [concat("  ", truncate(line, width)) for line in lines]

    def _side_by_side(self, cells: Iterable[list[Text]], height: int) -> list[Text]:
        lines = zip(*(padded(cell, height) for cell in cells), strict=True)
        return [concat(*(fit(piece, self._width) for piece in line)) for line in lines]

    def _request(self, subject: Subject) -> "Request[results.Keywords | results.Components]":
        ask = RequestBuilder(self.exploration, subject)
        return ask.components() if self.exploration.place.components else ask.keywords()

    def _entries(self, number: int) -> Sequence[Any]:
        found, _ = self.results[str(number)]
        return getattr(found, "components" if self._shows_components else "keywords", ())

    def _terms(self, entry: Any) -> set[str]:
        terms = entry.terms if self._shows_components else [entry]
        return {self._keys[each.term] for each in terms}

    def _move_column(self, step: int) -> None:
        self._column = max(0, min(self._column + step, len(self._column_numbers) - 1))
        self.redraw()

    @property
    def _subjects(self) -> Sequence[Subject]:
        return self.shown_inputs.exploration.compared

    @property
    def _shows_components(self) -> bool:
        return self.shown_inputs.exploration.place.components

    @property
    def _column_numbers(self) -> range:
        return range(len(self.results))

    @property
    def _in_view(self) -> range:
        first = max(0, self._column - MAX_COLUMNS + 1)
        return self._column_numbers[first : first + MAX_COLUMNS]

    @property
    def _width(self) -> int:
        return max(6, (self.columns + 1) // max(2, len(self._in_view)))

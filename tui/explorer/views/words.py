"""What counts as what: the forms of the topic's words, and the user's changes to any word."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from rich.text import Text

from salton import core
from salton.core.errors import SaltonError
from salton.core.query.concepts import concept_query, named_in
from salton.core.query.syntax import exact
from salton.core.request import Request
from salton.core.user_words import UserWords, is_pattern
from salton.tui.explorer.background.jobs import CatchErrors, Jobs
from salton.tui.explorer.drawing.cells import concat, join_labels, justify, text, truncate
from salton.tui.explorer.panes.inputs import Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Exploration, including, without
from salton.tui.explorer.views.view import View

if TYPE_CHECKING:
    from salton.core.analysis.results import Form, Forms


class _Row(NamedTuple):
    kind: str
    """A field of `UserWords`, which holds `item`."""
    item: str | tuple[str, str]
    label: str
    note: str
    query: str


@lru_cache(maxsize=1)
def _rows(words: UserWords) -> list[_Row]:
    """Hidden words come last, since a stop list may have hundreds."""
    rows = []
    for name, query in words.concepts:
        rows.append(
            _Row("concepts", (name, query), concept_query(name), query, concept_query(name))
        )
    for key, target in words.merge_values:
        query = f"{key.partition(':')[0]}:={exact(target)}"
        rows.append(_Row("merge_values", (key, target), key, f"merged into {target}", query))
    rows += [_Row("merge", (w, to), w, f"merged into {to}", exact(w)) for w, to in words.merge]
    return rows + [
        _Row("hide", w, w, "hidden", w if is_pattern(w) else exact(w)) for w in words.hide
    ]


class WordsView(ListPane[None], View[None]):
    """The forms come first. It opens even if the topic is in error, since a change may be why."""

    view_name = "forms"
    tab_label = "Words"
    shows = "The forms that count as the topic, and your changes to words"
    hints = ("open: switch, or take back", "next_pane: documents", "undo", "close: back")
    min_width = 38

    def export(self) -> "Request[Forms] | None":
        return self.ask(core.Corpus.forms, self.ask.topic) if self.ask.topic else None

    def other_jobs(self) -> Jobs:
        return {"forms": CatchErrors(request)} if (request := self.export()) else {}

    @property
    def forms(self) -> "Sequence[Form]":
        return getattr(self.results.get("forms"), "forms", ())

    @property
    def changes(self) -> list[_Row]:
        return _rows(self.shown_inputs.exploration.words)

    def count(self) -> int:
        return len(self.forms) + len(self.changes)

    def selected(self, position: int) -> Selection:
        if position < len(self.forms):
            form = self.forms[position].form
            return Selection(self.subject, form, query=exact(form))
        row = self.changes[position - len(self.forms)]
        return Selection(self.subject, row.label, query=row.query)

    def do_open(self) -> Exploration | None:
        if self.is_waiting or self.cursor >= self.count():
            return None
        if self.cursor < len(self.forms):
            return self._switched(self.forms[self.cursor])
        return self._taken_back(self.changes[self.cursor - len(self.forms)])

    do_mark = do_open

    def _switched(self, form: "Form") -> Exploration:
        words = self.exploration.words
        dropped, added = without(words.drop_forms, form.form), without(words.add_forms, form.form)
        # Switching a form twice removes the override, so that the corpus decides again.
        if (dropped, added) == (words.drop_forms, words.add_forms):
            dropped = including(dropped, form.form) if form.used else dropped
            added = added if form.used else including(added, form.form)
        return self.exploration.with_words(drop_forms=dropped, add_forms=added)

    def _taken_back(self, row: _Row) -> Exploration:
        words = self.exploration.words
        for name, query in words.concepts:
            if row.item in named_in(query, words.concepts):
                raise SaltonError(f"{concept_query(name)} uses {row.label}. Take that back first.")
        kept = without(getattr(words, row.kind), row.item)
        return self.exploration.with_words(**{row.kind: kept})

    def heading(self) -> str:
        return join_labels("Words", self.subject.title or self.subject.topic)

    def footer(self) -> Text | str:
        if self.progress or not self.forms:
            return super().footer()
        return f"{sum(form.used for form in self.forms):,} of {len(self.forms):,} forms in use"

    def above(self) -> list[Text]:
        if self.forms:
            return [concat(justify("      form", "documents", self.columns), style="muted")]
        is_empty = not (self.changes or self.is_waiting)
        return self.paragraphs(["Nothing is hidden, merged or named."] * is_empty)

    def entry(self, position: int, width: int) -> list[Text]:
        if position >= len(self.forms):
            row = self.changes[position - len(self.forms)]
            return [justify(row.label, truncate(row.note, width // 2, "muted"), width)]
        form = self.forms[position]
        name = text(f"[ ] {form.form}", "" if form.offered else "muted")
        if form.used:
            name = concat(text("[x] ", "accent"), form.form)
        return [justify(name, text(f"{form.documents:,}", "muted"), width)]

"""The forms proposed for the topic's words, to switch on and off."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from salton import core
from salton.core.errors import SaltonError
from salton.core.query.syntax import exact
from salton.core.request import Request
from salton.tui.explorer.drawing.cells import concat, join_labels, justify, text
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Exploration, including, without
from salton.tui.explorer.views.view import View

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.results import Form


class FormsView(ListPane["results.Forms"], View["results.Forms"]):
    view_name = "forms"
    shows = "The words that count as the topic"
    key = "f"
    description = "Forms of the topic's words, to switch on and off"
    hints = ("open: on or off", "next_pane: documents", "undo", "close: back")
    min_width = 36

    @classmethod
    def variants(cls, inputs: PaneInputs) -> Mapping[str, tuple[str, ...]]:
        if not inputs.exploration.subject.topic:
            raise SaltonError("Forms belong to a topic. Type one first.")
        return super().variants(inputs)

    def request(self) -> "Request[results.Forms]":
        return self.ask(core.Corpus.forms, self.ask.topic)

    @property
    def forms(self) -> "Sequence[Form]":
        return self.result.forms if self.has_result else ()

    def count(self) -> int:
        return len(self.forms)

    def selected(self, position: int) -> Selection:
        form = self.forms[position].form
        return Selection(self.subject, form, query=exact(form))

    def do_open(self) -> Exploration | None:
        if not self.forms:
            return None
        form, words = self.forms[self.cursor], self.exploration.words
        dropped, added = without(words.drop_forms, form.form), without(words.add_forms, form.form)
        # Switching a form twice removes the override, so that the corpus decides again.
        if (dropped, added) == (words.drop_forms, words.add_forms):
            dropped = including(dropped, form.form) if form.used else dropped
            added = added if form.used else including(added, form.form)
        return self.exploration.with_words(drop_forms=dropped, add_forms=added)

    do_mark = do_open

    def heading(self) -> str:
        return join_labels("Forms", self.subject.topic)

    def summary(self) -> str:
        return f"{sum(form.used for form in self.forms):,} of {self.count():,} in use"

    def above(self) -> list[Text]:
        if self.has_result and not self.forms:
            return self.paragraphs(["This topic has no words."])
        return [concat(justify("      form", "documents", self.columns), style="muted")]

    def entry(self, position: int, width: int) -> list[Text]:
        form = self.forms[position]
        name = (
            concat(text("[x] ", "accent"), form.form)
            if form.used
            else text(f"[ ] {form.form}", "" if form.offered else "muted")
        )
        return [justify(name, text(f"{form.documents:,}", "muted"), width)]

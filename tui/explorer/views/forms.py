"""The forms proposed for the topic's words, to switch on and off."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from salton.core.errors import SaltonError
from salton.core.query.syntax import exact
from salton.tui.explorer.cells import apart, row, text, titled
from salton.tui.explorer.exploration import Exploration, including, without
from salton.tui.explorer.panes.listing import ListPane
from salton.tui.explorer.questions import Questions
from salton.tui.explorer.scene import Scene, Selection
from salton.tui.explorer.views.view import View

if TYPE_CHECKING:
    from salton.core.analysis.results import Form


class Forms(ListPane, View):
    called = "forms"
    key = "f"
    purpose = "Forms of the topic's words, to switch on and off"
    hints = ("open: on or off", "next_pane: documents", "undo", "close: back")
    breadth = 36

    @classmethod
    def ways(cls, scene: Scene) -> Mapping[str, tuple[str, ...]]:
        if not scene.exploration.subject.topic:
            raise SaltonError("Forms belong to a topic. Type one first.")
        return super().ways(scene)

    def questions(self) -> Questions:
        return {"result": self.ask("forms", self.exploration.subject.topic)}

    @property
    def forms(self) -> "Sequence[Form]":
        return self.result.forms if self.result else ()

    def count(self) -> int:
        return len(self.forms)

    def selected(self, position: int) -> Selection:
        form = self.forms[position].form
        return Selection(self.subject, form, query=exact(form))

    def do_open(self) -> Exploration | None:
        if not self.forms:
            return None
        form, now = self.forms[self.cursor], self.exploration
        dropped, added = without(now.dropped_forms, form.form), without(now.added_forms, form.form)
        # A second switch returns the form to the corpus's own verdict.
        if (dropped, added) == (now.dropped_forms, now.added_forms):
            dropped = including(dropped, form.form) if form.used else dropped
            added = added if form.used else including(added, form.form)
        return now.but(dropped_forms=dropped, added_forms=added)

    do_mark = do_open

    def heading(self) -> str:
        return titled("Forms", self.subject.topic)

    def summary(self) -> str:
        return f"{sum(form.used for form in self.forms):,} of {self.count():,} in use"

    def above(self) -> list[Text]:
        if self.result and not self.forms:
            return self.prose(["This topic has no words."])
        return [row(apart("      form", "documents", self.columns), style="muted")]

    def entry(self, position: int, width: int) -> list[Text]:
        form = self.forms[position]
        name = (
            row(text("[x] ", "accent"), form.form)
            if form.used
            else text(f"[ ] {form.form}", "muted")
        )
        return [apart(name, text(f"{form.documents:,}", "muted"), width)]

"""The documents behind whatever is selected in the view."""

from rich.text import Text

from salton.tui.explorer.cells import titled
from salton.tui.explorer.panes.passages import PassageList
from salton.tui.explorer.questions import Ask, Questions
from salton.tui.explorer.scene import Scene, Selection


class Documents(PassageList):
    hints = ("open", "mark", "lines: in context", "export", "close: back")

    def questions(self) -> Questions:
        if (chosen := self.scene.selection) is None:
            return {}
        ask = Ask(self.exploration, chosen.subject)
        if chosen.component is not None:
            outliers = self.exploration.place.outliers
            component = None if outliers else chosen.component or None
            found = ask.components("documents", limit=None, component=component, outliers=outliers)
        elif chosen.term:
            found = ask("documents", chosen.subject.topic, limit=None, keyword=chosen.term)
        else:
            query = chosen.query or chosen.subject.topic
            found = ask("search", query, limit=None, within=chosen.within)
        return {"result": found, "highlighter": ask.highlighter(chosen.sought, chosen.query)}

    def source(self) -> Selection:
        return self.answered.selection or Selection(self.subject)

    def arrived(self, before: Scene, selected: Selection | None) -> None:
        self.cursor = 0

    def heading(self) -> str:
        if self._shows_outliers:
            return "Outliers"
        return titled("Documents", self.source().label)

    def corner(self) -> str:
        return ""

    def summary(self) -> str:
        place = super().corner()
        if self.source().component is None or not self.count():
            return place
        return f"{place} · {'least explained' if self._shows_outliers else 'by residual'}"

    def below(self) -> list[Text]:
        """The view beside it already gives the notes."""
        return self.prose(["No documents."]) if self.result and not self.count() else []

    @property
    def _shows_outliers(self) -> bool:
        return self.source().component is not None and self.answered.exploration.place.outliers

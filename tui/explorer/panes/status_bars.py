"""The line at the top of the screen, and the one at the bottom."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from salton.core.wording import amount
from salton.tui.explorer.drawing.cells import (
    concat,
    join_dotted,
    justify,
    text,
    truncate,
    truncate_start,
    wrap,
)
from salton.tui.explorer.panes.inputs import PaneInputs
from salton.tui.explorer.widgets.canvas import Canvas


class TitleBar(Canvas):
    """The corpus's name, the numbers of pins, marks and hidden words, and the scope."""

    inputs = PaneInputs()
    warning = ""

    def set_inputs(self, inputs: PaneInputs, warning: str) -> None:
        if (inputs, warning) != (self.inputs, self.warning):
            self.inputs, self.warning = inputs, warning
            self.redraw()

    def draw(self) -> Iterator[Text]:
        summary, state, width = self.inputs.summary, self.inputs.exploration, self.area.width - 1
        counted: dict[str, Sequence[object]] = {"pinned": state.pins, "marked": state.marks}
        counted |= {
            "hidden": state.words.hide,
            "merged": state.words.merge + state.words.merge_values,
        }
        facts = [f"{len(items):,} {name}" for name, items in counted.items() if items]
        if summary and summary.unit == "article":
            facts.insert(0, "whole articles")
        if summary and summary.skipped:
            facts.append(f"{len(summary.skipped):,} skipped")
        scope = Text()
        if breadcrumb := state.subject.breadcrumb:
            named = min(text(summary.name if summary else "").cell_len, width // 4)
            room = width - named - len(self.warning) - len(" salton   ·  where: ")
            scope = concat(text("where: ", "muted"), truncate_start(breadcrumb, room, "accent"))

        def title(name_width: int, *more: str) -> Text:
            name = truncate(summary.name if summary else "", name_width)
            warning = text(self.warning, "warning")
            about = (text(fact, "muted") for fact in (*more, *facts))
            return concat(" ", text("salton", "topic"), "  ", join_dotted(name, warning, *about))

        size = amount(summary.articles, "article") if summary else ""
        fuller = title(width, size), title(width // 3, size)
        fitting = (each for each in fuller if each.cell_len + scope.cell_len < width)
        yield justify(next(fitting, title(width // 4)), scope, width)


class StatusBar(Canvas):
    """Keys to try, or a notice. A notice stays until the next key, so nothing moves while idle."""

    notice = Text()
    _hints: Sequence[Text] = ()
    _last = Text()

    def set_hints(self, hints: Sequence[Text], last: Text) -> None:
        """As many hints as fit, and `last` in any case."""
        self._hints, self._last = hints, last
        self.redraw()

    def height(self, width: int) -> int:
        return len(self._notice_lines(width)) if self.notice else 1

    def draw(self) -> list[Text]:
        line, width = Text(" "), self.area.width
        if self.notice:
            return self._notice_lines(width)
        for hint in self._hints:
            if line.cell_len + hint.cell_len + self._last.cell_len + 4 <= width:
                line = concat(line, hint, "  ")
        return [justify(line, self._last, width - 1)]

    def _notice_lines(self, width: int) -> list[Text]:
        return [concat(" ", line) for line in wrap(self.notice, width - 2)[:4]]

"""The line at the top of the screen, and the one at the bottom."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from salton.core.wording import amount
from salton.tui.explorer.cells import apart, cut, cut_start, dotted, row, text, wrap
from salton.tui.explorer.panes.canvas import Canvas
from salton.tui.explorer.scene import Scene


class TitleBar(Canvas):
    """The corpus, what the user has set aside or kept, and the scope as a breadcrumb."""

    scene = Scene()
    is_unsaved = False

    def see(self, scene: Scene, is_unsaved: bool) -> None:
        if (scene, is_unsaved) != (self.scene, self.is_unsaved):
            self.scene, self.is_unsaved = scene, is_unsaved
            self.redraw()

    def draw(self) -> Iterator[Text]:
        summary, now, width = self.scene.summary, self.scene.exploration, self.area.width - 1
        kept: dict[str, Sequence[object]] = {"pinned": now.pins, "marked": now.marks}
        kept |= {"hidden": now.words.hide, "merged": now.words.merge}
        facts = [f"{len(items):,} {name}" for name, items in kept.items() if items]
        if summary and summary.skipped:
            facts.append(f"{len(summary.skipped):,} skipped")
        crumbs = cut_start(now.subject.crumbs, width // 2 - 7, "accent")
        scope = row(text("where: ", "muted"), crumbs) if crumbs else Text()

        def title(name_width: int, *more: str) -> Text:
            name = cut(summary.name if summary else "", name_width)
            unsaved = text("not saved" * self.is_unsaved, "warning")
            about = (text(fact, "muted") for fact in (*more, *facts))
            return row(" ", text("salton", "topic"), "  ", dotted(name, unsaved, *about))

        size = amount(summary.articles, "article") if summary else ""
        fuller = title(width, size), title(width // 3, size)
        fitting = (each for each in fuller if each.cell_len + scope.cell_len < width)
        yield apart(next(fitting, title(width // 3)), scope, width)


class StatusBar(Canvas):
    """Keys to try, or a notice. A notice stays until the next key, so nothing moves while idle."""

    notice = Text()
    _hints: Sequence[Text] = ()
    _last = Text()

    def suggest(self, hints: Sequence[Text], last: Text) -> None:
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
                line = row(line, hint, "  ")
        return [apart(line, self._last, width - 1)]

    def _notice_lines(self, width: int) -> list[Text]:
        return [row(" ", line) for line in wrap(self.notice, width - 2)[:4]]

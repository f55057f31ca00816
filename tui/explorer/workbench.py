"""The screen: it holds the exploration, and keeps the panes in step with it."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen

from salton.core.errors import SaltonError
from salton.tui.explorer.cells import text
from salton.tui.explorer.exploration import Exploration
from salton.tui.explorer.keymap import Keymap
from salton.tui.explorer.layout import Needs, Role, arrange
from salton.tui.explorer.library import Library
from salton.tui.explorer.panes.bars import StatusBar, TitleBar
from salton.tui.explorer.panes.canvas import Canvas, Framed
from salton.tui.explorer.panes.dialogs import Entry, Menu, Options, Sheet
from salton.tui.explorer.panes.documents import Documents
from salton.tui.explorer.panes.pane import Pane
from salton.tui.explorer.panes.query_box import QueryBox
from salton.tui.explorer.panes.reader import Reader
from salton.tui.explorer.scene import Scene, Selection
from salton.tui.explorer.themes import THEMES
from salton.tui.explorer.trail import Trail
from salton.tui.explorer.views import VIEWS
from salton.tui.explorer.views.view import View
from salton.tui.explorer.workers import Workers

BOX_HEIGHT = 3


class Workbench(Screen[None]):
    AUTO_FOCUS = ""
    DEFAULT_CSS = "Workbench { layers: panes dialog; overflow: hidden; }"

    def __init__(self, threads: Workers, keymap: Keymap) -> None:
        super().__init__()
        self.threads, self.keymap = threads, keymap
        self.library = Library(threads)
        self.trail = Trail(Exploration())
        self.role: Role = "view"
        """The pane that has the keys, or will have them back."""
        self.is_typing = False
        self.dialog: Menu | Sheet | None = None
        self.views = {view.called: view() for view in VIEWS}
        self.box, self.documents, self.reader = QueryBox(), Documents(), Reader()
        self.menu, self.sheet = Menu(), Sheet()
        self.title_bar, self.status_bar = TitleBar(), StatusBar()

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self.box, *self.views.values(), self.documents, self.reader)
        yield from (self.status_bar, self.menu, self.sheet)

    def on_resize(self) -> None:
        self.update()

    @property
    def exploration(self) -> Exploration:
        """With whatever is being typed."""
        return self.box.applied(self.trail.now) if self.is_typing else self.trail.now

    @property
    def scene(self) -> Scene:
        return Scene(self.exploration, self.library.summary, is_typing=self.is_typing)

    @property
    def view(self) -> View[Any]:
        """A view that a later release saved, and this one lacks, gives way to the first."""
        return self.views.get(self.exploration.place.shown, self.views[VIEWS[0].called])

    @property
    def panes(self) -> list[Pane[Any]]:
        return [*self.views.values(), self.documents, self.reader]

    @property
    def chain(self) -> dict[Role, Pane[Any]]:
        """Each pane shows what is selected in the one before."""
        between: dict[Role, Pane[Any]] = (
            {} if self.view.lists_passages else {"documents": self.documents}
        )
        return {"view": self.view, **between, "reader": self.reader}

    @property
    def pane(self) -> Pane[Any]:
        return self.chain.get(self.role, self.view)

    @property
    def active(self) -> Framed:
        return self.dialog or (self.box if self.is_typing else self.pane)

    @property
    def is_behind(self) -> bool:
        """Whether the list under the cursor is about to be replaced."""
        return self.view.is_waiting or (self.role != "view" and self.documents.is_waiting)

    @property
    def selection(self) -> Selection:
        """A key typed ahead must not act on the old list, so that selects nothing."""
        if self.is_behind:
            return Selection(self.exploration.subject)
        return self.pane.selection() or self.view.selection() or Selection(self.exploration.subject)

    def missing(self, advice: str) -> SaltonError:
        """The error for a key that needs something to be selected."""
        return SaltonError("The list was not ready. Try again." if self.is_behind else advice)

    def change(self, exploration: Exploration, notice: str = "") -> None:
        before = self.trail.now.place
        self.trail.advance(exploration)
        if (before.shown, before.subject) != (exploration.place.shown, exploration.subject):
            self.role = "view"
        self.say(notice)

    def say(self, notice: str, style: str = "") -> None:
        self.status_bar.notice = text(notice, style)

    def offer(self, options: Options) -> None:
        self.dialog = self.menu
        self.menu.offer(options)

    def present(self, title: str, entries: Sequence[Entry]) -> None:
        self.dialog = self.sheet
        self.sheet.offer(title, entries)

    def wear(self, theme: str) -> None:
        self.app.console.push_theme(THEMES[theme])
        for widget in self.query(Canvas):
            widget.restyle()
        self.refresh()
        self.box.field.refresh()

    def then_update(self, handle: Callable[..., object]) -> Callable[..., None]:
        """For news from a thread, which no key press follows."""

        def handled(*news: object) -> None:
            handle(*news)
            self.update()

        return handled

    def update(self) -> None:
        """Bring everything into line with the exploration. It runs after every key and answer."""
        if self.role not in self.chain:
            self.role = "view"
        scene = self.scene
        self.library.keep(self.trail.now)
        before = {pane: pane.area for pane in self.chain.values()}
        self._inform(scene, self._arrange())
        is_behind = False
        for pane, area in before.items():
            is_behind |= pane.is_waiting
            pane.lag(is_behind, has_moved=pane.area != area)
        self.title_bar.see(scene, self.library.is_unsaved)
        if not self.is_typing:
            self.box.rest(scene.exploration.subject.topic)
        field = getattr(self.active, "field", None)
        self.set_focus(field, scroll_visible=False)
        self.status_bar.suggest(self._hints(), Text() if field else self.keymap.hint("help"))

    def _arrange(self) -> list[Pane[Any]]:
        """Place every widget, and return the panes that show."""
        width, height = self.app.size
        status = self.status_bar.height(width)
        self.title_bar.put(Region(0, 0, width, 1))
        self.box.put(Region(0, 1, width, BOX_HEIGHT))
        self.status_bar.put(Region(0, max(0, height - status), width, status))
        room = Region(0, 1 + BOX_HEIGHT, width, max(3, height - 1 - BOX_HEIGHT - status))
        needs = Needs(self.view.breadth, not self.view.lists_passages)
        areas = {self.chain[role]: area for role, area in arrange(room, needs, self.role).items()}
        for pane in self.panes:
            pane.put(areas.get(pane))
            pane.activate(pane is self.active)
        self.box.activate(self.box is self.active)
        for dialog in (self.menu, self.sheet):
            dialog.activate(dialog is self.dialog)
            dialog.put(dialog.area_on(self.app.size) if dialog is self.dialog else None)
        return list(areas)

    def _inform(self, scene: Scene, shown: list[Pane[Any]]) -> None:
        """A pane waits for the one before it, so that nothing is worked out twice or in vain."""
        chain, courier = list(self.chain.values()), self.library.courier
        needed = chain[: max(map(chain.index, shown)) + 1]
        self.box.see(scene)
        if courier is None:
            self.view.see(scene)
            self.view.report(self.library.progress)
            return
        for pane in self.panes:
            if pane not in needed:
                courier.dismiss(pane)
        selection = None
        for pane in needed:
            pane.see(scene.but(selection=selection))
            courier.serve(pane, is_urgent=pane is self.view)
            if pane.is_waiting:
                break
            selection = pane.selection()
        if not self.view.is_waiting:
            courier.serve(self.box)
            courier.prepare()

    def _hints(self) -> list[Text]:
        if self.active is self.box:
            return self.box.choices() or self.keymap.hints(self.box.hints)
        return self.keymap.hints(self.active.hints)

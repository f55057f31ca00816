"""The screen: it holds the exploration, and keeps the panes in step with it."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen

from salton.core.errors import SaltonError
from salton.tui.explorer.background.threads import WorkerThreads
from salton.tui.explorer.drawing.cells import concat, text
from salton.tui.explorer.drawing.themes import THEMES
from salton.tui.explorer.keymap import Keymap
from salton.tui.explorer.layout import PaneRole, ViewNeeds, arrange
from salton.tui.explorer.open_corpus import OpenCorpus
from salton.tui.explorer.panes.documents import DocumentList
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.pane import Pane
from salton.tui.explorer.panes.query_box import QueryBox
from salton.tui.explorer.panes.reader import Reader
from salton.tui.explorer.panes.status_bars import StatusBar, TitleBar
from salton.tui.explorer.state.exploration import Exploration
from salton.tui.explorer.state.history import History
from salton.tui.explorer.state.tags import ShownTags
from salton.tui.explorer.tab_bar import TabBar
from salton.tui.explorer.views import VIEWS
from salton.tui.explorer.views.view import View
from salton.tui.explorer.widgets.canvas import Canvas, Framed
from salton.tui.explorer.widgets.dialogs import Entry, InfoSheet, Menu, MenuContent

BOX_HEIGHT = 3


class MainScreen(Screen[None]):
    AUTO_FOCUS = ""
    DEFAULT_CSS = "MainScreen { layers: panes dialog; overflow: hidden; }"

    def __init__(self, threads: WorkerThreads, keymap: Keymap["MainScreen"]) -> None:
        super().__init__()
        self.threads, self.keymap = threads, keymap
        self.open_corpus = OpenCorpus(threads)
        self.history = History(Exploration())
        self.active_role: PaneRole = "view"
        """The pane that has the focus, or will get it back from the query box or a dialog."""
        self.is_typing = False
        self.awaits_topic = False
        """At the start the query box has the focus, but only typing makes it keep it."""
        self.first_key = ""
        """The tab's key that left the query box at the start, until the next key."""
        self.dialog: Menu | InfoSheet | None = None
        self.views = {view.view_name: view() for view in VIEWS}
        self.box = QueryBox(forms_keys=keymap.keys_of("forms"))
        self.documents, self.reader = DocumentList(), Reader()
        self.menu, self.sheet = Menu(), InfoSheet()
        self.first_look = InfoSheet()
        """What was understood of a new corpus. It takes no key, and goes at the first."""
        self.shows_first_look = False
        self.title_bar, self.tab_bar, self.status_bar = TitleBar(), TabBar(keymap), StatusBar()

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self.box, *self.views.values(), self.documents, self.reader)
        yield from (self.tab_bar, self.status_bar, self.first_look, self.menu, self.sheet)

    def on_resize(self) -> None:
        self.update()

    @property
    def exploration(self) -> Exploration:
        """The current exploration, including the query that is being typed."""
        return self.box.applied_to(self.history.state) if self.is_typing else self.history.state

    @property
    def inputs(self) -> PaneInputs:
        summary, session = self.open_corpus.summary, self.open_corpus.tags
        tags = session.shown if session else ShownTags()
        return PaneInputs(self.exploration, summary, is_typing=self.is_typing, tags=tags)

    @property
    def view(self) -> View[Any]:
        """The current view. If a later release saved one that this one lacks, the first view."""
        return self.views.get(self.exploration.place.view_name, self.views[VIEWS[0].view_name])

    @property
    def panes(self) -> list[Pane[Any]]:
        return [*self.views.values(), self.documents, self.reader]

    @property
    def pane_chain(self) -> dict[PaneRole, Pane[Any]]:
        """The panes in use, in order. Each shows what is selected in the one before."""
        middle: dict[PaneRole, Pane[Any]] = (
            {} if self.view.lists_passages else {"documents": self.documents}
        )
        return {"view": self.view, **middle, "reader": self.reader}

    @property
    def pane(self) -> Pane[Any]:
        return self.pane_chain.get(self.active_role, self.view)

    @property
    def active(self) -> Framed:
        return self.dialog or (self.box if self.is_typing or self.awaits_topic else self.pane)

    @property
    def is_box_fresh(self) -> bool:
        """Whether the query box has the focus, and the next character would begin a query."""
        return self.active is self.box and (self.awaits_topic or not self.box.input.value)

    @property
    def is_outdated(self) -> bool:
        """Whether the list under the cursor is about to be replaced."""
        return self.view.is_waiting or (self.active_role != "view" and self.documents.is_waiting)

    @property
    def selection(self) -> Selection:
        """Empty while the list is being replaced, so that a key typed ahead cannot act on it."""
        if self.is_outdated:
            return Selection(self.exploration.subject)
        return self.pane.selection() or self.view.selection() or Selection(self.exploration.subject)

    def keys_for(self, action: str) -> str:
        """What to press for an action, from wherever the focus is."""
        key = self.keymap.key_of(action)
        works_here = self.active is self.pane or (self.awaits_topic and not key[0].isalnum())
        return key if works_here else f"{self.keymap.key_of('close')} then {key}"

    def selection_error(self, advice: str) -> SaltonError:
        """The error for a key that needs something to be selected."""
        return SaltonError("The list was not ready. Try again." if self.is_outdated else advice)

    def undoable(self, notice: str) -> str:
        return f"{notice} {self.keymap.key_of('undo')} undoes it."

    def change(self, exploration: Exploration, notice: str = "") -> None:
        before = self.history.state.place
        self.history.push(exploration)
        if (before.view_name, before.subject) != (exploration.place.view_name, exploration.subject):
            self.active_role = "view"
        self.show_notice(notice)

    def show_notice(self, notice: str, style: str = "") -> None:
        self.status_bar.notice = text(notice, style)

    def open_menu(self, options: MenuContent) -> None:
        self.dialog = self.menu
        self.menu.set_content(options)

    def open_sheet(
        self, title: str, entries: Sequence[Entry], on_enter: Callable[[], object] | None = None
    ) -> None:
        self.dialog, self.sheet.on_enter = self.sheet, on_enter
        self.sheet.set_content(title, entries)

    def show_first_look(self, entries: Sequence[Entry]) -> None:
        self.first_look.set_content("What Salton understood", entries)
        self.shows_first_look = True

    def set_theme(self, theme: str) -> None:
        self.app.console.push_theme(THEMES[theme])
        for widget in self.query(Canvas):
            widget.clear_style_cache()
        self.refresh()
        self.box.input.refresh()

    def then_update(self, handle: Callable[..., object]) -> Callable[..., None]:
        """Wrap a thread's callback so that the screen is updated afterwards, as after a key."""

        def handled(*arguments: object) -> None:
            handle(*arguments)
            self.update()

        return handled

    def update(self) -> None:
        """Lay out the widgets and give them the exploration. Runs after every key and result."""
        if self.active_role not in self.pane_chain:
            self.active_role = "view"
        inputs = self.inputs
        self.open_corpus.save(self.history.state)
        if self.open_corpus.tags:
            self.open_corpus.tags.follow_marks(self.history.state.marks)
            self.open_corpus.tags.follow_file()
        if self.dialog is self.sheet:
            self.sheet.follow_source()
        before = {pane: pane.area for pane in self.pane_chain.values()}
        self._update_panes(inputs, self._arrange())
        is_outdated = False
        for pane, area in before.items():
            is_outdated |= pane.is_waiting
            pane.blank_while_outdated(is_outdated, has_moved=pane.area != area)
        self.title_bar.set_inputs(inputs, self.open_corpus.warning)
        if not self.is_typing:
            self.box.show_topic(inputs.exploration.subject.topic, selected=self.awaits_topic)
        self.tab_bar.set_view(type(self.view), inputs, not (self.dialog or self.is_typing))
        field = getattr(self.active, "input", None)
        self.set_focus(field, scroll_visible=False)
        self.status_bar.set_hints(self._hints(), self._last_hints())

    def _arrange(self) -> list[Pane[Any]]:
        """Place every widget, and return the panes that show."""
        width, height = self.app.size
        status = self.status_bar.height(width)
        self.title_bar.set_area(Region(0, 0, width, 1))
        self.box.set_area(Region(0, 1, width, BOX_HEIGHT))
        self.status_bar.set_area(Region(0, max(0, height - status), width, status))
        self.tab_bar.set_area(Region(0, 1 + BOX_HEIGHT, width, 1))
        room = Region(0, 2 + BOX_HEIGHT, width, max(3, height - 2 - BOX_HEIGHT - status))
        needs = ViewNeeds(self.view.min_width, not self.view.lists_passages)
        areas = {
            self.pane_chain[name]: area
            for name, area in arrange(room, needs, self.active_role).items()
        }
        for pane in self.panes:
            pane.set_area(areas.get(pane))
            pane.activate(pane is self.active)
        self.box.activate(self.box is self.active)
        for dialog in (self.menu, self.sheet):
            dialog.activate(dialog is self.dialog)
            dialog.set_area(dialog.area_on(self.app.size) if dialog is self.dialog else None)
        self.first_look.set_area(
            self.first_look.area_below(room) if self.shows_first_look else None
        )
        return list(areas)

    def _update_panes(self, inputs: PaneInputs, shown: list[Pane[Any]]) -> None:
        """Start each pane's jobs, but only once the pane before it has its result and selection."""
        pane_chain, dispatcher = list(self.pane_chain.values()), self.open_corpus.dispatcher
        needed = pane_chain[: max(map(pane_chain.index, shown)) + 1]
        self.box.set_inputs(inputs)
        if dispatcher is None:
            self.view.set_inputs(inputs)
            self.view.set_progress(self.open_corpus.progress)
            return
        for pane in self.panes:
            if pane not in needed:
                dispatcher.stop(pane)
        selection = None
        for pane in needed:
            pane.set_inputs(inputs.replace(selection=selection))
            dispatcher.refresh(pane, is_urgent=pane is self.view)
            if pane.is_waiting:
                break
            selection = pane.selection()
        if not self.view.is_waiting:
            dispatcher.refresh(self.box)
            dispatcher.prepare()

    def _hints(self) -> list[Text]:
        if self.active is not self.box:
            is_review = not self.dialog and self.inputs.tags.under_review(self.exploration)
            review = ["more: accept", "fewer: reject"] * bool(is_review)
            last = ["palette: commands"] * (not self.dialog)
            return self.keymap.hints([*review, *self.active.hints, *last])
        if self.awaits_topic:
            browse = self.keymap.hint("down: or a tab's key to look around")
            return [concat(text("Type a topic, or press ", "muted"), browse)]
        return self.box.completion_hints() or self.keymap.hints(self.box.hints)

    def _last_hints(self) -> Text:
        """Those that are always in sight."""
        if self.dialog:
            return Text()
        hints = self.keymap.hints(["help"] * (self.active is not self.box or self.is_box_fresh))
        if self.active is self.box:
            hints.append(self.keymap.hint("quit", while_typing=True))
        return Text("  ").join(hints)

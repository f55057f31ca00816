"""Actions that move the focus between the panes, the query box and the dialogs."""

from salton.tui.explorer.actions.reporting import write_line
from salton.tui.explorer.layout import PaneRole
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.views.map import MapView
from salton.tui.explorer.views.report import ReportView
from salton.tui.explorer.widgets.lists import CursorList

COMPLETIONS = 8


def edit_topic(screen: MainScreen, *, scope: bool = False) -> None:
    if not (scope or screen.view.follows_topic):
        screen.change(screen.exploration.with_view())
    screen.box.begin(screen.exploration, scope=scope)
    screen.is_typing, screen.active_role = True, "view"
    complete(screen)


def edit_scope(screen: MainScreen) -> None:
    edit_topic(screen, scope=True)


def complete(screen: MainScreen) -> None:
    """Start looking for completions of the text in the query box."""
    box, typed, words = screen.box, screen.box.typed, screen.history.state.words
    if not (dispatcher := screen.open_corpus.dispatcher):
        return

    def show(found: object) -> None:
        if screen.is_typing and isinstance(found, list):
            box.set_completions(found)

    def find() -> list[str]:
        if typed or box.edits_scope:
            return dispatcher.corpus.complete(typed, COMPLETIONS, words=words)
        return dispatcher.corpus.suggest(COMPLETIONS, words=words)

    screen.threads.start("complete", find, screen.then_update(show))


def open_selected(screen: MainScreen) -> None:
    if screen.dialog:
        is_sheet, chosen = screen.dialog is screen.sheet, screen.menu.chosen
        if chosen or is_sheet:
            screen.dialog = None
        if run := screen.sheet.on_enter if is_sheet else chosen and chosen.run:
            run()
    elif screen.is_typing:
        _leave_box(screen, keep=True)
    elif isinstance(screen.pane, ReportView):
        write_line(screen, screen.pane)
    elif screen.active_role != "reader":
        _shift(screen, 1)


def close(screen: MainScreen) -> None:
    """Leave the innermost of: a dialog, the query box, a pane, a view, a topic or scope."""
    state, place = screen.exploration, screen.exploration.place
    if dialog := screen.dialog:
        screen.dialog = None
        if dialog is screen.menu:
            screen.menu.options.on_cancel()
    elif screen.is_typing:
        _leave_box(screen, keep=False)
    elif screen.active_role != "view":
        _shift(screen, -1)
    elif place.view:
        close_view(screen)
    elif place.side_by_side:
        screen.change(state.with_place(side_by_side=False))
    else:
        _go_back(screen)


def _go_back(screen: MainScreen) -> None:
    """To the last topic or scope. In a reopened exploration, out of the zoom, then the topic."""
    state, history = screen.exploration, screen.history
    if not history.back():
        wider = state.with_subject(zoom=state.subject.zoom[:-1])
        history.retreat(wider if state.subject.zoom else state.with_topic("").showing("themes"))
    if screen.exploration.subject != state.subject:
        screen.show_notice(screen.undoable("Went back."))


def close_view(screen: MainScreen) -> None:
    screen.history.retreat(screen.exploration.without_view())
    screen.active_role = "view"


def next_pane(screen: MainScreen) -> None:
    if screen.is_typing:
        _leave_box(screen, keep=True)
    else:
        _shift(screen, 1)


def previous_pane(screen: MainScreen) -> None:
    if screen.is_typing:
        _leave_box(screen, keep=True)
    _shift(screen, -1)


def step_document(screen: MainScreen, steps: int) -> None:
    """Move in the list that the reader follows, from whichever pane."""
    *_, source, _ = screen.pane_chain.values()
    if isinstance(source, MapView):
        source.step(steps)
    elif isinstance(source, CursorList):
        source.move(steps)


def step_in_reader(screen: MainScreen, steps: int) -> None:
    if screen.pane is screen.reader:
        step_document(screen, steps)


def step_hit(screen: MainScreen, steps: int) -> None:
    if screen.reader.display:
        screen.reader.step_hit(steps)


def _shift(screen: MainScreen, steps: int) -> None:
    roles: list[PaneRole] = list(screen.pane_chain)
    screen.active_role = roles[(roles.index(screen.active_role) + steps) % len(roles)]


def _leave_box(screen: MainScreen, *, keep: bool) -> None:
    typed = screen.exploration
    screen.is_typing = False
    screen.box.end()
    if keep:
        screen.change(typed.with_history())

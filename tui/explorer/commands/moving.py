"""Between the panes, into the topic box, and back out."""

from salton.tui.explorer.layout import Role
from salton.tui.explorer.panes.listing import Listing
from salton.tui.explorer.views.map import Map
from salton.tui.explorer.workbench import Workbench

COMPLETIONS = 8


def edit_topic(bench: Workbench, *, scope: bool = False) -> None:
    if not (scope or bench.view.follows_topic):
        bench.change(bench.exploration.viewing())
    bench.box.begin(bench.exploration, scope=scope)
    bench.is_typing, bench.role = True, "view"
    complete(bench)


def edit_scope(bench: Workbench) -> None:
    edit_topic(bench, scope=True)


def complete(bench: Workbench) -> None:
    """Look for ways to finish what is in the box."""
    box, typed = bench.box, bench.box.typed
    if not (courier := bench.library.courier):
        return

    def offer(found: object) -> None:
        if bench.is_typing and isinstance(found, list):
            box.offer(found)

    def look() -> list[str]:
        if typed or box.edits_scope:
            return courier.corpus.complete(typed, COMPLETIONS)
        return courier.corpus.suggest(COMPLETIONS)

    bench.threads.start("complete", look, bench.then_update(offer))


def open_selected(bench: Workbench) -> None:
    if bench.dialog:
        chosen = bench.menu.chosen if bench.dialog is bench.menu else None
        if chosen or bench.dialog is bench.sheet:
            bench.dialog = None
        if chosen:
            chosen.run()
    elif bench.is_typing:
        _leave_box(bench, keep=True)
    elif bench.role != "reader":
        _shift(bench, 1)


def close(bench: Workbench) -> None:
    """Out of whatever is innermost."""
    now, place = bench.exploration, bench.exploration.place
    if dialog := bench.dialog:
        bench.dialog = None
        if dialog is bench.menu:
            bench.menu.options.declined()
    elif bench.is_typing:
        _leave_box(bench, keep=False)
    elif bench.role != "view":
        _shift(bench, -1)
    elif place.view:
        bench.change(now.closed())
    elif place.side_by_side:
        bench.change(now.at(side_by_side=False))
    else:
        bench.change(now.about(zoom=now.subject.zoom[:-1]))


def next_pane(bench: Workbench) -> None:
    if bench.is_typing:
        _leave_box(bench, keep=True)
    else:
        _shift(bench, 1)


def previous_pane(bench: Workbench) -> None:
    if bench.is_typing:
        _leave_box(bench, keep=True)
    _shift(bench, -1)


def step_document(bench: Workbench, steps: int) -> None:
    """Move in the list that the reader follows, from whichever pane."""
    *_, source, _ = bench.chain.values()
    if isinstance(source, Map):
        source.step(steps)
    elif isinstance(source, Listing):
        source.move(steps)


def step_hit(bench: Workbench, steps: int) -> None:
    if bench.reader.display:
        bench.reader.step_hit(steps)


def _shift(bench: Workbench, steps: int) -> None:
    roles: list[Role] = list(bench.chain)
    bench.role = roles[(roles.index(bench.role) + steps) % len(roles)]


def _leave_box(bench: Workbench, *, keep: bool) -> None:
    typed = bench.exploration
    bench.is_typing = False
    bench.box.end()
    if keep:
        bench.change(typed.remembering())

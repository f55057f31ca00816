"""To other topics, scopes, views and models."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from salton.core.errors import SaltonError
from salton.core.query.syntax import all_of, any_of, exact
from salton.tui.explorer.exploration import Exploration, Model, including, without
from salton.tui.explorer.panes.dialogs import Choice, Options, among
from salton.tui.explorer.trail import Trail
from salton.tui.explorer.views.view import View
from salton.tui.explorer.workbench import Workbench


def selected_term(bench: Workbench) -> str:
    if not (term := bench.selection.term):
        raise bench.missing("Select a keyword, or a word of a component, first.")
    return term


def toggle_components(bench: Workbench) -> None:
    now = bench.exploration
    bench.change(now.viewing().at(components=not now.place.components))


def toggle_outliers(bench: Workbench) -> None:
    now = bench.exploration
    outliers = not (now.place.outliers and bench.selection.component is not None)
    bench.change(now.viewing().at(components=True, outliers=outliers))


def open_view(view: type[View[Any]], bench: Workbench) -> None:
    """Its own key closes it again."""
    before = bench.exploration
    is_open = bench.view.called == view.called
    if is_open and not view.asks:
        bench.change(before.closed())
        return
    subtopic = before.place.subtopic if is_open else view.subtopic_of(bench.selection)
    is_drilling = before.place.shown == "pins" or subtopic is not None
    now = _on_selection(bench) if is_drilling and view.follows_topic else before
    origin = before.place.but(origin=None) if subtopic and not is_open else None

    def opened(arguments: tuple[str, ...]) -> None:
        bench.change(now.viewing(view.called, *arguments, subtopic=subtopic).at(origin=origin))

    ways = view.ways(bench.scene.but(exploration=now))
    choices = [Choice(name, partial(opened, arguments)) for name, arguments in ways.items()]
    if len(choices) == 1:
        choices[0].run()
    else:
        bench.offer(Options(view.asks, among(choices)))


def go_to_term(bench: Workbench) -> None:
    _change_topic(bench, lambda _, term: term)


def add_term(bench: Workbench) -> None:
    _change_topic(bench, any_of)


def require_term(bench: Workbench) -> None:
    _change_topic(bench, all_of)


def zoom_in(bench: Workbench) -> None:
    if not (step := bench.selection.step):
        raise bench.missing("Select a component, a keyword, a date or a value to zoom into.")
    bench.change(_on_selection(bench).zoomed(step))


def zoom_out(bench: Workbench) -> None:
    now = bench.exploration
    if not now.subject.scope:
        raise SaltonError("This is the whole corpus already.")
    bench.change(now.about(zoom=now.subject.zoom[:-1]) if now.subject.zoom else now.with_scope(""))


def retrace(step: Callable[[Trail], bool], nothing: str, bench: Workbench) -> None:
    shown = bench.view
    if not step(bench.trail):
        raise SaltonError(nothing)
    if bench.view is not shown:
        bench.role = "view"


def toggle_pin(bench: Workbench) -> None:
    now = bench.exploration
    subject = bench.selection.subject if now.place.shown == "pins" else now.subject
    if subject in now.pins:
        pins = without(now.pins, subject)
        now = now.but(pins=pins).at(side_by_side=now.place.side_by_side and bool(pins))
        bench.change(now, f"Unpinned {subject.label}.")
    elif now.pins:
        bench.change(now.but(pins=including(now.pins, subject)).viewing().at(side_by_side=True))
    else:
        hint = "Pin another topic, scope or baseline to see them side by side."
        bench.change(now.but(pins=(subject,)), f"Pinned. {hint}")


def toggle_side_by_side(bench: Workbench) -> None:
    now = bench.exploration
    if not now.pins:
        raise SaltonError(f"Nothing is pinned. {bench.keymap.key_of('pin')} pins this topic.")
    bench.change(now.viewing().at(side_by_side=now.place.shown != "pins"))


def use_model(changes: Mapping[str, str | None], bench: Workbench) -> None:
    """Solve the current subject another way. With no changes, in Salton's own way."""
    now = bench.exploration
    model = now.subject.model.but(**changes) if changes else Model()
    if changes.keys() & {"keywords", "components", "weighting"}:
        now = now.viewing().at(components="keywords" not in changes)
    hint = f"{bench.keymap.key_of('pin')} pins it, to stand beside another model."
    bench.change(now.about(model=model), hint)


def _change_topic(bench: Workbench, combine: Callable[[str, str], str]) -> None:
    term, now = selected_term(bench), _on_selection(bench)
    query = term if term.isalnum() and term not in ("and", "or", "not") else exact(term)
    changed = now.with_topic(combine(now.subject.topic, query)).viewing().at(components=False)
    bench.change(changed.remembering())


def _on_selection(bench: Workbench) -> Exploration:
    """Drilling down from a column makes its subject the current one."""
    now = bench.exploration
    is_several = now.place.shown in ("pins", "contrast")
    return now.at(subject=bench.selection.subject) if is_several else now

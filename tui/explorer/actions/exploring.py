"""Actions that change the topic, the scope, the pins or the model."""

from collections.abc import Callable, Mapping

from salton.core.errors import SaltonError
from salton.core.query.syntax import all_of, any_of, exact
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.state.exploration import Exploration, ModelChoice, including, without
from salton.tui.explorer.state.history import History


def selected_term(screen: MainScreen) -> str:
    if not (term := screen.selection.term):
        raise screen.selection_error("Select a keyword first, or with → a word of a theme.")
    return term


def toggle_outliers(screen: MainScreen) -> None:
    state = screen.exploration
    outliers = not (state.place.outliers and screen.selection.component is not None)
    screen.change(state.with_view().with_place(components=True, outliers=outliers))


def go_to_term(screen: MainScreen) -> None:
    if (theme := screen.selection.theme_subject) and not screen.selection.term:
        screen.change(screen.exploration.with_view().with_place(subject=theme, themes=False))
    else:
        _change_topic(screen, lambda _, term: term)


def add_term(screen: MainScreen) -> None:
    _change_topic(screen, any_of)


def require_term(screen: MainScreen) -> None:
    _change_topic(screen, all_of)


def zoom_in(screen: MainScreen) -> None:
    if not (step := screen.selection.zoom):
        raise screen.selection_error(
            "Select a theme, a component, a keyword, a date or a value to zoom into."
        )
    screen.change(with_selected_subject(screen).zoomed(step))


def zoom_out(screen: MainScreen) -> None:
    state = screen.exploration
    if not state.subject.scope:
        raise SaltonError("This is the whole corpus already.")
    screen.change(
        state.with_subject(zoom=state.subject.zoom[:-1])
        if state.subject.zoom
        else state.with_scope("")
    )


def step_history(step: Callable[[History], bool], error: str, screen: MainScreen) -> None:
    shown = screen.view
    if not step(screen.history):
        raise SaltonError(error)
    if screen.view is not shown:
        screen.active_role = "view"


def toggle_pin(screen: MainScreen) -> None:
    state = screen.exploration
    subject = screen.selection.subject if state.place.view_name == "pins" else state.subject
    if screen.view.view_name == "themes" and screen.is_outdated:
        raise screen.selection_error("")
    subject = screen.selection.theme_subject or subject
    if subject in state.pins:
        pins = without(state.pins, subject)
        state = state.replace(pins=pins).with_place(
            side_by_side=state.place.side_by_side and bool(pins)
        )
        screen.change(state, f"Unpinned {subject.label}.")
    elif state.pins:
        screen.change(
            state.replace(pins=including(state.pins, subject))
            .with_view()
            .with_place(side_by_side=True)
        )
    else:
        hint = "Pin another topic, scope or baseline to see them side by side."
        screen.change(state.replace(pins=(subject,)), f"Pinned. {hint}")


def use_model(changes: Mapping[str, str | None], screen: MainScreen) -> None:
    """Change the subject's recipe, method or weighting. With no changes, restore the defaults."""
    state = screen.exploration
    model = state.subject.model.replace(**changes) if changes else ModelChoice()
    if changes.keys() & {"keywords", "components", "weighting"}:
        state = state.with_view().with_place(components="keywords" not in changes, themes=False)
    hint = f"{screen.keymap.key_of('pin')} pins it, to stand beside another model."
    screen.change(state.with_subject(model=model), hint)


def _change_topic(screen: MainScreen, combine: Callable[[str, str], str]) -> None:
    term, state = selected_term(screen), with_selected_subject(screen)
    query = term if term.isalnum() and term not in ("and", "or", "not") else exact(term)
    changed = (
        state.with_topic(combine(state.subject.topic, query))
        .with_view(screen.view.view_name if screen.view.grows_topic and combine is any_of else "")
        .with_place(components=False, themes=False)
    )
    screen.change(changed.with_history())


def with_selected_subject(screen: MainScreen) -> Exploration:
    """The exploration, moved to the selected column's subject if several subjects are shown."""
    state = screen.exploration
    is_several = state.place.view_name in ("pins", "contrast")
    return state.with_place(subject=screen.selection.subject) if is_several else state

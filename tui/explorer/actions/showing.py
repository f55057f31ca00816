"""Actions that change the view: by its tab, by its own key, or by what it is divided by."""

from functools import partial

from salton.core.errors import SaltonError
from salton.tui.explorer.actions.exploring import with_selected_subject
from salton.tui.explorer.actions.navigation import close_view, edit_topic
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.state.exploration import Exploration
from salton.tui.explorer.tab_bar import offered
from salton.tui.explorer.views import Tab, ViewClass, in_tabs
from salton.tui.explorer.views.trend import TrendView
from salton.tui.explorer.widgets.dialogs import Choice, MenuContent, filtered


def open_tab(tab: Tab, screen: MainScreen) -> None:
    """Show the tab's first view, or its next if one is showing. The topic and scope stay."""
    current, state = in_tabs(type(screen.view)), screen.exploration
    if screen.view.view_name == "pins":
        state = with_selected_subject(screen)
    inputs = screen.inputs.replace(exploration=state)
    if not (views := offered(tab, current, inputs)):
        tab.views[0].first_arguments(inputs)  # Raises the reason, unless it is the want of a topic.
        screen.change(state.showing(tab.views[0].view_name))
        edit_topic(screen)
        screen.show_notice("Type a topic first.")
        return
    view = views[(views.index(current) + 1) % len(views)] if current in views else views[0]
    if view is not current:
        arguments = view.first_arguments(inputs)
        if view is TrendView and screen.selection.component:
            screen.change(_on_selection(screen, view, arguments))
        else:
            screen.change(state.showing(view.view_name, *arguments))
    screen.active_role = "view"


def toggle_view(name: str, screen: MainScreen) -> None:
    """Open a view on the selection, or close it if it is open already."""
    if screen.view.view_name == name:
        close_view(screen)
        return
    view = type(screen.views[name])
    state = _on_selection(screen, view, ())
    arguments = view.first_arguments(screen.inputs.replace(exploration=state))
    screen.change(state.with_place(arguments=arguments))


def toggle_components(screen: MainScreen) -> None:
    state = screen.exploration
    is_shown = state.place.components and not state.place.view
    screen.change(state.with_view().with_place(components=not is_shown))


def choose_variant(screen: MainScreen) -> None:
    """Offer the variants of the view, or if it has none, those of the trend."""
    if own := screen.view.variants(screen.inputs):
        title, here = screen.view.menu_title, screen.exploration
        states = {name: here.with_place(arguments=arguments) for name, arguments in own.items()}
    else:
        title, variants = TrendView.menu_title, TrendView.variants(screen.inputs).items()
        states = {name: _on_selection(screen, TrendView, arguments) for name, arguments in variants}
    if not states:
        raise SaltonError("This corpus has no dates and no fields to group it by.")
    choices = [Choice(name, partial(screen.change, state)) for name, state in states.items()]
    if len(choices) == 1:
        choices[0].run()
    else:
        screen.open_menu(MenuContent(title, filtered(choices)))


def _on_selection(screen: MainScreen, view: ViewClass, arguments: tuple[str, ...]) -> Exploration:
    """The exploration with this view open, on the selected term, component or group."""
    before, subtopic = screen.exploration, view.subtopic_of(screen.selection)
    if screen.view.is_on_topic and screen.active_role == "view":
        subtopic = None
    is_drilling = before.place.view_name == "pins" or subtopic is not None
    state = with_selected_subject(screen) if is_drilling and view.follows_topic else before
    origin = before.place.replace(origin=None) if subtopic else None
    return state.with_view(view.view_name, *arguments, subtopic=subtopic).with_place(origin=origin)

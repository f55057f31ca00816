"""The action of a tab's key."""

from salton.tui.explorer.actions.navigation import edit_topic
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.tab_bar import offered
from salton.tui.explorer.views import TABS


def open_tab(tab: str, screen: MainScreen) -> None:
    """Show the tab's first view, or its next if one is showing. The topic and scope stay."""
    inputs, current = screen.inputs, type(screen.view)
    if not (views := offered(tab, current, inputs)):
        TABS[tab][0].variants(inputs)  # Raises the reason, unless that is the want of a topic.
        screen.change(inputs.exploration.showing(TABS[tab][0].view_name))
        edit_topic(screen)
        screen.show_notice("Type a topic first.")
        return
    view = views[(views.index(current) + 1) % len(views)] if current in views else views[0]
    if view is not current:
        arguments = next(iter(view.variants(inputs).values()))
        screen.change(inputs.exploration.showing(view.view_name, *arguments))
    screen.active_role = "view"

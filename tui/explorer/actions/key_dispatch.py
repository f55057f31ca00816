"""Sends each key to the text input that has the focus, or else to its action."""

from textual import events

from salton.core.errors import SaltonError
from salton.tui.explorer.actions.navigation import complete
from salton.tui.explorer.keymap import Action
from salton.tui.explorer.main_screen import MainScreen


async def dispatch_key(screen: MainScreen, event: events.Key | events.Paste) -> None:
    screen.show_notice("")
    screen.shows_first_look = False
    active = screen.active
    if active is screen.menu and await screen.menu.input.handle(event):
        screen.menu.edited()
    elif active is screen.box and await screen.box.input.handle(event):
        if screen.box.edited():
            complete(screen)
    elif isinstance(event, events.Key) and (action := screen.keymap.action_for(event)):
        try:
            run_action(screen, action)
        except SaltonError as error:
            screen.show_notice(str(error), "warning")
    screen.update()


def run_action(screen: MainScreen, action: Action[MainScreen]) -> None:
    """The active widget's own `do_NAME` comes first. Text inputs and dialogs allow few others."""
    if own := getattr(screen.active, f"do_{action.name}", None):
        if changed := own():
            screen.change(changed)
    elif action.run and (
        screen.active is screen.pane or action.name in screen.active.allowed_actions
    ):
        action.run(screen)

"""Sends each key to the text input that has the focus, or else to its action."""

from textual import events

from salton.core.errors import SaltonError
from salton.tui.explorer.actions.navigation import complete, edit_topic
from salton.tui.explorer.keymap import Action
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.views import TABS

_BEGINS_QUERY = '"“(-*#@'
"""Besides letters, digits and other scripts."""


async def dispatch_key(screen: MainScreen, event: events.Key | events.Paste) -> None:
    screen.show_notice("")
    screen.shows_first_look = False
    action = screen.keymap.action_for(event) if isinstance(event, events.Key) else None
    first_key, screen.first_key = screen.first_key, ""
    try:
        if first_key and not action and _is_text(event):
            _resume_typing(screen, first_key)
        if not (screen.is_box_fresh and _handle_in_fresh_box(screen, event, action)):
            await _handle(screen, event, action)
    except SaltonError as error:
        screen.show_notice(str(error), "warning")
    screen.update()


async def _handle(
    screen: MainScreen, event: events.Key | events.Paste, action: Action[MainScreen] | None
) -> None:
    active = screen.active
    if active is screen.menu and await screen.menu.input.handle(event):
        screen.menu.edited()
    elif active is screen.box and await screen.box.input.handle(event):
        if screen.box.edited():
            complete(screen)
    elif action:
        run_action(screen, action)
    elif active is screen.pane and isinstance(event, events.Key) and event.is_printable:
        topic, palette = map(screen.keymap.key_of, ("topic", "palette"))
        screen.show_notice(f"{topic} types a topic, and {palette} finds any command by name.")


def _resume_typing(screen: MainScreen, typed: str) -> None:
    """What looked like a tab's key was the start of a topic, such as 2012."""
    screen.change(screen.history.state.showing("keywords"))
    edit_topic(screen)
    screen.box.input.set_value(typed)


def _handle_in_fresh_box(
    screen: MainScreen, event: events.Key | events.Paste, action: Action[MainScreen] | None
) -> bool:
    """A sign that can begin no query keeps its meaning. Returns whether the key is used up."""
    name, is_text = action.name if action else "", _is_text(event)
    if action and action.run and not is_text and name in ("help", "suspend"):
        action.run(screen)
        return True
    if not screen.awaits_topic:
        return name == "topic" and not is_text
    screen.awaits_topic = False
    if name in TABS and isinstance(event, events.Key) and event.key.isdecimal():
        screen.first_key = event.key
    elif is_text or name in ("", "up"):
        edit_topic(screen)
        if name == "quit":
            hint = screen.keymap.hint("quit: quits.", while_typing=True)
            screen.show_notice(f"You are typing a topic. {hint}")
        return False
    return name in ("down", "open", "close", "next_pane")


def _is_text(event: events.Key | events.Paste) -> bool:
    if isinstance(event, events.Paste):
        return True
    character = event.character if event.is_printable and event.character else " "
    return character.isalnum() or character in _BEGINS_QUERY or not character.isascii()


def run_action(screen: MainScreen, action: Action[MainScreen]) -> None:
    """The active widget's own `do_NAME` comes first. Text inputs and dialogs allow few others."""
    if own := getattr(screen.active, f"do_{action.name}", None):
        if changed := own():
            screen.change(changed)
    elif action.run and (
        screen.active is screen.pane or action.name in screen.active.allowed_actions
    ):
        action.run(screen)

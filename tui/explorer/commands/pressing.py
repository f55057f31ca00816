"""From a key to what it does."""

from textual import events

from salton.core.errors import SaltonError
from salton.tui.explorer.commands.informing import perform
from salton.tui.explorer.commands.moving import complete
from salton.tui.explorer.workbench import Workbench


async def press(bench: Workbench, event: events.Key | events.Paste) -> None:
    bench.say("")
    active = bench.active
    if active is bench.menu and await bench.menu.field.take(event):
        bench.menu.edited()
    elif active is bench.box and await bench.box.field.take(event):
        if bench.box.edited():
            complete(bench)
    elif isinstance(event, events.Key) and (action := bench.keymap.action_for(event)):
        try:
            perform(bench, action)
        except SaltonError as error:
            bench.say(str(error), "warning")
    bench.update()

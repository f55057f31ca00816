"""The action that hands the terminal back to the shell."""

import os
import signal
import termios
from contextlib import suppress

from textual.app import SuspendNotSupported

from salton.tui.explorer.main_screen import MainScreen


def suspend(screen: MainScreen) -> None:
    """Stop the whole job, as the terminal would, and go on after `fg`.

    Textual's own action stops this process alone, which hangs a shell that waits for a script
    around it, and it stops even where there is no shell to continue it.
    """
    with suppress(SuspendNotSupported), screen.app.suspend():
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        with suppress(termios.error):
            termios.tcdrain(0)  # After `bg`, this stops the job again.
        signal.signal(signal.SIGTSTP, handler)

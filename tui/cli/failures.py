"""What the user reads when a command fails."""

import os
import shlex
import traceback
from typing import Any

from typer import TyperException

from salton.core.errors import AmbiguousSource, SaltonError
from salton.core.option_set import flag_for
from salton.tui.cli.streams import print_notes

MISTAKE = 2
CRASH = 1

_FRAMES_SHOWN = 8
_LENGTH_OPTIONS = ("--limit", "-n", "-k")
_USAGE_HINTS = {
    "Got unexpected extra argument": "Put quotes around a glob, or a topic of several words.",
    "No such option: --": "",
    "No such option: -": "Put -- before a topic that starts with a dash.",
}


def report(error: Exception) -> int:
    """Say what went wrong, and return the exit code."""
    if isinstance(error, TyperException):
        print_notes(f"salton: {_usage_message(error)}")
        return MISTAKE
    if isinstance(error, SaltonError):
        print_notes(f"salton: {error}")
        if isinstance(error, AmbiguousSource):
            flag = flag_for(error.option)
            print_notes(
                *(f"  {flag} {shlex.quote(value)}: {seen}" for value, seen in error.choices.items())
            )
        return MISTAKE
    if isinstance(error, MemoryError):
        print_notes("salton: The machine ran out of memory.")
    else:
        print_notes(*_crash_lines(error))
    return CRASH


def _usage_message(error: TyperException) -> str:
    message = error.format_message()
    hint = next((hint for start, hint in _USAGE_HINTS.items() if message.startswith(start)), "")
    context = getattr(error, "ctx", None)
    unknown = getattr(error, "option_name", "")
    if meant := _length_option(unknown, context):
        message = f"No such option: {unknown}. Did you mean {meant}?"
    hint = hint or f"See {context.command_path if context else 'salton'} --help."
    return f"{message}{'' if message.endswith(('.', '?')) else '.'} {hint}"


def _length_option(unknown: str, context: Any) -> str | None:
    """The option to use, if the user gave another command's option for the length of a list."""
    if unknown not in _LENGTH_OPTIONS or context is None:
        return None
    own = {name for parameter in context.command.params for name in parameter.opts}
    return next((name for name in _LENGTH_OPTIONS if name in own), None)


def _crash_lines(error: Exception) -> list[str]:
    """The traceback's frames. The exception's message may quote the corpus, so it is left out."""
    if os.environ.get("SALTON_DEBUG"):
        return "".join(traceback.format_exception(error)).splitlines()
    frames = traceback.extract_tb(error.__traceback__, limit=-_FRAMES_SHOWN)
    return [
        f"salton: Internal error ({type(error).__name__}). This is a fault in Salton.",
        *(f"  {frame.filename}:{frame.lineno} in {frame.name}" for frame in frames),
        "SALTON_DEBUG=1 shows the full message, which may quote your text.",
    ]

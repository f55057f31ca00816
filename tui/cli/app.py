"""The Typer application. A command line that names no command opens the explorer."""

import os
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from salton.core.index.options import IndexOptions
from salton.tui import registry
from salton.tui.cli import failures
from salton.tui.cli.explore import explore
from salton.tui.cli.option_groups import flattened

CACHE = "cache"


class ExplorerByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        own = {name for option in self.get_params(ctx) for name in option.opts}
        if args[:1] == ["help"] and not os.path.lexists("help"):
            args = [*args[1:2], "--help"]
        first = args[0] if args else ""
        if first not in own and first not in self.commands and not ctx.resilient_parsing:
            if mistake := self._meant_as_command(args):
                ctx.fail(mistake)
            args = ["explore", *args]
        return super().parse_args(ctx, args)

    def _meant_as_command(self, args: list[str]) -> str | None:
        """An error message, if the word in the corpus's position looks like a mistyped command."""
        # What follows an option is its value, not an argument, unless the option is a switch.
        switches = [o.flag for o in IndexOptions.declared().values() if o.kind == "switch"]
        words = [
            word
            for before, word in pairwise(["", *args])
            if not word.startswith("-")
            and (not before.startswith("--") or "=" in before or before in switches)
        ]
        word = words[0] if words else ""
        if not word.isalpha() or word in ("sample", "sotu") or os.path.lexists(word):
            return None
        if word in self.commands:
            return f"Options go after the command: salton {word} ..."
        if close := get_close_matches(word.lower(), self.commands, n=1):
            return f"“{word}” is neither a command nor a file. Did you mean {close[0]}?"
        return f"“{word}” is neither a file nor one of the commands: {', '.join(self.commands)}."


def run(arguments: Sequence[str]) -> int:
    try:
        app = _app(_command_in(arguments))
        return int(app(list(arguments), prog_name="salton", standalone_mode=False) or 0)
    except Exception as error:
        return failures.report(error)


def _command_in(arguments: Sequence[str]) -> str | None:
    """The command that will run, where the first word leaves no doubt."""
    first = arguments[0] if arguments else ""
    if first in (CACHE, "explore") or registry.find_command(first):
        return first
    return "explore" if os.path.lexists(first) and not first.startswith("-") else None


def _app(only: str | None) -> typer.Typer:
    """Typer takes a millisecond to read each command, so it gets `only` that one, if known."""
    app = typer.Typer(
        cls=ExplorerByDefault,
        callback=salton,
        subcommand_metavar="[CORPUS | COMMAND ...]",
        context_settings={"help_option_names": ["--help", "-h"]},
    )

    def add(function: Callable[..., None], panel: str) -> None:
        app.command(help=function.__doc__, rich_help_panel=panel)(flattened(function))

    if only in (None, "explore"):
        add(explore, "Open")
    if only is None:
        for command in registry.commands():
            add(command.function, command.panel)
    elif found := registry.find_command(only):
        add(found.function, found.panel)
    if only in (None, CACHE):
        from salton.tui.cli.cache import cache

        app.add_typer(cache, name=CACHE, rich_help_panel="Keep")
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"salton {version('salton')}")
        raise typer.Exit


def salton(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """See what is in a pile of documents, what changed, and what goes with a word.

    With no command, Salton opens the explorer on CORPUS: a file, a folder,
    a quoted glob, - for standard input, or sample (the default).
    A command prints one answer. salton COMMAND --help gives its options.

    Examples:
      salton
      salton ~/archive/
      salton themes sample
      salton keywords sample economy --format csv
    """

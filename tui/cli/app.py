"""The commands put together. A line that names none of them opens the explorer."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from salton.tui.cli import explore, failures, indexing, questions
from salton.tui.cli.groups import spread

COMMANDS: dict[str, list[Callable[..., None]]] = {
    "Explore": [explore.explore],
    "Summarise": [
        questions.keywords,
        questions.components,
        questions.compare,
        questions.trend,
        questions.map,
        questions.forms,
    ],
    "Read": [
        questions.documents,
        questions.search,
        questions.context,
        questions.show,
        questions.quote,
    ],
    "Store": [indexing.index],
}


class ExplorerByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        own = {name for option in self.get_params(ctx) for name in option.opts}
        first = args[0] if args else ""
        if first not in own and first not in self.commands and not ctx.resilient_parsing:
            self._refuse_typo(ctx, args)
            args = ["explore", *args]
        return super().parse_args(ctx, args)

    def _refuse_typo(self, ctx: Any, args: list[str]) -> None:
        first, second, *_ = [*args, "-", "-"]
        if not first.isalpha() or first in ("sample", "sotu") or Path(first[:255]).exists():
            return
        if close := get_close_matches(first.lower(), self.commands, n=1):
            ctx.fail(f"“{first}” is neither a command nor a file. Did you mean {close[0]}?")
        if not second.startswith("-"):
            ctx.fail(f"“{first}” is not a command. Choose from {', '.join(self.commands)}.")


def run(arguments: Sequence[str]) -> int:
    try:
        return int(_app()(list(arguments), prog_name="salton", standalone_mode=False) or 0)
    except Exception as error:
        return failures.report(error)


def _app() -> typer.Typer:
    app = typer.Typer(
        cls=ExplorerByDefault,
        callback=salton,
        subcommand_metavar="[CORPUS | COMMAND ...]",
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    for panel, commands in COMMANDS.items():
        for command in commands:
            app.command(help=command.__doc__, rich_help_panel=panel)(spread(command))
    app.add_typer(indexing.cache, name="cache", rich_help_panel="Store")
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
    """What words go with this topic? What is in this pile of text?

    With no command, Salton opens the explorer on CORPUS: a file, a folder,
    a quoted glob, - for standard input, or sample (the default).

    Examples:
      salton
      salton speeches.jsonl --topic economy
      salton keywords sample economy
      salton components sample --format json
    """

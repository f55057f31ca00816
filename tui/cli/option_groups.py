"""Lets a command take a group of options as one parameter, while Typer sees each option.

A group is a dataclass of Typer parameters, or the `Flags` of one of the engine's option sets.
"""

import inspect
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, is_dataclass
from functools import cache, wraps
from typing import Annotated, Any, Literal, get_args

import typer

from salton.core.option_set import Option, OptionSet
from salton.tui.cli.streams import print_notes


@dataclass(frozen=True)
class Flags:
    """Annotates a parameter that receives, as keyword arguments, the options that were given."""

    options: type[OptionSet]
    panel: str

    def parameters(self) -> Iterator[inspect.Parameter]:
        for name, option in self.options.declared().items():
            is_repeatable = option.kind in ("repeatable", "pairs")
            declared = typer.Option(
                option.flag,
                metavar=option.metavar or None,
                help=option.help + " Repeatable." * is_repeatable,
                rich_help_panel=self.panel,
            )
            kind: Any = list[str] if is_repeatable else bool if option.kind == "switch" else str
            kind = Literal[tuple(option.choices)] if option.choices else kind
            annotation = Annotated[kind | None, declared]
            yield inspect.Parameter(
                name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
            )

    def given(self, values: dict[str, Any]) -> dict[str, Any]:
        return {
            name: _argument(value, option)
            for name, option in self.options.declared().items()
            if (value := values[name]) is not None
        }


def flattened(command: Callable[..., None]) -> Callable[..., None]:
    """The command with each group replaced by its members."""

    @wraps(command)
    def regrouped(**values: Any) -> None:
        _call(command, values)

    # A command's own parameter takes the place of a group's that has its name.
    parameters = list({each.name: each for each in _members(command)}.values())
    regrouped.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    regrouped.__annotations__ = {each.name: each.annotation for each in parameters}
    return regrouped


@cache
def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())


def _members(function: Callable[..., Any]) -> Iterator[inspect.Parameter]:
    for each in _parameters(function):
        if flags := _flags_of(each):
            yield from flags.parameters()
        elif is_dataclass(each.annotation):
            yield from _members(each.annotation)  # type: ignore[arg-type]
        else:
            yield each.replace(kind=each.KEYWORD_ONLY)


def _call(function: Callable[..., Any], values: dict[str, Any]) -> Any:
    def argument(parameter: inspect.Parameter) -> Any:
        if flags := _flags_of(parameter):
            return flags.given(values)
        group: Any = parameter.annotation
        return (
            _call(parameter.annotation, values) if is_dataclass(group) else values[parameter.name]
        )

    return function(**{each.name: argument(each) for each in _parameters(function)})


def _flags_of(parameter: inspect.Parameter) -> Flags | None:
    return next((each for each in get_args(parameter.annotation) if isinstance(each, Flags)), None)


def _argument(value: Any, option: Option) -> Any:
    if option.kind == "pairs":
        return dict(_pair(each, option) for each in value)
    if option.expand is None:
        return value
    for word in value:
        if word.isalpha() and os.path.isfile(word):  # noqa: PTH113
            print_notes(f"Note: {word} was taken as a word. For the file, write ./{word}.")
    # Each is a word or a file's name. A file is read once, since it may be a pipe.
    return [word for each in value for word in option.expand(each)]


def _pair(typed: str, option: Option) -> tuple[str, str]:
    key, _, value = (side.strip() for side in typed.partition("="))
    if not key or not value:
        message = f"write it like {option.example or option.metavar}, not “{typed}”."
        raise typer.BadParameter(message, param_hint=f"'{option.flag}'")
    return key, value

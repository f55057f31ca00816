"""The commands, presenters and table views that the modules in `tui/analyses` declare."""

import inspect
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args

from salton.tui import analyses

if TYPE_CHECKING:
    from salton.core.analysis.tabular import Tabular
    from salton.tui.output.presentation import Presentation

F = TypeVar("F", bound=Callable[..., Any])
P = TypeVar("P", bound="Callable[[Any], Presentation]")

Panel = Literal["Open", "Summarise", "Read", "Keep"]
"""The groups of commands in the help."""

_HELP_ORDER = (
    "themes",
    "keywords",
    "compare",
    "trend",
    "changes",
    "components",
    "map",
    "search",
    "context",
    "collocates",
    "similar",
    "documents",
    "show",
    "quote",
)
"""Any other command follows these in its panel."""


@dataclass(frozen=True)
class Command:
    function: Callable[..., None]
    panel: Panel

    @property
    def name(self) -> str:
        return self.function.__name__


@dataclass(frozen=True)
class TableViewSpec:
    name: str
    key: str
    description: str
    request: Callable[..., Any]


_commands: dict[str, Command] = {}
_presenters: "dict[str, Callable[[Any], Presentation]]" = {}
_table_views: dict[str, TableViewSpec] = {}


def command(panel: Panel) -> Callable[[F], F]:
    """Declare a command. Name the function after the `Corpus` method that it runs.

    List any other method that it runs in `core.request.COMMANDS`.
    """

    def register(function: F) -> F:
        _commands[function.__name__] = Command(function, panel)
        return function

    return register


def presenter(function: P) -> P:
    """Declare the presenter of the result class that annotates the function's parameter.

    The class is known by its name alone, since importing it would load the engine.
    """
    (parameter,) = inspect.signature(function).parameters.values()
    annotation = getattr(parameter.annotation, "__name__", parameter.annotation)
    if _presenters.setdefault(annotation.rpartition(".")[2], function) is not function:
        raise TypeError(f"{annotation} has two presenters.")
    return function


def table_view(name: str, key: str, description: str) -> Callable[[F], F]:
    """Declare a view of the explorer that lists the first table of a result's presentation.

    The function takes a `RequestBuilder`, and returns the request for that result.
    """

    def register(function: F) -> F:
        _table_views[name] = TableViewSpec(name, key, description, function)
        return function

    return register


def commands() -> list[Command]:
    """In the order of the help."""

    def order(each: Command) -> tuple[int, int, str]:
        rank = (*_HELP_ORDER, each.name).index(each.name)
        return get_args(Panel).index(each.panel), rank, each.name

    _import_analyses()
    return sorted(_commands.values(), key=order)


def find_command(name: str) -> Command | None:
    """Usually its module has the same name, and start-up is spared the others."""
    if name in _module_names():
        import_module(f"{analyses.__name__}.{name}")
    if name not in _commands:
        _import_analyses()
    return _commands.get(name)


def table_views() -> list[TableViewSpec]:
    _import_analyses()
    return [_table_views[name] for name in sorted(_table_views)]


def present(result: "Tabular") -> "Presentation":
    if (name := type(result).__name__) not in _presenters:
        _import_analyses()
    return _presenters[name](result)


def _import_analyses() -> None:
    for name in _module_names():
        import_module(f"{analyses.__name__}.{name}")


@cache
def _module_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(analyses.__path__)]

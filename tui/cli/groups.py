"""Options that several commands share are declared once, as the fields of a dataclass."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from functools import cache, wraps
from typing import Any


def spread(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of each dataclass parameter, and hand the command the dataclass."""

    @wraps(command)
    def gathered(**values: Any) -> None:
        _call(command, values)

    parameters = list(_leaves(command))
    gathered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathered.__annotations__ = {each.name: each.annotation for each in parameters}
    return gathered


@cache
def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())


def _leaves(function: Callable[..., Any]) -> Iterator[inspect.Parameter]:
    for each in _parameters(function):
        if _is_group(each):
            yield from _leaves(each.annotation)
        else:
            yield each.replace(kind=each.KEYWORD_ONLY)


def _call(function: Callable[..., Any], values: dict[str, Any]) -> Any:
    return function(
        **{
            each.name: _call(each.annotation, values) if _is_group(each) else values[each.name]
            for each in _parameters(function)
        }
    )


def _is_group(parameter: inspect.Parameter) -> bool:
    return isinstance(parameter.annotation, type) and is_dataclass(parameter.annotation)

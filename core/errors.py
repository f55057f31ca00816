"""The errors that a user can mend. Each one's text is a whole, plain message."""

from collections.abc import Mapping, Sequence


class SaltonError(Exception):
    """A mistake in the input, the options or the query."""


class SourceError(SaltonError):
    """The corpus is missing, empty or unreadable."""

    source: str | None = None
    """Which of several sources it is about."""


class AmbiguousSource(SourceError):
    """The corpus can be read in several ways, and `option` must choose one.

    `choices` maps each possible value of the option to a preview of its result.
    """

    def __init__(self, message: str, option: str, choices: Mapping[str, str]) -> None:
        super().__init__(message)
        self.option = option
        self.choices = dict(choices)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (str(self), self.option, self.choices)


class StorageError(SaltonError):
    """An index or saved state cannot be written or read."""


class ProjectError(SaltonError):
    """A project file holds a mistake."""


class QueryError(SaltonError):
    """The query is half typed or wrong."""


class UnknownTopic(QueryError):
    """The query names something that the corpus lacks. `suggestions` come close to it."""

    def __init__(self, message: str, suggestions: Sequence[str] = ()) -> None:
        hint = f" Did you mean {', '.join(suggestions)}?" if suggestions else ""
        super().__init__(message + hint)
        self.suggestions = tuple(suggestions)


def extra(name: str) -> str:
    """How a message names an optional part of Salton."""
    return f"the extra `{name}`: pip install '.[{name}]' in Salton's folder"

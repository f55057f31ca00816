"""Options are declared once, as the annotated fields of a frozen dataclass.

`Corpus`'s keyword arguments, the command line's flags and help, and the command that reproduces
an answer are all derived from that declaration. A field's type says how the option is given:

    bool                            a switch
    str, Literal[...]               one value
    tuple[str, ...]                 repeatable; in Python, a string or any iterable
    tuple[tuple[str, str], ...]     repeatable, as KEY=VALUE; in Python, a mapping
    another OptionSet               each of its options; in Python, also the whole value
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, Literal, Self, get_args, get_origin

from salton.core.errors import SaltonError

Pairs = tuple[tuple[str, str], ...]
Kind = Literal["switch", "single", "repeatable", "pairs"]
_KINDS: dict[object, Kind] = {bool: "switch", tuple[str, ...]: "repeatable", Pairs: "pairs"}


@dataclass(frozen=True)
class Option:
    """The annotation of one option. `name`, `flag` and `choices` default to the field's own."""

    help: str
    metavar: str = ""
    name: str = ""
    flag: str = ""
    choices: Mapping[str, object] | None = None
    """The values that it can take, by name."""
    example: str = ""
    kind: Kind = "single"
    expand: Callable[[Any], Iterable[str]] | None = None
    """For a repeatable option: its values, from what a caller passed."""

    def parsed(self, given: Any) -> object:
        """The field's value, from what a caller passed."""
        if self.kind == "pairs":
            try:
                return tuple(dict(given).items())
            except ValueError:
                raise SaltonError(f"The option {self.name} takes a dictionary.") from None
        if self.expand:
            return tuple(self.expand(given))
        if self.kind == "repeatable":
            return (given,) if isinstance(given, str) else tuple(given)
        if self.choices and given not in self.choices:
            choices = " or ".join(self.choices)
            raise SaltonError(f"The {self.name.replace('_', ' ')} must be {choices}.")
        return self.choices[given] if self.choices else given

    def argument(self, value: object) -> object:
        """The inverse of `parsed`."""
        return next((name for name, each in (self.choices or {}).items() if each == value), value)


@dataclass(frozen=True)
class OptionSet:
    @classmethod
    def declared(cls) -> dict[str, Option]:
        """Every option by name, those of nested sets included."""
        options: dict[str, Option] = {}
        for member in cls._members().values():
            options |= {member.name: member} if isinstance(member, Option) else member.declared()
        return options

    def updated(self, given: Mapping[str, Any]) -> Self:
        """With these keyword arguments applied. None restores an option's default."""
        rest = dict(given)
        changed = self._take(rest)
        if rest:
            raise TypeError(f"Unknown option: {', '.join(sorted(rest))}")
        return changed

    def given(self) -> dict[str, Any]:
        """The options that differ from their defaults, as `updated` takes them."""
        given: dict[str, Any] = {}
        for field, member in self._members().items():
            value = getattr(self, field)
            if not isinstance(member, Option):
                given |= value.given()
            elif value != getattr(type(self), field):
                given[member.name] = member.argument(value)
        return given

    def _take(self, given: dict[str, Any]) -> Self:
        """Apply the options that belong to this set, and remove them from `given`."""
        changes = {}
        for field, member in self._members().items():
            if not isinstance(member, Option):
                changes[field] = given.pop(field, getattr(self, field))._take(given)
            elif member.name in given:
                value = given.pop(member.name)
                is_unset = value is None or (isinstance(value, str) and not value)
                changes[field] = getattr(type(self), field) if is_unset else member.parsed(value)
        return replace(self, **changes) if changes else self

    @classmethod
    @cache
    def _members(cls) -> "dict[str, Option | type[OptionSet]]":
        """Each field's completed `Option`, or the class of its nested set."""
        members: dict[str, Option | type[OptionSet]] = {}
        for field in fields(cls):
            if isinstance(field.type, type) and issubclass(field.type, OptionSet):
                members[field.name] = field.type
                continue
            hint, option = get_args(field.type)
            name = option.name or field.name
            literals = [each for each in (hint, *get_args(hint)) if get_origin(each) is Literal]
            members[field.name] = replace(
                option,
                name=name,
                flag=option.flag or flag_for(name),
                choices=option.choices
                or {value: value for each in literals for value in get_args(each)},
                kind=_KINDS.get(hint, "single"),
            )
        return members


def flag_for(name: str) -> str:
    return ("-" if len(name) == 1 else "--") + name.replace("_", "-")

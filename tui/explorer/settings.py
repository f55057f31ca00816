"""The user's keys and theme, from a TOML file."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from textual.keys import Keys

from salton.core.errors import SaltonError
from salton.core.folders import config_folder
from salton.tui.explorer.drawing.themes import THEMES

_NAMED_KEYS = {key.value for key in Keys} | {"space"}


class _File(msgspec.Struct, forbid_unknown_fields=True):
    theme: str | None = None
    keys: dict[str, str | list[str]] = {}


@dataclass(frozen=True)
class Settings:
    theme: str | None = None
    keys: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The keys of each action, by its name."""


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def load_settings(default_keys: Mapping[str, Sequence[str]]) -> Settings:
    path = settings_path()
    try:
        text = path.read_text("utf-8-sig") if path.exists() else ""
        given = msgspec.convert(tomllib.loads(text), _File)
        if given.theme not in (None, *THEMES):
            raise ValueError(f"the theme must be one of {', '.join(THEMES)}")
        return Settings(given.theme, _apply_bindings(default_keys, given.keys))
    except (OSError, ValueError) as error:
        raise SaltonError(f"Cannot use {path}: {error}.") from error


def _apply_bindings(
    defaults: Mapping[str, Sequence[str]], given: Mapping[str, str | list[str]]
) -> dict[str, Sequence[str]]:
    """A key that the user gives to one action leaves the action that had it."""
    chosen = {name: [keys] if isinstance(keys, str) else keys for name, keys in given.items()}
    owners: dict[str, str] = {}
    for name, keys in chosen.items():
        if name not in defaults:
            raise ValueError(f"no action is named “{name}”")
        for key in keys:
            if len(key) != 1 and key not in _NAMED_KEYS:
                raise ValueError(f"“{key}” is not a key. Keys look like x, X, ctrl+x or f2")
            if owners.setdefault(key, name) != name:
                raise ValueError(f"“{key}” is given to both {owners[key]} and {name}")
    left = {name: [key for key in keys if key not in owners] for name, keys in defaults.items()}
    return {**left, **chosen}

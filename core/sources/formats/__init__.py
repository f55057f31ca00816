"""One module a format. To add one, write the module and give it a line in `FORMATS`.

A module for files of many articles has `split(file, options)`, which yields slices. A module
for files of one article has `read(data, options)`, which returns its record.
"""

from importlib import import_module
from types import ModuleType

FORMATS = {
    "json_lines": (".jsonl", ".ndjson"),
}

_BY_SUFFIX = {suffix: name for name, suffixes in FORMATS.items() for suffix in suffixes}


def format_of(name: str) -> ModuleType:
    return import_module(f"{__name__}.{_BY_SUFFIX[name[name.rfind('.') :]]}")

"""A file that holds a text's front matter and nothing else."""

import json
from contextlib import suppress

from salton.core.sources.disk.encoding import decode
from salton.core.sources.disk.files import Unreadable
from salton.core.sources.formats import stem_and_suffix
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record, flatten
from salton.core.sources.tables.roles import is_text_label


def only_front_matter(name: str, data: bytes, options: ReadOptions) -> Record:
    """Its fields; none if the file is anything else. YAML and JSON files need no `---` lines."""
    suffix = stem_and_suffix(name)[1]
    record: Record = {}
    with suppress(Unreadable, ValueError, RecursionError):
        text = decode(data, options.encoding).strip()
        if suffix == ".json":
            record = flatten(value) if isinstance(value := json.loads(text), dict) else {}
            record = record if {"title", "date"} & set(map(str.lower, record)) else {}
        elif suffix in (".yaml", ".yml", ".meta"):
            bare = text.removeprefix("---").removesuffix("---").strip()
            record = _fields(f"---\n{bare}\n---\n")
        elif text.startswith("---"):
            record = _fields(text + "\n")
    return {} if any(is_text_label(label, ReadOptions()) for label in record) else record


def _fields(page: str) -> Record:
    from salton.core.sources.formats import markdown  # it loads YAML

    document = markdown.read(page.encode(), ReadOptions())
    own = {"title": document.title, "date": document.date}
    return {} if document.text.strip() else document.fields | {k: v for k, v in own.items() if v}

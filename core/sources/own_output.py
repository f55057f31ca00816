"""Salton's own exports, which must not become articles when they are saved beside a corpus.

Each carries the command that made it, in a place of its own. Plain output gets a heading instead.
"""

import os
from functools import partial

import regex

from salton.core.sources.disk.files import BLOCK_BYTES, File, Unreadable
from salton.core.sources.source import OUTPUT_HEADING

REASON = "made by Salton; name it alone to read it"

_COMMAND = rb"salton [a-z]+ "
_CSV = regex.compile(
    # The command is the last cell of the first row, or of the header if there are no rows.
    rb'(?:\xef\xbb\xbf)?[^\n]*?[,;](?:"?command"?\r?\n(?:[^\n"]|"[^"]*+")*?[,;])?"?' + _COMMAND
)
_PAGE = regex.compile(
    rb'<meta name="generator" content="Salton|<generator>Salton<', regex.IGNORECASE
)
_ENDING = regex.compile(
    rb'\n *"command": "%(command)s.*\n\}\s*\Z'
    rb"|\n```+sh\r?\n%(command)s.*--format markdown.*\n```+\s*\Z" % {b"command": _COMMAND}
)
_LONG_COMMAND = 10_000
_TAIL_BYTES = 1 << 20


def refuse_own_output(file: File) -> None:
    if (
        file.head.startswith(OUTPUT_HEADING.encode())
        or (file.head.startswith((b"{", b"# ")) and _ENDING.search(_tail(file)))
        or (b"salton " in file.head and _is_csv_export(file))
        or _PAGE.search(file.head, 0, 1000)
    ):
        raise Unreadable(REASON)


def is_own_output(path: str) -> bool:
    try:
        with open(path, "rb") as stream:  # noqa: PTH123
            refuse_own_output(File.of(path, iter(partial(stream.read, BLOCK_BYTES), b""), path))
    except Unreadable:
        return True
    except OSError:
        pass
    return False


def _is_csv_export(file: File) -> bool:
    """Under a header `command`, the start of one is proof enough. Its end may be rows away."""
    found = _CSV.match(file.head)
    return found is not None and (b"\n" in found[0] or b"--format csv" in file.head)


def _tail(file: File) -> bytes:
    """The end of the file, where that can be had without reading all of it."""
    if file.rest is None:
        return file.head
    try:
        with open(file.path or "", "rb") as stream:  # noqa: PTH123
            stream.seek(-_TAIL_BYTES, os.SEEK_END)
            return stream.read()
    except OSError:
        return b""

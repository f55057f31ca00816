"""Salton's own exports, which must not become articles when they are saved beside a corpus.

Each carries the command that made it, in a place of its own.
"""

import regex

from salton.core.sources.disk.files import File, Unreadable

REASON = "made by Salton; name it alone to read it"
SIGN_OFF = "Made by: "
"""Comes before the command, on the last line of plain output that is sent into the corpus."""

_COMMAND = rb"salton [a-z]+ "
_CSV = regex.compile(
    # The command is the last cell of the first row, or of the header if there are no rows.
    rb'(?:\xef\xbb\xbf)?[^\n]*?[,;](?:"?command"?\r?\n(?:[^\n"]|"[^"]*+")*?[,;])?"?' + _COMMAND
)
_PAGE = regex.compile(rb'<meta name="generator" content="Salton', regex.IGNORECASE)
_ENDING = regex.compile(
    rb'\n *"command": "%(command)s.*\n\}\s*\Z'
    rb"|\n```+sh\r?\n%(command)s.*--format markdown.*\n```+\s*\Z"
    rb"|(?:\A|\n)%(sign_off)s%(command)s.*\s*\Z"
    % {b"command": _COMMAND, b"sign_off": SIGN_OFF.encode()}
)
_TAIL_BYTES = 1 << 17


def refuse_own_output(file: File) -> None:
    tail = _tail(file)
    if (
        (b"salton " in tail and _ENDING.search(tail))
        or (b"salton " in file.head and _is_csv_export(file.head))
        or _PAGE.search(file.head, 0, 1000)
    ):
        raise Unreadable(REASON)


def _is_csv_export(head: bytes) -> bool:
    return _CSV.match(head) is not None and b"--format csv" in head


def _tail(file: File) -> bytes:
    """The end of the file, where that can be had without reading all of it."""
    if file.rest is None:
        return file.head[-_TAIL_BYTES:]
    try:
        with open(file.path or "", "rb") as stream:  # noqa: PTH123
            stream.seek(-_TAIL_BYTES, 2)
            return stream.read()
    except OSError:
        return b""

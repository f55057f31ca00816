"""One compiled pass that finds the few bytes at which any rule could apply."""

from string import ascii_letters, digits
from typing import NamedTuple

import numpy as np

from salton.core.arrays import Array
from salton.core.kernels import kernel
from salton.core.set_aside import MARK_PREFIX

_LETTERS = ascii_letters.encode()
_DOTS = "…".encode()[1:]
_ANY = bytes(range(256))


class Landmarks(NamedTuple):
    """Positions of bytes, in order."""

    newlines: Array
    tabs: Array
    marks: Array
    markup: Array
    cues: Array
    """Of mail that is all on one line: `wrote: `, `Sent: `, `Sent from my iPhone`."""
    addresses: Array


# For each field: a byte, and the bytes that may come next.
_PAIRS = (
    {b"\n": _ANY},
    {b"\t": _ANY},
    {MARK_PREFIX.encode()[:1]: MARK_PREFIX.encode()[1:2]},
    {b"<": _LETTERS + b"/!", b"&": _LETTERS + b"#"},
    {b":": b" ", b"i": b"P"},
    {b".": _LETTERS, b"@": _LETTERS + digits.encode() + b"_", b":": b"/", _DOTS[:1]: _DOTS[1:]},
)
_FIELDS = np.zeros((256, 256), np.uint8)
for _field, _pairs in enumerate(_PAIRS, 1):
    for _first, _next in _pairs.items():
        _FIELDS[ord(_first), list(_next)] = _field


def find_landmarks(data: Array) -> Landmarks:
    """A pair may straddle two texts, which only costs a second look. The last byte is skipped."""
    found = np.empty(len(data), np.int64)  # its untouched pages take no memory
    found = found[: _find_pairs(data, _FIELDS.ravel(), found)]
    positions, fields = found >> 3, found & 7
    return Landmarks(*(positions[fields == field + 1] for field in range(len(_PAIRS))))


@kernel
def _find_pairs(data: Array, table: Array, found: Array) -> int:
    """Each result is a position, with its field in the three lowest bits."""
    count = 0
    for at in range(len(data) - 1):
        field = table[np.uint64(data[np.uint64(at)]) << np.uint64(8) | data[np.uint64(at + 1)]]
        if field:
            found[count] = at << 3 | field
            count += 1
    return count

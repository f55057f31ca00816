"""Reads text 16 bytes at a time. A loop over a word's bytes would mispredict where each ends."""

import numpy as np

from salton.core.arrays import Array
from salton.core.kernels import MIXER, kernel, trailing_zeros

_BLOCK = 16
_TOP_BITS, _CASE_BITS, _FROM_A, _PAST_Z = (
    np.uint64(0x0101010101010101 * byte) for byte in (0x80, 0x20, 0x80 - ord("a"), 0x7F - ord("z"))
)
"""One byte, eight times. Adding either of the last two sets a byte's top bit from that letter."""
_MASKS = np.frombuffer(
    b"".join((b"\xff" * size).ljust(_BLOCK, b"\0") for size in range(_BLOCK + 1)), "<u8"
).reshape(-1, 2)
"""For each size, the halves of a block with so many bytes set."""


def padded(text: Array) -> Array:
    """The kernels here need room to read a block past the end."""
    return np.concatenate([text, np.zeros(_BLOCK, np.uint8)])


@kernel
def count_letters(text: Array, at: int) -> int:
    """How many ASCII letters stand in a row from `at`, up to 16."""
    first = trailing_zeros(_not_letters(_eight_bytes(text, at))) >> 3
    second = trailing_zeros(_not_letters(_eight_bytes(text, at + 8))) >> 3
    return first + second * (first == 8)


@kernel
def hash_bytes(text: Array, start: int, end: int) -> np.uint64:
    key = MIXER
    while True:
        size = np.uint64(min(end - start, _BLOCK))
        for half in range(2):
            key = (key ^ _eight_bytes(text, start + 8 * half) & _MASKS[size, half]) * MIXER
            key ^= key >> np.uint64(32)
        start += _BLOCK
        if start >= end:
            return key


@kernel
def _eight_bytes(text: Array, at: int) -> np.uint64:
    """As one number, the first lowest. The compiler makes this a single load."""
    number = np.uint64(0)
    for place in range(8):
        number |= np.uint64(text[np.uint64(at + place)]) << np.uint64(8 * place)
    return number


@kernel
def _not_letters(eight: np.uint64) -> np.uint64:
    """The top bit of each byte that is no ASCII letter. No sum carries into the next byte."""
    small = (eight | _CASE_BITS) & ~_TOP_BITS
    return (~(small + _FROM_A) | (small + _PAST_Z) | eight) & _TOP_BITS

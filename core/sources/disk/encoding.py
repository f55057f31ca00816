"""Bytes become text.

chardet is asked only about text that is clearly not UTF-8. By itself it garbles the whole of a
UTF-8 file that has one stray byte, misjudges a few accents, and takes 50 times as long a file.
"""

import codecs
from typing import Any

import webencodings

from salton.core.errors import SourceError
from salton.core.sources.disk.files import Unreadable

_STRAY_BYTES = "stray-bytes-as-cp1252"
_ENOUGH_TO_DETECT = 8  # bytes outside ASCII
_GUESSES = (
    *(f"cp{page}" for page in (866, 874, 932, 949, *range(1250, 1259))),
    *("iso8859-2", "iso8859-5", "iso8859-7", "koi8-r", "koi8-u"),
    *("big5", "euc_jp", "euc_kr", "gb18030"),
)
"""Those that browsers guess. Western text would now and then be taken for a rarer one."""
_CONTROL = bytes([*range(9), *range(14, 26)])


def _as_cp1252(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_STRAY_BYTES, _as_cp1252)


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise SourceError(f"'{encoding}' is not an encoding. Try utf-8 or cp1252.") from None


def wide_encoding(data: bytes) -> str | None:
    """UTF-32 or UTF-16, where a byte-order mark says so."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    return "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else None


def decode(data: bytes, encoding: str | None = None) -> str:
    """For files, which name no encoding. Salton asks for any but UTF-8 and Windows-1252."""
    if encoding := encoding or wide_encoding(data):
        return data.decode(encoding, "replace").removeprefix("\ufeff")
    start = data[:1000]
    if len(start) - len(start.translate(None, _CONTROL)) > 1 + len(start) // 25:
        raise Unreadable("not text; if it is, name its encoding with --encoding")
    if (guess := _detect(data)) not in ("utf-8", "cp1252"):
        raise Unreadable(f"not UTF-8 or Windows-1252; try --encoding {guess}")
    return data.decode("utf-8-sig", _STRAY_BYTES)


def decode_declared(data: bytes, declared: str | None) -> str:
    """For mail and pages. A label means what it means to a browser, and nothing is refused."""
    if label := webencodings.lookup(declared or ""):
        return str(webencodings.decode(data, label, "replace")[0])
    return data.decode(wide_encoding(data) or _detect(data), _STRAY_BYTES).removeprefix("\ufeff")


def _detect(data: bytes) -> str:
    """Python's name for the likeliest encoding. UTF-8 with a few stray bytes is still UTF-8."""
    valid = data.decode(errors="ignore")
    strays = len(data) - len(valid.encode())
    if strays < _ENOUGH_TO_DETECT or strays < len(valid) - len(valid.encode("ascii", "ignore")):
        return "utf-8"
    import chardet

    # It reads only the start of what it is given, and lines in ASCII tell it nothing.
    telling = b"\n".join(line for line in data.split(b"\n") if not line.isascii())
    guess = chardet.detect(telling, include_encodings=_GUESSES, compat_names=False)
    return guess["encoding"] or "cp1252"

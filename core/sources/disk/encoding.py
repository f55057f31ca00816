"""Bytes become text."""

import codecs
import re
from typing import Any

import chardetng_py
import webencodings

from salton.core.errors import SourceError
from salton.core.sources.disk.files import Unreadable

_STRAY_BYTES = "stray-bytes-as-cp1252"
_ENOUGH_TO_DETECT = 8  # bytes outside ASCII
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x19]")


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
    if len(_CONTROL.findall(data, 0, 1000)) > 1 + min(len(data), 1000) // 25:
        raise Unreadable("not text; if it is, name its encoding with --encoding")
    if (guess := _detect(data)) not in ("utf-8", "windows-1252"):
        raise Unreadable(f"not UTF-8 or Windows-1252; try --encoding {guess}")
    return data.decode("utf-8-sig", _STRAY_BYTES)


def decode_declared(data: bytes, declared: str | None) -> str:
    """For mail and pages. A label means what it means to a browser, and nothing is refused."""
    label = webencodings.lookup(declared or "")
    errors = "replace" if label else _STRAY_BYTES
    return str(webencodings.decode(data, label or _detect(data), errors)[0])


def _detect(data: bytes) -> str:
    """Firefox's guess. It is not asked about UTF-8 with a few stray bytes, which it misjudges."""
    valid = data.decode(errors="ignore")
    strays = len(data) - len(valid.encode())
    if strays < _ENOUGH_TO_DETECT or strays < len(valid) - len(valid.encode("ascii", "ignore")):
        return "utf-8"
    return str(chardetng_py.detect(data)).lower()

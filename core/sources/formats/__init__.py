"""One module a format. To add one, write the module and give it a line in `_FORMATS`.

A module for files of many articles has `split(file, options)`, which yields slices. A module
for files of one article has `read(data, options)`, which returns a `Document`.
"""

import re
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from salton.core.errors import extra
from salton.core.sources.disk.files import File, Unreadable
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.roles import may_name_text


class Format(NamedTuple):
    """`signature` matches the start of a file whose name does not tell its format."""

    module: str
    suffixes: str
    signature: bytes
    many_articles: bool = False
    extra: str = ""

    def load(self) -> ModuleType:
        if (module := _imported(self.module, self.extra)) is None:
            raise Unreadable(f"this format needs {extra(self.extra)}")
        return module


_JSON_START = rb'\s*(\{\s*"|\[\s*(\{|"[^\n]*"\s*[,\]]))'
_MAIL_HEADERS = rb"(?=(?:.+\n)*(?i:from): )(?:[\w-]+: .*\n(?:[ \t].*\n)*){3}"
_HEADER_ROW = (
    rb"(?i:sep=.|\"?text\"?)\r?\n"
    rb"|(?:[^\s\d,;][^\n,;\t]{0,60}|(?=,))([,;\t])(?:[^\s\d][^\n]*)\n.*(?:\1|\")"
)

_FORMATS = (
    Format("parquet", ".parquet .pq", rb"PAR1", many_articles=True),
    Format("xlsx", ".xlsx .xlsm", rb"(?s)PK\x03\x04.*xl/(work|theme|_rels)", many_articles=True),
    Format("docx", ".docx", rb"(?s)PK\x03\x04.*word/document", extra="documents"),
    Format("pdf", ".pdf", rb"%PDF-", extra="documents"),
    Format("html", ".html .htm .xhtml", rb"(?i)\s*<(!doctype html|html)", extra="documents"),
    Format("json_file", ".json .jsonl .ndjson", _JSON_START, many_articles=True),
    Format("mbox", ".mbox .mbx", rb"From \S+ .*\d\d:\d\d", many_articles=True),
    Format("mail", ".eml", _MAIL_HEADERS),
    Format("delimited", ".csv .tsv .tab", _HEADER_ROW, many_articles=True),
    Format("markdown", ".md .markdown .qmd .rmd", rb"---\r?\n\w+:"),
    Format("plain", ".txt .text .rst .org", rb""),
)

_BY_SUFFIX = {suffix: each for each in _FORMATS for suffix in each.suffixes.split()}
_PACKED = ("gz", "bz2", "xz", "zst", "zstd")
_SNIFFED_BYTES = 1 << 16


def stem_and_suffix(name: str) -> tuple[str, str]:
    """`news/Ferry.TXT.gz` gives `Ferry` and `.txt`. The end of `v1.2` is not a suffix."""
    base = name.rpartition("/")[2]
    stem, dot, suffix = base.rpartition(".")
    if dot and suffix.lower() in _PACKED:
        return stem_and_suffix(stem)
    if dot and suffix.isalnum() and suffix[0].isalpha() and len(suffix) <= 8:
        return stem, f".{suffix.lower()}"
    return base, ""


def format_of(file: File, alone: bool, options: ReadOptions) -> Format:
    """By its suffix, or with none by its content. A file given `alone` is always tried."""
    _, suffix = stem_and_suffix(file.name)
    if alone and suffix == ".txt" and (table := _by_content(file)).many_articles:
        # Excel saves "Unicode text" so. But prose may have tabs too: the header must say so.
        labels = re.split("[,;\t]", _start(file).partition(b"\n")[0].decode(errors="replace"))
        if table.module != "delimited" or any(may_name_text(label, options) for label in labels):
            return table
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if suffix in (".doc", ".xls", ".odt", ".ods", ".rtf"):
        raise Unreadable(f"{suffix} files are not read; save it as .docx or .xlsx")
    if suffix and not alone:
        raise Unreadable(f"{suffix} files are not read")
    return _by_content(file)


def is_zip_archive(file: File) -> bool:
    """Office files are zip files too."""
    if not file.head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return False
    _, suffix = stem_and_suffix(file.name)
    return suffix == ".zip" or (not suffix and _by_content(file).module == "plain")


def _by_content(file: File) -> Format:
    start = _start(file)
    return next(each for each in _FORMATS if re.match(each.signature, start))


def _start(file: File) -> bytes:
    """Without its zeros and its byte-order mark, UTF-16 reads as ASCII."""
    return file.head[:_SNIFFED_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")


@cache
def _imported(module: str, extra: str) -> ModuleType | None:
    try:
        return import_module(f"{__name__}.{module}")
    except ImportError:
        if not extra:
            raise
        return None

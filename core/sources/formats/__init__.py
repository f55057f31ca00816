"""The table of formats, and which of them a file is in.

A reader is one module. For tables and other files that are streamed, it has `split(file,
options)`, which yields slices. For files that are read whole, it has `read(data, options)`, which
returns a `Document` or yields many.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from salton.core.errors import SourceError, extra
from salton.core.sources import limits
from salton.core.sources.disk.files import File, Unreadable
from salton.core.sources.formats import signatures, unread
from salton.core.sources.source import ReadOptions

if TYPE_CHECKING:
    from salton.core.sources.document import Document


class Format(NamedTuple):
    name: str
    """For `--read-as`."""
    module: str
    suffixes: str = ""
    signature: Callable[[bytes], object] | None = None
    """Tests the start of a text file. Binary formats are in `signatures.binary_suffix`."""
    overrules_suffix: bool = False
    """Whether the signature is sure enough to count in a file named for another format."""
    many_articles: bool = False
    """Whether the module has `split`."""
    extra: str = ""

    @property
    def limit(self) -> int:
        """The most bytes that `read` is given."""
        is_all_one_text = self.name in ("text", "markdown", "mail")
        return limits.ARTICLE_BYTES if is_all_one_text else limits.WHOLE_FILE_BYTES

    def load(self) -> ModuleType:
        if (module := _imported(self.module, self.extra)) is None:
            raise Unreadable(f"this format needs {extra(self.extra)}")
        return module

    def read(self, data: bytes, options: ReadOptions) -> "Document | Iterable[Document]":
        """Read a whole file. News databases deliver their articles inside ordinary documents."""
        found: Document | Iterable[Document] = self.load().read(data, options)
        if self.name in _MAY_HOLD_NEWS and not options.read_as and not isinstance(found, Iterable):
            return _NEWS.load().articles_in(found.text) or found
        return found


def _binary(
    name: str, module: str, suffixes: str, *, table: bool = False, extra: str = ""
) -> Format:
    return Format(name, module, suffixes, many_articles=table, extra=extra)


_DOCUMENTS = "documents"
_NEWS = Format("nexis", "news")
_MAY_HOLD_NEWS = ("text", "docx", "odt", "rtf", "pdf", "html")
_TEXT = Format("text", "plain", ".txt .text .rst .org")
_JSON = Format("json", "json_file", ".json .jsonl .ndjson", signatures.JSON, many_articles=True)
_CSV = Format("csv", "delimited", ".csv .tsv .tab", many_articles=True)

_BINARY_FORMATS = (
    _binary("parquet", "parquet", ".parquet .pq", table=True),
    _binary("arrow", "arrow", ".arrow .arrows .feather .ipc", table=True),
    _binary("xlsx", "office.xlsx", ".xlsx .xlsm", table=True),
    _binary("xls", "office.xls", ".xls .xlsb", table=True, extra=_DOCUMENTS),
    _binary("ods", "office.xls", ".ods", table=True, extra=_DOCUMENTS),
    _binary("docx", "office.docx", ".docx .docm"),
    _binary("odt", "office.odt", ".odt"),
    _binary("epub", "office.epub", ".epub", extra=_DOCUMENTS),
    _binary("pdf", "pdf", ".pdf", extra=_DOCUMENTS),
)
# Signatures are tried in this order.
_TEXT_FORMATS = (
    Format("rtf", "office.rtf", ".rtf", signatures.RTF, True, extra=_DOCUMENTS),
    Format("tei", "office.tei", ".tei", signatures.TEI, True),
    Format("vtt", "chats.captions", ".vtt", signatures.VTT, True),
    Format("srt", "chats.captions", ".srt .sbv", signatures.SRT),
    Format("ris", "references.ris", ".ris", signatures.RIS, True),
    Format("medline", "references.medline", ".nbib .medline", signatures.MEDLINE, True),
    Format("wos", "references.web_of_science", ".ciw .isi", signatures.WOS, True),
    Format("endnote", "references.endnote", ".enw", signatures.ENDNOTE, True),
    Format("bibtex", "references.bibtex", ".bib .bibtex", signatures.BIBTEX, extra=_DOCUMENTS),
    Format("whatsapp", "chats.whatsapp", "", signatures.is_whatsapp),
    Format("html", "web.html", ".html .htm .xhtml", signatures.HTML, extra=_DOCUMENTS),
    _JSON,
    Format("mbox", "mbox", ".mbox .mbx", signatures.MBOX, many_articles=True),
    Format("mail", "mail", ".eml", signatures.is_mail),
    Format("markdown", "markdown", ".md .markdown .qmd .rmd", signatures.FRONT_MATTER),
    _CSV,
    _TEXT,
)
# These are found inside a file of another format.
_INNER_FORMATS = (
    _NEWS,
    _NEWS._replace(name="factiva"),
    _JSON._replace(name="slack", suffixes=""),
    _JSON._replace(name="telegram", suffixes=""),
)

_FORMATS = (*_BINARY_FORMATS, *_TEXT_FORMATS, *_INNER_FORMATS)
_BY_NAME = {each.name: each for each in _FORMATS}
_BY_SUFFIX = {suffix: each for each in _FORMATS for suffix in each.suffixes.split()}
_PACKED = ("gz", "bz2", "xz", "zst", "zstd")
_ZIP = re.compile(rb"PK(\x03\x04|\x05\x06)")
_ZIPPED = (".docx", ".docm", ".xlsx", ".xlsm", ".xlsb", ".ods", ".odt", ".epub")

NAMES = tuple(sorted(_BY_NAME))


def named(name: str) -> Format:
    """The format that `--read-as` asks for, by its name or one of its suffixes."""
    key = name.lower().removeprefix(".")
    if found := _BY_NAME.get(key) or _BY_SUFFIX.get(f".{key}"):
        return found
    raise SourceError(f"'{name}' is not a format. --read-as takes {', '.join(NAMES)}.")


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
    """By its content first, and then by its suffix. Raises `Unreadable` for a file not to be read.

    A file in a folder may be a stray, such as source code. One that is given `alone` is wanted.
    """
    stem, suffix = stem_and_suffix(file.name)
    true_suffix = signatures.binary_suffix(file, suffix)
    if options.read_as:
        asked = named(options.read_as)
        if not alone:
            unread.refuse_by_suffix(true_suffix)
        return asked
    if true_suffix:
        unread.refuse_by_suffix(true_suffix)
        return _BY_SUFFIX[true_suffix]

    start = signatures.text_start(file.head)
    if not alone:
        unread.refuse_stray(file.name, stem, suffix, start)
    by_suffix = _BY_SUFFIX.get(suffix)
    is_open = by_suffix is None or by_suffix is _TEXT or by_suffix in _BINARY_FORMATS
    for each in _TEXT_FORMATS:
        if each.signature and (is_open or each.overrules_suffix) and each.signature(start):
            if each.name == "html" and suffix == ".xls":
                raise Unreadable("a web page named .xls; open it in Excel and save it as .xlsx")
            return each
    if is_open and signatures.is_table(start, options):
        return _CSV
    if by_suffix is None or by_suffix is _TEXT:
        unread.refuse_unless_prose(file.head, start, suffix, alone or bool(by_suffix), options)
    return by_suffix or _TEXT


def is_zip_archive(file: File) -> bool:
    """Office files are zip files too. One that is damaged is left to its reader's message."""
    if not _ZIP.match(file.head):
        return False
    _, suffix = stem_and_suffix(file.name)
    is_named = suffix in _ZIPPED or suffix in unread.REASONS
    return suffix == ".zip" or not (is_named or signatures.binary_suffix(file, suffix))


@cache
def _imported(module: str, extra: str) -> ModuleType | None:
    try:
        return import_module(f"{__name__}.{module}")
    except ImportError:
        if not extra:
            raise
        return None

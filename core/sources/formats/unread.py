"""Files that are recognised and not read, each with what the user can do instead."""

import re

from salton.core.sources.disk.files import Unreadable
from salton.core.sources.formats.chats.tweets import ARCHIVE_PREFIX
from salton.core.sources.source import ReadOptions

_AS_CSV = "export the table as CSV"
# `.encrypted`, `.fea1` and `.sevenzip` are how `signatures.binary_suffix` names those contents.
_KINDS = {
    ".doc .dot": "a Word document from before 2007; save it as .docx",
    ".wpd": "a WordPerfect document; save it as .docx",
    ".pages .numbers .key": "from Pages, Numbers or Keynote; export it as .docx, .xlsx or PDF",
    ".ppt .pptx .odp": "a presentation; save it as PDF",
    ".encrypted": "an Office file that is protected by a password; save it without one",
    ".mobi .azw .azw3": "a Kindle book; convert it to EPUB",
    ".pst .ost .olm": "an Outlook mailbox; convert it to mbox, with readpst for example",
    ".msg": "an Outlook message; save it as .eml",
    ".sqlite .sqlite3": f"an SQLite database; {_AS_CSV}, with sqlite3 -csv -header for example",
    ".duckdb": f"a DuckDB database; {_AS_CSV} or Parquet",
    ".mdb .accdb": f"an Access database; {_AS_CSV}",
    ".sav .zsav .por": "an SPSS data file; save it as CSV or .xlsx",
    ".dta": "a Stata data file; save it as CSV, with export delimited",
    ".sas7bdat .xpt": f"a SAS data file; {_AS_CSV}",
    ".rds .rda .rdata": "an R data file; save the table as CSV, with write.csv",
    ".pkl .pickle": "a Python pickle, which is not safe to open; save the table as Parquet",
    ".fea1": "in Feather's first version; save it again with a current Arrow",
    ".qdpx .nvp .nvpx .mx22 .mx24 .atlproj": "a coding project; export its documents",
    ".7z .sevenzip": "a 7z archive; unpack it first, or pack it as zip",
    ".rar": "a RAR archive; unpack it first, or pack it as zip",
    ".jar .whl .apk .exe .dll .so .pyc": "a program",
    ".png .jpg .jpeg .gif .tif .tiff .webp .bmp .heic .svg": "an image; a scan needs OCR first",
    ".mp3 .m4a .wav .ogg .opus .flac .mp4 .mov .mkv .webm .avi": "a recording; transcribe it first",
}
REASONS = {suffix: reason for suffixes, reason in _KINDS.items() for suffix in suffixes.split()}

_CODE_SUFFIXES = """
    .bat .c .cc .cfg .conf .cpp .cs .css .do .geojson .go .h .hpp .ini .ipynb .java .jl .js .jsx .kt
    .lock .lua .m .map .mjs .pl .ps1 .py .pyi .r .rb .rproj .rs .sas .scss .sh .sps .sql .swift
    .toml .ts .tsx .vue .xsd .xsl .yaml .yml"""
_CODE = frozenset(_CODE_SUFFIXES.split())
_PROJECT_FILES = ("Makefile", "Dockerfile", "Gemfile", "LICENSE", "LICENCE", "COPYING")
_SLACK = re.compile(rb'\s*\[\s*(?:\]|\{(?![\s\S]{,2000}?"text"\s*:)\s*"(?:id|user_id|service_id)")')
_SIDE_FILES = {
    **dict.fromkeys(
        (
            "users",
            "org_users",
            "channels",
            "groups",
            "dms",
            "mpims",
            "integration_logs",
            "canvases",
        ),
        (_SLACK, "a Slack export"),
    ),
    "state": (re.compile(rb'\s*\{\s*"_data_files"'), "a Hugging Face dataset"),
    "dataset_dict": (re.compile(rb'\s*\{\s*"splits"'), "a Hugging Face dataset"),
    "dataset_info": (re.compile(rb"\s*\{"), "a Hugging Face dataset"),
    "dataset_infos": (re.compile(rb"\s*\{"), "a Hugging Face dataset"),
    "README": (re.compile(rb"---\n(?:.+\n)*?(?:dataset_info|configs):"), "a Hugging Face dataset"),
    "datapackage": (re.compile(rb"\s*\{"), "a data package"),
    "package": (re.compile(rb'\s*\{[\s\S]*"(?:devD|d)ependencies"'), "a program"),
    "package-lock": (re.compile(rb"\s*\{"), "a program"),
}
_MAIL_PROGRAM = re.compile(r"dovecot|courier(?:imap|pop)|(?:maildir(?:folder|size)|subscriptions)$")
_UNDELIVERED = re.compile(r"(?:^|/)tmp/\d{9,10}\.\w+\.[^/]+$")
_SCHEMA = re.compile(
    rb'\s*\{\s*(?:"[^"\n]*"\s*:\s*"[^"\n]*",\s*){,5}'
    rb'(?:"\$schema"\s*:\s*"https?://json-schema|"properties"\s*:\s*\{\s*"[^"\n]*"\s*:\s*\{\s*"type")'
)
_XML = re.compile(rb"\s*<\?xml")
_CONTROL = bytes([*range(1, 8), *range(14, 26), *range(28, 32)])


def refuse_by_suffix(suffix: str) -> None:
    if reason := REASONS.get(suffix):
        raise Unreadable(reason)


def refuse_stray(name: str, stem: str, suffix: str, start: bytes) -> None:
    """Refuse what stands in a folder beside the corpus, and is no part of it."""
    if suffix == ".js" and re.match(ARCHIVE_PREFIX.encode(), start):
        return
    if suffix in _CODE or (not suffix and (stem in _PROJECT_FILES or start.startswith(b"#!/"))):
        raise Unreadable("source code or settings")
    if (side := _SIDE_FILES.get(stem)) and suffix != ".txt" and side[0].match(start):
        raise Unreadable(f"a side file of {side[1]}")
    if suffix == ".msf" or (
        suffix in ("", ".index", ".log", ".cache") and _MAIL_PROGRAM.match(stem)
    ):
        raise Unreadable("a side file of a mail program")
    if "tmp/" in name and _UNDELIVERED.search(name):
        raise Unreadable("a message that a Maildir has not finished receiving")
    if suffix == ".json" and _SCHEMA.match(start):
        raise Unreadable("a JSON schema")


def refuse_unless_prose(
    head: bytes, start: bytes, suffix: str, is_wanted: bool, options: ReadOptions
) -> None:
    """For a file in no known format. It `is_wanted` if it was given alone or is named as text."""
    sample = head[:1000]
    controls = len(sample) - len(sample.translate(None, _CONTROL))
    may_be_wide = options.encoding or head.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff"))
    if not may_be_wide and (20 * controls > len(sample) or b"\0" * 8 in sample):
        raise Unreadable(REASONS.get(suffix, "a binary file in no format that Salton reads"))
    if suffix != ".msg":  # also a name for plain messages
        refuse_by_suffix(suffix)
    if suffix == ".xml" or _XML.match(start):
        raise Unreadable("XML other than TEI; convert it to CSV or JSON, or give --read-as text")
    if suffix and not is_wanted:
        raise Unreadable(f"{suffix} files are not read; if they are text, give --read-as text")

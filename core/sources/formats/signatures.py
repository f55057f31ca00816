"""What the start of a file says about its format.

Every file of a folder is tested, so each test must fail within a few bytes of ordinary prose.
"""

import csv
import re
from contextlib import suppress
from io import BytesIO, StringIO
from itertools import islice
from zipfile import BadZipFile, ZipFile

from salton.core.sources.disk.files import File
from salton.core.sources.formats.chats.tweets import ARCHIVE_PREFIX
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.roles import is_known_label, may_name_text

_START_BYTES = 1 << 16

# Each group is named for the usual suffix.
_MAGIC = re.compile(
    rb"(?P<parquet>PAR1[\0-\x1f])|(?P<arrow>ARROW1\0|\xff{4}..\0\0)|(?P<pdf>\s{,8}%PDF-\d)"
    rb"|(?P<zip>PK\x03\x04)|(?P<ole>\xd0\xcf\x11\xe0)|(?P<sqlite>SQLite format 3\0)"
    rb"|(?P<duckdb>.{8}DUCK.\0)|(?P<pst>!BDN)|(?P<sav>\$FL[23]@)|(?P<dta><stata_dta>)"
    rb"|(?P<rds>(?:RD[XA][23]\n)?X\n\0\0\0[\2\3])|(?P<mdb>\0\1\0\0Standard (?:Jet|ACE))"
    rb"|(?P<sas7bdat>\0{12}\xc2\xea\x81\x60)|(?P<fea1>FEA1\0)|(?P<sevenzip>7z\xbc\xaf\x27\x1c)"
    rb"|(?P<rar>Rar!\x1a\x07)|(?P<mobi>.{60}BOOKMOBI)|(?P<wpd>\xffWPC)|(?P<pkl>\x80[\4\5]\x95)"
    rb"|(?P<png>\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP)"
    rb"|(?P<mp3>ID3[\2-\4]|OggS\0|fLaC[\0\x80]|RIFF.{4}(?:WAVE|AVI )|\0\0\0.ftyp|\x1aE\xdf\xa3)",
    re.DOTALL,
)
_ZIP_MEMBERS = {
    "word/document": ".docx",
    "xl/workbook.xml": ".xlsx",
    "xl/workbook.bin": ".xlsb",
    "ppt/presentation": ".pptx",
    "META-INF/container.xml": ".epub",
    "Index/Document.iwa": ".pages",
}
_OPEN_DOCUMENT = re.compile(rb"opendocument\.(?:(?P<odt>text)|(?P<ods>spread)|(?P<odp>present))")
_OLE_STREAMS = {
    "__substg1.0_": ".msg",
    "EncryptedPackage": ".encrypted",
    "WordDocument": ".doc",
    "PowerPoint Document": ".ppt",
    "Workbook": ".xls",
}


def binary_suffix(file: File, suffix: str) -> str:
    """The usual suffix of the binary format that the file is in, or "" for none."""
    magic = _MAGIC.match(file.head)
    if magic is None:
        return ""
    if magic.lastgroup == "zip":
        return _zip_suffix(file)
    if magic.lastgroup == "ole":  # the container of Office before 2007
        found = [s for name, s in _OLE_STREAMS.items() if name.encode("utf-16-le") in file.head]
        if ".encrypted" not in found and suffix in _OLE_STREAMS.values():
            return suffix  # a file may embed another, and a large one lists its streams late
        return found[0] if found else ".doc"
    return f".{magic.lastgroup}"


def _zip_suffix(file: File) -> str:
    if file.head[30:38] == b"mimetype" and (kind := _OPEN_DOCUMENT.search(file.head, 38, 200)):
        return f".{kind.lastgroup}"
    # The list of members is at the end. In a long stream, only the first ones are at hand.
    names = [found.decode("latin-1") for found in _MEMBER.findall(file.head, 0, _START_BYTES)]
    with suppress(BadZipFile, OSError, ValueError, NotImplementedError):
        if file.path or file.rest is None:
            with ZipFile(file.path or BytesIO(file.head)) as archive:
                names = archive.namelist()
    found = (s for start, s in _ZIP_MEMBERS.items() if any(n.startswith(start) for n in names))
    return next(found, "")


_MEMBER = re.compile(rb"PK\x03\x04.{26}([\w./-]+)", re.DOTALL)


def text_start(head: bytes) -> bytes:
    """The start with Unix line ends. Without its zeros and its mark, UTF-16 reads as ASCII."""
    start = head[:_START_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    return start.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in start else start


_PROLOG = rb"\s*(?:<\?[^>]*>\s*|<!--(?:[^-]|-(?!->))*-->\s*){,20}"
_FEW_LINES = rb"(?:[^\n]{,200}\n){,8}?"

RTF = re.compile(rb"\s*\{\\rtf").match
TEI = re.compile(_PROLOG + rb"<(?:!DOCTYPE\s+|\w+:)?(?:TEI|teiCorpus)\b").match
HTML = re.compile(_PROLOG + rb"(?i:<!doctype html|<html)").match
VTT = re.compile(rb"\s*WEBVTT(?:\s|$)").match
SRT = re.compile(rb"\s*(?:\d+ *\n)?\d+:\d\d:\d\d[,.]\d+(?: *--> *|,)\d+:\d\d:\d\d").match
# Databases put a few lines about themselves before the first record.
RIS = re.compile(_FEW_LINES + rb"TY  ?- \w+ *\n+[A-Z][A-Z\d]  ?-").match
ENDNOTE = re.compile(rb"\s*%0 [A-Z][\w /-]+\n%\S ").match
MEDLINE = re.compile(rb"\s*PMID- *\d+ *\n").match
_TAG = r'"? ?[A-Za-z][A-Za-z\d] ?"?'
WOS_HEADER = rf"(?={_TAG}[\t,;])(?=.{{,400}}\b(?i:TI)\b){_TAG}([\t,;])(?:{_TAG}\1){{2,}}{_TAG}\1*"
"""A row of Web of Science's tags, which may have been through a spreadsheet."""
WOS = re.compile(
    rb"\s*(?:FN .+\nVR \d|PT [A-Z] *\n[A-Z][A-Z\d] )|%s%s\n" % (_FEW_LINES, WOS_HEADER.encode())
).match
BIBTEX = re.compile(
    rb"\s*(?:(?:%[^\n]*|Scopus|EXPORT DATE:[^\n]*)\n\s*){,200}"
    rb"@(?:(?i:string|preamble|comment) *\{|[A-Za-z]+ *\{[^\n,]*,\s*[\w-]+\s*=)"
).match
JSON = re.compile(
    ARCHIVE_PREFIX.encode()
    + rb'|\s*(?:(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*"(?:[^"\\\n]|\\.)*"\s*(?:,\s*"|\]\s*$))'
).match
MBOX = re.compile(rb"\s*From (?:.{,200}\d\d:\d\d.{,30}|-? ?)\n[!-9;-~]+:").match
FRONT_MATTER = re.compile(rb"---\n\w+:").match

WHATSAPP_STAMP = (
    r"(?P<open>\[)?(?P<date>\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4})\.?[^\d\n]{1,12}"
    r"\d\d?[:.]\d\d(?P<seconds>[:.]\d\d)?"
    r"(?(open)[^\d\n\]]{,16}\] |(?:[^\d\n:-]{,24}? [-–] |(?(seconds)(?: [AaPp][Mm])?: |(?!))))"
)
"""`[13/03/2024, 09:10:11] ` on iOS, `3/13/24, 9:10 AM - ` on Android, and iOS's form until 2018."""
_WHATSAPP_MESSAGE = re.compile(rf"^\W{{,2}}?{WHATSAPP_STAMP}(?P<sender>[^:\n]{{1,80}}: )?", re.M)
_STARTS_WITH_DATE = re.compile(rb"[^A-Za-z\d]{,9}\d+[-/.] ?\d").match
_LOG_LEVEL = re.compile(r"\W*(?:DEBUG|INFO|WARN(?:ING)?|ERROR|TRACE)\b")


def is_whatsapp(start: bytes) -> bool:
    """A diary or a log has time stamps too, but most of its entries name no sender."""
    if not _STARTS_WITH_DATE(start):
        return False
    text = start.decode(errors="replace").lstrip().replace("\xa0", " ")
    if not _WHATSAPP_MESSAGE.match(text):
        return False
    senders = [found["sender"] for found in _WHATSAPP_MESSAGE.finditer(text)]
    people = [sender for sender in senders if sender and not _LOG_LEVEL.match(sender)]
    return 3 * len(people) >= len(senders) or (bool(people) and "end-to-end" in text[:500])


_HEADER_BLOCK = re.compile(
    rb"(?: [^\n]*\n)?(?:[!-9;-~]{1,60}:[^\n]*\n(?:[ \t][^\n]*\n)*){2,}"
).match
_FIRST_HEADER = re.compile(rb" ?[!-9;-~]{1,400}(?::|[\t\n][\w-]+: )").match
_TABBED_HEADERS = re.compile(rb"[^\n]{,400}?\t[\w-]+: ").match
_SENDER = re.compile(rb"^from:(.*(?:\n[ \t].*)*)", re.IGNORECASE | re.MULTILINE).search
_TRANSPORT = re.compile(
    rb"^(?:message-id|received|mime-version|newsgroups|lines|nntp-posting-host):", re.I | re.M
).search
_USUAL_HEADER = re.compile(rb"^(?:subject|date|to):", re.IGNORECASE | re.MULTILINE).search


def is_mail(start: bytes) -> bool:
    """A typed memo has From and Subject too, but no address and no header that a server adds."""
    if not _FIRST_HEADER(start):
        return False
    if _TABBED_HEADERS(start):  # some collections have tabs in place of line ends
        start = re.sub(rb"\t+(?=[\w-]+: )", b"\n", start[:2000]).replace(b"\t", b"\n ") + b"\n"
    if not (block := _HEADER_BLOCK(start)) or not (sender := _SENDER(block[0])):
        return False
    return bool(_TRANSPORT(block[0]) or (b"@" in sender[1] and _USUAL_HEADER(block[0])))


_DECLARED_TABLE = re.compile(rb'(?i:"?sep=.)"?[,;]*\n|(?:text|"text")\n[^\n]').match
_DELIMITERS = "\t,;|"
_TITLE_ROWS = 5
_SAMPLE_ROWS = 30
_LABEL_WORDS = 4
_SENTENCE = re.compile(r"[.!:]$|^\W*\d")
# In prose, a space or a closing quotation mark follows a comma, unless it is inside a number.
# The pattern begins with the delimiters, so that the search skips from one to the next.
_TIGHT_DELIMITER = re.compile(
    rb'[\t,;|](?:(?<=\S\t)|(?<!\t)(?:[A-Za-z_]|"\w|[\xc3-\xe1\xe4-\xed]))'
).search


def is_table(start: bytes, options: ReadOptions) -> bool:
    """Whether a row of labels stands near the top, over rows that are as wide as it."""
    if _DECLARED_TABLE(start):
        return True
    top = b"\n".join(line[:200] for line in start[:4000].split(b"\n", _TITLE_ROWS + 1)[:-1])
    if not _TIGHT_DELIMITER(top):
        return False
    text = start.decode(errors="replace")
    for delimiter in _DELIMITERS:
        if delimiter.encode() in top:
            rows = _rows(text, delimiter, is_whole=len(start) < _START_BYTES // 4)
            if any(_is_header(rows, at, options) for at in range(min(len(rows), _TITLE_ROWS + 1))):
                return True
    return False


def _rows(text: str, delimiter: str, is_whole: bool) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        filled = (row for row in csv.reader(StringIO(text), delimiter=delimiter) if any(row))
        rows.extend(islice(filled, _SAMPLE_ROWS))
    return rows if is_whole or len(rows) <= 2 else rows[:-1]  # the last may be cut


def _is_header(rows: list[list[str]], at: int, options: ReadOptions) -> bool:
    header, body = rows[at], rows[at + 1 :]
    labels = [cell.strip() for cell in header if cell.strip()]
    if len(header) < 2 or not body or any(cell[:1] == " " for cell in header[1:2]):
        return False
    even = sum(len(row) == len(header) for row in body) / len(body)
    short = [label for label in labels if len(label.split()) <= _LABEL_WORDS]
    names = [label for label in short if not _SENTENCE.search(label)]
    if 2 * len(names) <= len(labels) or (len(labels) < 2 and header[0]):
        return False
    if any(sum(map(bool, title)) >= len(labels) for title in rows[:at]):
        return False
    # A label that comes again in its column is a value, such as the name of a speaker.
    if header[0] and any(row[0] == header[0] and row != header for row in body):
        return False
    if any(may_name_text(name, options) for name in names):
        return even >= 0.8 and (len(labels) > 1 or len(labels[0].split()) == 1)
    is_plain = at == 0 and len(labels) == len(names) > 1 and even >= 0.9
    known = any(is_known_label(name, options) for name in names)
    return is_plain and (known or (len(body) > 1 and len(header) > 2))

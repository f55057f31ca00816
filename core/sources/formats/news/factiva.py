"""Factiva. Each article ends with its number: `Document SALTP00020190302ef3200001`.

With "plus Indexing" chosen, a code such as `HD` stands before each part. Without it, the parts
are known by their order around the count of words.
"""

import re

from salton.core.sources.document import Document
from salton.core.sources.formats.news.lines import date_in, is_copyright, without_headers
from salton.core.sources.tables.cells import Record

# The number holds the code of the source, and the day on which the article was added.
_NUMBER = r"[A-Za-z0-9]{8}(20\d{6})[a-z0-9]{9}"
_LAST_LINE = re.compile(rf"(?:\bAN\s+)?\b\w{{2,10}} ({_NUMBER})[ \t]*$", re.MULTILINE)
_HINT = re.compile(r"20\d{6}[a-z0-9]{9}\b")  # far quicker to rule out
_WORD_COUNT = re.compile(
    r"\d[\d,. ]{,8} ?(?:words?|mots|Wörter|palabras|parole|palavras|woorden|слов\w*|語|字)", re.I
)
_TIME = re.compile(r"\d\d?:\d\d.{,12}")
_JOINED_HEADER = re.compile(
    r"(?<![\d,.])(\d[\d,.]{,6} (?:words|mots|Wörter)) (\d\d? \w+ \d{4}) "
    r"(?:(\d\d:\d\d(?: [AP]M)?) )?"
)
_SOURCE_CODE = re.compile(r"[A-Z0-9]{1,8}")
_BYLINE = re.compile(r"(?:By|Von|Par|Por|Di|Door) ", re.IGNORECASE)
_AND = re.compile(r"[,;|/]| (?:and|und|et|y|e|en|in) ")
_SECTION_WORDS = 3
_PAGE_HEADER = re.compile(r"(?:\w+ \d+ \w+ \d+ ?)?© \d{4} Factiva, Inc\..{,50}")
_SUMMARY = re.compile(r"Search Summary|Zusammenfassung der Suche|Résumé de la recherche")
_FIELDS = {
    "BY": "byline",
    "SN": "paper",
    "SE": "section",
    "CLM": "column",
    "ED": "edition",
    "PG": "page",
    "LA": "language",
    "WC": "length",
    "PUB": "publisher",
    "CR": "credit",
    "ART": "graphic",
    "CX": "correction",
}
_LISTS = {"NS": "subject", "RE": "region", "CO": "company", "IN": "industry"}
_OTHER_CODES = "HD PD ET SC CY LP TD AN RF CT IPC IPD NGC GC VOL DE"
_CODED = re.compile(rf"({'|'.join([*_FIELDS, *_LISTS, *_OTHER_CODES.split()])})(?:$|\t|  +)")


def articles(text: str) -> list[Document]:
    """None, unless the text is a download."""
    if not _HINT.search(text):
        return []
    text = re.sub(r"\r\n?", "\n", without_headers(text)).replace("\xa0", " ")
    found, start = [], 0
    for end in _LAST_LINE.finditer(text):
        found.append(article([*_paragraphs(text[start : end.start()], end[1]), end[0]]))
        start = end.end()
    if 2 * sum("length" in each.fields for each in found) < max(len(found), 1):
        return []
    rest = _paragraphs(text[start:], "")
    if rest and not _SUMMARY.match(rest[0]):
        found.append(Document("", problem="cut short: the article's number is missing"))
    return found


def _paragraphs(text: str, number: str) -> list[str]:
    """The lines of the header touch in a text file, and those of a paragraph may too."""
    text = _with_header_apart(text, code=number[:8].rstrip("0"))
    found: list[str] = []
    for block in re.split(r"\n[ \t\f]*\n", text):
        lines = [line for each in block.split("\n") if (line := each.strip())]
        is_header = any(_WORD_COUNT.fullmatch(line) or _CODED.match(line) for line in lines)
        found += lines if is_header else ["\n".join(lines)]
    return [each for each in found if each and not _PAGE_HEADER.fullmatch(each)]


def _with_header_apart(text: str, code: str) -> str:
    """A PDF's reader joins the header's lines. The source's `code` follows the paper's name."""
    if not (joined := _JOINED_HEADER.search(text, 0, 2000)):
        return text
    details = rf" ({code.upper()}) (.{{,60}}?) ?(?=©|\([cC]\)|Copyright|\n)"
    rest = re.sub(details, r"\n\n\1\n\n\2\n\n", text[joined.end() :], count=1)
    return "\n\n".join([text[: joined.start()], *joined.groups(""), rest])


def article(
    paragraphs: list[str], headline: str | None = None, byline: str | None = None
) -> Document:
    """`headline` and `byline` are given where a page's markup tells them."""
    number = _LAST_LINE.fullmatch(paragraphs[-1]) if paragraphs else None
    paragraphs = paragraphs[:-1] if number else paragraphs
    parts = _by_codes(paragraphs)
    if not parts.keys() >= {"PD", "SN"}:
        parts = _by_order(paragraphs, headline, byline)
    line = {code: " ".join(" ".join(part).split()) for code, part in parts.items()}
    fields: Record = {field: line[code] for code, field in _FIELDS.items() if line.get(code)}
    if prefix := _BYLINE.match(line.get("BY", "")):
        fields["byline"] = line["BY"][prefix.end() :]
    for code, field in _LISTS.items():  # `fra : France | eurz : Europe`
        if line.get(code):
            fields[field] = [item.split(" : ")[-1].strip() for item in line[code].split("|")]
    date = _date(line.get("PD", ""), number[2] if number else None)
    text = "\n\n".join([*parts.get("LP", []), *parts.get("TD", [])])
    return Document(text, line.get("HD"), date, fields, id=number[1] if number else None)


def _date(printed: str, added: str | None) -> str | None:
    """The day of adding can be read in every language, but is years late for older articles."""
    if added and {int(added[:4]), int(added[6:])} <= set(map(int, re.findall(r"\d+", printed))):
        return added
    return date_in(printed) or (None if printed else added)


def _by_codes(paragraphs: list[str]) -> dict[str, list[str]]:
    parts: dict[str, list[str]] = {}
    part: list[str] = []
    for paragraph in paragraphs:
        if (coded := _CODED.match(paragraph)) and coded[1] not in parts:
            part = parts[coded[1]] = []
            paragraph = paragraph[coded.end() :].strip()
        if paragraph:
            part.append(paragraph)
    return parts


def _by_order(
    paragraphs: list[str], headline: str | None, byline: str | None
) -> dict[str, list[str]]:
    """Section, headline, byline, words, date, time, paper, codes, language, copyright, text."""
    count = next((n for n, each in enumerate(paragraphs) if _WORD_COUNT.fullmatch(each)), None)
    if count is None:
        return {"HD": [headline or ""], "TD": paragraphs}
    above = [" ".join(each.split()) for each in paragraphs[max(0, count - 4) : count]]
    if byline is None and headline is None and len(above) > 1:
        byline = above[-1] if _is_byline(above[-1], above[-2]) else None
    above = [each for each in above if each != byline]
    headline = headline or "".join(above[-1:])
    section = above[: above.index(headline)] if headline in above else []

    below = [each for each in paragraphs[count + 1 : count + 4] if not _TIME.fullmatch(each)]
    rest = paragraphs[count + 6 - len(below) :]
    end = _header_length(rest)
    details = [each for each in rest[:end] if not is_copyright(each)]
    body = rest[end:]
    # The publisher's name stands last.
    has_publisher = len(body) > 1 and len(body[-1]) < 80 and bool(headline) and _is_name(body[-1])
    return {
        "SE": section[-1:],
        "HD": [headline],
        "BY": [byline or ""],
        "WC": [paragraphs[count]],
        "PD": below[:1],
        "SN": below[1:2],
        "LA": [each for each in details[-1:] if not _SOURCE_CODE.fullmatch(each)],
        "TD": body[:-1] if has_publisher else body,
        "PUB": body[-1:] if has_publisher else [],
    }


def _is_byline(line: str, above: str) -> bool:
    """Without `By`, it is names under a headline. A section is shorter than its headline."""
    if _BYLINE.match(line):
        return True
    if above.isupper() and not line.isupper() and len(above.split()) <= _SECTION_WORDS:
        return False
    is_names = _is_name(line) and all(len(each.split()) <= 4 for each in _AND.split(line))
    return is_names and (len(line) < len(above) or len(above.split()) > _SECTION_WORDS)


def _header_length(paragraphs: list[str]) -> int:
    """The header ends with the copyright, or else before the first sentence."""
    for number, paragraph in enumerate(paragraphs[:8]):
        if is_copyright(paragraph):
            return number + 1
        if len(paragraph) > 60 or paragraph.endswith("."):
            return number
    return min(2, len(paragraphs))


def _is_name(line: str) -> bool:
    words = [word for word in line.split() if len(word) > 3]
    return all(not word[0].islower() for word in words) and not line.endswith(("?", "!", '"', "”"))

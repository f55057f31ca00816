"""Nexis, in its two layouts.

In the classic one, an article follows a line such as `3 of 10 DOCUMENTS`, and has its paper and
date above its headline. In Nexis Uni's, it starts with its headline, has a line `Body`, and ends
with `End of Document`. Both have labelled lines, such as `Byline:`, above and below the text.
"""

import re

from salton.core.sources.document import Document
from salton.core.sources.formats.news.lines import (
    cut_before_date,
    date_in,
    is_copyright,
    without_headers,
)
from salton.core.sources.tables.cells import Record

_CLASSIC_START = re.compile(
    r"^[ \t\f\ufeff]*(?:FOCUS - )?(?:\d+ (?:of|van|de|di) \d+ DOCUMENT[A-Z]{,2}"
    r"|Do[ck]umento? \d+ (?:von|de|sur|van|di|of) \d+)[ \t]*$",
    re.MULTILINE,
)
_MARKS = r"[\ufdd0-\ufdef]{,3}"  # a PDF's reader may take the line for a running footer
_ENDS = "End of Document|Ende des Dokuments|Fin du document|Einde van document"
_UNI_END = re.compile(rf"{_MARKS}(?:{_ENDS}){_MARKS} *$", re.MULTILINE)
_UNI_BODY = re.compile(r"^[ \t]*(?:Body|Textkörper|Corps|Hoofdtekst)[ \t]*$", re.MULTILINE)
_JOINED_BODY = re.compile(r" Body$", re.MULTILINE)
_UNI_LABEL = re.compile(r"\s(?=(?:Copyright \d|(?:Section|Length|Byline|Dateline|Highlight): ))")
# Far quicker to rule out than the lines themselves.
_HINTS = (" DOCUMENT", "Document", "Dokument", "Fin du document", "Einde van document")
_COVER_CHARACTERS = 20_000
_HEADER_LINES = 10

_LABELS = {
    "byline": "byline author autor auteur autore firma",
    "section": "section rubrik rubrique sectie sección seccion sezione",
    "length": "length länge longueur lengte longitud extensión lunghezza",
    "language": "language sprache langue taal idioma lingua",
    "load_date": "load-date update date-chargement fecha-carga data-caricamento laaddatum",
    "publication_type": "publication-type pub-type type-publication publikationstyp",
    "journal_code": "journal-code code-revue zeitungs-code",
    "headline": "headline kop titre überschrift",
    "highlight": "highlight encart",
    "graphic": "graphic grafik graphique",
    "body": "body tekst text texte",
    "subject": "subject sujet thema",
    "dateline": "dateline origine-depeche",
    "geographic": "geographic localisation-geo",
    "organization": "organization organisation",
    "person": "person personne",
    "company": "company societe unternehmen",
    "industry": "industry secteur-activite",
    "ticker": "ticker symbole-boursier",
    **{
        label.replace("-", "_"): label
        for label in """document-type type correction correction-date country state city
        region edition series name source url""".split()  # noqa: SIM905
    },
}
_FIELD_OF = {label: field for field, labels in _LABELS.items() for label in labels.split()}
_LISTS = ("subject", "geographic", "organization", "person", "company", "industry", "country")
_LABELLED = re.compile(r"([^\W\d_][\w-]{1,24}) ?:(?:\s+(.*))?", re.DOTALL)
_SCORE = re.compile(r" ?\(\d+%\)")


def articles(text: str) -> list[Document]:
    """None, unless the text is a download."""
    if not any(hint in text for hint in _HINTS):
        return []
    text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")
    if _CLASSIC_START.search(text, 0, _COVER_CHARACTERS):
        found = [_classic(_paragraphs(part)) for part in _CLASSIC_START.split(text)[1:]]
    else:
        *whole, rest = _UNI_END.split(text)
        found = [_uni(part) for part in whole]
        if without_headers(rest).strip():
            problem = "cut short: the line End of Document is missing"
            found.append(Document("", problem=problem))
    # A contract may number its documents, or mark its end, in the same words.
    labelled = sum(bool(each.fields.keys() & _LABELS.keys()) and bool(each.date) for each in found)
    return found if 2 * labelled >= len(found) else []


def _paragraphs(text: str) -> list[str]:
    return [found for each in re.split(r"\n[ \t\f]*\n", text) if (found := each.strip())]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _label(paragraph: str, in_capitals: bool) -> str | None:
    """The word before the colon, in lower case."""
    found = _LABELLED.fullmatch(paragraph)
    return found[1].lower() if found and (found[1].isupper() or not in_capitals) else None


def _add_field(fields: Record, paragraph: str) -> None:
    label, _, value = (_one_line(part) for part in paragraph.partition(":"))
    field = _FIELD_OF.get(label.lower(), label.lower())
    if field in _LISTS:
        fields[field] = [item.strip() for item in _SCORE.sub("", value).split(";")]
    elif field == "section":  # `NEWS; Pg. 4` would make a section of each page
        section = re.split(r"(?:^|; ?)(?=(?:Pg|S|Blz|Pág|Pag)\. |Version:)", value, maxsplit=1)
        fields |= dict(zip(("section", "page"), section, strict=False))
    else:
        fields[field] = value


def _take_trailer(body: list[str], fields: Record, in_capitals: bool) -> None:
    """Move the labelled lines at the end of the body into the fields."""
    start = len(body)
    while start and _label(body[start - 1], in_capitals):
        start -= 1
    # An interview may end with a speaker's label.
    while start < len(body) and _label(body[start], in_capitals) not in _FIELD_OF:
        start += 1
    for paragraph in body[start:]:
        _add_field(fields, paragraph)
    del body[start:]


def _classic(paragraphs: list[str]) -> Document:
    fields: Record = {}
    labelled = (n for n, each in enumerate(paragraphs[:12]) if _label(each, True) in _FIELD_OF)
    first_label = next(labelled, 0)
    top = [each for each in paragraphs[: first_label or 3] if not is_copyright(each)]
    body = paragraphs[first_label or 3 :]

    dated = (n for n, each in enumerate(top) if date_in(each.partition("\n")[0]))
    at = next((n for n in dated if n or len(top) < 3 or not date_in(top[1])), None)
    date = None if at is None else date_in(top[at].partition("\n")[0])
    if at != 0 and top:
        fields["paper"] = _one_line(top[0])
    if at is not None and (edition := top[at].partition("\n")[2]):
        fields["edition"] = _one_line(edition)
    headline = [each for each in top[(at or 0) + 1 :] if date_in(each) != each]

    while body and _label(body[0], True) in _FIELD_OF and "body" not in fields:
        _add_field(fields, body.pop(0))
    for _ in range(3):
        if body and is_copyright(body[-1]) and not _label(body[-1], True):
            body.pop()
    _take_trailer(body, fields, in_capitals=True)
    return _document(body, " ".join(headline), date, fields)


def _uni(part: str) -> Document:
    marker = _UNI_BODY.search(part) or _JOINED_BODY.search(part)
    above, below = (part[: marker.start()], part[marker.end() :]) if marker else (part, "")
    # Saved as text, a paragraph is a line. In a PDF, the header's lines run together.
    is_spaced = not above.endswith("\n") or above.endswith("\n\n")
    above = _UNI_LABEL.sub("\n\n", without_headers(above))
    header, body = (
        _paragraphs(each if is_spaced else each.replace("\n", "\n\n")) for each in (above, below)
    )
    if not any(map(date_in, header[-_HEADER_LINES:])):
        header = [line for each in header for line in cut_before_date(each)]
    fields: Record = {}
    # From the end, because the first article follows a list of all of them.
    labelled = [n for n, each in enumerate(header) if _label(each, False) == "length"]
    dated = [n for n, each in enumerate(header[: max(labelled, default=None)]) if date_in(each)]
    at = max(dated, default=min(2, len(header) - 1))
    if at > 0:
        fields["paper"] = _one_line(header[at - 1])
    for paragraph in header[at + 1 :]:
        if _label(paragraph, False):
            _add_field(fields, paragraph)
        elif not is_copyright(paragraph):
            fields.setdefault("edition", _one_line(paragraph))

    _take_trailer(body, fields, in_capitals=False)
    if body[-1:] == ["Classification"]:
        body.pop()
        _take_trailer(body, fields, in_capitals=False)
    if "Graphic" in body:
        fields["graphic"] = _one_line(" ".join(body[body.index("Graphic") + 1 :]))
        del body[body.index("Graphic") :]
    date = date_in(header[at]) if dated else None
    return _document(body, header[at - 2] if at > 1 else "", date, fields)


def _document(body: list[str], headline: str, date: str | None, fields: Record) -> Document:
    """The highlight is the article's standfirst, so it is text."""
    title = _one_line(str(fields.pop("headline", headline)))
    opening = [str(fields.pop(label, "")) for label in ("highlight", "body")]
    return Document("\n\n".join(filter(None, [*opening, *body])), title, date, fields)

"""What the reader of a whole file returns, and how that becomes rows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from salton.core.sources.disk.files import Unreadable
from salton.core.sources.formats import stem_and_suffix
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record
from salton.core.sources.tables.roles import Roles, snake_case
from salton.core.sources.tables.rows import Rows

# These labels are what the user is told was taken.
_ROLES = Roles(
    text=("the file's text",),
    title="the file's title or name",
    date="the date in the file or its name",
    id="the file's path",
)
_ROLES_OF_MANY = Roles(
    text=("each article's text",),
    title="each article's title",
    date="each article's date",
    id="each article's id",
)
_DAY = re.compile(r"(?<!\d)((?:1\d|20)\d\d)[-_.](0[1-9]|1[0-2])[-_.]([0-3]\d)(?!\d)")
_ANY_DATE = re.compile(
    r"(?<!\d)((?:1\d|20)\d\d)(?:[-_./]?(0[1-9]|1[0-2])(?:[-_./]?([0-3]\d))?)?(?!\d)"
)


@dataclass(slots=True)
class Turn:
    """What one person says before the next one speaks."""

    speaker: str | None
    text: str
    fields: Record = field(default_factory=dict)


@dataclass(slots=True)
class Document:
    """One article. A reader returns one for the whole file, or an iterable of many."""

    text: str
    title: str | None = None
    date: str | None = None
    fields: Record = field(default_factory=dict)
    id: str | None = None
    """Among many, the article's own id. Without one, an id is made from the text."""
    line: int | None = None
    """Among many, the line where the article starts. By default, its place among them."""
    turns: list[Turn] = field(default_factory=list)
    """In place of `text`, for a transcript whose format says who speaks."""


def document_rows(
    read: Document | Iterable[Document], name: str, options: ReadOptions
) -> Iterator[tuple[Rows, Roles]]:
    """The rows of what was read from the file called `name`."""
    stem, _ = stem_and_suffix(name)
    if isinstance(read, Document):
        whole = replace(read, id=name, title=read.title or stem)
        if not whole.turns:
            record, roles = _as_row(whole, name, _ROLES, options)
            yield Rows([record]), roles
            return
        documents: Iterable[Document] = (
            replace(whole, text=turn.text, fields=whole.fields | _turn_fields(turn))
            for turn in whole.turns
        )
    else:
        documents = read
    defaults = _ROLES if isinstance(read, Document) else _ROLES_OF_MANY
    place = 0
    for place, document in enumerate(documents, 1):
        record, roles = _as_row(document, name, defaults, options)
        yield Rows([record], [document.line or place]), roles
    if not place:
        raise Unreadable("no articles")


def _turn_fields(turn: Turn) -> Record:
    return {"speaker": turn.speaker or "", **turn.fields}


def _as_row(
    document: Document, name: str, roles: Roles, options: ReadOptions
) -> tuple[Record, Roles]:
    """An option that names a column applies if the document has that field."""
    stem, _ = stem_and_suffix(name)
    if options.date == "filename":
        date = _date_in(stem, _ANY_DATE) or _date_in(name, _ANY_DATE)
    else:
        date = document.date or _date_in(stem, _DAY)
    title = stem if options.title == "filename" else document.title
    own = {roles.title: title, roles.date: date, roles.id: document.id}
    record: Record = {**document.fields, roles.text[0]: document.text.rstrip()}
    record |= {label: value for label, value in own.items() if value}
    labels = {snake_case(label): label for label in document.fields}
    for role, option in (("title", options.title), ("date", options.date), ("id", options.id)):
        if option and (label := labels.get(snake_case(option))):
            record.pop(getattr(roles, role), None)
            roles = replace(roles, **{role: label})  # type: ignore[arg-type]
    return record, roles


def _date_in(name: str, pattern: re.Pattern[str]) -> str | None:
    """A bare year is taken only on request, since `note_1998` may be a serial number."""
    found = pattern.findall(name)
    return "-".join(filter(None, found[-1])) if found else None

"""Files that are one article each."""

import re
from dataclasses import dataclass, field, replace

from salton.core.sources.formats import stem_and_suffix
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record
from salton.core.sources.tables.roles import Roles, snake_case

# These labels are what the user is told was taken.
_ROLES = Roles(
    text=("the file's text",),
    title="the file's title or name",
    date="the date in the file or its name",
    id="the file's path",
)
_DAY = re.compile(r"(?<!\d)((?:1\d|20)\d\d)[-_.](0[1-9]|1[0-2])[-_.]([0-3]\d)(?!\d)")
_ANY_DATE = re.compile(
    r"(?<!\d)((?:1\d|20)\d\d)(?:[-_./]?(0[1-9]|1[0-2])(?:[-_./]?([0-3]\d))?)?(?!\d)"
)


@dataclass(slots=True)
class Document:
    text: str
    title: str | None = None
    date: str | None = None
    fields: Record = field(default_factory=dict)


def as_row(document: Document, name: str, options: ReadOptions) -> tuple[Record, Roles]:
    """The record of the file called `name`. An option applies if the file has that field."""
    stem, _ = stem_and_suffix(name)
    record = {
        **document.fields,
        _ROLES.text[0]: document.text.rstrip(),
        _ROLES.title: (options.title != "filename" and document.title) or stem,
        _ROLES.id: name,
    }
    if options.date == "filename":
        date = _date_in(stem, _ANY_DATE) or _date_in(name, _ANY_DATE)
    else:
        date = document.date or _date_in(stem, _DAY)
    if date:
        record[_ROLES.date] = date

    roles = _ROLES
    if not document.fields:
        return record, roles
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

"""What the reader of a whole file returns, and how that becomes rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from salton.core.set_aside import marked
from salton.core.sources.disk.files import Unreadable, digest
from salton.core.sources.formats import stem_and_suffix
from salton.core.sources.patterns import sections
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record
from salton.core.sources.tables.roles import Roles, snake_case
from salton.core.sources.tables.rows import Rows
from salton.core.sources.transcripts import speaker_labels, turn_ends

_TITLE_WORDS = 20
"""Text of no more words before the first speaker is a title block."""
# The summary shows these labels as what was taken for each role.
_ROLES_OF_ONE = Roles(
    text=("the file's text",),
    title="the file's title or name",
    date="the date in the file",
    id="the file's path",
)
_ROLES_OF_MANY = Roles(
    text=("each article's text",),
    title="each article's title",
    date="each article's date",
    id="each article's id",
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
    problem: str | None = None
    """Among many, the reason that this item gives no article."""


class _Cut(NamedTuple):
    """An article that was cut from a file's text, and the text that introduced it."""

    document: Document
    heading: str = ""


def document_rows(
    read: Document | Iterable[Document], name: str, options: ReadOptions
) -> Iterator[tuple[Rows, Roles]]:
    """The rows of what was read from the file called `name`. It fills in what `read` lacks."""
    if isinstance(read, Document):
        if _is_message(read) and not read.text.strip():
            read.text = read.title or ""
        read.id, read.title = name, read.title or stem_and_suffix(name)[0]
        cuts, defaults = list(_cut(read, options)), _ROLES_OF_ONE
    else:
        cuts, defaults = list(map(_Cut, read)), _ROLES_OF_MANY
    if not cuts:
        raise Unreadable("no text")
    is_whole = defaults is _ROLES_OF_ONE and len(cuts) == 1 and not cuts[0].document.line
    by_roles: dict[Roles, list[tuple[Record, int, str]]] = {}
    problems = []
    for place, (document, heading) in enumerate(cuts, 1):
        if document.problem:
            problems.append((document.line or place, document.problem))
        else:
            record, roles = _as_record(document, defaults, options)
            by_roles.setdefault(roles, []).append((record, document.line or place, heading))
    if problems:
        yield Rows(problems=problems), defaults
    for roles, rows in by_roles.items():
        records, lines, headings = zip(*rows, strict=True)
        yield Rows(list(records), None if is_whole else lines, headings=headings), roles


def _is_message(document: Document) -> bool:
    return "from" in document.fields


def _cut(whole: Document, options: ReadOptions) -> Iterator[_Cut]:
    """Into sections where the user asks, and into turns where people take them."""
    if any(turn.speaker for turn in whole.turns):
        yield from map(_Cut, _numbered(whole, [(turn, None) for turn in whole.turns]))
        return
    text = whole.text or "\n\n".join(turn.text for turn in whole.turns)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not options.split:
        whole.text = text
        yield from _by_labels(whole, "", options)
        return
    for separator, section, line in sections(text, options.split):
        yield from _by_labels(replace(whole, text=section, id=None, line=line), separator, options)


def _by_labels(document: Document, heading: str, options: ReadOptions) -> Iterator[_Cut]:
    text = document.text
    # A message has one author, whoever it quotes.
    labels = [] if options.all_text or _is_message(document) else speaker_labels(text)
    if not labels:
        yield _Cut(document, heading)
        return
    preamble, line, counted = text[: labels[0].start], document.line or 1, 0
    turns = [(Turn(None, preamble), line)]
    for label, end in zip(labels, turn_ends(labels, text), strict=True):
        line += text.count("\n", counted, counted := label.start)
        time: Record = {"start": label.time} if label.time else {}
        turns.append((Turn(label.speaker, text[label.end : end], time), line))
    if 0 < len(preamble.split(maxsplit=_TITLE_WORDS)) <= _TITLE_WORDS:  # nobody's turn
        turns[1][
            0
        ].text = f"{marked('running header', preamble.strip())}\n\n{turns[1][0].text.strip()}"
        del turns[0]
    # The turns of a section share an id too.
    document = replace(document, id=document.id or digest(text.encode(errors="replace"))[:10])
    for turn in _numbered(document, turns):
        yield _Cut(turn, heading + preamble)


def _numbered(whole: Document, turns: Iterable[tuple[Turn, int | None]]) -> Iterator[Document]:
    """An article for each turn and its line. What one person says without a break is one turn."""
    spoken = ((turn, line) for turn, line in turns if turn.text.strip())
    for number, (speaker, group) in enumerate(groupby(spoken, lambda each: each[0].speaker), 1):
        (first, line), *rest = group
        text = "\n\n".join(turn.text.strip() for turn in (first, *(turn for turn, _ in rest)))
        fields = whole.fields | first.fields | {"speaker": speaker or "", "turn": str(number)}
        yield replace(whole, text=text, fields=fields, line=line or number)


def _as_record(document: Document, roles: Roles, options: ReadOptions) -> tuple[Record, Roles]:
    """An option that names a column applies if the document has that field."""
    own = {roles.title: document.title, roles.date: document.date, roles.id: document.id}
    record: Record = {**document.fields, roles.text[0]: document.text.rstrip()}
    record |= {label: value for label, value in own.items() if value}
    for role, option in (("title", options.title), ("date", options.date), ("id", options.id)):
        for label in document.fields if option else ():
            if snake_case(label) == snake_case(option):
                record.pop(getattr(roles, role), None)
                roles = replace(roles, **{role: label})  # type: ignore[arg-type]
    return record, roles

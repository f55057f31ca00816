"""Which columns hold the text, the title, the date and the id.

Names decide first, so that the order of the rows does not matter. Values decide only where
the names say nothing, or say two things.
"""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from salton.core.errors import AmbiguousSource
from salton.core.sources.disk.files import Unreadable
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Cell

Sample = Mapping[str, Sequence[Cell]]


def _names(names: str) -> tuple[str, ...]:
    return tuple(names.split())


_MAIN_TEXT = _names(
    "text texts full_text fulltext body content contents texte texto testo tekst текст 正文 本文"
)
_OTHER_TEXT = _names(
    "narrative article message comment comments review transcript speech abstract description"
    " summary document post tweet selftext sentence paragraph story response answer feedback"
    " note notes inhalt contenu contenido 内容 內容"
)
_MARKUP = {"html", "xml"}
_TITLE = _names(
    "title headline subject heading titel titre título titulo titolo überschrift betreff"
    " заголовок 标题 標題 タイトル synopsis title_rendered"
)
_DATE = _names(
    "date datetime published published_at pub_date pubdate publication_date created_at created"
    " created_utc timestamp posted sent datum fecha data дата 日期 日付 time day"
)
_YEAR = {"year", "jahr", "année", "año"}
_DATE_WORDS = {"date", "at", "time", "timestamp", "datetime", "created", "posted", "published"}
# Columns of a bibliography that can hold more words than its abstracts.
_APPARATUS = {
    *_names("references citations bibliography authors affiliations addresses funding"),
    *_names("acknowledgements acknowledgments"),
}
_LATER = {
    *_names("updated modified edited retrieved scraped crawled collected downloaded accessed"),
    *_names("closed resolved solved due last"),
}
# A court's database also has the day on which it created the record.
_ISSUED = {"filed", "decided", "decision", "judgment", "judgement", "published", "publication"}
_ID = _names(
    "id doc_id docid document_id article_id message_id uid uuid guid identifier id_str 编号 編號"
)
_RESPONSE_ID = ("response_id", "responseid")

_WORD = re.compile(r"(?<!\S)\W*[^\W\d_]+\b(?![/:@_\d])|[\u0e00-\u0e7f\u3040-\u9fff]{2}")
_DATE_LIKE = re.compile(
    r"(?:1\d|20)\d\d(?:\d\d){0,2}(?:\.0)?$|\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{9,10}(?:\d{3})?(?:\.\d+)?$"
    r"|(?=.{,40}$).*(?:\b(?:1\d|20)\d\d(?!\d)|\d[- ][^\W\d]{3,}[- ]\d\d)"
)
_FULL_DATE = (
    r"(\d{4}-\d\d-\d\d|\d{4}/\d\d?/\d\d?|\d{4}年\d\d?月\d\d?日"
    r"|\d\d?[/-]\d\d?[/-]\d{4}|\d\d\.\d\d\.(19|20)\d\d)((T|,? )\d.*)?"
)
_SPREADSHEET_DAY = r"[2-5]\d{4}([.,]\d+)?"
_REPEAT = re.compile(r" \(\d+\)$|\.\d+$")
_WORDED = re.compile(r"(.+?) “(.*)”")
_PROSE_WORDS = 4
_DOMINANCE = 3


@dataclass(frozen=True)
class Roles:
    """The label of each role's column. A column that appears only in later rows still counts."""

    text: tuple[str, ...] = ("text",)
    title: str = "title"
    date: str = "date"
    id: str = "id"
    markup: tuple[str, ...] = ()
    """Columns with the same text in HTML or XML. A row with no text takes the first filled one."""


@lru_cache(maxsize=4096)
def snake_case(label: str) -> str:
    """`Flight Phase`, `flightPhase` and `flight.phase` all give `flight_phase`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", label))
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in spaced.lower())
    return "_".join("".join(kept).split())


@lru_cache(maxsize=4096)
def _name(label: str) -> str:
    """The name that the repeats of a label share."""
    return field_name(_REPEAT.sub("", label))


def with_wording(label: str, question: str) -> str:
    """The label of a survey's column, such as `Q2 “What should change?”`. Either half names it."""
    return f"{label} “{question}”"


def field_name(label: str) -> str:
    worded = _WORDED.fullmatch(label)
    return snake_case(worded[1] if worded else label)


def unused_name(name: str, taken: Container[str]) -> str:
    numbered, number = name, 1
    while numbered in taken:
        number += 1
        numbered = f"{name}_{number}"
    return numbered


def is_text_label(label: str, options: ReadOptions) -> bool:
    """Whether the name alone says that this is the text."""
    return _name(label) in (tuple(map(_name, options.text)) or _MAIN_TEXT)


def may_name_text(label: str, options: ReadOptions) -> bool:
    return is_text_label(label, options) or (not options.text and _ends_like_text(_name(label)))


def _ends_like_text(name: str) -> bool:
    return name.rpartition("_")[2] in _MAIN_TEXT + _OTHER_TEXT


def is_known_label(label: str, options: ReadOptions) -> bool:
    """Whether a cell reads like the heading of a text, title, date or id column."""
    asked = (*options.text, options.title, options.date, options.id)
    name = _name(label)
    known = name in _MAIN_TEXT + _OTHER_TEXT + _TITLE + _DATE + _ID or name in _YEAR
    return known or any(name == _name(option) for option in asked if option)


def choose_roles(
    name: str, sample: Sample, options: ReadOptions, elsewhere: Container[str] = ()
) -> Roles:
    """Follow the options, and guess the rest, for the table called `name`.

    An option may name a field that comes from `elsewhere`, such as a table of metadata.
    """

    def chosen(flag: str, option: str | None) -> str | None:
        if not option:
            return None
        if snake_case(option) in elsewhere and not labels_named(sample, option):
            return ""
        return _asked(sample, option, flag)[0]

    title, date = chosen("title", options.title), chosen("date", options.date)
    id_ = chosen("id", options.id)
    asked = [label for option in options.text for label in _asked(sample, option, "text")]
    text, markup = tuple(dict.fromkeys(asked)), tuple[str, ...]()
    if not text:
        text, markup = _guess_text_and_markup(name, _without(sample, title, date, id_) or sample)
    rest = _without(sample, *text, *markup, title, date, id_)
    title = guess_title(rest) if title is None else title
    date = guess_date(_without(rest, title)) if date is None else date
    id_ = id_ or _guess_id(_without(rest, title, date))
    title, date, id_ = (
        label or ("" if role in sample else role)
        for role, label in (("title", title), ("date", date), ("id", id_))
    )
    return Roles(text, title, date, id_, markup)


def _without(sample: Sample, *labels: str | None) -> Sample:
    return {label: values for label, values in sample.items() if label not in labels}


def _asked(sample: Sample, option: str, flag: str) -> list[str]:
    if not (found := labels_named(sample, option)):
        raise Unreadable(f"no column '{option}' for --{flag}; {_listed(sample)}")
    return found


def labels_named(sample: Sample, option: str) -> list[str]:
    """The columns that an option means, whatever its case and punctuation."""
    wanted = snake_case(option)
    found = [label for label in sample if label == option or (wanted and _name(label) == wanted)]
    if option in found:
        found = [label for label in found if label == option or _REPEAT.sub("", label) == option]
    found = found or [label for label in sample if snake_case(label) == wanted]
    return found or [
        label
        for label in sample
        if (worded := _WORDED.fullmatch(label)) and snake_case(worded[2]) == wanted
    ]


def _listed(sample: Sample) -> str:
    labels = [label[:40] for label in sample]
    more = f" and {len(labels) - 30} more" if len(labels) > 30 else ""
    return f"the columns are {', '.join(labels[:30])}{more}"


def _by_name(labels: Iterable[str], names: Sequence[str]) -> str | None:
    found = [label for label in labels if _name(label) in names]
    return min(found, key=lambda label: (names.index(_name(label)), label), default=None)


def _by_ending(labels: Iterable[str], endings: Sequence[str]) -> str | None:
    found = [label for label in labels if _name(label).rpartition("_")[2] in endings]
    return min(found, key=lambda label: (len(label), label), default=None)


def _joined(cell: Cell) -> str:
    return cell if isinstance(cell, str) else " ".join(cell)


class _Size(NamedTuple):
    """The words in a typical value, and in the whole sample."""

    mean: float
    total: float


def _size(values: Sequence[Cell]) -> _Size:
    """A value that repeats down the column is a label, and counts once."""
    some = values[:: 1 + len(values) // 200]
    texts = set(map(_joined, some))
    words = sum(len(_WORD.findall(text[:500])) * max(1, len(text) / 500) for text in texts)
    mean = words / max(len(some), 1)
    return _Size(mean, mean * len(values))


def _guess_text_and_markup(table: str, sample: Sample) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """An export may hold each text as plain text, as HTML or as both: `body` and `body_html`."""
    markup = sorted(
        (label for label, values in sample.items() if _is_markup(label, values)),
        key=lambda label: (len(label), label),
    )
    if not any(sample[label] for label in markup):
        return _guess_text(table, sample), ()
    stems = {"_".join(w for w in _name(m).split("_") if w not in _MARKUP) for m in markup}
    plain = {
        label: values
        for label, values in _without(sample, *markup).items()
        if _name(label) in stems or _name(label).rpartition("_")[2] in _MAIN_TEXT
    }
    if plain and not any(plain.values()):
        return (min(plain),), tuple(markup)
    largest = max(markup, key=lambda label: _size(sample[label]).total)
    text = _guess_text(table, plain or _without(sample, *set(markup) - {largest}))
    return text, tuple(m for m in markup if m not in text and (plain or largest in text))


def _is_markup(label: str, values: Sequence[Cell]) -> bool:
    is_named = not _MARKUP.isdisjoint(_name(label).split("_"))
    return is_named and 2 * sum("<" in _joined(value) for value in values) >= len(values)


def _guess_text(table: str, sample: Sample) -> tuple[str, ...]:
    labels: dict[str, list[str]] = {}
    for label in sample:
        labels.setdefault(_name(label), []).append(label)
    main = [name for name in labels if name in _MAIN_TEXT]
    if main == ["text"] or (len(main) == 1 and any(sample[label] for label in labels[main[0]])):
        return tuple(labels[main[0]])

    sizes = {name: max(_size(sample[label]) for label in labels[name]) for name in labels}
    candidates = sorted(_text_candidates(sizes), key=lambda name: (-sizes[name].total, name))
    if not candidates:
        raise Unreadable(f"no column looks like text; name one with --text ({_listed(sample)})")
    close = [n for n in candidates if sizes[n].total * _DOMINANCE > sizes[candidates[0]].total]
    if len(close) == 1 or set(close) == {"text", "full_text"}:  # the same, perhaps cut short
        return tuple(labels[close[0]])
    rivals = [labels[name][0] for name in close]
    raise AmbiguousSource(
        f"The text of {table} could be in {' or '.join(rivals)}. "
        "Choose with --text, and repeat it to take several.",
        "text",
        {label: _preview(sample[label]) for label in rivals},
    )


def _text_candidates(sizes: Mapping[str, _Size]) -> list[str]:
    """The first kind of column that the table has, from the likeliest kind to the least."""
    worded = {name: size for name, size in sizes.items() if size.mean}
    worded = {
        n: size for n, size in worded.items() if _APPARATUS.isdisjoint(n.split("_"))
    } or worded
    named = [name for name in worded if _ends_like_text(name)]
    to_beat = max((0.75 * worded[name].total for name in named), default=0)
    prose = [name for name, size in worded.items() if size.mean >= _PROSE_WORDS]
    phrases = [name for name, size in worded.items() if size.mean > 1]
    free = [name for name in worded if name not in (*named, *_TITLE, *_DATE, *_ID)]
    return (
        [name for name in worded if name in _MAIN_TEXT]
        or named + [name for name in free if name in prose and worded[name].total > to_beat]
        or prose
        or [name for name in free if name in phrases]
        or [name for name in phrases if name not in _DATE]
        or (list(worded) if len(sizes) == 1 else [])
    )


def _preview(values: Sequence[Cell]) -> str:
    return " · ".join(" ".join(_joined(value)[:120].split()) for value in values[:3])


def guess_title(sample: Sample) -> str | None:
    return _by_name(sample, _TITLE) or _by_ending(sample, _TITLE[:3])


def guess_date(sample: Sample) -> str | None:
    def rank(label: str) -> tuple[bool, bool, int, bool, str]:
        name = _name(label)
        words = set(name.split("_"))
        place = _DATE.index("publication_date") if words & _ISSUED else len(_DATE)
        place = _DATE.index(name) if name in _DATE else place
        return bool(words & _YEAR), bool(words & _LATER), place, "." in label, label

    def is_date(label: str) -> bool:
        words = set(_name(label).split("_"))
        values = sample[label][:: 1 + len(sample[label]) // 50]
        if words & {"birth", "born", "dob", "birthday"}:
            return False
        if "date" in words and _all_match(values, _SPREADSHEET_DAY):
            return True
        if _name(label) in _DATE or words & (_DATE_WORDS | _YEAR):
            return 2 * sum(bool(_DATE_LIKE.match(_joined(v).strip())) for v in values) > len(values)
        return _all_match(values, _FULL_DATE)

    return _by_name(sample, ["date"]) or min(filter(is_date, sample), key=rank, default=None)


def _all_match(values: Sequence[Cell], pattern: str) -> bool:
    return bool(values) and all(re.fullmatch(pattern, _joined(value).strip()) for value in values)


def _guess_id(sample: Sample) -> str | None:
    if label := _by_name(sample, _ID):
        return label
    if any(map(_WORDED.fullmatch, sample)) and (label := _by_name(sample, _RESPONSE_ID)):
        return label
    # Otherwise a key comes first, never repeats, and is named or numbered like one.
    for label, values in list(sample.items())[:1]:
        named = _name(label).rpartition("_")[2] in ("id", "key", "no", "number", "ref")
        unique = len(set(map(_joined, values))) == len(values) > 1
        if unique and (named or _all_match(values, r"\d{5,}")):
            return label
    return None

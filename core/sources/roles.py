"""Which columns hold the text, the title, the date and the id.

Names decide first, so that the order of the rows does not matter. Values decide only where
the names say nothing, or say two things.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from salton.core.errors import AmbiguousSource
from salton.core.sources.cells import Cell
from salton.core.sources.files import Unreadable
from salton.core.sources.source import ReadOptions

Sample = Mapping[str, Sequence[Cell]]


def _names(names: str) -> tuple[str, ...]:
    return tuple(names.split())


_MAIN_TEXT = _names("text texts full_text fulltext body content contents texte texto testo tekst")
_OTHER_TEXT = _names(
    "narrative article message comment comments review transcript speech abstract description"
    " summary document post tweet selftext sentence paragraph story response answer feedback"
    " note notes inhalt contenu contenido"
)
_TITLE = _names("title headline subject heading titel titre título titulo titolo synopsis")
_DATE = _names(
    "date datetime published published_at pub_date pubdate publication_date created_at created"
    " created_utc timestamp posted sent datum fecha data time day year jahr année año"
)
_ID = _names("id doc_id docid document_id article_id message_id uid uuid guid identifier id_str")

_WORD = re.compile(r"(?<!\S)\W*[^\W\d_]+\b(?![/:@_\d])|[\u0e00-\u0e7f\u3040-\u9fff]{2}")
_DATE_LIKE = re.compile(
    r"(?:1\d|20)\d\d(?:\d\d){0,2}(?:\.0)?$|\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{9,10}(?:\d{3})?(?:\.\d+)?$"
    r"|(?=.{,40}$).*(?:\b(?:1\d|20)\d\d(?!\d)|\d[- ][^\W\d]{3,}[- ]\d\d)"
)
_REPEAT = re.compile(r" \(\d+\)$|\.\d+$")
_PROSE_WORDS = 4
_DOMINANCE = 3


@dataclass(frozen=True)
class Roles:
    """Labels of columns. Those that the first rows lack are still taken if they come later."""

    text: tuple[str, ...] = ("text",)
    title: str = "title"
    date: str = "date"
    id: str = "id"


@lru_cache(maxsize=4096)
def snake_case(label: str) -> str:
    """`Flight Phase`, `flightPhase` and `flight.phase` all give `flight_phase`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", label))
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in spaced.lower())
    return "_".join("".join(kept).split())


@lru_cache(maxsize=4096)
def _name(label: str) -> str:
    """The name that the repeats of a label share."""
    return snake_case(_REPEAT.sub("", label))


def is_text_label(label: str, options: ReadOptions) -> bool:
    return _name(label) in (tuple(map(_name, options.text)) or _MAIN_TEXT)


def is_known_label(label: str, options: ReadOptions) -> bool:
    """Whether a cell reads like the heading of a text, title, date or id column."""
    asked = (*options.text, options.title, options.date, options.id)
    name = _name(label)
    known = name in _MAIN_TEXT + _OTHER_TEXT + _TITLE + _DATE + _ID
    return known or any(name == _name(option) for option in asked if option)


def choose_roles(name: str, sample: Sample, options: ReadOptions) -> Roles:
    """Follow the options, and guess the rest, for the table called `name`."""
    title, date, id_ = (
        _asked(sample, option, flag)[0] if option else None
        for flag, option in (("title", options.title), ("date", options.date), ("id", options.id))
    )
    asked = [label for option in options.text for label in _asked(sample, option, "text")]
    text = tuple(dict.fromkeys(asked)) or _guess_text(
        name, _without(sample, title, date, id_) or sample
    )
    rest = _without(sample, *text, title, date, id_)
    title = title or _by_name(rest, _TITLE) or _by_ending(rest, _TITLE[:3])
    date = date or _guess_date(_without(rest, title))
    id_ = id_ or _guess_id(_without(rest, title, date))
    title, date, id_ = (
        label or ("" if role in sample else role)
        for role, label in (("title", title), ("date", date), ("id", id_))
    )
    return Roles(text, title, date, id_)


def _without(sample: Sample, *labels: str | None) -> Sample:
    return {label: values for label, values in sample.items() if label not in labels}


def _asked(sample: Sample, option: str, flag: str) -> list[str]:
    wanted = snake_case(option)
    found = [label for label in sample if label == option or (wanted and _name(label) == wanted)]
    if option in found:
        found = [label for label in found if label == option or _REPEAT.sub("", label) == option]
    found = found or [label for label in sample if snake_case(label) == wanted]
    if not found:
        raise Unreadable(f"no column '{option}' for --{flag}; {_listed(sample)}")
    return found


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


def _mean_words(values: Sequence[Cell]) -> float:
    """Words in a typical value. A label that repeats down the column counts once."""
    values = values[:: 1 + len(values) // 200]
    texts = {_joined(value) for value in values}
    words = sum(len(_WORD.findall(text[:500])) * max(1, len(text) / 500) for text in texts)
    return words / max(len(values), 1)


def _guess_text(name: str, sample: Sample) -> tuple[str, ...]:
    groups: dict[str, list[str]] = {}
    for label in sample:
        groups.setdefault(_name(label), []).append(label)
    main = [group for group in groups if group in _MAIN_TEXT]
    if len(main) == 1 and (main == ["text"] or any(sample[label] for label in groups[main[0]])):
        return tuple(groups[main[0]])

    rows = max(map(len, sample.values()), default=0)
    length = {g: max(_mean_words(sample[label]) for label in groups[g]) for g in groups}
    bulk = {
        g: length[g] * max(len(sample[label]) for label in groups[g]) / (rows or 1) for g in groups
    }
    named = [g for g in groups if g.rpartition("_")[2] in _MAIN_TEXT + _OTHER_TEXT and length[g]]
    untitled = [g for g in groups if g not in _TITLE + _DATE + _ID]
    prose = [g for g in untitled if length[g] >= _PROSE_WORDS]
    if named:  # only a far longer column competes with one that is named for its text
        longest = max(bulk[group] for group in named)
        prose = [group for group in prose if bulk[group] > _DOMINANCE * longest]
    candidates = (
        [group for group in main if length[group]]
        or [*dict.fromkeys(named + prose)]
        or [group for group in groups if length[group] >= _PROSE_WORDS]
        or [group for group in untitled if length[group] > 1]
        or [group for group in groups if length[group] > 1]
    )
    if not candidates:
        raise Unreadable(f"no column looks like text; name one with --text ({_listed(sample)})")
    candidates.sort(key=lambda group: (-bulk[group], group))
    close = [g for g in candidates if bulk[g] * _DOMINANCE > bulk[candidates[0]]]
    if {"text", "full_text"} >= set(close) or len(close) == 1:
        return tuple(groups[close[0]])
    labels = [groups[group][0] for group in close]
    raise AmbiguousSource(
        f"The text of {name} could be in {' or '.join(labels)}. "
        "Choose with --text, and repeat it to take several.",
        "text",
        {label: _preview(sample[label]) for label in labels},
    )


def _preview(values: Sequence[Cell]) -> str:
    return " · ".join(" ".join(_joined(value)[:120].split()) for value in values[:3])


def _guess_date(sample: Sample) -> str | None:
    def holds_dates(label: str) -> bool:
        values = sample[label][:: 1 + len(sample[label]) // 50]
        return 2 * sum(bool(_DATE_LIKE.match(_joined(v).strip())) for v in values) > len(values)

    if label := _by_name(sample, _DATE[:1]):
        return label
    worded = [
        label
        for label in sample
        if (
            _name(label) in _DATE
            or {"date", "at", "time", "timestamp", "year"} & set(_name(label).split("_"))
        )
        and not {"birth", "born"} & set(_name(label).split("_"))
        and holds_dates(label)
    ]
    exact = [label for label in worded if _name(label) not in _DATE[-4:]]
    return (
        _by_name(exact, _DATE)
        or min(exact, key=lambda label: ("date" not in _name(label), "." in label), default=None)
        or _by_name(worded, _DATE)
        or next(
            (label for label in sample if _all_match(sample[label], r"\d{4}-\d\d-\d\d([T ]\d.*)?")),
            None,
        )
    )


def _all_match(values: Sequence[Cell], pattern: str) -> bool:
    return bool(values) and all(re.fullmatch(pattern, _joined(value).strip()) for value in values)


def _guess_id(sample: Sample) -> str | None:
    if label := _by_name(sample, _ID):
        return label
    # Otherwise a key comes first, never repeats, and is named or numbered like one.
    for label, values in list(sample.items())[:1]:
        named = _name(label).rpartition("_")[2] in ("id", "key", "no", "number", "ref")
        unique = len(set(map(_joined, values))) == len(values) > 1
        if unique and (named or _all_match(values, r"\d{5,}")):
            return label
    return None

"""Speakers' labels in running text, and the turns that they begin.

Three styles are known:

    Orla Venn: So it was...         with or without a time, as in `[00:03] Orla Venn:`
    CHAIR POWELL. Good afternoon.   in capitals; also `Mr. Smith.`, `Q.` and `A.`
    Orla Venn  0:03                 on a line of its own, as Teams, Otter and Zoom write

Prose has lines of these shapes too. A text is a transcript only if people take turns all through.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from statistics import median
from typing import NamedTuple

import regex

from salton.core.set_aside import FORWARDED, MARK_PREFIX, split_marked
from salton.core.sources.tables.dates import MONTH_NUMBERS

_TIME = r"\d{1,2}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,3})?(?: ?[AP]M)?"
_STAMP = rf"[\[(]?(?P<time>{_TIME})(?: ?-+>? ?{_TIME})?[\])]?"
_PARTICLE = r"(?:[dv][aeo][nrs]?|di|du|del|la|le|el|al|bin|ter|of)"
_WORD = r"\p{Lu}[\p{L}\p{M}\d'’_#-]{0,24}+"
_NAME = rf"(?:{_WORD}\.?,? (?:{_PARTICLE} ){{0,2}}){{0,4}}{_WORD}\.?(?: #?\d{{1,3}})?"
_ROLE = r"(?:interviewe[re]|respondent|participant|moderator|speaker)(?:[ _]?\d{1,3})?"
_SPEAKER = rf"(?P<name>{_NAME}|{_ROLE}|[\p{{Lo}}]{{1,8}})(?: \((?!\d)[^()\n]{{1,40}}\))?"
_UPPER = r"(?:Ma?c|D[ei])?\p{Lu}[\p{Lu}'’-]{1,24}+"
_TITLE = r"(?:M[rs]\.|Mrs\.|Dr\.|Senator|Secretary|Chair(?:man|woman)?)"
_PREFIX = r"(?:(?:M[Rr][Ss]?|M[Ss]|D[Rr]|SEN|REP|GOV|GEN|\p{Lu})\. |(?:Senator|Chairman) )"
_CAPITALS = rf"(?P<name>(?:{_PREFIX}|{_UPPER} ){{0,4}}{_UPPER})"
# A signature is followed by a blank line, and a sentence in capitals by more capitals.
_SAID = r"(?=(?:[ \t]{1,8}|\n)(?:[^\n]{0,60}\p{Ll}|\S{1,12}$))"
_OFFICE = rf"The (?:Vice )?(?:President|Chair(?:man|woman)?|Witness|Court)|{_TITLE} {_WORD}"
_LINE = r"^[ \t]{0,16}"

_STYLES = {
    "colon": rf"{_LINE}(?:{_STAMP}\s{{1,4}}(?:- )?)?(?:>> ?)?(?:\*\*|\[)?{_SPEAKER}\]?"
    rf"(?:[ \t]{{1,4}}{_STAMP})?(?:\*\*)? ?(?::(?:\*\*)?(?!\S)|：)(?:[ \t]{{1,4}}{_STAMP}(?=\s))?",
    # In text from a PDF, such a label may have lost the line break before it.
    "capitals": rf"(?:{_LINE}|(?<=[.?!—\]”\d] {{1,3}})){_CAPITALS}(?<!\b(?:MRS?|MS|DR))\.{_SAID}"
    rf"|{_LINE}(?P<name>Q|A|{_OFFICE})\.(?!\S)|{_LINE}(?P<name>[QA])(?=\t| {{2}})",
    "heading": rf"{_LINE}\[?{_SPEAKER}\]?[ \t]{{1,16}}{_STAMP}[ \t]*+$"
    rf"|{_LINE}{_STAMP}(?:[ \t]{{1,16}}|\n{{1,2}}){_SPEAKER}(?<!\.)[ \t]*+$",
}
# They find a style's labels and much else. Each begins with one character, which is quick to seek.
_HINTS = (
    ("colon", re.compile(r"\n[^\n:：]{1,80}+[:：]")),
    ("capitals", re.compile(r"\.(?<=[A-Z]{3}\.)")),
    ("capitals", re.compile(r"\n[ \t]*+(?:Q[.\t ]|(?:M[rs]s?\.|Dr\.|Senator|The) [A-Z]\w+\. )")),
    ("heading", re.compile(r":\d\d?[\])]?[ \t]*(?:[AP]M)?\n|:\d[\d.]*\]? +[^\n]{1,40}\n")),
)

# Words that head the parts of a message, a form or a manual, and never name a speaker.
_HEADINGS = frozenset(
    """
    abstract added address advantages age agenda also analysis answers appendix archive article
    attachment attachments attendees author authors availability background bcc body byline
    caption category caution cc changed changes chapter comment comments conclusion conclusions
    cons contact content contents copyright cost credit date dateline day december decision
    default definition description directions disadvantages discussion duration edit email error
    example examples exercise fax features february fig figure file files finally findings first
    fixed fixes friday from goal headline hint homepage id image important improvements info
    ingredients input internet interpretation introduction issue item january july keywords
    language length licence license limitations lines link listen location look march method
    methods monday name nb newsgroups no note notes november now objective october ok okay
    organization output page parameters part phone photo place present price problem proof pros ps
    publication purpose rating re reason recommendation reference references remark remember
    repository result results returns review saturday second section see sender sent september sir
    sirs solution source sources status step strengths subject summary sunday syntax table tags
    tel text theorem third thursday time tip title to topic total tuesday type update url usage
    value version warning weaknesses wednesday well yes
    """.split()  # noqa: SIM905
)
_SPOKEN_ENDS = tuple(".?!…—–,。？！")
_ENDS_SENTENCE = tuple(".?!…—–-\"'”’)]。？！")
_PERSONAL = re.compile(r"\b(?:I|i|[Yy]ou|[Ww]e|[Yy]eah)\b")
_INTERVIEW_ROLE = re.compile(_ROLE)
_FEWEST_TURNS = 3
_LONGEST_USUAL_TURN = 3000  # characters


class Label(NamedTuple):
    start: int
    end: int
    speaker: str
    time: str | None


def speaker_labels(text: str) -> list[Label]:
    """The labels in order; none if this is not a transcript."""
    if MARK_PREFIX in text:
        text = _without_set_aside(text)
    text = text.replace("\xa0", " ").replace("\u202f", " ")
    styles = {style: None for style, hint in _HINTS if hint.search(text)}
    if not styles:
        return []
    found = [_labels(text, style) for style in styles]
    # A hearing has `Q.` and `A.` beside `THE COURT:`. Any other stray label is just text.
    kept: list[Label] = []
    for labels in found:
        kept += labels if _recurs(labels) else filter(_is_unmistakable, labels)
    labels = list(_apart(sorted(kept)))
    said = [
        text[label.end : end].strip()
        for label, end in zip(labels, turn_ends(labels, text), strict=True)
    ]
    first = _first_turn(labels, said)
    return labels[first:] if _is_conversation(len(text), labels[first:], said[first:]) else []


def turn_ends(labels: list[Label], text: str) -> list[int]:
    """Where each label's turn ends."""
    return [*(label.start for label in labels[1:]), len(text)][: len(labels)]


def _without_set_aside(text: str) -> str:
    """Line feeds take the place of what a reader has marked, so that no offset moves."""
    mark = "\n" * (len(MARK_PREFIX) + 1)
    stretches = split_marked(text.replace(FORWARDED, mark))
    return mark.join(each if kind is None else "\n" * len(each) for kind, each in stretches)


@cache
def _compiled(style: str) -> regex.Pattern[str]:
    return regex.compile(_STYLES[style], regex.MULTILINE)


def _labels(text: str, style: str) -> list[Label]:
    matches = [
        Label(*match.span(), match["name"].rstrip("."), match.groupdict().get("time"))
        for match in _compiled(style).finditer(text)
    ]
    labels = [label for label in matches if not _is_heading(label.speaker)]
    if 2 * len(labels) <= len(matches):  # a form, whose other headings are not people either
        return []
    uses = Counter(label.speaker for label in labels)
    if "Q" not in uses and style == "capitals":  # then `A.` begins a lettered list
        labels = [label for label in labels if label.speaker != "A"]
    kept: list[Label] = []
    for label in labels:
        if _is_label(text, label, style, uses[label.speaker], kept[-1].end if kept else 0):
            kept.append(label)
    return kept


def _is_heading(name: str) -> bool:
    words = name.lower().replace("-", " ").split()
    is_numbered = words[-1].isdecimal() or bool(re.fullmatch(r"[ivx]+", words[-1]))
    # `Ann Day` and `Jo Price` are people.
    if len(words) == 1 or is_numbered:
        is_date = len(words) > 1 and words[0] in MONTH_NUMBERS
        return is_date or words[0] in _HEADINGS or bool(re.fullmatch(r"[ivx]{2,}", words[0]))
    return _HEADINGS.issuperset(words) or words[-1] in ("date", "type", "id", "number", "to")


def _is_label(text: str, label: Label, style: str, uses: int, previous_end: int) -> bool:
    """Whether this is more than a capitalised word that happens to start a line or a sentence."""
    before = text[max(0, label.start - 200) : label.start]
    starts_line = not before or before.endswith("\n")
    if style == "capitals" and " " not in label.speaker and len(label.speaker) > 1:
        return uses > 1 and len(label.speaker) > 3 and (starts_line or uses > 3)
    if uses > 1 or _is_unmistakable(label) or not before.strip() or before.endswith("\n\n"):
        return True
    is_line_a_turn = text.count("\n", previous_end, label.start) == 1
    return is_line_a_turn or before.rstrip().endswith(_ENDS_SENTENCE)


def _apart(labels: list[Label]) -> Iterator[Label]:
    end = 0
    for label in labels:
        if label.start >= end:
            end = label.end
            yield label


def _speakers(labels: list[Label]) -> list[str]:
    """The speaker of each turn. Two labels in a row for one person are one turn."""
    return [speaker for speaker, _ in groupby(label.speaker.lower() for label in labels)]


def _is_unmistakable(label: Label) -> bool:
    return bool(label.time) or (label.speaker.isupper() and " " in label.speaker)


def _recurs(labels: list[Label]) -> bool:
    return len({label.speaker for label in labels}) < len(labels)


def _is_punctuated(said: list[str]) -> bool:
    return 5 * sum(each.endswith(_ENDS_SENTENCE) for each in said) >= 3 * len(said)


def _first_turn(labels: list[Label], said: list[str]) -> int:
    """Lines such as `Interviewer: Ann Lee` at the head of a transcript are not turns."""
    if _is_punctuated(said[len(said) // 2 :]):
        for place, (label, words) in enumerate(zip(labels, said, strict=True)):
            line = words.partition("\n")[0].rstrip()
            if label.time or line.endswith(_SPOKEN_ENDS) or line.count(" ") > 4:
                return place
    return 0


def _is_conversation(length: int, labels: list[Label], said: list[str]) -> bool:
    speakers = _speakers(labels)
    is_timed = 2 * sum(bool(label.time) for label in labels) > len(labels)
    if len(labels if is_timed else speakers) < _FEWEST_TURNS:
        return False
    returning = sum(count for count in Counter(speakers).values() if count > 1)
    # The entries of a form or a catalogue are seldom sentences, and seldom say "I" or "you".
    is_speech = (
        _is_punctuated(said)
        or 3 * sum(bool(_PERSONAL.search(each, 0, 300)) for each in said) >= len(said)
        or any(_INTERVIEW_ROLE.fullmatch(speaker) for speaker in speakers)
        or (is_timed and median(each.count(" ") for each in said) > 3)
    )
    return (
        is_speech
        and (is_timed or 3 * returning >= len(speakers))
        and median(map(len, said)) <= _LONGEST_USUAL_TURN
        # Three labels in an essay are a quotation; thirty after a long statement are questions.
        and (2 * labels[0].start < length or len(speakers) >= 10)
        and (2 * len(said[-1]) < length or len(said[-1]) < _LONGEST_USUAL_TURN)
        and not _is_quoted_testimony([labels[0].start, *map(len, said)])
    )


def _is_quoted_testimony(lengths: list[int]) -> bool:
    """A judgment quotes some short turns, between a few long stretches that are most of it."""
    long = [length for length in lengths if length > _LONGEST_USUAL_TURN]
    return 2 <= len(long) <= len(lengths) / 4 and sum(long) > 0.8 * sum(lengths)

"""Captions and the transcripts of meetings: WebVTT, SubRip and YouTube's SBV."""

import html
import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from salton.core.sources.disk.encoding import decode
from salton.core.sources.disk.files import Unreadable
from salton.core.sources.document import Document, Turn
from salton.core.sources.source import ReadOptions

_TIME = r"((?:\d+:)?\d\d?:\d\d?)(?:[.,]\d+)?"
_TIMING = re.compile(rf"^[ \t]*{_TIME}(?:[ \t]*-->[ \t]*|,(?=\d+:\d\d:)){_TIME}.*$", re.MULTILINE)
_COMMENT = re.compile(r"\n\n(?:NOTE|STYLE|REGION)\b(?:.|\n(?!\n))*")
_NEXT_CUES_NAME = re.compile(r"\n[ \t]*\n.+\n\Z|\n[ \t]*\d+[ \t]*\n\Z")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s([^<>]*)>")
_READING = re.compile(r"<rt>[^<]*")
_TAG = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")
_LABEL = re.compile(r"(?:- ?|>> ?)?(?:\[([^\]\n]{1,60})\]:|([^\s:.?!][^:?!\n]{,59}):) +")
_SENTENCE_END = re.compile(r"""[.!?。…]["'”’)]?$""")
_PAUSE_SECONDS = 3


class _Cue(NamedTuple):
    start: int
    end: int
    speaker: str | None
    lines: list[str]


def read(data: bytes, options: ReadOptions) -> Document:
    text = re.sub(r"\r{,2}\n|\r", "\n", decode(data, options.encoding))
    cues = list(_cues(text))
    if not cues:
        raise Unreadable("no captions")
    cues = _labelled(_without_rolling(cues))
    if not any(cue.speaker for cue in cues):
        return Document(_joined(cues))
    turns = []
    for speaker, group in groupby(cues, lambda cue: cue.speaker):
        said = list(group)
        minutes, seconds = divmod(said[0].start, 60)
        start = f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
        turns.append(Turn(speaker, _joined(said), {"start": start}))
    return Document("", turns=turns)


def _cues(text: str) -> Iterator[_Cue]:
    """Found by their times, since blank lines turn up inside cues and go missing between them."""
    timings = list(_TIMING.finditer(text))
    for timing, following in pairwise([*timings, None]):
        assert timing is not None
        body = _COMMENT.sub("", text[timing.end() : following and following.start()])
        if following:
            body = _NEXT_CUES_NAME.sub("", body)
        start, end = map(_seconds, timing.groups())
        unnamed, *voices = _VOICE.split(body)
        for speaker, said in [(None, unnamed), *zip(voices[::2], voices[1::2], strict=True)]:
            plain = html.unescape(_TAG.sub("", _READING.sub("", said)))
            if lines := [" ".join(words) for line in plain.split("\n") if (words := line.split())]:
                yield _Cue(start, end, speaker and " ".join(html.unescape(speaker).split()), lines)


def _seconds(time: str) -> int:
    return sum(int(part) * 60**place for place, part in enumerate(reversed(time.split(":"))))


def _without_rolling(cues: list[_Cue]) -> list[_Cue]:
    """Live captions scroll, so each cue starts with lines that the one before it ended with."""
    overlaps = [0, *(_overlap(before.lines, cue.lines) for before, cue in pairwise(cues))]
    scrolled = sum(0 < n < len(cue.lines) for n, cue in zip(overlaps, cues, strict=True))
    if 5 * scrolled < len(cues):  # in other captions, a line that comes twice was said twice
        return cues
    fresh = (cue._replace(lines=cue.lines[n:]) for n, cue in zip(overlaps, cues, strict=True))
    return [cue for cue in fresh if cue.lines]


def _overlap(before: list[str], lines: list[str]) -> int:
    return next((n for n in (3, 2, 1) if n <= len(lines) and before[-n:] == lines[:n]), 0)


def _labelled(cues: list[_Cue]) -> list[_Cue]:
    """Zoom and Whisper put the speaker's name before each cue's text."""
    labels = [None if cue.speaker else _LABEL.match(cue.lines[0]) for cue in cues]
    if 2 * sum(map(bool, labels)) <= len(cues):
        return cues
    return [
        cue._replace(
            speaker=label[1] or label[2], lines=[cue.lines[0][label.end() :], *cue.lines[1:]]
        )
        if label
        else cue
        for cue, label in zip(cues, labels, strict=True)
    ]


def _joined(cues: list[_Cue]) -> str:
    """Cues cut sentences anywhere. A paragraph ends at a pause, or before a speaker's label."""
    pieces: list[str] = []
    last_end = 0
    for cue in cues:
        for number, line in enumerate(cue.lines):
            is_pause = number == 0 and cue.start - last_end >= _PAUSE_SECONDS
            is_new = (
                pieces and _SENTENCE_END.search(pieces[-1]) and (is_pause or _LABEL.match(line))
            )
            pieces += ["\n\n" if is_new else " ", line]
        last_end = cue.end
    return "".join(pieces[1:])

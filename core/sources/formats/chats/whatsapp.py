"""A WhatsApp chat, as iOS and Android export it in any language."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from salton.core.progress import checkpoint
from salton.core.sources.disk.encoding import decode
from salton.core.sources.document import Document
from salton.core.sources.formats.signatures import WHATSAPP_STAMP
from salton.core.sources.source import ReadOptions

_DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\u2068\u2069\ufeff"
_STAMP = re.compile(rf"^[{_DIRECTION_MARKS}]*{WHATSAPP_STAMP}", re.MULTILINE)
# `Ann changed the subject to "Plans: May"` names no sender.
_SENDER = re.compile(r'([^:\n"“„«]{1,80}):(?: |$)', re.MULTILINE)
_UNMARKED = str.maketrans("\u202f", " ", _DIRECTION_MARKS)
_ATTACHED = "file attached|Datei angehängt|fichier joint|archivo adjunto|arquivo anexado"
_NOTICES = (
    r"\u200e(?![\u2068@]).*",  # iOS puts this mark before its own words, in every language
    r"<[^<>\n]{1,60}>",  # <Media omitted>
    rf"[A-Z]{{3}}-\d{{8}}-WA\d+\.\w+ \([^()\n]+\)|.+\.\w+ \((?:{_ATTACHED})\)",
    r"null|(?:image|video|audio|sticker|GIF) omitted|Missed (?:voice|video) call",
    r"Messages (?:and calls are|to this \w+ are now secured with) end-to-end.*",
    "This message was deleted|You deleted this message",
    "Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht",
    "Ce message a été supprimé|Vous avez supprimé ce message",
    "Se eliminó este mensaje|Eliminaste este mensaje|Mensagem apagada",
    "Questo messaggio è stato eliminato|Dit bericht is verwijderd",
)
_NOTICE = re.compile(rf"(?:{'|'.join(_NOTICES)})\.?$", re.MULTILINE)
_TRAILING_NOTICE = re.compile(
    r" \u200e(?![\u2068@]).{,80}\Z"
    r"|<[^<>\n]{,30}(?:edit|bearbeitet|modifi|bewerkt|измен)[^<>\n]{,30}>\Z"
)


def read(data: bytes, options: ReadOptions) -> Iterator[Document]:
    text = re.sub(r"\r\n?", "\n", decode(data, options.encoding)).replace("\xa0", " ")
    stamps = list(_STAMP.finditer(text))
    if not stamps:
        return
    if text[: stamps[0].start()].strip():
        yield Document("", line=1, problem="before the first message")
    days = _days(list(dict.fromkeys(each["date"] for each in stamps)))
    line, counted = 1, 0
    for stamp, end in zip(stamps, [*(each.start() for each in stamps[1:]), None], strict=True):
        checkpoint()
        line, counted = line + text.count("\n", counted, stamp.start()), stamp.start()
        message = text[stamp.end() : end].strip()
        if not (sender := _SENDER.match(message)):
            yield Document("", line=line, problem="a notice from WhatsApp")
        elif not (words := _own_words(message[sender.end() :])):
            yield Document("", line=line, problem="media or a notice, with no text")
        else:
            name = sender[1].translate(_UNMARKED).strip("~ ")
            yield Document(words, date=days[stamp["date"]], fields={"sender": name}, line=line)


def _own_words(message: str) -> str:
    """Without the line that stands for a picture, and without `<This message was edited>`."""
    if notice := _NOTICE.match(message):
        message = message[notice.end() :]
    return _TRAILING_NOTICE.sub("", message).translate(_UNMARKED).strip()


def _days(written: list[str]) -> dict[str, str]:
    """Each date in ISO's form, if only one order of day and month fits the chat.

    Phones differ, so this is settled for each file. Otherwise the corpus's other dates settle it.
    """
    readings = []
    for order in ("ymd",) if re.match(r"\d{4}", written[0]) else ("dmy", "mdy"):
        with suppress(ValueError):
            readings.append([_day(each, order) for each in written])
    if len(readings) > 1 and readings[0] != readings[1]:
        in_order = [days for days in readings if days == sorted(days)]
        readings = in_order if len(in_order) == 1 else []
    settled = map(date.isoformat, readings[0]) if readings else written
    return dict(zip(written, settled, strict=True))


def _day(written: str, order: str) -> date:
    parts = dict(zip(order, map(int, re.findall(r"\d+", written)), strict=True))
    return date(parts["y"] + (2000 if parts["y"] < 100 else 0), parts["m"], parts["d"])

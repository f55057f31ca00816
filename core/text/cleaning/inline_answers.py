"""Answers that were typed into an earlier message, which has no quote marks to tell them by."""

import re

from salton.core.text.cleaning import wording
from salton.core.text.cleaning.shape import Article

_ANNOUNCES = re.compile(wording.ANSWERS_INLINE, re.IGNORECASE | re.MULTILINE)
_NEXT_MESSAGE = re.compile(rb"[OWA]|F(?=[ t@]?[Hh])")
_RECIPIENTS = re.compile(rf"(?im)^[ \t*]*(?:{wording.SENT_OR_TO}|cc)\*?\s?[:：](.*)")
_NAME = re.compile(r"[^\W\d_]{2,}")
_LABEL = re.compile(
    r"(?:^|(?<=\s))(?:\[([^\W\d][\w .]{0,25})[\]:>]|<<?([^\W\d_]{2,12})>)"
    r"|^[ \t]*([A-Z][a-zA-Z]{1,11}) ?(?::|>+| -)\s"
)
_ARROW = re.compile(r"(?:^|(?<=\s))(?:[-=]+>|→|\*{2,}|A(?:nswer)?:)\s*\w")
_CAPITALS = re.compile(r"(?:^|(?<=[?.:] ))[ \t-]*[A-Z]{2}[^a-z]{0,1000}$")
_BLANK = ord(" ")
_FULL_LINE = 60
_NEW_ITEM = re.compile(r"\s*(?:\d+[.)]|[-*•])\s")


def set_aside_around_answers(article: Article, header: int, first: int) -> None:
    """Set aside the lines from `first` on, but for the answers in the message that starts there."""
    shape = article.shape
    after = _NEXT_MESSAGE.search(shape, first)
    end = after.start() if after else len(shape)
    own = _own_lines(article, header, first, end) if first < end else {}
    # Blank lines stay blank, so that no stretch starts or ends with it.
    letters = [(n, shape[n]) for n in range(first, end) if n in own or (own and shape[n] == _BLANK)]
    article.set_aside("quoted reply", first, len(shape))
    for line, letter in letters:
        shape[line] = ord("T") if letter in b">$|n" else letter
        if own.get(line):
            article.set_aside_part("quoted reply", line, 0, own[line])


def _own_lines(article: Article, header: int, first: int, end: int) -> dict[int, int]:
    """Each line that holds an answer, with the character at which that starts."""
    announced = _ANNOUNCES.search(above := article.text(0, header))
    if not announced and "[" not in article.text(first, end):
        return {}
    names = _recipients(article.text(header, first))
    lines = {n: article.text(n) for n in range(first, end) if article.shape[n] != _BLANK}
    starts = {
        number: label.start()
        for number, text in lines.items()
        for label in _LABEL.finditer(text)
        if (label[label.lastindex or 0].strip().lower() in names and (announced or label[1]))
        or (announced and label[1] and label[1].isalpha() and label[1].isupper())
    }
    if announced and not starts:
        mark = _CAPITALS if re.search(r"\bcap(?:ital)?s\b", above, re.IGNORECASE) else _ARROW
        starts = {n: found.start() for n, text in lines.items() if (found := mark.search(text))}
        if not starts:  # Only colour told them apart. To count the questions again loses less.
            return dict.fromkeys(lines, 0)
    for number, text in lines.items():
        before = lines[number - 1].rstrip() if number - 1 in starts else ""
        if len(before) > _FULL_LINE and before[-1] not in ".?!" and not _NEW_ITEM.match(text):
            starts.setdefault(number, 0)
    return {n: start if lines[n][:start].strip() else 0 for n, start in starts.items()}


def _recipients(header: str) -> set[str]:
    """The names and initials of those who were written to, of whom one is answering."""
    names: set[str] = set()
    for line in _RECIPIENTS.findall(header):
        for person in re.sub(r"<[^<>]*>|\[[^\[\]]*\]|@\S*", "", line.lower()).split(";"):
            parts = [] if re.search(r"\d", person) else _NAME.findall(person)
            for order in parts, parts[::-1]:
                names.update(order, [" ".join(order), "".join(each[0] for each in order)])
    return {each for each in names if len(each) > 1}  # [b] numbers an item

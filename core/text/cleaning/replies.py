"""Quoted replies, the lines that introduce them, and mail headers in the text."""

import re

from salton.core.text.cleaning import wording
from salton.core.text.cleaning.exhibits import LONGEST_MESSAGE, is_exhibit
from salton.core.text.cleaning.inline_answers import set_aside_around_answers
from salton.core.text.cleaning.shape import Article, letter_of

_QUOTED, _ATTRIBUTION = letter_of("quoted reply"), letter_of("attribution")

_LONGEST_ATTRIBUTION = 300

# A header may be wrapped. From HTML, each comes as a paragraph.
_HEADERS = re.compile(
    rb"(?:[-OW] {0,2})?[FHh](?:(?:[tT@nPew]{1,4}| {1,2})?[Hh]|[tT@n]?F(?=[ t@]?[Hh]))*F?"
)
_OVER_REPLY = re.compile(rb"[- ]*F[^h]*h?[^h]*")
_BARE_OPENING = re.compile(rb"[OW]")
_MORE_HEADERS = re.compile(rb"(?: ?[tT@nPewD]{0,3}[FHh]){0,40}(?:[tT@nPewD]{1,4}(?= ))?")
_SUBJECT = re.compile(rf"(?i)\s*{wording.SUBJECT} ?:\s*(?:(re|aw|sv)\b|(fwd?|wg|tr) ?:)?")
_HAS_SUBJECT = re.compile(rf"(?im)^[ \t*]*{wording.SUBJECT}\*?\s?[:：]")
_HAS_RECIPIENT = re.compile(rf"(?im)^[ \t*]*{wording.SENT_OR_TO}\*?\s?[:：]")
_NOTES_STAMP = re.compile(r"\d\d[/.]\d\d[/.]\d{2,4} \d\d:\d\d(?::\d\d)?(?: [AP]M)?\s*$")
_QUOTED_HEADER = re.compile(rf"> ?(?:{wording.FROM}|{wording.HEADER}|reply-to) ?:", re.IGNORECASE)
_QUOTED_FORWARD = re.compile(rf"> ?{wording.FORWARDED_MESSAGE}", re.IGNORECASE)
_LETTER = re.compile(rb"^ *g|[vsS][^TP]{0,20}\Z")
_OWN = re.compile(rb"[^ g\-\x80-\xff]")

_BEFORE_QUOTE = re.compile(
    rb"(?:A|o ?[tT@nwe]{0,2}?w|o[tT@ne]{1,2}|o|[@e]?w)(?= {0,3}(?:x {0,2})?[>$|%s])" % _QUOTED
)
_ANYWHERE = re.compile(rb"A|o[tT@ne]{0,2}w|@?w")
_SENDER = re.compile(r"\w@[\w-]|<[^\s<]+\s(?:at|using)\s[^\s<]+>|\S at [\w-]+\.[\w.-]+ \(")
_CLOCK = re.compile(r"\d:\d\d")
_DAY = re.compile(r"\d{4}|\d[/.-]\d\d?[/.-]\d")
_STAMP = re.compile(
    r"\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),|\d[/.-]\d\d?[/.-]\d|\d:\d\d(?:\s[AP]M)?,", re.ASCII
)
_ENDS_WITH_VERB = re.compile(rf"(?:{wording.WROTE}\W*|(?:schrieb|schreef|skrev) .*:\s*)$")
_NEWS = re.compile(r"\s*in (?:article|message|a previous|<)", re.IGNORECASE)
_QUOTE_MARK = re.compile(r" {0,3}[:|#}\]%$=+*~!)]| {2,8}(?=\S)")
_NEXT_LINE = re.compile(rb" *")
_MARKED = re.compile(rb"(?:A *)?[>%s]" % _QUOTED)
_QUOTE_RUN = re.compile(rb"[>$]+(?:[tTn][>$]+)*")
_OTHER_RUN = re.compile(rb"\|{2,}")
# A sentence that runs on over two lines with one mark. Bullets, tables and chats have none.
_WRAPPED = re.compile(r"^ {0,8}((?!<[a-zA-Z])\S{1,5}>|[:|}]).{40,100}[\w,] ?\r?\n *\1 *[a-z]", re.M)

# In some exports a message is all on one line.
_INLINE = re.compile(
    rf"(?<=\s)(?:(?<!-)-{{2,30}} ?(?i:{wording.EARLIER_MESSAGE})"
    r"|From: .{1,150}? (?:Sent|Date): .{1,600}? Subject:"
    r"|On (?:\w{3,9},? ){0,2}\d[^<>]{5,90}<[^<>]{1,80}@[^<>]{1,80}> ?wrote:)"
)
_INLINE_DEVICE = re.compile(r"(?<=\s)Sent from my iP(?:hone|ad)\.?\s*$")


def find_headers(article: Article) -> None:
    """Blocks of headers, and the earlier message under one."""
    shape = article.shape
    for block in _HEADERS.finditer(shape):
        first, end = block.span()
        if (forward := shape.rfind(b"W", max(0, first - 9), first)) >= 0:
            _earlier_message(article, forward, forward + 1, "mail header")
        letters = bytes(shape[first:end])
        count = sum(map(letters.count, b"FHh"))
        if count < 2:
            if b"h" in letters and article.is_mail:
                article.set_aside("mail header", first, end)
            continue
        text = article.text(first, end)
        is_opened = letters[0] in b"OW"
        if b"F" not in letters:
            if _HAS_SUBJECT.search(text) and (sender := _notes_sender(article, first)) is not None:
                _earlier_message(article, sender, end, "mail header")
            elif b"h" in letters:
                article.set_aside("mail header", first, end)
        elif not (is_opened or _SENDER.search(text) or (count > 2 and _HAS_SUBJECT.search(text))):
            continue  # `From: London`, `To: Paris`
        elif not is_opened and not shape[: min(first, 9)].strip():
            _own_headers(article, first, end)
        elif is_opened or (_OVER_REPLY.fullmatch(letters) and _HAS_RECIPIENT.search(text)):
            _earlier_message(article, first, end, "mail header")
        else:  # no program writes such headers over a reply: a message was pasted in
            article.set_aside("mail header", first, end)
    for opening in _BARE_OPENING.finditer(shape):
        _earlier_message(article, *opening.span(), "mail header")


def _notes_sender(article: Article, headers: int) -> int | None:
    """Lotus Notes writes no `From:`, but the sender and the time, on one line or two."""
    for line in range(headers - 1, max(0, headers - 5) - 1, -1):
        if article.shape[line] in b"to@n" and (stamp := _NOTES_STAMP.search(article.text(line))):
            is_alone = not stamp.string[: stamp.start()].strip()
            return line - 1 if is_alone and line and article.shape[line - 1] in b"t@n" else line
    return None


def _own_headers(article: Article, first: int, end: int) -> None:
    """A message's own headers. Its subject is own text, unless it repeats an earlier one."""
    shape = article.shape
    if _SENDER.search(article.text(first, end)):
        end = _MORE_HEADERS.match(shape, end).end()  # type: ignore[union-attr]
    subjects = [
        (line, subject)
        for line in range(first, end)
        if shape[line] == ord("H") and (subject := _SUBJECT.match(article.text(line)))
    ]
    article.set_aside("mail header", first, end)
    article.is_mail = True
    for line, subject in subjects[:1]:
        article.is_forward |= bool(subject[2])
        if not subject[1]:
            shape[line] = ord("-")  # so that no rule takes it for the body
            article.set_aside_part("mail header", line, 0, subject.end())


def _earlier_message(article: Article, first: int, end: int, kind: str) -> None:
    """What follows these lines is quoted, if it is being answered and has no quote marks."""
    shape = article.shape
    is_forwarded = shape[first] == ord("W")
    is_answered = _OWN.search(shape, 0, min(first, 1000)) and not _is_announced(article, first)
    article.set_aside(kind, first, end)
    if article.has_exhibit or article.starts[first] - article.starts[0] > LONGEST_MESSAGE:
        return
    if first and end < len(shape) and not (article.is_mail or _LETTER.search(shape, 0, first)):
        article.has_exhibit = is_exhibit(article.text(0, first), article.text(end, len(shape)))
        if article.has_exhibit:
            return
    article.is_mail = True
    following = _NEXT_LINE.match(shape, end).end()  # type: ignore[union-attr]
    if is_forwarded or article.is_forward:
        article.is_forward = True
        if is_forwarded and (run := _QUOTE_RUN.match(shape, following)):
            _unquote(article, *run.span())
    elif is_answered and not _MARKED.match(shape, following):
        set_aside_around_answers(article, first, following)


def _unquote(article: Article, first: int, end: int) -> None:
    """Apple Mail puts quote marks on what it forwards, headers and all."""
    article.shape[first:end] = b"T" * (end - first)
    for line in range(first, min(end, first + 10)):
        if _QUOTED_HEADER.match(text := article.text(line)) or _QUOTED_FORWARD.match(text):
            article.set_aside("mail header", line, line + 1)


def find_attributions(article: Article) -> None:
    shape = article.shape
    for found in _BEFORE_QUOTE.finditer(shape):
        text = article.text(*found.span())
        if len(text) > _LONGEST_ATTRIBUTION:
            continue
        is_signed = _SENDER.search(text) or _NEWS.match(text) or _is_timed(text)
        is_short = len(text) < (200 if b"w" not in found[0][:1] else 70)
        if is_signed or (is_short and (text.startswith("Quoting") or _ENDS_WITH_VERB.search(text))):
            article.set_aside("attribution", *found.span())
            article.is_mail = True
            _follow_quote_mark(article, found.end())
    for found in _ANYWHERE.finditer(shape):
        (first, end), text = found.span(), article.text(*found.span())
        is_dated = shape[first] in b"Ao" and _CLOCK.search(text)
        if len(text) > _LONGEST_ATTRIBUTION:
            continue
        if not (_SENDER.search(text) or (is_dated and _STAMP.search(text))):
            continue
        if shape[first] not in b"Ao" and not _ENDS_WITH_VERB.search(text):
            continue
        if not _follow_quote_mark(article, end) and is_dated:
            _earlier_message(article, first, end, "attribution")
        else:
            article.set_aside("attribution", first, end)
            article.is_mail = True


def _is_timed(text: str) -> bool:
    return bool(_CLOCK.search(text) and (_DAY.search(text) or _ENDS_WITH_VERB.search(text)))


def _is_announced(article: Article, line: int) -> bool:
    """Whether the own text above ends with a colon, as it does before an exhibit or a list."""
    start = max(0, line - 3)
    above = start + len(article.shape[start:line].rstrip()) - 1
    is_own = above >= start and article.shape[above] in b"tTPw"
    return is_own and article.text(above).rstrip().endswith(":")


def _follow_quote_mark(article: Article, start: int) -> bool:
    """Some quote with `:`, `#` or an indent. The line after the attribution shows with what."""
    shape = article.shape
    first = _NEXT_LINE.match(shape, start).end()  # type: ignore[union-attr]
    if first == len(shape) or shape[first] in b">$" or shape[first] >= 0x80:
        return False
    if article.marks_followed > 4 or not (mark := _QUOTE_MARK.match(article.text(first))):
        return False
    article.marks_followed += 1
    rest = [line for line in range(first, len(shape)) if ord(" ") < shape[line] < 0x80]
    quoted = [line for line in rest if article.text(line).startswith(mark[0])]
    if mark[0].isspace():
        # An indent is a quote mark only on whole paragraphs, and if some text is without it.
        plain = set(rest).difference(quoted)
        quoted = [line for line in quoted if plain and plain.isdisjoint((line - 1, line + 1))]
    if first not in quoted[:1] or (len(quoted) < 2 and shape[first] != ord("|")):
        return False
    for line in quoted:
        shape[line] = _QUOTED[0]
    return True


def find_quotes(article: Article) -> None:
    """Runs of lines with `>`, but for consoles' prompts, and for a text that has nothing else."""
    shape = article.shape
    if not (article.is_mail or article.is_forward) and not shape.strip(b" >$"):
        return
    for run in _QUOTE_RUN.finditer(shape):
        first, end = run.span()
        if article.is_forward and _QUOTED_FORWARD.match(article.text(first)):
            _unquote(article, first, end)
            continue
        is_introduced = shape[max(0, first - 4) : first].rstrip().endswith(_ATTRIBUTION)
        if not is_introduced and 3 * run[0].count(b">") <= run[0].count(b"$"):
            continue
        if not article.is_mail and _is_announced(article, first):
            continue
        # A word or two that wrapping pushed off a quoted line belong to the quote.
        own = [
            (line, shape[line])
            for line in (range(first, end) if run[0].strip(b">$") else ())
            if shape[line] not in b">$" and not _is_overflow(article, line)
        ]
        article.set_aside("quoted reply", first, end)
        for line, letter in own:
            shape[line] = letter
    for run in _OTHER_RUN.finditer(shape):
        text = article.text(*run.span())
        is_table = text.count("|") > 1.5 * len(run[0]) and not text.startswith("||")
        if (article.is_mail and text.startswith(": ")) or (not is_table and _WRAPPED.search(text)):
            article.set_aside("quoted reply", *run.span())


def _is_overflow(article: Article, line: int) -> bool:
    text, above = article.text(line), article.text(line - 1).rstrip()
    signs = text[0].islower() + above[-1:].isalpha()
    return len(above) > 60 and len(text) < 30 * signs


def find_inline_reply(article: Article) -> None:
    text = article.text(0)
    found = _INLINE.search(text, 0, LONGEST_MESSAGE)
    if found and not article.is_forward and "orwarded" not in (above := text[: found.start()]):
        if above.rstrip().endswith(":") or is_exhibit(above, text[found.end() :]):
            article.set_aside_part("mail header", 0, *found.span())
        else:
            article.set_aside_part("quoted reply", 0, found.start(), len(text))
    elif device := _INLINE_DEVICE.search(text, max(0, len(text) - 40)):
        article.set_aside_part("signature", 0, *device.span())

"""What comes with a message and says nothing: signatures, footers, notices and encoded files."""

import re
from statistics import mode

from salton.core.text.cleaning import wording
from salton.core.text.cleaning.shape import Article, letter_of

_ONE_LINE = {
    ord("N"): "notice",
    ord("x"): "notice",
    ord("s"): "signature",
    ord("p"): "running header",
}
_SINGLES = re.compile(rb"[Nxsp]")
_SIGNS_OF_MAIL = re.compile(rb"[NsM]|^ *g")
_ARMOURED = re.compile(rb"b[^bz]*z")
_ENCODED = re.compile(rb"(?:b {0,2})?e(?:[^ ]?e)*")
_ENCODED_TAIL = re.compile(
    r"\s*(?:(?=\S{1,80}\s*$)(?:[a-z]*[^a-z\s]){2}\S*(?<![.!?])|[!-M][ -`]{0,60}`|`|end)\s*"
)
_BASE64 = re.compile(r"\s*[A-Za-z0-9+/]{200,}=*\s*")

_NOTICE = re.compile(rb"M[^ >\x80-\xff]{0,5}")
_FOOTER_LINES = rb"[^ >AFOW\x80-\xff]{0,8}"
_FOOTER = re.compile(rb"(?:[-S] {0,2}){0,2}L(?:%s {0,2}-?L)*%s" % (_FOOTER_LINES, _FOOTER_LINES))
_WHERE_TO_GO = re.compile(r"://|www\.|\w@\w| at \S+\.\w|because|virus|print")
_PARAGRAPH = re.compile(rb"[^ >\x80-\xff]+")
_DISCLAIMER_CUES = [
    re.compile(cue, re.IGNORECASE)
    for cue in (wording.THIS_MESSAGE, wording.WRONG_READER, wording.SECRECY)
]
_OWN_OPINIONS = re.compile(rf"\W*{wording.OWN_OPINIONS}", re.IGNORECASE)

# Own text ends with the article, or where one of these begins.
_CLOSERS = b"".join(map(letter_of, ("attribution", "mail header", "footer", "notice", "signature")))
_ATTACHED = letter_of("encoded block") + letter_of("patch")
_STRETCH = re.compile(rb"[^ \x80-\xff][^\x80-\xff]*")
_CLOSED = re.compile(rb"[%s]|[ \x80-\xff]*+\Z" % (_CLOSERS + _ATTACHED))
_TAIL_LINES = 40

_SIGN_OFF = re.compile(rb"v {0,2}(?:n|[t@](?= |\Z))")
_EARLY_SIGN_OFF = re.compile(rb"v {0,2}n(?= *\Z)")
_UNDER_NAME = re.compile(rb"(?<=n)[ -]{0,3}(?=[tT][tTn]{0,4}\Z)")
_MOTTO = re.compile(r'\s*["“][^"“”]{5,300}["”]\s*(?:[-—~(].{,80})?\s*')
_BOX = re.compile(rb"(?<![^ ])[-S|nt@v]|[-S]")
_CARD = re.compile(rb"[^ ]*@|[nv][^T]*@")
_EMAIL = re.compile(r"\w@\w|\w at \w+\.\w+\s*$", re.MULTILINE)
_NAMES = re.compile(rb"(?:(?<=[ T])|v {0,2})n{1,2}\Z|v\Z")
_ONE_WORD = re.compile(r"[\s~-]*[^\W\d]{2,12}\.?\s*")


def find_encoded(article: Article) -> None:
    """Armoured blocks, and runs of lines of one length with no spaces, as encoders write them."""
    shape = article.shape
    for block in _ARMOURED.finditer(shape):
        if shape.count(b"T", *block.span()) < 8:
            article.set_aside("encoded block", *block.span())
    for block in _ENCODED.finditer(shape):
        first, end = block.span()
        lengths = [article.ends[line] - article.starts[line] for line in range(first, end)]
        alike = lengths.count(mode(lengths))
        is_regular = alike >= max(3, len(lengths) / 2)
        if shape[first] == ord("b") or is_regular or _BASE64.fullmatch(article.text(first)):
            last = min(len(shape), end + 4)
            while end < last and shape[end] < 0x80 and _ENCODED_TAIL.fullmatch(article.text(end)):
                end += 1
            article.set_aside("encoded block", first, end)


def find_footers(article: Article) -> None:
    shape = article.shape
    article.is_mail |= _SIGNS_OF_MAIL.search(shape) is not None
    for line in _SINGLES.finditer(shape):
        article.set_aside(_ONE_LINE[line[0][0]], *line.span())
    if b"M" in shape:
        for notice in _NOTICE.finditer(shape):
            article.set_aside("notice", *notice.span())
    if b"L" in shape:
        for footer in _FOOTER.finditer(shape):
            if footer[0][0] != ord("L") or _is_addressed(article, *footer.span()):
                article.set_aside("footer", *footer.span())
                article.is_mail = True
    if b"D" in shape:
        _find_disclaimers(article)


def _is_addressed(article: Article, first: int, end: int) -> bool:
    """A footer tells where to go. `To unsubscribe, I had to phone` is a complaint."""
    return first > 0 and _WHERE_TO_GO.search(article.text(first, end)) is not None


def _find_disclaimers(article: Article) -> None:
    shape, follows = article.shape, -9
    for paragraph in _PARAGRAPH.finditer(shape):
        first, end = paragraph.span()
        if (cue := shape.find(b"D", first, end)) < 0:
            continue
        # It starts on a line of its own, but there may be no blank line above.
        while cue > first and shape[cue - 1] in b"TD" and not article.text(cue)[0].isupper():
            cue -= 1
        if len(text := " ".join(article.text(cue, end).split())) > 3000:
            continue
        cues = sum(pattern.search(text) is not None for pattern in _DISCLAIMER_CUES)
        is_near_end = article.ends[-1] - article.ends[end - 1] < 4000 or article.is_mail
        is_legal = cues == 3 or (cues == 2 and (article.is_mail or first <= follows))
        if cue and is_near_end and is_legal:
            article.set_aside("footer", cue, end)
            follows = end + 2
        elif article.is_mail and end - cue < 5 and _OWN_OPINIONS.match(text):
            article.set_aside("signature", cue, end)


def find_signatures(article: Article) -> None:
    shape = article.shape
    for stretch in list(_STRETCH.finditer(shape)):
        first, end = stretch.span()
        tail = max(first, end - _TAIL_LINES)
        if not _CLOSED.match(shape, end):
            if article.is_mail and (early := _EARLY_SIGN_OFF.search(shape, tail, end)):
                article.set_aside("signature", *early.span())
            continue
        if (postscript := shape.find(b"q", tail, end)) > 0 and b"S" not in shape[tail:end]:
            end = postscript
        end = tail + len(shape[tail:end].rstrip())
        start = _after_dashes(article, tail, end)
        start = _after_rule(article, tail, start) if start == end else start
        above = _before_motto(article, tail, start)
        start = _sign_off(article, tail, tail + len(shape[tail:above].rstrip(b" -")), start)
        if start < end and shape[:start].strip(b" -"):
            article.set_aside("signature", start, end)


def _after_dashes(article: Article, tail: int, end: int) -> int:
    """Where a signature starts with `-- `, or with `--` that has little after it; or `end`."""
    shape, line = article.shape, tail - 1
    while (line := shape.find(b"S", line + 1, end)) >= 0:
        below = shape[line + 1 : end].replace(b" ", b"")
        if article.text(line).endswith(("- \n", "- \r\n")):
            is_signature = len(below) <= 25 and below.count(b"P") <= 1
        elif article.is_mail or b"@" in below:
            is_signature = len(below) <= 12 and b"P" not in below
        else:
            is_signature = len(below) <= 8 and b"P" not in below and below[:1] in b"n-|"
        if is_signature:
            article.is_mail = True
            return line
    return end


def _after_rule(article: Article, tail: int, end: int) -> int:
    """Where the last few lines start, if they are a box or a card with contact details."""
    shape = article.shape
    if b"@" not in shape[tail:end] and b"|" not in shape[tail:end]:
        return end
    for opening in _BOX.finditer(shape, max(tail + 1, end - 16), end):
        lines = shape[opening.start() : end]
        if _has_contact(article, opening.start(), end) and len(lines) - lines.count(b" ") <= 10:
            most_prose = 4 if lines[0] in b"-S|" else 2 if _CARD.match(lines) else -1
            if lines.count(b"T") <= most_prose and b"P" not in lines and b"$" not in lines:
                return opening.start()
    return end


def _before_motto(article: Article, tail: int, end: int) -> int:
    """Where the text ends without a quotation that stands last, under a name."""
    gap = _UNDER_NAME.search(article.shape, max(tail, end - 8), end) if article.is_mail else None
    return gap.start() if gap and _MOTTO.fullmatch(article.text(gap.end(), end)) else end


def _has_contact(article: Article, first: int, end: int) -> bool:
    lines = article.shape[first:end]
    if article.is_mail and b"@" in lines:
        return True
    return (b"@" in lines or b"|" in lines) and _EMAIL.search(article.text(first, end)) is not None


def _sign_off(article: Article, tail: int, end: int, default: int) -> int:
    """Where a valediction and a name start, with any title under them, if they reach `end`."""
    shape = article.shape
    for found in _SIGN_OFF.finditer(shape, tail, end):
        # A speech ends "Thank you." and may go on; a letter has a comma, or nothing.
        if not article.is_mail and article.text(found.start()).rstrip().endswith((".", "!")):
            continue
        if not article.is_mail and not article.text(found.end() - 1).strip(" -~")[:1].isalpha():
            continue
        below = shape[found.end() : end].replace(b" ", b"")
        if len(below) <= (12 if b"@" in below else 4) and not below.strip(b"-|nt@eHFv"):
            return found.start()
        if found[0].endswith(b"n") and found.start() > 0:
            article.set_aside("signature", *found.span())
    if not article.is_mail:
        return default
    if shape.endswith(b" t", tail, end) and _ONE_WORD.fullmatch(article.text(end - 1)):
        shape[end - 1] = ord("n")
    if names := _NAMES.search(shape, max(tail, end - 6), end):
        is_reply = shape[tail : names.start()].strip(b" -")  # and not one word, such as "Agreed"
        return names.start() if is_reply else default
    return default

"""Gives each line of mail-like articles one letter for its form.

An article's letters are its *shape*. The rules are patterns over shapes, which are some fifty
times shorter than the text, and they overwrite the letters of the lines that they set aside.

    (space) blank          > quoted               $ a prompt or `>50%`    | another quote mark
    A whole attribution    o its opening          w its end, `... wrote:`
    F From header          H another header       h one that only mail has
    O Original Message     W Forwarded message    s a one-line signature  S `--`
    v valediction          n a name               @ contact details       - a rule
    N a one-line notice    M a notice's opening   L a footer's opening    D in a disclaimer
    e encoded              b opens encoded text   z closes it             p a page number
    T prose                P a long paragraph     q a postscript        g a greeting
    x `[snip]`             u a diff's hunk, or its sum of changes         t anything else
"""

from dataclasses import dataclass

import numpy as np

from salton.core.arrays import Array, Mask, mask_of, offsets_of, run_starts
from salton.core.set_aside import KINDS
from salton.core.text.cleaning import wording
from salton.core.text.cleaning.buffers import Spans, Texts, matching, take

TAKEN = 0x80
"""The letter of a line that is set aside is this plus the number of its kind."""

_PARAGRAPH_BYTES = 200
_OPENING_BYTES = 100
_LONGEST_WORD = 20
_SPACE = r"[\s\x{a0}\x{200b}\x{feff}]"
_END = f"{_SPACE}*$"
_LOWER, _UPPER = "a-zß-öø-ÿа-яα-ωąćčęěłńřśšźżž", "A-ZÀ-ÖØ-ÞА-ЯΑ-ΩČŁŚŠŻŽ"
_NAME = rf"(?:[{_UPPER}][{_LOWER}{_UPPER}'’-]*|(?:[{_UPPER}]\.)+|Dr\.|Prof\.|van|von|de)"
_LABEL_END = rf"\*?{_SPACE}?[:：]"
_DATE = r"(?:\S+ ){0,2}\d"
_OPENING = (
    rf"(?:on|am|le|el|il|op|em|den|dne|w dniu|at|in a message dated) {_DATE}"
    r"|in (?:article|message|a previous article|an? earlier|<)|quoting |zitat von "
    r"|\d{4}[-/年]\d.*(?:\d:\d\d|<)|\S{2,4} \d\d?\.? \S+ \d{4}.*\d[:.]\d\d|在 ?\d{4}|--- \S.*[@<]"
)
_EMAIL = r"\w@[\w-]+\.\w|<\S+ (?:at|using) \S+>"
_PHONE = r"\+\d{1,3}[ (.-]+\d[\d ().-]{7}|(?:\(\d{3}\)[ -]?|\b\d{3}[.-])\d{3}[ .-]\d{4}"
_WORDS = rf"(?:^|\s)(?:[{_LOWER}'’]+[,.]? )"

# How a line starts, after any indent. The first that fits gives its letter.
_STARTS = {
    " ": _END,
    "b": r"-+ ?begin (?:pgp (?:signature|mes|pub)|[\w ]*(?:key|certificate)|geek)"
    r"|begin(?:-base64)? [0-7]{3,4} \S|\(this file must be converted with binhex|begin:vcard",
    "z": r"-+ ?end (?:pgp|[\w ]*(?:key|certificate)|geek)|end:vcard",
    "u": r"@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@|\d+ files? changed, \d+ (?:inser|dele)tion",
    "N": f"{wording.NOTICE_LINE}{_END}",
    "x": f"{wording.EDITORS_MARK}{_END}",
    "O": rf"[-_=*]+ ?{wording.EARLIER_MESSAGE}",
    "W": rf"[-_=*]+ ?{wording.FORWARDED_MESSAGE}|{wording.FORWARDED_MESSAGE}[\w ]*:{_END}",
    ">": r"(?:[|:}\]] ?)?>|(?-i:[A-Za-z]{1,12}>[ >])",
    "S": f"(?:- )?--{_END}",
    "-": rf"[-_=*~+#.|/\\<^─━—][-_=*~+#.|/\\<>^─━— ]{{2,}}{_END}|—{_END}",
    "e": r"(?-i:M[ -`]{59,62}\r?\n?$|[!-=?-~][!-~]{55})",
    "F": rf"\*?{wording.FROM}{_LABEL_END}",
    "h": f"{wording.TECHNICAL_HEADER}:",
    "H": rf"\*?{wording.HEADER}{_LABEL_END}",
    "s": rf"(?:{wording.SENT_FROM_DEVICE}|{wording.PATCH_CREDIT}){_END}",
    "M": wording.NOTICE_OPENING,
    "L": wording.FOOTER_OPENING,
    "D": rf"[*\s]*{wording.DISCLAIMER_OPENING}",
    "v": rf"{wording.VALEDICTION}(?:[ ,.!]*|[,!] +-*(?-i:{_NAME}(?: {_NAME})?)\.?){_END}",
    "g": rf"{wording.GREETING}(?:,? \S+){{0,4}}{_END}",
    "p": rf"(?:page \d+ of \d+|[-=]{{2,}} ?page \d+ ?[-=]{{2,}}){_END}",
    "q": r"p\.? ?s\b",
    "o": _OPENING,
    "|": r"[:|}]|\S{1,5}>",
}
_COMMON = " -Hoqz"
"""Starts that prose has too, and that therefore call for no closer look."""
_TELLING = "".join(letter for letter in _STARTS if letter not in _COMMON)
_TELLING_IF_LONG = ">FhMLDsN"
_PROMPT = (
    r"^\s*(?:>(?:>>)? ?(?:[\w.$@:]+(?:\(|\[| ?<- ?| = |\s*$)|[#?]|\d+ ?[-+*/^] ?\d|(?:import|def|"
    r"class) \w+\b[^ ]*(?: as \w+)?\s*$|from \S+ import |(?:for|if|while|with) ?.*[:{]\s*$|print )"
    r"|>[= ]?[$£€]?\d[\d.,]*(?: ?%| ?[a-z]|\s*$)|>[_.:;=-][<(]"
    r"|> \S+ (?:%\S*%|\|>|[+*/<>~]|[=!<>]=) |> \d+:\d+\s*$"
    r"|(?:\w*sql|irb|ghci|julia|R)> |\|> [\w.:]+\()"
)
_QUOTED_NAME = r"^\s*>+ ?[A-Z][a-z]+\.?\s*$"
# What a line holds anywhere, if its start says nothing. Later ones win.
_CONTENTS = {
    "T": rf"{_WORDS}{{3}}[{_LOWER}]|(?:[?:。？;{{}}]|[{_LOWER}] [{_LOWER}]+[.!])\s*$|<-",
    "n": rf"^\s*(?:[-~/]+ ?[{_LOWER}]+|[-~/—]* ?{_NAME}(?: {_NAME}){{0,3}}){_END}",
    "@": rf"{_EMAIL}|{_PHONE}|^\s*(?:www\.|\S+ at \S+\.\w+\s*$)"
    r"|(?i:\b(?:tel|phone|fax|mobile|cell|voice|office)\b\W{1,4}\d[\d ()./-]{6})",
    "D": f"(?i){wording.WRONG_READER}",
    "w": rf"(?i)(?:(?:^|[^a-z]){wording.WROTE}(?:[^:]*[:：]|\W*)"
    rf"|(?:@\S+| at \S+>)(?: \(.*\))? ?:|\d:\d\d.*:){_END}",
}
_SENTENCE = rf"{_WORDS}{{2}}[{_LOWER}]"
_COLUMNS = r"\S\s{3,}\S|\|"


@dataclass(frozen=True)
class Lines:
    """The lines of the articles that may hold packaging. Each ends with its line feed."""

    texts: Texts
    starts: Array
    ends: Array
    letters: Array
    articles: Array
    """The articles' numbers."""
    article_lines: Array
    """(articles + 1,) offsets into the lines."""

    def taken(self) -> Spans:
        """What the rules have set aside. Lines of one kind join, over any blank ones."""
        owners = np.repeat(self.articles, np.diff(self.article_lines))
        filled = np.flatnonzero(self.letters != ord(" "))
        firsts = np.flatnonzero(run_starts(owners[filled] << 8 | self.letters[filled]))
        lasts = np.append(firsts[1:], len(filled))[: len(firsts)] - 1
        is_taken = self.letters[filled[firsts]] >= TAKEN
        firsts, lasts = filled[firsts[is_taken]], filled[lasts[is_taken]]
        ends = self.ends[lasts]
        for byte in b"\n\r":
            ends = ends - (self.texts.data[ends - 1] == byte)
        return Spans(self.starts[firsts], ends, self.letters[firsts].astype(np.int64) - TAKEN)


def classify(texts: Texts, newlines: Array, suspects: Array, quotes: Spans) -> Lines:
    """Looks closely at the `suspects`, and at articles in which some line starts oddly.

    `quotes` are the quoted replies that readers have marked.
    """
    edges = np.sort(np.concatenate([newlines + 1, texts.offsets]), kind="stable")
    edges = edges[run_starts(edges)]
    starts, ends = edges[:-1], edges[1:]
    letters = np.full(len(starts), ord("t"), np.uint8)
    for letter, first_byte in ((" ", "\n"), (">", ">")):
        letters[texts.data[starts] == ord(first_byte)] = ord(letter)
    is_plain = _are_plain_paragraphs(texts, starts, ends)
    is_odd = _start_with(_TELLING, texts, starts, ends, (letters == ord("t")) & ~is_plain)
    letters[quotes.cover(starts) & (letters != ord(" "))] = TAKEN + KINDS.index("quoted reply")

    first_lines = np.searchsorted(starts, texts.offsets)
    odd = texts.owners(starts[is_odd | ~_are(letters, "t ")])
    is_chosen = mask_of(np.concatenate([odd, suspects]), len(texts.offsets) - 1)
    chosen = np.repeat(is_chosen, np.diff(first_lines))
    starts, ends, letters, is_odd = starts[chosen], ends[chosen], letters[chosen], is_odd[chosen]
    is_open = letters == ord("t")
    is_odd |= _start_with(_COMMON, texts, starts, ends, is_open & ~is_odd)
    is_odd |= _start_with(_TELLING_IF_LONG, texts, starts, ends, is_plain[chosen])
    _read_starts(texts, starts, ends, letters, np.flatnonzero(is_odd & is_open))
    _read_contents(texts, starts, ends, letters)
    article_lines = offsets_of(np.diff(first_lines)[is_chosen])
    return Lines(texts, starts, ends, letters, np.flatnonzero(is_chosen), article_lines)


def _are(letters: Array, wanted: str) -> Mask:
    return mask_of(np.frombuffer(wanted.encode(), np.uint8), 256)[letters]


def _are_plain_paragraphs(texts: Texts, starts: Array, ends: Array) -> Mask:
    """Long lines that start with a word. Most prose is such lines, and they need no search."""
    rows = np.flatnonzero(ends - starts > _OPENING_BYTES)
    rows = rows[texts.data[starts[rows]] >= ord("A")]
    unspaced = rows
    for at in range(1, _LONGEST_WORD):
        unspaced = unspaced[texts.data[starts[unspaced] + at] != ord(" ")]
    return mask_of(rows, len(starts)) & ~mask_of(unspaced, len(starts))


def _start_with(wanted: str, texts: Texts, starts: Array, ends: Array, among: Mask) -> Mask:
    """One search for the starts of all these letters, since most lines have none."""
    rows = np.flatnonzero(among)
    openings = texts.slices(starts[rows], np.minimum(ends[rows], starts[rows] + _OPENING_BYTES))
    pattern = "|".join(_STARTS[letter] for letter in wanted)
    return mask_of(rows[matching(openings, rf"(?i)^[ \t]*(?:{pattern})")], len(starts))


def _read_starts(texts: Texts, starts: Array, ends: Array, letters: Array, rows: Array) -> None:
    lines = texts.slices(starts[rows], ends[rows])
    for letter, pattern in _STARTS.items():
        found = matching(lines, rf"(?i)^[ \t]*(?:{pattern})")
        if len(found):
            letters[rows[found]] = ord(letter)
            left = np.flatnonzero(~mask_of(found, len(rows)))
            rows, lines = rows[left], take(lines, left)


def _read_contents(texts: Texts, starts: Array, ends: Array, letters: Array) -> None:
    def having(pattern: str, rows: Array) -> Array:
        found: Array = rows[matching(texts.slices(starts[rows], ends[rows]), pattern)]
        return found

    prompts = having(_PROMPT, np.flatnonzero(letters == ord(">")))
    letters[prompts] = ord("$")
    letters[having(_QUOTED_NAME, prompts)] = ord(">")
    openings = np.flatnonzero(letters == ord("o"))
    letters[having(_CONTENTS["w"], openings)] = ord("A")
    letters[having("://|@.*\\.[a-z]{2}", np.flatnonzero(letters == ord("e")))] = ord("t")

    rows = np.flatnonzero(letters == ord("t"))
    lines = texts.slices(starts[rows], ends[rows])
    for letter, pattern in _CONTENTS.items():
        letters[rows[matching(lines, pattern)]] = ord(letter)
    # "Write to me at ann@example.org" is prose, unless it is laid out as a signature is.
    sentences = having(_SENTENCE, np.flatnonzero(letters == ord("@")))
    letters[np.setdiff1d(sentences, having(_COLUMNS, sentences), assume_unique=True)] = ord("T")
    letters[(ends - starts > _PARAGRAPH_BYTES) & _are(letters, "tT@w")] = ord("P")

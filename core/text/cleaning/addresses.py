"""Links and mail addresses. A name such as `Amazon.com`, a mention and a hashtag are own text."""

import re
from itertools import chain

import numpy as np

from salton.core.arrays import Array
from salton.core.kernels import kernel
from salton.core.set_aside import KINDS
from salton.core.text.cleaning.buffers import Spans, Texts, matching, overlay, take

# These patterns read UTF-8 bytes. An accented or Cyrillic letter is part of a word or a link;
# Chinese, curly quotes and emoji, which are longer, end one.
_WORD = r"(?:\w|[\xc3-\xdf][\x80-\xbf])"
_PATH_BYTE = r"""(?:[!#-'*-;=?-Z^-z~]|[\xc3-\xdf][\x80-\xbf])"""
_PATH = rf"(?:{_PATH_BYTE}|\({_PATH_BYTE}*+\))*"
_HOST = r"(?:[a-z0-9-]{1,63}\.){1,8}"
_GENERIC = "com|org|net|edu|gov|mil|int|info"
_COUNTRY = "uk|de|fr|ca|au|nl|ch|se|fi|jp|nz|eu|ru|br|cn|io|co|ly|be|me|gl|tv|us|it|es"
_ADDRESS = re.compile(
    rf"""(?<!\w)(?<![\xc3-\xdf][\x80-\xbf])(?:
        {_WORD}{{0,40}}?(?:(?:https?|s?ftp|file|gopher)://|pic\.twitter\.com/){_PATH}
      | (?-i:h(?:t|tt|ttps?(?::/?)?)?)…  # a link that was cut short, as at the end of a retweet
      | (?:[a-z]{{2,10}}://|www\d?\.(?=\w)){_PATH}
      | (?<!@)(?:mailto:)?{_WORD}(?:{_WORD}|[.+%!=$'-]){{0,80}}+@{_HOST}[a-z]{{2,}}{_WORD}*
      | {_HOST}(?-i:{_GENERIC}|{_COUNTRY})(?::\d*)?/(?=[\w~@#?]){_PATH}
      | [a-z0-9-]{{1,63}}\.{_HOST}(?:{_GENERIC}|(?:ac|co|gov|org|edu|com)\.[a-z][a-z])(?!{_WORD})
    )(?<![.,;:!?'*])""".encode(),
    re.IGNORECASE | re.VERBOSE,
)
_MAY_BE_ADDRESS = (
    rf"(?i)://|h[tps:/]*…|www\d?\.|\S@\S*\.|\.[a-z]+[:\d]*/|\..*\.(?:{_GENERIC}|ac|co)"
)

# List archives hide addresses as `ann at example.org`. Since `sold at example.org` is prose, it
# takes a bracket, a line of its own, or a name that is no word.
_SPELLED = rf"(?:at|using)\ {_HOST}[a-z]{{2,}}(?!{_WORD})"
_HIDDEN = re.compile(
    rf"""(?:
        (?:(?<=<)|mailto:|(?<=mail:\ ))[\w.+=-]++\ {_SPELLED}
      | (?<![^\n])[\w.+=-]++\ {_SPELLED}(?=\s*(?:\n|\Z|<|\())
      | (?<![^\s(])[a-z]++[._+\d][\w.+=-]*\w\ {_SPELLED}
      | (?<![^\s(<])[\w.@|+-]++\ @end\|ng\ \|rom\ [\w.@|-]*[\w|](?!{_WORD})
    )""".encode(),
    re.IGNORECASE | re.VERBOSE,
)
_RETWEET = re.compile(rb"(?<![^\s\"'(])RT @\w{1,30}+:?(?![\x80-\xdf])")
_REACH = 100

_ENDS_CHUNK = np.zeros(256, np.bool_)
_ENDS_CHUNK[list(b' \t\r\n<>"')] = True


def find_addresses(texts: Texts, landmarks: Array) -> Spans:
    """`landmarks` are bytes that may be inside an address."""
    chunks = np.empty((2, len(landmarks)), np.int64)
    count = _find_chunks(texts.data, texts.offsets, landmarks, _ENDS_CHUNK, chunks)
    starts, ends = chunks[:, :count]
    spelled = np.concatenate([texts.after(word, starts) for word in (b" at ", b" using ", b"rom ")])
    return overlay(
        _near(texts, np.sort(spelled), _HIDDEN, "address"),
        _in_chunks(texts, starts, ends),
        _near(texts, texts.after(b"RT ", starts), _RETWEET, "attribution"),
    )


def _in_chunks(texts: Texts, starts: Array, ends: Array) -> Spans:
    chunks = texts.slices(starts, ends)
    rows = matching(chunks, _MAY_BE_ADDRESS)
    chosen = Texts.of(take(chunks, rows))
    # One search of them all, each after a space.
    joined = np.insert(chosen.data, chosen.offsets[:-1], ord(" ")).tobytes()
    firsts = chosen.offsets[:-1] + np.arange(1, len(rows) + 1)
    spans = chain.from_iterable(map(re.Match.span, _ADDRESS.finditer(joined)))
    found = np.fromiter(spans, np.int64).reshape(-1, 2).T
    chunk = np.searchsorted(firsts, found[0], "right") - 1
    found = found + (starts[rows] - firsts)[chunk]
    return Spans(found[0], found[1], np.full(len(chunk), KINDS.index("address")))


def _near(texts: Texts, positions: Array, pattern: re.Pattern[bytes], kind: str) -> Spans:
    """The matches of `pattern` that hold one of `positions`."""
    owners, data, number = texts.owners(positions), texts.data.data, KINDS.index(kind)
    bounds = texts.offsets[owners].tolist(), texts.offsets[owners + 1].tolist()
    found, done = [], 0
    for at, first, last in zip(positions.tolist(), *bounds, strict=True):
        text, start = data[first:last], max(first, done, at - _REACH)
        for match in pattern.finditer(text, start - first, at + 3 * _REACH - first):
            if first + match.end() > at:
                if first + match.start() < at:
                    done = first + match.end()
                    found.append((first + match.start(), done, number))
                break
    return Spans.of(found)


@kernel
def _find_chunks(data: Array, offsets: Array, landmarks: Array, ends: Array, chunks: Array) -> int:
    """The stretches without spaces that hold a landmark, each once."""
    count = text = end = 0
    for at in landmarks:
        if at < end:
            continue
        while offsets[text + 1] <= at:
            text += 1
        start = end = at
        while start > offsets[text] and not ends[data[start - 1]]:
            start -= 1
        while end < offsets[text + 1] and not ends[data[end]]:
            end += 1
        chunks[0, count], chunks[1, count] = start, end
        count += 1
    return count

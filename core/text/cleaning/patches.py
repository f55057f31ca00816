"""Changes to source code, which developers send in the body of a message as a unified diff."""

import re

from salton.core.text.cleaning.lines import TAKEN
from salton.core.text.cleaning.shape import Article

_HUNK = re.compile(r"@@ -\d+(?:,(\d{1,9}))? \+\d+(?:,(\d{1,9}))? @@")
_FILE_HEADER = re.compile(
    r"diff -|[iI]ndex:? \S+(?: \d+)?\s*$|={20}|(?:---|\+\+\+) \S|similarity index "
    r"|(?:new|old|deleted) (?:file )?mode |(?:rename|copy) (?:from|to) |RCS file: |retrieving rev"
)
_FILE_SUMMARY = re.compile(r" ?\S[^|]*\| +(?:\d|Bin)|---\s*$| (?:(?:create|delete) mode|rename) ")


def find_patches(article: Article) -> None:
    shape, line = article.shape, -1
    while (line := shape.find(b"u", line + 1)) >= 0:
        first, end = line, line + 1
        hunk = _HUNK.match(article.text(line))
        above = _FILE_HEADER if hunk else _FILE_SUMMARY
        while first and shape[first - 1] < TAKEN and above.match(article.text(first - 1)):
            first -= 1
        if hunk:
            end = _hunk_end(article, end, int(hunk[1] or 1), int(hunk[2] or 1))
        elif first == line:
            continue
        else:
            while end < len(shape) and _FILE_SUMMARY.match(article.text(end)):
                end += 1
        article.set_aside("patch", first, end)


def _hunk_end(article: Article, start: int, old: int, new: int) -> int:
    """A hunk says how many lines it has, before and after the change. It may be cut short."""
    end = start
    for line in range(start, len(article.shape)):
        sign = article.data[article.starts[line]]
        if (old <= 0 and new <= 0 and sign != ord("\\")) or sign not in b" \t+-\\\r\n":
            break
        old -= sign not in b"+\\"
        new -= sign not in b"-\\"
        if article.shape[line] != ord(" "):
            end = line + 1
    return end

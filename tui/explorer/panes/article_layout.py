"""An article cut into blocks, so that the reader wraps and highlights only what is in view."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from salton.core.progress import checkpoint
from salton.core.set_aside import Stretch, own_text
from salton.tui.explorer.state.exploration import Mark

if TYPE_CHECKING:
    from salton.core import Corpus
    from salton.core.analysis.lookup.highlight import Highlighter
    from salton.core.analysis.results import Article

BLOCK_LENGTH = 4000
"""The most characters in a block."""
_HARD_WRAP = re.compile(r"(?<=[^\n]{49}[^\s.!?:\"”]) ?\r?\n(?=\S)")
"""A line break in hard-wrapped text: after a long line that does not end a sentence."""
_BLANK_LINES = re.compile(r"\n\s*\n")


def ink(text: str) -> int:
    """Its characters that are not spaces. By these, a place is the same in any unit and layout."""
    return sum(map(len, text.split()))


def piece_at(pieces: Iterable[str], place: int) -> tuple[int, int]:
    """Which piece holds a place, as `ink` counts it, and the place within that piece."""
    number = 0
    for number, piece in enumerate(pieces):
        if place < (length := ink(piece)):
            return number, place
        place -= length
    return number, 0


class Block(NamedTuple):
    paragraph: int
    text: str
    set_aside: tuple[Stretch, ...] = ()

    def reflowed(self) -> "Block":
        """With hard-wrapped lines joined, except those set aside, and no runs of blank lines."""
        whole_lines = tuple(each for each in self.set_aside if each.kind != "address")
        own = own_text(self.text, whole_lines, "\n")
        edits = [(*found.span(), " ") for found in _HARD_WRAP.finditer(own)]
        edits += [(*found.span(), "\n\n") for found in _BLANK_LINES.finditer(self.text)]
        text, done = "", 0
        offsets: list[int] = []  # Where each character moves to.
        for start, end, replacement in [*sorted(edits), (len(self.text), len(self.text), "")]:
            offsets += range(len(text), len(text) + start - done)
            text += self.text[done:start] + replacement
            offsets += [len(text)] * (end - start)
            done = end
        offsets.append(len(text))
        moved = tuple(Stretch(offsets[a], offsets[b], kind) for a, b, kind in self.set_aside)
        return Block(self.paragraph, text, moved)

    def is_set_aside(self, offset: int) -> bool:
        return any(each.start <= offset < each.end for each in self.set_aside)


@dataclass(frozen=True, eq=False)
class ArticleLayout:
    article: "Article"
    blocks: list[Block]

    def passage(self, paragraph: int) -> Mark:
        article = self.article
        reference, text = article.references[paragraph], article.paragraphs[paragraph]
        source = article.id, article.title, article.date
        return Mark(reference, *source, text.strip(), article.key, paragraph)

    def block_of(self, paragraph: int) -> int:
        return min(bisect_left(self.blocks, (paragraph, "")), len(self.blocks) - 1)


@dataclass(frozen=True)
class LoadArticle:
    key: str

    def run(self, corpus: "Corpus") -> ArticleLayout:
        article = corpus.article(self.key)
        paragraphs = enumerate(zip(article.paragraphs, article.stretches, strict=True))
        blocks = [block for number, each in paragraphs for block in _blocks(number, *each)]
        return ArticleLayout(article, blocks)


@dataclass(frozen=True)
class CountHits:
    """Counts the hits in each block: from the index, except in paragraphs of several blocks."""

    layout: ArticleLayout
    highlighter: "Highlighter"

    def run(self, corpus: "Corpus") -> list[int]:
        blocks, known = self.layout.blocks, self.highlighter.hits(self.layout.article)
        divided = {a.paragraph for a, b in pairwise(blocks) if a.paragraph == b.paragraph}
        counts = [known[block.paragraph] for block in blocks]
        for number, block in enumerate(blocks):
            if block.paragraph in divided and counts[number]:
                checkpoint()
                counts[number] = len(self.highlighter.spans(block.text))
        return counts


def _blocks(paragraph: int, text: str, set_aside: tuple[Stretch, ...]) -> Iterator[Block]:
    ends = [each.end for each in set_aside]
    for start, end in _cuts(text):
        piece = text[start:end].strip()
        start = text.index(piece, start)
        end = start + len(piece)
        overlapping = set_aside[bisect_right(ends, start) : bisect_left(ends, end) + 1]
        inside = (
            Stretch(max(a, start) - start, min(b, end) - start, kind)
            for a, b, kind in overlapping
            if a < end
        )
        yield Block(paragraph, piece, tuple(inside))


def _cuts(text: str) -> Iterator[tuple[int, int]]:
    """The bounds of each block. It ends at a line, a sentence or a word, if it can."""
    start, stop = len(text) - len(text.lstrip()), len(text.rstrip())
    while stop - start > BLOCK_LENGTH:
        earliest, latest = start + BLOCK_LENGTH // 4, start + BLOCK_LENGTH
        breaks = (text.rfind(separator, earliest, latest) for separator in ("\n", ". ", " "))
        end = next((found + 1 for found in breaks if found > 0), latest)
        yield start, end
        start = end
    yield start, stop

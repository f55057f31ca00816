"""An article cut into blocks, so that the reader wraps and highlights only what is in view."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from salton.core.progress import checkpoint
from salton.tui.explorer.state.exploration import Mark

if TYPE_CHECKING:
    from salton.core import Corpus
    from salton.core.analysis.lookup.highlight import Highlighter
    from salton.core.analysis.results import Article

BLOCK_LENGTH = 4000
"""The most characters in a block."""
_HARD_WRAP = re.compile(r"(?<=[^\n]{49}[^\s.!?:\"”]) ?\r?\n(?=\S)")
"""A line break in hard-wrapped text: after a long line that does not end a sentence."""


class Block(NamedTuple):
    paragraph: int
    text: str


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
        blocks = [
            Block(number, piece)
            for number, paragraph in enumerate(article.paragraphs)
            for piece in _pieces(paragraph.strip())
        ]
        return ArticleLayout(article, blocks)


@dataclass(frozen=True)
class CountHits:
    """Counts the hits in each block: from the index, except in paragraphs of several blocks."""

    article_layout: ArticleLayout
    highlighter: "Highlighter"

    def run(self, corpus: "Corpus") -> list[int]:
        blocks, known = (
            self.article_layout.blocks,
            self.highlighter.hits(self.article_layout.article),
        )
        divided = {a.paragraph for a, b in pairwise(blocks) if a.paragraph == b.paragraph}
        counts = [known[block.paragraph] for block in blocks]
        for number, block in enumerate(blocks):
            if block.paragraph in divided and counts[number]:
                checkpoint()
                counts[number] = len(self.highlighter.spans(block.text))
        return counts


def reflowed(text: str) -> str:
    return re.sub(r"\n\s*\n", "\n\n", _HARD_WRAP.sub(" ", text))


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > BLOCK_LENGTH:
        breaks = (
            text.rfind(mark, start + BLOCK_LENGTH // 4, start + BLOCK_LENGTH)
            for mark in ("\n", ". ", " ")
        )
        end = next((found + 1 for found in breaks if found > 0), start + BLOCK_LENGTH)
        yield text[start:end].strip()
        start = end
    yield text[start:].strip()

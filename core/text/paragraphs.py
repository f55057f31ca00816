"""Cuts articles into documents of about a paragraph. No text is dropped.

A *piece* is a paragraph as the writer made it, or a few sentences of a very long one. A
*document* is one or more pieces.
"""

from dataclasses import dataclass

import numpy as np

from salton.core.arrays import Array
from salton.core.kernels import kernel
from salton.core.text.runs import INSIDE_RUN, PARAGRAPH
from salton.core.text.scanner import Scan
from salton.core.text.stream import JOIN_BITS, PAUSE_MASK

SHORT = 30
"""A piece of fewer words joins a neighbour."""
LONG = 200
"""A paragraph of more words is cut, into pieces of about half that."""


@dataclass(frozen=True)
class Layout:
    """Offsets: each array has one more entry than the things that its name starts with."""

    document_tokens: Array
    document_bytes: Array
    article_documents: Array


def lay_out(scan: Scan, article_bytes: Array, whole_articles: bool) -> Layout:
    articles = len(article_bytes) - 1
    if whole_articles:
        return Layout(scan.article_tokens, article_bytes, np.arange(articles + 1))
    pauses = (scan.stream.astype(np.uint8) & PAUSE_MASK) >> JOIN_BITS
    most = np.count_nonzero(pauses == PARAGRAPH) + len(pauses) // SHORT + articles + 1
    piece_tokens, article_pieces = np.zeros(most, np.int64), np.zeros(articles + 1, np.int64)
    _cut(pauses, scan.article_tokens, piece_tokens, article_pieces)

    document_pieces, article_documents = np.zeros_like(piece_tokens), np.zeros_like(article_pieces)
    _join(piece_tokens, article_pieces, document_pieces, article_documents)
    document_tokens = piece_tokens[document_pieces[: article_documents[-1] + 1]]
    document_bytes = np.empty_like(document_tokens)
    is_later = np.ones(len(document_tokens), bool)
    is_later[article_documents] = False
    document_bytes[is_later] = scan.cuts[document_tokens[is_later]]
    document_bytes[article_documents] = article_bytes
    return Layout(document_tokens, document_bytes, article_documents)


@kernel
def _cut(pauses: Array, article_tokens: Array, piece_tokens: Array, article_pieces: Array) -> None:
    pieces = 0
    for article in range(len(article_tokens) - 1):
        start, last = article_tokens[article], article_tokens[article + 1]
        while True:
            end = min(start + 1, last)
            while end < last and pauses[end] != PARAGRAPH:
                end += 1
            while start < end - LONG:
                start = _best_cut(pauses, start, end)
                if start < end:
                    pieces += 1
                    piece_tokens[pieces] = start
            pieces += 1
            piece_tokens[pieces] = start = end
            if end == last:
                break
        article_pieces[article + 1] = pieces


@kernel
def _best_cut(pauses: Array, start: int, end: int) -> int:
    """The strongest pause in reach, the nearest to half of `LONG` among equals."""
    best, aim = start + SHORT, start + LONG // 2
    for at in range(start + SHORT, min(start + LONG, end - SHORT)):
        if (pauses[at], abs(best - aim)) > (pauses[best], abs(at - aim)):
            best = at
    while best < end and pauses[best] == INSIDE_RUN:
        best += 1
    return best


@kernel
def _join(
    piece_tokens: Array, article_pieces: Array, document_pieces: Array, article_documents: Array
) -> None:
    documents = 0
    for article in range(len(article_pieces) - 1):
        first, last = article_pieces[article], article_pieces[article + 1]
        for piece in range(first + 1, last + 1):
            gathered = piece_tokens[piece] - piece_tokens[document_pieces[documents]]
            left = piece_tokens[last] - piece_tokens[piece]
            if piece == last or (gathered >= SHORT and left >= SHORT):
                documents += 1
                document_pieces[documents] = piece
        article_documents[article + 1] = documents

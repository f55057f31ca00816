"""Tells what authors wrote from its packaging. docs/counting.md lists the rules."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from salton.core import markup
from salton.core.arrays import Array, run_starts
from salton.core.progress import checkpoint
from salton.core.set_aside import FORWARDED, KINDS, MARK, MARK_PREFIX, split_marked
from salton.core.text.cleaning import patches, replies, trailers, wording
from salton.core.text.cleaning.addresses import find_addresses
from salton.core.text.cleaning.buffers import Spans, Texts, matching, overlay, replace_rows, take
from salton.core.text.cleaning.landmarks import Landmarks, find_landmarks
from salton.core.text.cleaning.lines import Lines, classify
from salton.core.text.cleaning.shape import Article

# Some exports put a message on one line by turning its line breaks into tabs.
_TABS_FOR_LINES = rf"(?i)^(?:[\w.-]+: [^\t\n]*\t+)*{wording.FROM}: [^\t\n]*\t[^\n]*\n?$"
_BEFORE_CUES = (b"wrote", b"Sent", b"Subject", b"Sent from my ")


@dataclass(frozen=True)
class Cleaned:
    texts: Any
    """Arrow large strings, without marks, tags and entities. What is set aside is still there."""
    spans: Array
    """(spans, 2) what is set aside, in order, as byte offsets into the texts laid end to end."""
    kinds: Array
    """(spans,) each one's position in `KINDS`."""


def clean(texts: Any, all_text: bool = False) -> Cleaned:
    """`texts` is an Arrow array of large strings, one article each."""
    landmarks = find_landmarks(Texts.of(texts).data)
    cleaned, marks, forwards = _rewrite(texts, landmarks)
    if all_text:
        spans = Spans.of([])
    else:
        view = Texts.of(cleaned)
        landmarks = landmarks if cleaned is texts else find_landmarks(view.data)
        spans = overlay(marks, *_find_blocks(view, landmarks, marks, forwards))
        outside = landmarks.addresses[~spans.cover(landmarks.addresses)]
        spans = overlay(spans, find_addresses(view, outside))
    return Cleaned(cleaned, np.column_stack(spans[:2]), spans.kinds.astype(np.uint8))


def unmarked(texts: Any) -> Any:
    """The texts as their readers gave them, without the marks."""
    view = Texts.of(texts)
    rows = _rows_matching(texts, np.flatnonzero(view.data == MARK_PREFIX.encode()[0]), MARK_PREFIX)
    if not len(rows):
        return texts
    return replace_rows(texts, rows, [MARK.sub("", text) for text in take(texts, rows).to_pylist()])


def _rows_matching(texts: Any, positions: Array, pattern: str) -> Array:
    """Of the texts that hold one of these bytes, those in which `pattern` is found."""
    rows = Texts.of(texts).owners(positions)
    rows = rows[run_starts(rows)]
    found: Array = rows[matching(take(texts, rows), pattern)]
    return found


def _rewrite(texts: Any, landmarks: Landmarks) -> tuple[Any, Spans, set[int]]:
    """The texts without marks and markup, the marked spans, and the articles that forward."""
    steps = [
        (set(_rows_matching(texts, positions, pattern).tolist()), step)
        for positions, pattern, step in (
            (landmarks.tabs, _TABS_FOR_LINES, lambda text: text.replace("\t", "\n")),
            (landmarks.markup, markup.LOOKS_LIKE_HTML, markup.drop_tags),
            (landmarks.markup, markup.ENTITY, markup.decode_entities),
        )
    ]
    with_marks = _rows_matching(texts, landmarks.marks, MARK_PREFIX).tolist()
    rows = np.array(sorted(set(with_marks).union(*(chosen for chosen, _ in steps))), np.int64)
    changed, rewritten, marks, forwards = [], [], [], set()
    for row, original in zip(rows.tolist(), take(texts, rows).to_pylist(), strict=True):
        text = original
        for chosen, step in steps:
            text = step(text) if row in chosen else text
        if MARK_PREFIX in text:
            if text.startswith(FORWARDED):
                forwards.add(row)
            text, spans = _without_marks(text)
            marks += [(row, *span) for span in spans]
        if text != original:
            changed.append(row)
            rewritten.append(text)
    if changed:
        texts = replace_rows(texts, np.array(changed), rewritten)
    owners, starts, ends, kinds = np.array(marks, np.int64).reshape(-1, 4).T
    firsts = Texts.of(texts).offsets[owners]
    return texts, Spans(firsts + starts, firsts + ends, kinds), forwards


def _without_marks(text: str) -> tuple[str, list[tuple[int, int, int]]]:
    """The text, and its marked spans in bytes. A span never takes part of a word."""
    stretches = split_marked(text)
    text = "".join(stretch for _, stretch in stretches)
    spans, end, counted, size = [], 0, 0, 0
    for kind, stretch in stretches:
        start, end = end, end + len(stretch)
        if kind is None:
            continue
        last = end
        while start < last and start > 0 and text[start - 1 : start + 1].isalnum():
            start += 1
        while start < last < len(text) and text[last - 1 : last + 1].isalnum():
            last -= 1
        if start < last:
            first = size + len(text[counted:start].encode())
            counted, size = last, first + len(text[start:last].encode())
            spans.append((first, size, kind))
    return text, spans


def _find_blocks(
    texts: Texts, landmarks: Landmarks, marks: Spans, forwards: set[int]
) -> tuple[Spans, Spans]:
    """The whole lines that are set aside, and the parts of lines."""
    cues = [texts.after(word, landmarks.cues) for word in _BEFORE_CUES]
    quotes = Spans(*(side[marks.kinds == KINDS.index("quoted reply")] for side in marks))
    suspects = texts.owners(np.concatenate([*cues, _mail_signs(texts, landmarks)]))
    lines = classify(texts, landmarks.newlines, suspects, quotes)
    parts = _apply_rules(lines, forwards)
    return lines.taken(), parts


def _mail_signs(texts: Texts, landmarks: Landmarks) -> Array:
    """Each `@` that follows a letter or a digit, and so is no mention."""
    signs = landmarks.addresses[texts.data[landmarks.addresses] == ord("@")]
    is_inside = (texts.data[signs - 1] >= ord("0")) & (texts.offsets[texts.owners(signs)] < signs)
    found: Array = signs[is_inside]
    return found


def _apply_rules(lines: Lines, forwards: set[int]) -> Spans:
    checkpoint()
    letters, data, starts, ends = (
        each.data for each in (lines.letters, lines.texts.data, lines.starts, lines.ends)
    )
    parts: list[tuple[int, int, int]] = []
    bounds = pairwise(lines.article_lines.tolist())
    for number, (first, end) in zip(lines.articles.tolist(), bounds, strict=True):
        shape = bytearray(letters[first:end])
        article = Article(shape, data, starts[first:end], ends[first:end], number in forwards)
        if len(shape) == 1:
            replies.find_inline_reply(article)
            trailers.find_encoded(article)
        else:
            patches.find_patches(article)
            trailers.find_encoded(article)
            replies.find_headers(article)
            replies.find_attributions(article)
            replies.find_quotes(article)
            trailers.find_footers(article)
            trailers.find_signatures(article)
        letters[first:end] = shape
        parts += article.parts
    return Spans.of(parts)

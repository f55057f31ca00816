"""Tells what authors wrote from its packaging. docs/set-aside.md lists the rules."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from salton.core.arrays import Array
from salton.core.set_aside import KINDS, MARK, MARK_PREFIX, split_marked
from salton.core.text.cleaning.buffers import Spans, Texts, matching, overlay, replace_rows, take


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
    rows = matching(texts, MARK_PREFIX)
    articles = [split_marked(text) for text in take(texts, rows).to_pylist()]
    if articles:
        texts = replace_rows(texts, rows, ["".join(s for _, s in each) for each in articles])
    view, marks, found = Texts.of(texts), [], []
    for at, stretches in zip(view.offsets[rows].tolist(), articles, strict=True):
        for kind, stretch in stretches:
            start, at = at, at + len(stretch.encode())
            if kind is not None and at > start:
                marks.append((start, at, kind))
    rows = matching(texts, "://|\n>")
    for at, text in zip(view.offsets[rows].tolist(), take(texts, rows).to_pylist(), strict=True):
        for match in re.finditer(rb"(?m)(^>.*)|\bhttps?://\S+", text.encode()):
            kind = KINDS.index("quoted reply" if match[1] else "address")
            found.append((at + match.start(), at + match.end(), kind))
    spans = Spans.of([]) if all_text else overlay(Spans.of(marks), Spans.of(found))
    return Cleaned(texts, np.column_stack(spans[:2]), spans.kinds.astype(np.uint8))


def unmarked(texts: Any) -> Any:
    """The texts as their readers gave them, without the marks."""
    rows = matching(texts, MARK_PREFIX)
    if not len(rows):
        return texts
    return replace_rows(texts, rows, [MARK.sub("", text) for text in take(texts, rows).to_pylist()])

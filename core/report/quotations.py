"""A passage as the report quotes it: whole sentences around its terms, and a citation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

import regex

from salton.core.analysis.lookup.highlight import Highlighter, Span
from salton.core.analysis.results import Passage
from salton.core.report.sentences import sentence_spans
from salton.core.set_aside import own_text
from salton.core.text.tokens import words
from salton.core.wording import spells_date

if TYPE_CHECKING:
    from salton.core.corpus import Corpus

SHORTEST, LONGEST = 120, 340
"""The characters of an excerpt."""
_SEARCHED = 200_000
_CITED_FIELDS = ("speaker", "author", "from", "corpus")
_ADDRESS = re.compile(r"\S*@\S*")
_NOT_PROSE = regex.compile(r"[^\p{Ll}\p{Lo}\p{Lm}\p{M}\s.,'’。，、]")
_ENDS_SENTENCE = regex.compile(r"\p{Sentence_Terminal}[\p{Pe}\p{Pf}\"']*$")


@dataclass(frozen=True)
class Quotation:
    pieces: Sequence[tuple[str, bool]]
    """Its text, and whether each piece is marked."""
    citation: str = ""

    @cached_property
    def text(self) -> str:
        return "".join(text for text, _ in self.pieces)

    @cached_property
    def trigrams(self) -> set[str]:
        """Of words."""
        own = list(words(self.text))
        return {" ".join(own[start : start + 3]) for start in range(max(1, len(own) - 2))}


def source_line(title: str | None, date: str | None, id: str, *before: str) -> str:
    """The id is always there, to find the article by. A file's name or a date is no title."""
    title = title or ""
    is_titled = title not in ("", id, PurePosixPath(id).stem) and not spells_date(title, date or "")
    name = f"“{_cut(' '.join(title.split()), 140)}”" if is_titled else id
    return " · ".join(filter(None, [*before, name, date, f"id {id}" * is_titled]))


def source(corpus: "Corpus", passage: Passage) -> str:
    """With who said or wrote it, where that is known. A sender's address is left out."""
    named = [name for name in _CITED_FIELDS if name in corpus.summary.fields]
    fields = corpus.article(passage.key).fields if named else {}
    values = (fields.get(name, "") for name in named)
    names = (each if isinstance(each, str) else ", ".join(each) for each in values)
    before = [_cut(_ADDRESS.sub("", each[:300]).strip(), 80) for each in names]
    cited = source_line(passage.title, passage.date, passage.id, *before)
    return cited + " · found in text that is not counted" * passage.set_aside


def quoted_whole(corpus: "Corpus", passage: Passage) -> Quotation:
    return Quotation([(" ".join(passage.text.split()), False)], source(corpus, passage))


def merit(quotation: Quotation, earlier: Sequence[Quotation]) -> float:
    """How good an example it is. The most typical passages are often tables, lists or stubs.

    It gains by its different terms. It loses by being short, cut, full of capitals and symbols, or
    like an `earlier` one. Equals stay in their order, so the scale is coarse.
    """
    text, terms = quotation.text, {own.lower() for own, is_marked in quotation.pieces if is_marked}
    symbols = len(_NOT_PROSE.findall(text)) / max(1, len(text))
    shared = max((len(quotation.trigrams & each.trigrams) for each in earlier), default=0)
    is_cut = not _ENDS_SENTENCE.search(text.rstrip("…\N{NO-BREAK SPACE}")[-4:])
    return (
        min(len(terms), 3)
        - 2 * (not terms)
        - int(25 * max(0, symbols - 0.03))
        - is_cut
        - (len(text.encode(errors="replace")) < SHORTEST * 2 // 3)
        - 4 * (4 * shared > len(quotation.trigrams))
    )


def excerpt(passage: Passage, highlighter: Highlighter, is_of_terms: bool) -> Quotation:
    """The sentences with most of the highlighter's terms, or else of its topic's words."""
    text = passage.text[:_SEARCHED]
    if not passage.set_aside:
        own = own_text(passage.text, passage.stretches, "\0")[:_SEARCHED]
        text = re.sub("\0[\0\\s]*", " … ", own.strip("\0 \t\r\n")) or text
    text = " ".join(text.split())
    spans = highlighter.spans(text)
    wanted = [each for each in spans if each.in_topic != is_of_terms] or spans
    start, end = _window(text, wanted)
    marked = [each for each in wanted if start <= each.start and each.end <= end]
    before = "… " * (start > 0 and not text.startswith("…", start))
    after = "\N{NO-BREAK SPACE}…" * (end < len(text) and not text.endswith("…", 0, end))
    return Quotation([(before, False), *_pieces(text, start, end, marked), (after, False)])


def _window(text: str, spans: Sequence[Span]) -> tuple[int, int]:
    if len(text) <= LONGEST:
        return 0, len(text)
    first = spans[:200]
    centre = max(first, key=lambda span: _variety(text, span, first), default=Span(0, 0, False))
    offset = max(0, centre.start - 2 * LONGEST)
    nearby = sentence_spans(text[offset : centre.end + 2 * LONGEST])
    later = [(offset + a, offset + b) for a, b in nearby if offset + b > centre.start]
    start = min(later[0][0], centre.start)
    end = next((b for _, b in later if b >= max(centre.end, start + SHORTEST)), later[-1][1])
    if end - start > LONGEST and later[0][1] >= centre.end:
        end = later[0][1] if later[0][1] - start > SHORTEST // 2 else end
    if end - start <= LONGEST:
        return start, end
    if (earliest := min(centre.start - LONGEST // 3, end - LONGEST)) > start:
        start = text.find(" ", earliest, centre.start) + 1 or earliest
    if end - start > LONGEST:
        latest = max(centre.end, start + LONGEST)
        end = space if (space := text.rfind(" ", centre.end, latest)) > 0 else latest
    return start, end


def _variety(text: str, first: Span, spans: Sequence[Span]) -> int:
    """How many different terms an excerpt that starts here would show."""
    shown = (each for each in spans if first.start <= each.start < first.start + SHORTEST)
    return len({text[each.start : each.end].lower() for each in shown})


def _pieces(text: str, start: int, end: int, spans: Sequence[Span]) -> Iterator[tuple[str, bool]]:
    for span in spans:
        yield from ((text[start : span.start], False), (text[span.start : span.end], True))
        start = span.end
    yield text[start:end], False


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"

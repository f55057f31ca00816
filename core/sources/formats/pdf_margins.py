"""Finds running headers, footers and page numbers: lines that recur at the edges of pages."""

import re
from collections import defaultdict
from itertools import pairwise, takewhile
from typing import NamedTuple

_MARGIN = 0.2  # of the page's height
_MOST_LINES = 4  # at one edge
_SAME_HEIGHT = 6  # points
_NUMBER = re.compile(r"\d{1,9}")
_PAGE_NUMBER = re.compile(
    r"(?i)\W*(?:(?:page|seite|p.gina) )?(\d{1,4}|[ivx]{1,5})(?: ?(?:of|/|von|de|sur) ?\d+)?\W*"
)


class Line(NamedTuple):
    text: str
    left: float
    right: float
    first_bottom: float
    last_bottom: float  # lower than the first, where PDFium has joined a hyphenated word


class Page(NamedTuple):
    lines: list[Line]
    bottom: float
    top: float


def find_running_lines(pages: list[Page]) -> list[set[int]]:
    """For each page, the places of such lines among its own."""
    edges = [_edges(page) for page in pages]
    recurring = _recurring(pages, edges)
    fullest = max(len(page.lines) for page in pages)
    found = []
    for number, (page, both) in enumerate(zip(pages, edges, strict=True)):
        places: set[int] = set()
        for edge in both:
            running = list(takewhile(recurring[number].__contains__, edge))
            # More than a few, or all that the page has, are a form that is filled in many times.
            if len(running) <= _MOST_LINES:
                places.update(running)
        numbered = {
            edge[0] for edge in both if edge and _numbers_page(page.lines[edge[0]], number + 1)
        }
        if len(places | numbered) == len(page.lines) and 2 * len(page.lines) > fullest:
            places = set()
        found.append(places | numbered)
    return found


def _edges(page: Page) -> tuple[list[int], list[int]]:
    """The lines in the top margin and in the bottom one, from the outside in."""
    heights = [line.first_bottom for line in page.lines]
    upwards = sorted(range(len(heights)), key=heights.__getitem__)
    margin = _MARGIN * (page.top - page.bottom)
    return (
        [at for at in upwards[::-1][: _MOST_LINES + 1] if heights[at] > page.top - margin],
        [at for at in upwards[: _MOST_LINES + 1] if heights[at] < page.bottom + margin],
    )


def _recurring(pages: list[Page], edges: list[tuple[list[int], list[int]]]) -> list[set[int]]:
    """For each page, the lines at its edges that other pages have too."""
    alike = defaultdict(list)
    for number, (page, (top, bottom)) in enumerate(zip(pages, edges, strict=True)):
        for at in top + bottom:
            text = " ".join(page.lines[at].text.split())
            alike[at in top, _NUMBER.sub("0", text)].append((number, at))
    fewest = 2 if len(pages) <= 4 else 3
    recurring: list[set[int]] = [set() for _ in pages]
    for group in alike.values():
        linked = {
            each
            for (first, at), (second, other) in pairwise(group)
            if _continues(pages[first].lines[at], pages[second].lines[other], second - first)
            for each in ((first, at), (second, other))
        }
        for number, at in linked if len(linked) >= fewest else ():
            recurring[number].add(at)
    return recurring


def _continues(first: Line, second: Line, pages_apart: int) -> bool:
    """Whether two lines of the same words stand alike, with numbers that stay or count pages."""
    numbers = zip(_NUMBER.findall(first.text), _NUMBER.findall(second.text), strict=True)
    return (
        0 < pages_apart <= 4
        and abs(first.first_bottom - second.first_bottom) < _SAME_HEIGHT
        and all(int(later) - int(earlier) in (0, pages_apart) for earlier, later in numbers)
    )


def _numbers_page(line: Line, number: int) -> bool:
    """A page's own number needs no second page to vouch for it, nor does `iv`."""
    found = _PAGE_NUMBER.fullmatch(line.text)
    return found is not None and (found[1] == str(number) or found[1].islower())

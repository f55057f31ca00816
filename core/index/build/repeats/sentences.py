"""Finds the sentences, or parts of sentences, that common shingles cover.

A *run* is a stretch of a paragraph that common shingles cover, but for short gaps such as a name.
It is cut at its sentences' ends. Each sentence is known by its commonest shingle, which its
variants share.
"""

import numpy as np

from salton.core.arrays import Array
from salton.core.index.build.repeats.shingles import (
    EDGE,
    PARAGRAPH_END,
    WIDTH,
    WORD,
    WORTH,
    Shingles,
)
from salton.core.kernels import MIXER, kernel

GAP = 3
"""A run bridges this many symbols, and reaches as far for the edge of its sentence."""
REACH = 2 * WIDTH
"""It may reach this far if other articles agree on the words at that edge."""
SHORTEST_PART = 11 * WORD
"""A shorter run is a turn of speech or a long name, unless it is made of whole sentences."""
SHORTEST_CORE, SHORTEST_SENTENCES = 6 * WORD, 4 * WORD
_NEIGHBOUR = 3 * WORD
"""Less than this of a longer sentence is chance: a common way to end one, or to begin the next."""

START, END, FAR_START, FAR_END = range(4)
"""The columns of `places`. The far ones are the sentence's edges, where they are within reach."""
KEY, CHECK, START_CHECK, END_CHECK = range(4)
"""The columns of `hashes`. `KEY` is the commonest shingle. Each check joins it with other words:
the next commonest shingle some way off, and the words at the far edges. Common shingles may line
up by chance, but the same two seldom do in several articles."""


def repeated_sentences(shingles: Shingles, common: Array, counts: Array) -> tuple[Array, Array]:
    """(sentences, 4) their `places` among the tokens, and (sentences, 4) their `hashes`."""
    places, hashes = np.empty((len(common), 4), np.int64), np.empty((len(common), 4), np.uint64)
    found = _find(shingles.symbols, shingles.hashes, counts, common, places, hashes)
    return shingles.tokens[places[:found]], hashes[:found].copy()


@kernel
def _is_edge(symbol: int) -> bool:
    return bool((symbol == EDGE) | (symbol == PARAGRAPH_END))


@kernel
def _worth(symbols: Array, first: int, last: int) -> int:
    worth = 0
    for at in range(first, last + 1):
        worth += int(symbols[at] & WORTH)
    return worth


@kernel
def _paragraph_start(symbols: Array, at: int, reach: int) -> int:
    """The first symbol of the paragraph that holds `at`, or else the one `reach` before it."""
    start = at
    while start > max(0, at - reach) and symbols[start - 1] != PARAGRAPH_END:
        start -= 1
    return start


@kernel
def _to_edge(symbols: Array, at: int, step: int, reach: int) -> int:
    """A run's end, moved out to its sentence's edge if that is within reach."""
    for distance in range(reach + 1):
        if _is_edge(symbols[at + step * distance]):
            return at + step * distance
    return at


@kernel
def _trimmed(symbols: Array, at: int, other_end: int, step: int) -> int:
    """A run's end, moved in past a few words that belong to a neighbouring sentence."""
    worth = 0
    for inner in range(at, other_end, step):
        if _is_edge(symbols[inner]):
            return inner if worth < _NEIGHBOUR else at
        worth += int(symbols[inner] & WORTH)
    return at


@kernel
def _with_words(key: np.uint64, symbols: Array, edge: int, step: int) -> np.uint64:
    """`key`, joined with the first few symbols on one side of an edge."""
    for distance in range(1, GAP + 1):
        if 0 <= edge + step * distance < len(symbols):
            key = (key + np.uint64(symbols[edge + step * distance])) * MIXER
    return key


@kernel
def _find(
    symbols: Array, shingles: Array, counts: Array, common: Array, places: Array, hashes: Array
) -> int:
    """`common` lists the symbols at which a common shingle ends. `places` are among symbols."""
    found = number = 0
    while number < len(common):
        first_shingle, end = number, common[number]
        start = _paragraph_start(symbols, end, WIDTH - 1)
        is_short_paragraph = end - start < WIDTH - 1
        number += 1
        while number < len(common) and common[number] - end <= WIDTH + GAP:
            if _paragraph_start(symbols, common[number], common[number] - end) > end:
                break
            end = common[number]
            number += 1

        first, last = _to_edge(symbols, start, -1, GAP), _to_edge(symbols, end, 1, GAP)
        first, last = _trimmed(symbols, first, last, 1), _trimmed(symbols, last, first, -1)
        is_whole = _is_edge(symbols[first]) and _is_edge(symbols[last])
        worth = _worth(symbols, max(first, start), min(last, end))
        far_first, far_last = _to_edge(symbols, first, -1, REACH), _to_edge(symbols, last, 1, REACH)
        edge_words = np.uint64(0)
        if not is_short_paragraph and worth < (SHORTEST_SENTENCES if is_whole else SHORTEST_PART):
            # It may still be the fixed part of a sentence, if articles agree on the far edges too.
            is_free = found == 0 or far_first >= places[found - 1, END]
            is_free &= number == len(common) or far_last < common[number]
            is_bounded = _is_edge(symbols[far_first]) and _is_edge(symbols[far_last])
            if worth < SHORTEST_CORE or not (is_free and is_bounded):
                continue
            if far_first < first:
                edge_words = _with_words(edge_words, symbols, far_first, 1)
            if far_last > last:
                edge_words = _with_words(edge_words, symbols, far_last, -1)
            first, last = far_first, far_last
        before, own = found, common[first_shingle:number]
        found = _cut(symbols, shingles, counts, own, first, last, places, hashes, found)
        places[found - 1, END] = last + (not _is_edge(symbols[last]))
        for row in range(before, found):
            places[row, FAR_START] = far_first if row == before else places[row, START]
            places[row, FAR_END] = max(places[row, END], far_last * (row == found - 1))
            key = hashes[row, KEY]
            hashes[row, CHECK] += edge_words
            hashes[row, START_CHECK] = _with_words(key, symbols, places[row, FAR_START], 1)
            hashes[row, END_CHECK] = _with_words(key, symbols, places[row, FAR_END], -1)
    return found


@kernel
def _cut(
    symbols: Array,
    shingles: Array,
    counts: Array,
    common: Array,
    first: int,
    last: int,
    places: Array,
    hashes: Array,
    found: int,
) -> int:
    """Add a run's sentences. One that holds no whole shingle joins the next, or the last."""
    before, start, number = found, first, 0
    for end in range(first + 1, last + 1):
        if end < last and not _is_edge(symbols[end]):
            continue
        while number < len(common) and common[number] - start < WIDTH - 1:
            number += 1
        lowest = number
        while number < len(common) and common[number] <= end:
            number += 1
        if number > lowest:
            _name(shingles, counts, common[lowest:number], hashes[found])
            places[found, START], places[found, END] = start, end
            found, start = found + 1, end
    if found == before:  # a short paragraph, or a run whose shingles were all trimmed
        _name(shingles, counts, common[:1], hashes[found])
        places[found, START] = first
        found += 1
    return found


@kernel
def _name(shingles: Array, counts: Array, common: Array, hashes: Array) -> None:
    """Fill in a sentence's `KEY` and `CHECK`, from the common shingles in it.

    In a long sentence, a few that are far commoner than the rest are a formula that other
    sentences hold too, and are passed over.
    """
    best = second = -1
    ceiling = 2 * _nth_largest(counts, common, 1 + max(0, len(common) - WIDTH) // 3)
    for at in common:
        if counts[at] <= ceiling and (best < 0 or counts[at] > counts[best]):
            best = at
    for at in common:
        if abs(at - best) >= GAP and (second < 0 or counts[at] > counts[second]):
            second = at
    hashes[KEY] = shingles[best]
    hashes[CHECK] = shingles[best] * MIXER + (shingles[second] if second >= 0 else np.uint64(0))


@kernel
def _nth_largest(counts: Array, places: Array, n: int) -> int:
    """Of `counts[places]`, found by halving their range, which is mostly narrow."""
    low = high = int(counts[places[0]])
    for at in places:
        low, high = min(low, counts[at]), max(high, counts[at])
    while low < high:
        middle, reaching = (low + high + 1) // 2, 0
        for at in places:
            reaching += counts[at] >= middle
        low, high = (middle, high) if reaching >= n else (low, middle - 1)
    return low

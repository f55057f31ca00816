"""For every term at once, the window of time that differs most from its baseline. Arrays only.

Articles are the observations. An article *features* a term if it has its share of the term's uses,
rounded down, and at least one: any use of a rare term, or the usual use of a common one. Under
shuffled dates, the articles that feature a term in a window are hypergeometric, however long or
bursty they are. That is the first test. But longer articles feature more terms, so a second test,
of uses for the amount of text, must agree. A change is as strong as the weaker of the two.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from salton.core.arrays import Array, Floats, offsets_of
from salton.core.index.matrix import Sparse
from salton.core.kernels import kernel
from salton.core.progress import checkpoint, in_batches

FALSE_DISCOVERY_RATE = 0.05
LEAST_ARTICLES = 4
"""So many must feature a term, on the side where it is the commoner."""
LEAST_RATIO = 1.5
"""A smaller change is not worth a line, however sure it is."""
_LEAST_DISPERSION = 0.25
"""A term that is in most documents varies less than Poisson counts do."""
RARE = 1e-5
"""This share of the text is added to both rates, so that a rise from nothing is not infinite."""
_PLENTY = 20
"""Changes are plentiful if so many terms change, and one in a hundred."""
_TAIL = 3.0
"""Where it matters, chance exceeds a G^2 less than a third as often as exp(-G^2 / 2) bounds."""
_BATCH = 2000
"""Terms that one thread tests at a time."""

_Test = tuple[int, int, int, int]
_Sums = tuple[Array, ...]
"""`Tallies` for kernels: featuring, uses, squares, articles, text, and then a table of x ln x."""


@dataclass(frozen=True, eq=False)
class Tallies:
    """Sums up to each boundary between bins of articles: place b covers the bins before b."""

    articles: Array
    """(bins + 1,)"""
    text: Array
    """(bins + 1,) the amount of text: the sum of the documents' numbers of distinct terms."""
    featuring: Array
    """(terms, bins + 1) the articles that feature each term."""
    uses: Array
    """(terms, bins + 1) the documents that hold it."""
    squares: Floats
    """(terms, bins + 1) each article's uses^2 / text."""


def tally(
    rows: Sparse, documents: Array, starts: Array, text: Array, bounds: Array, rates: Floats
) -> Tallies:
    """Article i has `documents[starts[i]:starts[i + 1]]`, and bin b starts at article `bounds[b]`.

    `rates` are each term's uses for a unit of `text`, in all the articles.
    """
    shape = len(bounds), len(rates)
    sums = np.zeros(shape, np.int32), np.zeros(shape, np.int32), np.zeros(shape)
    scratch = np.zeros(len(rates), np.int32), np.empty(len(rates) + 1, np.uint32)
    for number in range(1, len(bounds)):
        checkpoint()
        for each in sums:
            each[number] = each[number - 1]
        first, end = bounds[number - 1 : number + 1]
        articles = documents, starts[first : end + 1], text[first:end]
        totals = (each[number] for each in sums)
        _add_articles(rows.offsets, rows.values, *articles, rates, *scratch, *totals)
    return Tallies(bounds, offsets_of(text)[bounds], sums[0].T, sums[1].T, sums[2].T)


def windows(bins: int) -> Array:
    """(tests, 4) origin, start, end and stop, in bins. The baseline is the rest of origin:stop.

    There is every step to the end, and windows of many lengths. Each is compared with its past,
    and with all the other articles.
    """
    found = {(start, bins) for start in range(1, bins)}
    length = 1
    while length < bins:
        found |= {(start, start + length) for start in range(1, bins - length, 1 + length // 5)}
        length += 1 + length // 3
    tests = {(0, start, end, stop) for start, end in found for stop in (end, bins)}
    return np.array(sorted(tests), np.int64).reshape(-1, 4)


def discoveries(tallies: Tallies, tests: Array, rescues: bool) -> tuple[Array, Array, Floats]:
    """The terms that change, the one of `tests` that shows each best, and its G^2.

    A few articles cannot make any term stand out from thousands. So if `rescues` is set and
    changes are plentiful, only the test of uses must do that, and the articles need only agree.
    """
    terms = np.flatnonzero(tallies.featuring[:, -1] >= LEAST_ARTICLES)
    if not len(tests) or not len(terms):
        return terms[:0], tests[:0], np.empty(0)
    numbers = np.arange(tallies.articles[-1] + 1.0)
    xlogx = numbers * np.log(np.maximum(numbers, 1))
    bound = len(tests) / _TAIL  # Bonferroni's, over one term's tests
    floor = 2 * np.log(bound / FALSE_DISCOVERY_RATE)
    tallied = tallies.featuring, tallies.uses, tallies.squares
    unsigned = tests.astype(np.uint32)  # spares the kernels a test for negative indices

    def run(enough: float) -> tuple[Array, Array, Floats]:
        best, strengths = np.zeros(len(terms), np.int64), np.full(len(terms), floor - 0.01)

        def search(test: Callable[..., None], limit: float, among: Array) -> None:
            def search_batch(batch: slice) -> None:
                own = among[batch]
                sums = (np.ascontiguousarray(each[terms[own]]) for each in tallied)
                found = best[own], strengths[own]
                test(unsigned, enough, limit, *found, *sums, tallies.articles, tallies.text, xlogx)
                best[own], strengths[own] = found

            in_batches(search_batch, len(among), _BATCH)

        search(_strongest_tests, floor + 2 * np.log(len(terms)), np.arange(len(terms)))
        np.round(strengths, 6, out=strengths)
        is_found = benjamini_hochberg(bound * np.exp(-strengths / 2), FALSE_DISCOVERY_RATE)
        if len(found := np.flatnonzero(is_found)):
            least = floor + 2 * np.log(len(terms) / len(found)) - 1e-5
            search(_greatest_tests, least, np.flatnonzero(strengths >= least))
        return terms[found], tests[best[found]], np.round(strengths[found], 6)

    found = run(np.inf)
    return run(floor) if rescues and len(found[0]) >= max(_PLENTY, len(terms) / 100) else found


def benjamini_hochberg(p_values: Floats, rate: float) -> Array:
    """Which to take for discoveries, so that at most `rate` of those are expected to be false."""
    ranked = np.sort(p_values)
    passing = ranked[ranked <= rate * np.arange(1, len(ranked) + 1) / len(ranked)]
    is_found: Array = p_values <= passing.max(initial=-1.0)
    return is_found


@kernel
def _add_articles(
    offsets: Array,
    columns: Array,
    documents: Array,
    starts: Array,
    text: Array,
    rates: Floats,
    counts: Array,
    held: Array,
    featuring: Array,
    uses: Array,
    squares: Floats,
) -> None:
    for article in range(len(text)):
        size = 0
        for document in documents[starts[article] : starts[article + 1]]:
            for column in columns[offsets[document] : offsets[document + 1]]:
                held[size] = column
                size += counts[column] == 0
                counts[column] += 1
        scale = 1 / max(text[article], 1)
        for column in held[:size]:
            count, counts[column] = float(counts[column]), 0
            uses[column] += int(count)
            featuring[column] += count + 1 > rates[column] * text[article]
            squares[column] += count * count * scale


@kernel
def _strongest_tests(
    tests: Array, enough: float, certain: float, best: Array, strengths: Floats, *sums: Array
) -> None:
    """Raise each term's strength to that of its strongest test, or until it is `certain`."""
    featuring, articles = sums[0], sums[3]
    for term in range(len(best)):
        row = featuring[term]
        for number in range(len(tests)):
            test = tests[number, 0], tests[number, 1], tests[number, 2], tests[number, 3]
            bar = min(strengths[term], enough)
            if _may_pass(*_table(row, articles, test), bar):
                value = _strength(sums, term, test, bar, enough)
                if value > strengths[term] + 1e-6:
                    best[term], strengths[term] = number, value
                if value > certain:
                    break


@kernel
def _greatest_tests(
    tests: Array, enough: float, least: float, best: Array, strengths: Floats, *sums: Array
) -> None:
    """Of each term's tests that have the `least` strength, take the greatest change."""
    featuring, uses, articles, text = sums[0], sums[1], sums[3], sums[4]
    bar = min(least, enough)
    for term in range(len(best)):
        row, used, greatest = featuring[term], uses[term], 0.0
        for number in range(len(tests)):
            test = tests[number, 0], tests[number, 1], tests[number, 2], tests[number, 3]
            if not _may_pass(*_table(row, articles, test), bar):
                continue
            inside, total, size, whole = _table(used, text, test)
            rate, other = (
                (inside + 0.5) / max(size, 1),
                (total - inside + 0.5) / max(whole - size, 1),
            )
            high, low = max(rate, other) + RARE, min(rate, other) + RARE
            if (high - low) ** 2 <= greatest * low:  # This bounds the next line, and is quicker.
                continue
            effect = high * np.log(high / low) ** 2
            value = _strength(sums, term, test, bar, enough) if effect > greatest else 0.0
            if value >= least:
                best[term], strengths[term], greatest = number, value, effect


@kernel
def _table(counts: Array, sizes: Array, test: _Test) -> tuple[int, int, int, int]:
    """The count in the window and with its baseline, and then the same two sizes."""
    origin, start, end, stop = test
    inside, total = counts[end] - counts[start], counts[stop] - counts[origin]
    return inside, total, sizes[end] - sizes[start], sizes[stop] - sizes[origin]


@kernel
def _may_pass(inside: int, total: int, size: int, count: int, bar: float) -> bool:
    """G^2 is at most twice Pearson's chi-square, which is quicker and rules out most tests."""
    excess = float(inside * count - total * size)
    return 2 * excess * excess * count > bar * total * (count - total) * size * (count - size)


@kernel
def _strength(sums: _Sums, term: int, test: _Test, bar: float, enough: float) -> float:
    """The lesser of the two G^2. The articles' must pass `bar`, and counts up to `enough`."""
    featuring, uses, squares, articles, text, xlogx = sums
    inside, total, size, count = _table(featuring[term], articles, test)
    outside, is_rise = total - inside, inside * count > total * size
    cells = xlogx[inside] + xlogx[size - inside] + xlogx[outside] + xlogx[count - size - outside]
    margins = xlogx[total] + xlogx[count - total] + xlogx[size] + xlogx[count - size]
    by_articles = 2 * (cells - margins + xlogx[count])
    if by_articles <= bar or (inside if is_rise else outside) < LEAST_ARTICLES:
        return 0.0
    square = squares[term, test[3]] - squares[term, test[0]]
    by_uses = _signed_deviance(*_table(uses[term], text, test), size, count, square)
    by_uses = by_uses if is_rise else -by_uses
    return float(by_uses if by_articles > enough else min(by_articles, by_uses))


@kernel
def _signed_deviance(
    uses: int, all_uses: int, text: int, all_text: int, articles: int, count: int, squares: float
) -> float:
    """Quasi-Poisson G^2 of a window against the rest of `count` articles; negative for a fall."""
    others = all_uses - uses
    rate, other_rate = uses / max(text, 1), others / max(all_text - text, 1)
    if max(rate, other_rate) < LEAST_RATIO * min(rate, other_rate):
        return 0.0
    overall = all_uses / all_text
    deviance = 2 * uses * np.log(rate / overall) if uses else 0.0
    deviance += 2 * others * np.log(other_rate / overall) if others else 0.0
    pearson = squares - uses * rate - others * other_rate
    dispersion = pearson / (rate * articles + other_rate * (count - articles))
    return float(np.sign(rate - other_rate) * deviance / max(dispersion, _LEAST_DISPERSION))

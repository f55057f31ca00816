"""A map on which each theme is a disc, as large as its share and near the themes most like it.

A projection on two directions piles sparse documents up at the origin, so none is used. A document
lies further from the centre of its disc the less typical it is, on the side of the themes that its
words favour more than those of its fellows do.
"""

import numpy as np

from salton.core.analysis.lookup.articles import passages
from salton.core.analysis.overview.results import Region, ThemeMap
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.themes import outline
from salton.core.analysis.themes.partition import BATCH, Partition
from salton.core.arrays import Array, Floats, mask_of
from salton.core.errors import SaltonError
from salton.core.options import QueryOptions
from salton.core.progress import checkpoint

ASPECT = 2.2
"""The discs are packed into an area so many times as wide as it is high, as a terminal is."""
GAP = 0.14
"""Between two discs, where one that held every document would have the radius 1."""
MIN_RADIUS = 0.08
_ROUNDS = 300
_JITTER = 0.2
"""Parts documents that lean the same way, as all do where there is one other theme or none."""
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
_DIGITS = 4


def theme_map(cache: QueryCache, query: str, options: QueryOptions, n: int, k: int) -> ThemeMap:
    result = outline.themes(cache, query, options, n, k, False)
    found = outline.divide(cache, query, options, n)
    if not result.themes:
        raise SaltonError(" ".join(["A map needs themes.", *result.notes]))
    index, sizes = found.index, np.array(found.sizes)
    numbers = np.flatnonzero(sizes)
    radii = np.maximum(np.sqrt(sizes / sizes.sum()), MIN_RADIUS)
    centres = np.zeros(len(sizes), complex)
    centres[numbers] = pack(_by_similarity(found)[numbers], radii[numbers])

    order = np.argsort(index.reading_ranks[found.documents])
    themes, leanings = found.numbers[order], _leanings(found, centres)[order]
    typicality, places = np.zeros(len(order)), np.empty(len(order), complex)
    for number in numbers.tolist():
        checkpoint("Placing documents")
        members = np.flatnonzero(themes == number)
        if number:
            typicality[found.numbers == number] = found.typicality(number)
        # The root of the rank gives every ring of the disc the same density.
        distances = np.empty(len(members))
        distances[np.argsort(-typicality[order[members]], kind="stable")] = np.sqrt(
            np.arange(len(members)) / len(members)
        )
        offsets = radii[number] * distances * _directions(leanings[members])
        places[members] = centres[number] + offsets

    places, centres, radii = (np.round(each, _DIGITS) for each in (places, centres, radii))
    regions = (
        Region(n or None, float(centres[n].real), float(centres[n].imag), float(radii[n]))
        for n in sorted(numbers.tolist(), key=lambda number: number == 0)
    )
    listed = passages(index, found.documents[order], mask_of(found.documents, index.documents))
    return ThemeMap(
        result.topic,
        result.where,
        result.themes,
        tuple(regions),
        result.notes,
        themes,
        x=places.real.copy(),
        y=places.imag.copy(),
        passages=listed,
    )


def pack(start: Array, radii: Floats) -> Array:
    """Centres near `start` at which no two discs overlap. Points are complex numbers."""
    least = radii[:, None] + radii + GAP
    np.fill_diagonal(least, 0)
    centres: Array = start + 0.01 * np.exp(1j * _GOLDEN_ANGLE * np.arange(len(start)))
    for step in range(_ROUNDS):
        # A pull to the middle closes the gaps. It fades, and the last third only parts the discs.
        pull = 0.03 * max(0.0, 1 - 1.5 * step / _ROUNDS)
        centres -= pull * (centres.real + 1j * ASPECT**2 * centres.imag)
        apart = centres[:, None] - centres
        distances = np.abs(apart)
        overlaps = np.maximum(least - distances, 0)
        centres += (0.4 * overlaps * apart / np.maximum(distances, 1e-9)).sum(axis=1)
    return centres


def _by_similarity(found: Partition) -> Array:
    """Classical scaling of the themes' word profiles. First comes a place for the unassigned."""
    profiles = np.sqrt(found.totals / np.maximum(found.totals.sum(axis=0), 1e-9), dtype=float)
    profiles -= profiles.mean(axis=1, keepdims=True)
    profiles /= np.maximum(np.linalg.norm(profiles, axis=0), 1e-9)
    _, vectors = np.linalg.eigh(np.round(profiles.T @ profiles, 5))
    axes = np.zeros((len(vectors), 2))
    axes[:, : len(vectors)] = vectors[:, :-3:-1]
    axes *= np.where(axes[0] > 0, -1, 1) * [1, -1]  # Theme 1 starts at the top left.
    axes /= np.maximum(np.abs(axes).max(axis=0), 1e-9)
    return np.append(ASPECT - 0.5j, ASPECT * axes[:, 0] + 1j * axes[:, 1])


def _leanings(found: Partition, centres: Array) -> Array:
    """For each document, the directions to the other themes, weighted by its words' scores."""
    towards = centres[1:] - centres[:, None]
    towards /= np.maximum(np.abs(towards), 1e-9)
    towards = towards.astype(np.complex64)
    rows, leanings = found.index.matrix.by_document, np.empty(len(found.documents), complex)
    for start in range(0, len(leanings), BATCH):
        checkpoint("Placing documents", start / len(leanings))
        batch = slice(start, start + BATCH)
        documents = found.documents[batch]
        _, own = found.model.scores(rows, documents, found.index.document_articles[documents])
        leanings[batch] = np.einsum("ij,ij->i", own, towards[found.numbers[batch]])
    return leanings


def _directions(leanings: Array) -> Array:
    """Unit vectors. Each axis is standardised, or a theme at the edge would fill only one side."""
    jitter = _JITTER * np.exp(1j * _GOLDEN_ANGLE * np.arange(len(leanings)))
    centred = leanings - leanings.mean()
    spread = centred / max(centred.std(), 1e-6) + jitter
    x, y = (each / max(each.std(), 1e-6) for each in (spread.real, spread.imag))
    # Undoing their correlation too keeps a theme between two others from becoming a streak.
    values, vectors = np.linalg.eigh(np.cov(x, y, bias=True) + 1e-6 * np.eye(2))
    x, y = vectors / np.sqrt(values) @ vectors.T @ np.stack([x, y])
    directions: Array = np.exp(1j * np.arctan2(y, x))
    return directions

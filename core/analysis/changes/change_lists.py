"""From the terms that change to a short list of them that is worth reading."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from salton.core.analysis.changes import scan
from salton.core.analysis.changes.comparisons import AnyDate, Comparison, OnePeriod, Sides
from salton.core.analysis.changes.dates import DateCounts
from salton.core.analysis.changes.results import Change, Changes, Kind
from salton.core.analysis.changes.sample import Candidates, Sample, Uses
from salton.core.analysis.changes.scores import score
from salton.core.analysis.changes.spellings import other_spelling
from salton.core.analysis.changes.timeline import Timeline
from salton.core.analysis.features import eligibility
from salton.core.analysis.features.boilerplate import boilerplate
from salton.core.analysis.features.naming import Name, Namer
from salton.core.analysis.keywords.keyword_lists import own_columns
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.tabular import rounded
from salton.core.arrays import Array, Floats, count_of, run_starts
from salton.core.errors import SaltonError
from salton.core.index.index import Index
from salton.core.index.postings import Postings
from salton.core.options import QueryOptions, limited
from salton.core.progress import checkpoint, offer
from salton.core.solvers.thresholding import first_largest
from salton.core.wording import amount

_SAME_TIME = 0.7
"""A listed change leaves this share of their scores to the others of its date."""
_PUT_BACK = 0.2
"""This share of its score is left to boilerplate, and to a term that echoes another."""
_NAMED_SPELLINGS = 8
_WORTH_OFFERING = 12
"""So many changes fill a small screen, and are offered while the rest are listed."""
_ECHOED = 0.6
"""A term echoes a listed one if they share so much of its documents, and half that of theirs."""


def changes(
    cache: QueryCache, query: str, options: QueryOptions, period: str, limit: int | None
) -> Changes:
    index, period = cache.index, period.strip()
    topic, matched = cache.matches(query, options)
    topics, notes = [topic], cache.notes(topic, options)
    line, dates = Timeline.of(index, matched), DateCounts(index, matched)
    comparison: Comparison
    if period:
        topics.append(cache.topic(period, options))
        comparison = OnePeriod(index, matched, line, period, topics[1].documents)
        notes += topics[1].notes
    elif not index.article_dates[index.document_articles[cache.scope(options).documents]].any():
        raise SaltonError(
            "These documents have no dates. Name a period by a field, as in --period wave:2."
        )
    else:
        comparison = AnyDate(index, matched, line, dates)
        if line.left_out:
            left_out = amount(line.left_out, "document")
            notes.append(f"Left out: {left_out} whose {line.unit} is not known.")

    found: list[Change] = []

    def result() -> Changes:
        return Changes(
            query.strip(),
            options.where,
            period,
            comparison.baseline if isinstance(comparison, OnePeriod) else "",
            count_of(matched),
            count_of(cache.scope(options).documents),
            dates.spans,
            tuple(found),
            tuple(dict.fromkeys(notes)),
        )

    if reason := _why_none(comparison, count_of(matched)):
        notes.append(reason)
    else:
        merges, likely = cache.merges(options), own_columns(cache, topic)
        sample = Sample(index, comparison.documents, comparison.bounds, merges, likely)
        candidates = sample.candidates(comparison.tests, rescues=bool(period))
        scores = score(cache, options, topics, sample, candidates, comparison)
        lister = _Lister(index, comparison, sample, Namer(index, options, matched), dates)
        for change in islice(lister.best(candidates, scores), limited(len(scores), limit)):
            found.append(change)
            if len(found) >= _WORTH_OFFERING:
                offer(result)
        if lister.respelled:
            pairs = ", ".join(islice(lister.respelled, _NAMED_SPELLINGS))
            more = " and others" * (len(lister.respelled) > _NAMED_SPELLINGS)
            notes.append(f"Left out, as changes of spelling: {pairs}{more}.")
        elif not found and limit != 0:
            notes.append("No term changes by more than chance.")
    return result()


def _why_none(comparison: Comparison, matches: int) -> str | None:
    sizes = np.diff(comparison.bounds)
    if not matches:
        return "No documents, so no changes."
    if isinstance(comparison, AnyDate):
        return None if len(sizes) > 1 else "Changes need documents of several dates."
    if not sizes[-1]:
        return "The period has none of these documents."
    return None if sizes[0] else "The period has all these documents, so none is left to compare."


@dataclass(frozen=True, eq=False)
class _Lister:
    index: Index
    comparison: Comparison
    sample: Sample
    names: Namer
    dates: DateCounts
    respelled: dict[str, None] = field(default_factory=dict)
    """The changes of spelling that were passed over."""

    def best(self, found: Candidates, scores: Floats) -> Iterator[Change]:
        """The highest scores first. A term's documents are read only when its turn comes."""
        can_join = eligibility.non_redundant(self.index.terms, found.columns)
        echoes, is_rise, starts = _Echoes(self.index.documents), found.is_rise, found.tests[:, 1]
        places, merits = np.full(len(self.index.terms), -1), scores.astype(np.float32)
        places[found.columns] = np.arange(len(scores))
        chosen: set[int] = set()
        put_back: dict[int, Change] = {}
        while scores.any():
            checkpoint()
            place = first_largest(scores)
            # Of terms that say the same, the best has the place, whatever its date has cost it.
            redundant = places[self.index.terms.redundant_terms(int(found.columns[place]))]
            alike = [each for each in redundant.tolist() if each >= 0 and scores[each]]
            best, place = scores[place], max([place, *alike], key=merits.__getitem__)
            scores[place] = 0
            if not can_join(place, chosen):
                continue
            if (change := put_back.get(place)) is None:
                column = int(found.columns[place])
                name, test = self.names[column], found.tests[place]
                uses = self.sample.uses(column, name.among)
                sides = self.comparison.sides(test, bool(is_rise[place]), uses)
                if not self._holds_up(sides, column):
                    continue
                if (other := other_spelling(self.sample, column, test)) is not None:
                    pair = [self.names[other].label, name.label][:: 1 if is_rise[place] else -1]
                    self.respelled[" to ".join(pair)] = None
                    continue
                setting = boilerplate(self.index, column, name.text, sides.commoner)
                if setting == "list of names":
                    continue
                change = self._describe(column, name, uses, sides, float(found.strengths[place]))
                if setting or not echoes.add(sides.commoner):
                    put_back[place], scores[place] = change, _PUT_BACK * best
                    merits[place] *= _PUT_BACK
                    continue
            chosen.add(place)
            if isinstance(self.comparison, AnyDate):
                is_near = np.abs(starts - starts[place]) <= 1
                scores[is_near & (is_rise == is_rise[place])] *= _SAME_TIME
            yield change

    def _holds_up(self, sides: Sides, column: int) -> bool:
        """Whether the plain counts, which include repeated passages, show the change too."""
        low, high = sides.rates if sides.is_rise else sides.rates[::-1]
        if not high or high < scan.LEAST_RATIO * low:
            return False
        if self.index.terms.is_passage[column]:  # Copies are its point.
            return True
        held, index = Postings(sides.commoner), self.index
        return held.has_articles(index.everything, index.witnesses, scan.LEAST_ARTICLES)

    def _describe(
        self, column: int, name: Name, uses: Uses, sides: Sides, strength: float
    ) -> Change:
        kind: Kind = "rising" if sides.is_rise else "falling"
        codes, rates = self.dates.codes(name.among), sides.rates
        return Change(
            name.text,
            "new" if sides.is_unused_before and sides.is_rise else kind,
            sides.since,
            sides.until,
            self.dates.first(self.dates.codes(uses.any_form)),
            len(sides.holding[0]),
            len(sides.holding[1]),
            rounded(rates[0]),
            rounded(rates[1]),
            count_of(run_starts(np.sort(self.index.document_articles[sides.commoner]))),
            round(strength, 1),
            bool(self.index.terms.is_passage[column]),
            name.label,
            *sides.queries,
            self.dates.shares(codes),
        )


class _Echoes:
    """Finds the terms that come in the same documents as a listed one, and so add little."""

    def __init__(self, documents: int) -> None:
        self._first = np.zeros(documents, np.int32)
        """Each document's first listed term, counted from 1."""
        self._sizes: list[int] = []

    def add(self, documents: Array) -> bool:
        """Add a term by its documents, unless it echoes an earlier one."""
        first = self._first[documents]
        both = np.bincount(first, minlength=len(self._sizes) + 1)[1:]
        if (both >= _ECHOED * np.maximum(len(documents), np.array(self._sizes) / 2)).any():
            return False
        self._sizes.append(len(documents))
        self._first[documents[first == 0]] = len(self._sizes)
        return True

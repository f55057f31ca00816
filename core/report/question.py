"""A request that a section answers, with the means to find the passages and trends behind it."""

import inspect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from salton.core.analysis.results import Passage
from salton.core.charts.names import Names
from salton.core.charts.of_results import chart_of
from salton.core.options import OptionArguments
from salton.core.progress import checkpoint
from salton.core.query.syntax import all_of
from salton.core.report.blocks import Figure
from salton.core.report.quotations import Quotation, excerpt, merit, source
from salton.core.request import Request

if TYPE_CHECKING:
    from salton.core.corpus import Corpus

ROWS = 40
"""A page has room for so many rows of a long list. Its command gives the rest."""
_FIRST, _LATER = 12, 36
"""Examples are chosen from the first of a ranked list, and from some more of its first tenth."""


@dataclass(frozen=True)
class Question:
    corpus: "Corpus"
    request: Request[Any]
    names: Names
    _quoted: list[Quotation] = field(default_factory=list)

    def argument(self, name: str) -> Any:
        """What the request gives for one of its method's parameters, if it has that one."""
        call = inspect.signature(self.request.method).bind(
            self.corpus, *self.request.args, **self.request.kwargs
        )
        call.apply_defaults()
        return call.arguments.get(name, self.request.kwargs.get(name))

    @property
    def topic(self) -> str:
        return self.argument("topic") or ""

    @property
    def where(self) -> str:
        return self.argument("where") or ""

    @property
    def subject(self) -> str:
        return self.names.quoted(self.topic, self.where)

    def title(self, kind: str, by: str = "") -> str:
        return self.names.title(kind, self.topic, self.where, by)

    def options(self, *scopes: str) -> OptionArguments:
        """The request's recipe and words, in the scope that these queries make together."""
        given = self.request.kwargs
        shared: Any = {name: given[name] for name in ("recipe", "words") if name in given}
        options: OptionArguments = shared | {"where": all_of(*scopes)}
        return options

    def figure(self, result: object) -> Figure | None:
        chart = chart_of(result, self.names, ROWS)
        return Figure(chart) if chart else None

    def example_with(self, term: str, topic: str, *scopes: str) -> Quotation | None:
        """One of the topic's passages that holds the term."""
        options = self.options(*scopes)
        found = self.corpus.documents(topic, _FIRST, keyword=term, **options).documents
        return next(iter(self.examples(found, topic, [term], 1)), None)

    def examples(
        self, passages: Sequence[Passage], topic: str, terms: Iterable[str], count: int
    ) -> list[Quotation]:
        """From the top of a ranked list, those that read best and say something new."""
        step = max(1, len(passages) // (10 * _LATER))
        candidates = [*passages[:_FIRST], *passages[_FIRST : _FIRST + step * _LATER : step]]
        shown = list(zip(self._excerpts(candidates, topic, terms), candidates, strict=True))
        chosen = []
        for _ in range(min(count, len(shown))):
            best = max(shown, key=lambda each: merit(each[0], self._quoted))
            shown.remove(best)
            self._quoted.append(best[0])
            chosen.append(replace(best[0], citation=source(self.corpus, best[1])))
        return chosen

    def excerpts(
        self, passages: Sequence[Passage], topic: str, terms: Iterable[str] = ()
    ) -> list[Quotation]:
        shown = zip(self._excerpts(passages, topic, terms), passages, strict=True)
        return [replace(each, citation=source(self.corpus, passage)) for each, passage in shown]

    def _excerpts(
        self, passages: Sequence[Passage], topic: str, terms: Iterable[str]
    ) -> list[Quotation]:
        checkpoint()
        terms = list(terms)
        highlighter = self.corpus.highlighter(topic, terms, **self.options())
        return [excerpt(each, highlighter, bool(terms)) for each in passages]

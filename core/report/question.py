"""A request that a section answers, with the means to find the passages and trends behind it."""

import inspect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from salton.core.analysis.results import Passage
from salton.core.charts.names import Names
from salton.core.charts.of_results import chart_of
from salton.core.options import OptionArguments
from salton.core.progress import checkpoint
from salton.core.query.syntax import all_of
from salton.core.report.blocks import Figure
from salton.core.report.quotations import LONGEST, SHORTEST, Quotation, excerpt
from salton.core.request import Request

if TYPE_CHECKING:
    from salton.core.corpus import Corpus

ROWS = 40
"""A page has room for so many rows of a long list. Its command gives the rest."""
_CANDIDATES = 8


@dataclass(frozen=True)
class Question:
    corpus: "Corpus"
    request: Request[Any]
    names: Names
    _quoted: set[str] = field(default_factory=set)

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

    def options(self, *scopes: str) -> OptionArguments:
        """The request's recipe and words, in the scope that these queries make together."""
        given = self.request.kwargs
        shared: Any = {name: given[name] for name in ("recipe", "words") if name in given}
        options: OptionArguments = shared | {"where": all_of(*scopes)}
        return options

    def figure(self, result: object) -> Figure | None:
        chart = chart_of(result, self.names, ROWS)
        return Figure(chart) if chart else None

    def behind(self, term: str, topic: str, *scopes: str) -> Quotation | None:
        """One of the topic's passages that holds the term."""
        options = self.options(*scopes)
        found = self.corpus.documents(topic, _CANDIDATES, keyword=term, **options).documents
        return next(iter(self.examples(found, topic, [term], 1)), None)

    def examples(
        self, passages: Sequence[Passage], topic: str, terms: Iterable[str], count: int
    ) -> list[Quotation]:
        """The first that are not yet quoted, and that are long enough to say something."""

        def drawbacks(passage: Passage) -> tuple[bool, bool]:
            is_short = len(passage.text) < min(SHORTEST, LONGEST // 4)
            return passage.reference in self._quoted, is_short

        chosen = sorted(passages[:_CANDIDATES], key=drawbacks)[:count]
        self._quoted.update(each.reference for each in chosen)
        return self.excerpts(chosen, topic, terms)

    def excerpts(
        self, passages: Iterable[Passage], topic: str, terms: Iterable[str] = ()
    ) -> list[Quotation]:
        checkpoint()
        terms = list(terms)
        highlighter = self.corpus.highlighter(topic, terms, **self.options())
        return [excerpt(each, highlighter, bool(terms)) for each in passages]

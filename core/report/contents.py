"""Which sections a report has: the user's items or an overview, and then any topics."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import msgspec

from salton.core.charts.names import Names
from salton.core.errors import SaltonError
from salton.core.options import QueryOptions
from salton.core.progress import checkpoint
from salton.core.query.syntax import all_of
from salton.core.report import about, passage_sections  # noqa: F401
from salton.core.report.blocks import Figure, Quotations, Section
from salton.core.report.items import QUESTIONS, Item
from salton.core.report.question import Question
from salton.core.report.quotations import Quotation, quoted_whole
from salton.core.report.sections import section_of
from salton.core.request import Request

if TYPE_CHECKING:
    from salton.core.corpus import Corpus

CHANGES = 20
_DIVISIONS = ("corpus", "folder")
"""The fields by which the user has laid the corpus out."""
_QUERIES: dict[str, object] = {
    **dict.fromkeys(("topic", "topics", "a", "b", "period"), str | None),
    "scopes": list[str],
}
"""In Python these parameters also take masks, which are never stored."""


class Contents:
    def __init__(self, corpus: "Corpus", options: QueryOptions) -> None:
        self._corpus, self._options = corpus, options
        self.names = about.names_for(corpus.summary)
        self.methods: set[str] = set()
        """Those that were asked."""
        self.problems: list[str] = []
        """Why some items could not be answered."""

    def sections(self, items: Sequence[Item], topics: Sequence[str]) -> Iterator[Section]:
        of_topics = [self._topic(topic) for topic in topics]  # A mistyped one should fail early.
        if not items:
            yield self._what_was_read()
            yield from self._overview()
        for number, item in enumerate(items):
            checkpoint("Writing the report", number / len(items))
            yield replace(self._item(item), comment=item.note)
        yield from of_topics
        if items:
            yield self._what_was_read()

    def _what_was_read(self) -> Section:
        trend = self._if_dated("trend")
        section = about.what_was_read(
            self._corpus, self._options.words, trend.blocks[:1] if trend else ()
        )
        if where := self._options.where:
            section.lead = f"The report is about the part that matches “{where}”."
        return replace(section, commands=trend.commands if trend else [])

    def _overview(self) -> Iterator[Section]:
        checkpoint("Finding the themes")
        yield self._ask("themes")
        if field := next((f for f in _DIVISIONS if f in self._corpus.summary.fields), None):
            yield self._ask("themes_by", by=field)
        checkpoint("Finding what changed")
        if changes := self._if_dated("changes", limit=CHANGES):
            yield changes
        if self._corpus.tags().tags:
            yield self._ask("tags")

    def _topic(self, topic: str) -> Section:
        checkpoint("Finding keywords")
        keywords, trend = self._ask("keywords", topic), self._if_dated("trend", topic)
        lead, keywords.lead, keywords.title = keywords.lead, "", "Keywords"
        if trend:
            trend.title, trend.lead = "Over time", trend.lead.partition("). ")[2]
            trend.notes = [note for note in trend.notes if note not in keywords.notes]
        parts = [*filter(None, [trend]), keywords]
        if not any(isinstance(block, Figure) for block in keywords.blocks):
            # Too few documents for a model can still be read.
            parts.append(replace(self._ask("search", topic), title="Passages", lead="", notes=()))
        return Section(f"Topic: {self.names.subject(topic)}", lead, parts=parts)

    def _if_dated(self, method: str, *arguments: str, **options: Any) -> Section | None:
        """None unless the scope spans two periods at least."""
        if not about.is_dated(self._corpus.summary):
            return None
        try:
            periods = self._corpus.trend(where=self._options.where, words=self._options.words).bins
        except SaltonError:  # no dates
            return None
        return self._ask(method, *arguments, **options) if len(periods) > 1 else None

    def _item(self, item: Item) -> Section:
        """One that can no longer be answered keeps its place and its note, and says why."""
        try:
            _check_arguments(self._method(item.method), item)
            if item.method == "quote":
                return self._quotations(item)
            names = replace(self.names, queries=item.names)
            return self._ask(item.method, *item.arguments, names=names, **item.options)
        except SaltonError as error:
            self.problems.append(f"{item.label or item.method}: {error}")
            return Section(item.label or item.method, notes=[f"This could not be shown. {error}"])

    def _quotations(self, item: Item) -> Section:
        quotations, notes, found = [], [], []
        for reference in item.arguments:
            try:
                quotations.append(
                    quoted_whole(self._corpus, self._corpus.quote(reference).documents[0])
                )
                found.append(reference)
            except SaltonError as error:
                notes.append(str(error))
                self.problems.append(str(error))
                if item.is_quotation and item.label:
                    source = f"id {reference.rpartition('#')[0]}, as it read when it was quoted"
                    quotations.append(Quotation([(item.label, False)], source))
        request = Request(self._method("quote"), tuple(found))
        commands = [request.command(self._corpus, portable=True)] if found else []
        return Section("", "", [Quotations(quotations, True)], notes, commands=commands)

    def _ask(
        self, method: str, /, *arguments: Any, names: Names | None = None, **options: Any
    ) -> Section:
        if method not in ("show", "tags"):
            recipe = self._options.given().get("recipe", "default")
            options = {"recipe": recipe, **options, "words": self._options.words}
            options["where"] = all_of(self._options.where, options.get("where") or "")
        request = Request(self._method(method), arguments, options)
        result = request.run(self._corpus)
        section = section_of(result, Question(self._corpus, request, names or self.names))
        section.notes = section.notes or getattr(result, "notes", ())
        section.commands.append(request.command(self._corpus, portable=True))
        self.methods.add(method)
        return section

    def _method(self, name: str) -> Callable[..., Any]:
        if name not in QUESTIONS or not hasattr(self._corpus, name):
            raise SaltonError(f"A report cannot hold “{name}”.")
        method: Callable[..., Any] = getattr(type(self._corpus), name)
        return method


def _check_arguments(method: Callable[..., Any], item: Item) -> None:
    """They must be of the types that the method declares."""
    signature = inspect.signature(method)
    own = {name: value for name, value in item.options.items() if name not in ("where", "recipe")}
    try:
        for name, value in signature.bind(None, *item.arguments, **own).arguments.items():
            parameter = signature.parameters[name]
            if parameter.kind is parameter.VAR_KEYWORD:
                raise TypeError(f"it takes no {', '.join(value)}")
            if name != "self":
                for each in value if parameter.kind is parameter.VAR_POSITIONAL else [value]:
                    msgspec.convert(each, _QUERIES.get(name, parameter.annotation))
        for name in item.options.keys() - own.keys():
            msgspec.convert(item.options[name], str)
    except (TypeError, msgspec.ValidationError) as error:
        raise SaltonError(f"Its arguments do not suit {item.method}: {error}.") from None

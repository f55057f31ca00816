"""What tells a pinned topic's documents from the current topic's."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from rich.text import Text

from salton import core
from salton.core.errors import SaltonError
from salton.core.request import Request
from salton.tui.explorer.drawing.cells import concat, justify, text
from salton.tui.explorer.panes.inputs import PaneInputs
from salton.tui.explorer.state.exploration import Subject
from salton.tui.explorer.views.keywords import KeywordList

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.results import Keyword


class ContrastView(KeywordList["results.Contrast"]):
    view_name = "contrast"
    shows = "Terms that tell A from B, and how common each is"
    menu_title = "Contrast with"
    hints = (
        "open: documents",
        "details",
        "breakdown: with…",
        "hide",
        "lines: in context",
        "export",
        "topic",
        "where",
    )
    sides = side_names = ("A", "B")
    against = ""
    min_width = 40

    @classmethod
    def first_arguments(cls, inputs: PaneInputs) -> tuple[str, ...]:
        """Against the latest other pin."""
        if not (others := list(cls.variants(inputs).values())):
            raise SaltonError("Pin a topic first, then change the topic or the scope.")
        return others[-1]

    @classmethod
    def variants(cls, inputs: PaneInputs) -> Mapping[str, tuple[str, ...]]:
        state = inputs.exploration.subject
        others = [
            pin
            for pin in inputs.exploration.pins
            if (pin.topic, pin.scope) != (state.topic, state.scope)
        ]
        return {pin.label: (pin.topic, pin.scope, pin.label) for pin in others}

    def keyword_request(self, *, evidence: bool) -> "Request[results.Contrast]":
        state = self.exploration.subject
        topics, scopes = (self.argument(0), state.topic), (self.argument(1), state.scope)
        return self.ask(
            core.Corpus.contrast,
            *topics,
            scopes=scopes,
            evidence=evidence,
            where="",
            **self.ask.keyword_settings,
        )

    @property
    def keywords(self) -> "Sequence[Keyword]":
        """The two sides take turns, strongest first, so that both are in view."""
        found = sorted(super().keywords, key=lambda each: -abs(each.weight))
        sides = ([each for each in found if (each.weight > 0) == is_a] for is_a in (True, False))
        return [each for pair in zip_longest(*sides) for each in pair if each]

    def subject_of(self, keyword: "Keyword") -> Subject:
        if keyword.weight < 0:
            return self.subject
        return Subject(self.result.a.topic, self.result.a.where, model=self.subject.model)

    def heading(self) -> str:
        return "Contrast"

    def above(self) -> list[Text]:
        if not self.has_result:
            return []
        sides = [
            (text("A █ ", "bar"), self.argument(2), self.result.a),
            (text("B ░ ", "against"), self.subject.label, self.result.b),
        ]
        legend = [
            justify(concat(" ", name, label), text(f"{side.matches:,}", "muted"), self.columns)
            for name, label, side in sides
        ]
        return [*legend, *super().above()]

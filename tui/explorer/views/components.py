"""The sparse principal components, and the weights of the selected one."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text

from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.explorer.drawing.cells import (
    bar,
    concat,
    fit,
    flow,
    join_labels,
    padded,
    right_align,
    rule,
    text,
    truncate,
)
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Filter, Subject
from salton.tui.explorer.views.view import View
from salton.tui.output.captions import percent

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.results import Component, Term


class ComponentsView(ListPane["results.Components"], View["results.Components"]):
    """The last entry stands for all of the components."""

    view_name = "components"
    shows = "Groups of terms that occur together, the strongest first"
    hints = (
        "topic",
        "open: documents",
        "right: word",
        "zoom",
        "details",
        "hide",
        "map: plot",
        "breakdown: by…",
    )
    explains: ClassVar[Mapping[str, str]] = {
        "residual": "The part of a document that the components leave unexplained, from 0 to 1.",
    }
    min_width = 50
    _word = 0

    def request(self) -> "Request[results.Components]":
        return self.ask.components()

    @property
    def components(self) -> "Sequence[Component]":
        return self.result.components if self.has_result else ()

    @property
    def size_name(self) -> str:
        return "component_length"

    def count(self) -> int:
        return len(self.components) + bool(self.components)

    def selected(self, position: int) -> Selection:
        if position < len(self.components):
            return component_selection(self.subject, self.components, position, self._word)
        terms = tuple(each.term for component in self.components for each in component.terms)
        return Selection(self.subject, "all components", terms=terms, component=0)

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        super().result_arrived(before, selected)
        self._word = 0

    def move(self, steps: int) -> None:
        super().move(steps)
        self._word = 0

    def do_left(self) -> None:
        self._step(-1)

    def do_right(self) -> None:
        self._step(1)

    def heading(self) -> str:
        return join_labels("Components", self.subject.topic)

    def corner_label(self) -> str:
        return self.subject.model.label(components=True)

    def summary(self) -> str:
        """The count of eliminated terms. For all of the components together, the least."""
        meant = self.components[self.cursor : self.cursor + 1] or self.components
        counts = [each.eliminated for each in meant if each.eliminated is not None]
        if not counts:
            return amount(len(self.components), "component")
        searched, why = self.result.terms - min(counts), " as too rare" * (self.columns > 66)
        return f"{searched:,} terms searched · {min(counts):,} safely eliminated{why}"

    def details(self) -> list[tuple[str, str]]:
        return list(self._figures())

    def _figures(self) -> Iterator[tuple[str, str]]:
        meant = self.components[self.cursor : self.cursor + 1] or self.components
        if meant:
            share = percent(sum(each.variance for each in meant))
            yield "variance", f"It explains {share} of the variation in the documents' words."
        if len(meant) == 1:
            yield "weights", ", ".join(f"{each.label} {each.weight:.2f}" for each in meant[0].terms)
            if (eliminated := meant[0].eliminated) is not None:
                why = "vary too little to enter it, so skipping them provably changes nothing"
                yield "eliminated", f"{eliminated:,} of the {self.result.terms:,} terms {why}."

    @property
    def entry_height(self) -> int:
        return max(1, min(3, (self.rows - self._weight_rows - 1) // max(1, self.count())))

    def entry(self, position: int, width: int) -> list[Text]:
        height, indent = self.entry_height, 2 + (self.count() > 10)
        if position == len(self.components):
            return padded([concat(" " * indent, text("all components", "muted"))], height)
        words = map(signed, self.components[position].terms)
        first, *rest = padded(flow(words, width - indent, min(height, 2)), height)
        return [
            concat(fit(str(position + 1), indent, "accent"), first),
            *(concat(" " * indent * bool(line), line) for line in rest),
        ]

    def below(self) -> list[Text]:
        if not self.components:
            return super().below()
        return [rule(self.columns, "weights"), *padded(self._weights(), self._weight_rows)]

    def _step(self, step: int) -> None:
        if self.cursor < len(self.components):
            self._word = (self._word + step) % len(self.components[self.cursor].terms)
            self.redraw()

    @property
    def _weight_columns(self) -> int:
        return 1 if self.rows >= 30 else max(1, self.columns // (15 if self.rows < 14 else 21))

    @property
    def _weight_rows(self) -> int:
        longest = max((len(each.terms) for each in self.components), default=0)
        notes = len(super().below())
        return min(max(ceil(longest / self._weight_columns), 2) + notes, self.rows // 2 - 1)

    def _weights(self) -> list[Text]:
        notes = super().below()
        if self.cursor >= len(self.components):
            explanation = "Their documents are those that the components together approximate best."
            return [*self.paragraphs([explanation]), *notes]
        terms, height = self.components[self.cursor].terms, max(1, self._weight_rows - len(notes))
        first = self._word - self._word % (height * self._weight_columns)
        width = self.columns // self._weight_columns
        largest = max(abs(each.weight) for each in terms)

        def cell(position: int) -> Text:
            if position >= len(terms):
                return Text()
            term, is_chosen = terms[position], position == self._word
            bars = width * 3 // 5 if self._weight_columns == 1 else 0
            return concat(
                text("›" if is_chosen else " ", "accent"),
                right_align(f"{term.weight:.2f}".replace("0.", "."), 4, "muted"),
                " ",
                fit(truncate(term.label, width - 6 - bars, "term" * is_chosen), width - 6 - bars),
                bar(term.weight, largest, bars),
            )

        lines = (
            concat(*(cell(first + y + x * height) for x in range(self._weight_columns)))
            for y in range(height)
        )
        return [*lines, *notes]


def signed(term: "Term") -> Text:
    return text(f"−{term.label}", "against") if term.weight < 0 else text(term.label)


def component_selection(
    subject: Subject, components: "Sequence[Component]", position: int, word: int = 0
) -> Selection:
    component = components[position]
    terms = tuple(each.term for each in component.terms)
    step = Filter(", ".join(each.label for each in component.terms[:2]), component.terms_query)
    term = terms[min(word, len(terms) - 1)]
    return Selection(subject, step.label, term, terms, position + 1, step)

"""From what is being explored to the requests that answer it. Nothing here runs them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from salton.core.errors import SaltonError
from salton.core.query.syntax import all_of
from salton.tui.explorer.exploration import Exploration, Subject
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core import Corpus


class Job(Protocol):
    """Work for another thread. Equal jobs give equal answers, so none is run twice in a row."""

    def run(self, corpus: "Corpus") -> Any: ...


Questions = Mapping[str, Job]


@dataclass(frozen=True)
class Attempt:
    """Answers with its error, so that one bad pin does not blank the others."""

    job: Job

    def run(self, corpus: "Corpus") -> Any:
        try:
            return self.job.run(corpus)
        except SaltonError as error:
            return error.with_traceback(None)


@dataclass(frozen=True)
class Ask:
    """Requests about one subject, with the user's hidden words, merges and forms."""

    exploration: Exploration
    subject: Subject

    def __call__(
        self, method: str, /, *arguments: Any, within: str = "", **options: Any
    ) -> Request:
        """`within` narrows the subject's scope."""
        lens = {
            "where": all_of(self.subject.scope, within),
            "recipe": self.subject.model.recipe,
            "hide": self.exploration.hidden,
            "merge": dict(self.exploration.merged),
            "drop_forms": self.exploration.dropped_forms,
            "add_forms": self.exploration.added_forms,
        }
        return Request(method, arguments, lens | options)

    def keywords(self, method: str = "keywords", *topics: str, **options: Any) -> Request:
        """A call that fits keywords: `keywords` itself, or `contrast`."""
        fit: dict[str, Any] = {
            "k": self.exploration.keyword_count,
            "method": self.subject.model.keywords,
        }
        return self(method, *topics or [self.subject.topic], **fit, **options)

    def components(self, method: str = "components", **options: Any) -> Request:
        """A call that rests on the components: `components` itself, `documents` or `map`."""
        return self(
            method,
            self.subject.topic,
            n=self.exploration.component_count,
            k=self.exploration.component_length,
            weighting=self.subject.model.weighting,
            method=self.subject.model.components,
            **options,
        )

    def highlighter(self, terms: Iterable[str] = (), topic: str = "") -> Request:
        return self("highlighter", topic or self.subject.topic, tuple(terms), where="")

"""Jobs for the worker threads, and the way to build them from an exploration. None runs here."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Concatenate, Generic, Protocol, TypedDict

from salton import core
from salton.core.errors import SaltonError
from salton.core.options import ComponentMethod, KeywordMethod, OptionArguments, Weighting
from salton.core.query.syntax import all_of
from salton.core.request import P, Request, T, T_co
from salton.tui.explorer.state.exploration import Exploration, Subject

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.lookup.highlight import Highlighter
    from salton.core.analysis.themes.results import Themes


class Job(Protocol[T_co]):
    """Work for another thread. Equal jobs give equal results, so none is run twice in a row."""

    def run(self, corpus: "core.Corpus") -> T_co: ...


Jobs = Mapping[str, Job[Any]]


@dataclass(frozen=True)
class CatchErrors(Generic[T_co]):
    """Returns the job's error instead of raising it, so that the jobs beside it still finish."""

    job: Job[T_co]

    def run(self, corpus: "core.Corpus") -> T_co | SaltonError:
        try:
            return self.job.run(corpus)
        except SaltonError as error:
            return error.with_traceback(None)


class KeywordSettings(TypedDict):
    k: int
    method: KeywordMethod


class ComponentSettings(TypedDict):
    n: int
    k: int
    weighting: Weighting | None
    method: ComponentMethod


@dataclass(frozen=True)
class RequestBuilder:
    """Builds requests about one subject, with its scope and recipe and the user's words."""

    exploration: Exploration
    subject: Subject

    def __call__(
        self,
        method: Callable[Concatenate["core.Corpus", P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Request[T]:
        """As `Request.of`. Query options in `kwargs` replace the subject's."""
        options = OptionArguments(
            where=self.scope(), recipe=self.subject.model.recipe, words=self.exploration.words
        )
        return Request(method, args, {**options, **kwargs})

    @property
    def topic(self) -> str:
        return self.subject.topic

    def scope(self, within: str = "") -> str:
        """The subject's scope, narrowed by another query."""
        return all_of(self.subject.scope, within)

    @property
    def keyword_settings(self) -> KeywordSettings:
        return {"k": self.exploration.keyword_count, "method": self.subject.model.keywords}

    @property
    def component_settings(self) -> ComponentSettings:
        return {
            "n": self.exploration.component_count,
            "k": self.exploration.component_length,
            "weighting": self.subject.model.weighting,
            "method": self.subject.model.components,
        }

    def keywords(self, *, evidence: bool = False) -> "Request[results.Keywords]":
        return self(core.Corpus.keywords, self.topic, **self.keyword_settings, evidence=evidence)

    def themes(self) -> "Request[Themes]":
        return self(core.Corpus.themes, self.topic, n=self.exploration.theme_count)

    def components(self) -> "Request[results.Components]":
        return self(core.Corpus.components, self.topic, **self.component_settings)

    def highlighter(self, terms: Iterable[str] = (), topic: str = "") -> "Request[Highlighter]":
        return self(core.Corpus.highlighter, topic or self.topic, tuple(terms), where="")

"""What the user is exploring, as one immutable value. Undo, history and saving rest on it."""

import dataclasses
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self, TypeVar

from salton.core.options import THEMES, ComponentMethod, KeywordMethod, Weighting
from salton.core.query.syntax import all_of, exact
from salton.core.user_words import UserWords
from salton.core.wording import amount

if TYPE_CHECKING:
    from salton.core.analysis.results import Passage

T = TypeVar("T")

HISTORY_LENGTH = 200
MAX_ORIGINS = 10
_MERGED_VIEWS = {"breakdown": "trend", "theme_grid": "trend", "words": "forms"}
"""Names in saved state, and the views that now do their jobs."""


@dataclass(frozen=True)
class Immutable:
    def replace(self, **changes: Any) -> Self:
        return dataclasses.replace(self, **changes)


@dataclass(frozen=True)
class ModelChoice(Immutable):
    """The recipe, the methods and the weighting with which a subject is fitted."""

    recipe: str = "default"
    keywords: KeywordMethod = "aiht"
    components: ComponentMethod = "spca"
    weighting: Weighting | None = None

    def label(self, components: bool) -> str:
        """The choices that differ from the defaults."""
        parts = (self.components, self.weighting) if components else (self.keywords,)
        return " ".join(
            p for p in (self.recipe, *parts) if p and p not in vars(ModelChoice()).values()
        )


@dataclass(frozen=True)
class Filter(Immutable):
    """A labelled query: a component, a keyword, a calendar bin or a field's value."""

    label: str
    query: str


@dataclass(frozen=True)
class Subject(Immutable):
    """A topic in a scope. A pin is one of these."""

    topic: str = ""
    where: str = ""
    zoom: tuple[Filter, ...] = ()
    model: ModelChoice = ModelChoice()
    ignored: tuple[str, ...] = ()
    """Documents that hold one of these texts are left out of the scope."""
    title: str = ""
    """What to call a topic that says little by itself, such as a theme's query."""

    @property
    def scope(self) -> str:
        exclusions = (f"-{exact(text)}" for text in self.ignored)
        return all_of(self.where, *(step.query for step in self.zoom), *exclusions)

    def is_like(self, other: "Subject") -> bool:
        """Whether they differ at most in what is ignored, so that a list can keep its cursor."""
        return self.replace(ignored=other.ignored) == other

    @property
    def name(self) -> str:
        return self.title or self.topic or "everything"

    @property
    def breadcrumb(self) -> str:
        ignored = f"ignoring {amount(len(self.ignored), 'text')}" * bool(self.ignored)
        return " › ".join(filter(None, [self.where, *(step.label for step in self.zoom), ignored]))

    @property
    def label(self) -> str:
        return " · ".join(filter(None, [self.name, self.breadcrumb]))


@dataclass(frozen=True)
class Place(Immutable):
    """A subject and the way it is shown. Back and forward move between places."""

    subject: Subject = Subject()
    components: bool = False
    themes: bool = False
    """Whether a topic is shown by its themes. With no topic there are no keywords, so always."""
    side_by_side: bool = False
    outliers: bool = False
    view: str = ""
    """A view that is open over the lists of terms, if any."""
    arguments: tuple[str, ...] = ()
    """That view's arguments, such as the field of a breakdown."""
    subtopic: Filter | None = None
    """The term or component that the view is about, in place of the whole topic."""
    origin: "Place | None" = None
    """Where closing the view leads, if not to the lists of terms."""

    def as_origin(self, depth: int = MAX_ORIGINS) -> "Place":
        """Itself, with only its latest origins."""
        earlier = self.origin.as_origin(depth - 1) if self.origin and depth > 1 else None
        return self.replace(origin=earlier)

    @property
    def view_name(self) -> str:
        view = _MERGED_VIEWS.get(self.view, self.view)
        is_on_themes = (self.themes and not self.components) or not self.subject.topic
        if view == "trend" and is_on_themes and not self.subtopic:
            return "theme_grid"
        if view or self.side_by_side:
            return view or "pins"
        if self.components:
            return "components"
        return "keywords" if self.subject.topic and not self.themes else "themes"


@dataclass(frozen=True)
class Mark(Immutable):
    """A passage to keep. It has its own copy of the text, since the corpus may change."""

    reference: str
    id: str
    title: str | None
    date: str | None
    text: str
    key: str
    paragraph: int

    @classmethod
    def of(cls, passage: "Passage | Mark") -> "Mark":
        return cls(*(getattr(passage, each.name) for each in dataclasses.fields(cls)))

    def is_in(self, passage: "Passage") -> bool:
        """Whether the passage holds the marked text, however it is spaced."""
        return " ".join(self.text.split()) in " ".join(passage.text.split())


@dataclass(frozen=True)
class Exploration(Immutable):
    place: Place = Place()
    pins: tuple[Subject, ...] = ()
    words: UserWords = field(default_factory=UserWords)
    keyword_count: int = 24
    component_count: int = 8
    component_length: int = 10
    theme_count: int = THEMES
    marks: tuple[Mark, ...] = ()
    past_topics: tuple[str, ...] = ()
    past_scopes: tuple[str, ...] = ()

    @property
    def subject(self) -> Subject:
        return self.place.subject

    @property
    def compared(self) -> tuple[Subject, ...]:
        """The pins, and the current topic beside them until it is pinned too."""
        return including(self.pins, self.subject) if self.subject.topic else self.pins

    def with_place(self, **changes: Any) -> Self:
        return self.replace(place=self.place.replace(**changes))

    def with_subject(self, **changes: Any) -> Self:
        return self.with_place(subject=self.subject.replace(**changes))

    def with_words(self, **changes: Any) -> Self:
        return self.replace(words=self.words.updated(changes))

    def with_view(self, view: str = "", *arguments: str, subtopic: Filter | None = None) -> Self:
        return self.with_place(view=view, arguments=arguments, subtopic=subtopic, origin=None)

    def showing(self, view: str, *arguments: str) -> Self:
        """With the same subject in any view, including the lists of terms."""
        is_list = view in ("themes", "keywords", "components", "pins")
        has_no_keywords = bool(self.pins) and not any(pin.topic for pin in self.compared)
        pins_components = view == "pins" and (self.place.components or has_no_keywords)
        return self.with_view(view * (not is_list), *arguments).with_place(
            themes=view == "themes",
            components=view == "components" or pins_components,
            side_by_side=view == "pins",
        )

    def without_view(self) -> Self:
        return self.replace(place=self.place.origin) if self.place.origin else self.with_view()

    def with_topic(self, topic: str) -> Self:
        """A first topic shows its keywords, and no topic shows the themes."""
        topic = topic.strip()
        if topic == self.subject.topic:
            return self
        place, stays = self.place, bool(topic and self.subject.topic)
        return self.with_subject(topic=topic, title="").with_place(
            components=place.components and stays,
            themes=place.themes and stays,
            subtopic=None,
            origin=None,
        )

    def with_scope(self, scope: str) -> Self:
        scope = scope.strip()
        if scope == self.subject.scope:
            return self
        return self.with_subject(where=scope, zoom=(), ignored=()).with_place(origin=None)

    def zoomed(self, step: Filter) -> Self:
        narrowed = self.with_subject(zoom=including(self.subject.zoom, step))
        return narrowed.with_view().with_place(side_by_side=False)

    def with_history(self) -> Self:
        """With the topic and the scope as the latest in their histories."""
        return self.replace(
            past_topics=_latest(self.past_topics, self.subject.topic),
            past_scopes=_latest(self.past_scopes, self.subject.where),
        )


def including(items: tuple[T, ...], *new: T) -> tuple[T, ...]:
    return tuple(dict.fromkeys((*items, *new)))


def without(items: tuple[T, ...], *old: T) -> tuple[T, ...]:
    unwanted = set(old)
    return tuple(item for item in items if item not in unwanted)


def _latest(history: tuple[str, ...], query: str) -> tuple[str, ...]:
    return (*without(history, query), query)[-HISTORY_LENGTH:] if query else history

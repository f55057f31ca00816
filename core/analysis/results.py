"""The answers. The screen, the command line and Python all get these same objects.

`notes` are plain sentences on whatever limits an answer, such as thin evidence.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from salton.core.analysis.tabular import LazyList, Tabular, columns_of, plain
from salton.core.index.rows import FrameLabel
from salton.core.set_aside import Stretch
from salton.core.sources.source import Skipped

SHAKY = 0.5
"""A keyword or a theme needs the support of this share of resamples, or it is shaky."""


@dataclass(frozen=True)
class SetAside:
    kind: str
    words: int


@dataclass(frozen=True)
class Summary(Tabular):
    """What indexing read and skipped."""

    table, record = "skipped", Skipped

    name: str
    articles: int
    documents: int
    distinct_documents: int
    words: int
    """Of own text, `repeated_words` included."""
    terms: int
    phrases: int
    passages: int
    repeated_words: int
    set_aside: tuple[SetAside, ...]
    language: str
    unit: str
    first_date: str | None
    last_date: str | None
    columns: Mapping[str, str]
    """What was taken for the text, title, date and id."""
    fields: tuple[str, ...]
    main_field: str | None
    """The one that best divides the articles into groups."""
    formats: Mapping[str, int]
    """How many articles each format gave, the commonest first."""
    joined: Mapping[str, int]
    """How many articles each table of metadata described."""
    dated: int
    """How many articles have a date."""
    sample: Mapping[str, str]
    """The start of each value of one article: its text, title, date, id, source and fields."""
    alternatives: Mapping[str, tuple[str, ...]]
    """For each reading option that overrides a guess, the other values that it could take."""
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Form:
    form: str
    documents: int
    used: bool
    offered: bool = False
    """Whether it is one of the few doubtful forms that are worth a look."""


@dataclass(frozen=True)
class Forms(Tabular):
    """Every form proposed for a topic's words, the commonest first."""

    table, record = "forms", Form

    topic: str
    forms: tuple[Form, ...]


@dataclass(frozen=True)
class Keyword:
    """`inside` and `outside` count the documents that a search for exactly the term finds."""

    term: str
    weight: float
    inside: int
    outside: int
    inside_rate: float
    outside_rate: float
    stability: float | None = None
    """The share of resamples that chose it, where evidence was asked for."""
    forms: tuple[str, ...] = ()
    """The inflections that its weight stands for. The counts are of `term` alone."""
    repeated: bool = False
    """Whether it is a repeated passage, which `term` shows by its opening words."""
    negation: str | None = None
    """Such as *not*, if that stands before the term in most of the topic's documents with it."""
    label: str = ""
    """The term as the corpus usually writes it, such as FOMC, and after any `negation`."""
    inside_per_million: float | None = None
    outside_per_million: float | None = None
    log_likelihood: float | None = None
    log_ratio: float | None = None
    """These four count occurrences among each side's words. Like `stability`, they are evidence."""
    shaky: bool | None = None
    """With evidence: whether other articles might well not bear it out."""


@dataclass(frozen=True)
class HeldOut:
    """How a model fitted without some articles predicts the topic in them."""

    sensitivity: float
    specificity: float
    average_precision: float
    base_rate: float
    """The topic's share of the held-out documents: the average precision of guessing."""
    documents: int


@dataclass(frozen=True)
class Keywords(Tabular):
    """`matches` of the scope's `documents` are in the topic."""

    table, record = "keywords", Keyword

    topic: str
    where: str
    method: str
    forms: tuple[str, ...]
    matches: int
    documents: int
    keywords: tuple[Keyword, ...]
    held_out: HeldOut | None
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Side:
    topic: str
    where: str
    forms: tuple[str, ...]
    matches: int


@dataclass(frozen=True)
class Contrast(Tabular):
    """What tells `a` from `b`. Positive weights and `inside` are a's; the others are b's."""

    table, record = "keywords", Keyword

    a: Side
    b: Side
    keywords: tuple[Keyword, ...]
    held_out: HeldOut | None
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Term:
    term: str
    weight: float
    label: str = ""
    """The term as the corpus usually writes it."""


@dataclass(frozen=True)
class Component:
    terms: tuple[Term, ...]
    variance: float
    """Its share of the scope's total variance."""
    penalty: float | None
    eliminated: int | None
    """The unused terms with variance below `penalty`. The baselines have neither."""
    query: str
    """Finds its documents: those of the topic and the scope that match `terms_query`."""
    terms_query: str = field(repr=False)
    """Asks for two of its positive terms; where it has under three, for the first."""


@dataclass(frozen=True)
class Components(Tabular):
    """`terms` counts the terms that the components were chosen from."""

    topic: str
    where: str
    method: str
    weighting: str
    forms: tuple[str, ...]
    matches: int
    documents: int
    terms: int
    components: tuple[Component, ...]
    notes: tuple[str, ...]

    def header(self) -> list[str]:
        return ["component", "term", "weight", "variance", "penalty", "eliminated", "label"]

    def rows(self) -> Sequence[dict[str, Any]]:
        return [
            {"component": number, "term": term.term, "weight": term.weight}
            | {"variance": each.variance, "penalty": each.penalty, "eliminated": each.eliminated}
            | {"label": term.label}
            for number, each in enumerate(self.components, 1)
            for term in each.terms
        ]


@dataclass(frozen=True)
class Comparison(Tabular):
    """Topics side by side. `shared` holds the terms of two or more of them, twins as one."""

    topics: tuple[Keywords, ...] | tuple[Components, ...]
    shared: tuple[str, ...]

    def header(self) -> list[str]:
        return ["topic", "where", "method", *self.topics[0].header(), "shared"]

    def rows(self) -> Sequence[dict[str, Any]]:
        return [
            {"topic": each.topic, "where": each.where, "method": each.method}
            | row
            | {"shared": row["term"] in self.shared}
            for each in self.topics
            for row in each.rows()
        ]


@dataclass(frozen=True)
class Passage:
    """A document, with its article's id, title and date."""

    id: str
    title: str | None
    date: str | None
    """As precise as the source: 1998, 1998-03 or 1998-03-31."""
    text: str
    copies: int
    """How many documents in the scope have these same words, itself included."""
    residual: float | None
    reference: str
    """Names this passage for `Corpus.quote`. It survives re-indexing."""
    key: str = field(repr=False)
    """Names its article for `Corpus.article`, even where ids repeat."""
    paragraph: int = field(repr=False)
    """Its place in `Article.paragraphs`."""
    set_aside: bool = False
    """Whether a search found it only through text that is set aside."""
    stretches: tuple[Stretch, ...] = field(default=(), repr=False)
    """What is set aside in `text`."""
    frame_label: FrameLabel | None = field(default=None, repr=False, compare=False, kw_only=True)
    """Its row's label, if the corpus is a data frame."""


@dataclass(frozen=True)
class Documents(Tabular):
    """The first of `total` ranked documents, each group of copies once."""

    table, record = "documents", Passage

    total: int
    documents: Sequence[Passage]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Bin:
    """`matches` of the bin's `documents` are in the topic. `query` selects the bin."""

    label: str
    matches: int
    documents: int
    share: float | None
    """None where the bin has no documents: a gap, and not a share of 0."""
    query: str
    low: float | None = None
    high: float | None = None
    """A 95% interval for the share, which allows for documents that come from one article."""


@dataclass(frozen=True)
class Trend(Tabular):
    """A topic's share by calendar bin, in order; or by a field's values, most matches first."""

    table, record = "bins", Bin

    topic: str
    where: str
    by: str
    matches: int
    documents: int
    bins: Sequence[Bin]
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Points(Tabular):
    """Documents, each with a place on a plane."""

    x: NDArray[np.float64] = field(repr=False)
    y: NDArray[np.float64] = field(repr=False)
    passages: Sequence[Passage] = field(repr=False)

    def listed(self) -> Sequence[Passage]:
        return self.passages

    def header(self) -> list[str]:
        return ["id", "title", "x", "y", "reference"]

    def rows(self) -> Sequence[dict[str, Any]]:
        return LazyList(len(self.x), self._point)

    def to_dict(self) -> dict[str, Any]:
        return {**super().to_dict(), "points": list(self.rows())}

    def _point(self, position: int) -> dict[str, Any]:
        passage = self.passages[position]
        place = {"x": float(self.x[position]), "y": float(self.y[position])}
        return {"id": passage.id, "title": passage.title, **place, "reference": passage.reference}


@dataclass(frozen=True, eq=False)
class Map(Points):
    """Each distinct document's place on two components."""

    axes: tuple[Component, Component]


@dataclass(frozen=True)
class Article:
    id: str
    title: str | None
    date: str | None
    source: str
    fields: Mapping[str, str | list[str]]
    text: str
    key: str
    paragraphs: Sequence[str] = field(repr=False, compare=False)
    """The text of its documents. Joined, they are `text`."""
    stretches: Sequence[tuple[Stretch, ...]] = field(repr=False, compare=False)
    """What is set aside in each."""
    references: Sequence[str] = field(repr=False, compare=False)
    """The `Passage.reference` of each."""
    rows: Sequence[int] = field(repr=False, compare=False)
    """The row of each in `Corpus.matrix`."""
    documents: range = field(repr=False, compare=False)
    """Their numbers in the index."""
    frame_label: FrameLabel | None = field(default=None, repr=False, compare=False, kw_only=True)
    """Its row's label, if the corpus is a data frame."""


@dataclass(frozen=True)
class Articles(Tabular):
    articles: tuple[Article, ...]

    def listed(self) -> Sequence[Article]:
        return self.articles

    def source_fields(self) -> set[str]:
        return set(self.header()).difference(columns_of(Article))

    def header(self) -> list[str]:
        own = [name for name in columns_of(Article) if name != "fields"]
        return list(dict.fromkeys(own + [name for each in self.articles for name in each.fields]))

    def rows(self) -> Sequence[dict[str, Any]]:
        names = self.header()
        records = [{**article.fields, **plain(article)} for article in self.articles]
        return [{name: record.get(name) for name in names} for record in records]

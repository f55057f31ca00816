"""The questions that a `Corpus` answers. Each method checks its options and asks one analysis."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Unpack

from salton.core.analysis import comparison, repeats, results, trend, trends
from salton.core.analysis.changes.results import Changes
from salton.core.analysis.components.decomposition import Decomposition, decompose
from salton.core.analysis.keywords import grid, keyword_lists
from salton.core.analysis.lookup import articles, completion, documents, search, suggestions
from salton.core.analysis.lookup.collocates import Collocates, collocates
from salton.core.analysis.lookup.concordance import Context, context
from salton.core.analysis.lookup.highlight import Highlighter
from salton.core.analysis.lookup.search import Search
from salton.core.analysis.overview.results import ThemeGrid, ThemeMap
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.repeats import Repeats
from salton.core.analysis.similar.listing import Similar, similar
from salton.core.analysis.themes.results import Themes
from salton.core.analysis.trends import Trends
from salton.core.index.index import Index
from salton.core.options import (
    CHANGES,
    GRID_K,
    THEMES,
    WINDOW,
    ComponentMethod,
    KeywordMethod,
    LineOrder,
    OptionArguments,
    QueryOptions,
    TopicLike,
    Weighting,
)
from salton.core.project.project import Project
from salton.core.query.masks import as_query


class Questions:
    """`Corpus` sets these attributes."""

    index: Index
    project: Project | None
    _cache: QueryCache
    _defaults: QueryOptions

    def query_options(self, **given: Unpack[OptionArguments]) -> QueryOptions:
        """Those of a question that is `given` these, with `open`'s and the project's.

        Words add to the project's, unless they are given whole, as `words`.
        """
        if "where" in given:
            given["where"] = self.query(given["where"])
        options = self._defaults.updated(given)
        if self.project and "words" not in given:
            return replace(options, words=self.project.words | options.words)
        return options

    def query(self, topic: TopicLike | None) -> str:
        """A mask or a list of ids as a short query, which this corpus takes within any other."""
        return as_query(self.index, topic)

    def question(
        self, topic: TopicLike | None, **given: Unpack[OptionArguments]
    ) -> tuple[QueryCache, str, QueryOptions]:
        """The first three arguments of every function in `analysis`."""
        return self._cache, self.query(topic), self._options(given)

    def keywords(
        self,
        topic: TopicLike,
        k: int = 24,
        *,
        method: KeywordMethod = "aiht",
        evidence: bool = False,
        **given: Unpack[OptionArguments],
    ) -> results.Keywords:
        """The terms that best tell a topic from the rest of the scope.

        `evidence` adds stability and held-out figures, at the cost of some twenty more fits.
        """
        return keyword_lists.keywords(*self.question(topic, **given), k, method, evidence)

    def keywords_by(
        self,
        topic: TopicLike | None = None,
        by: str | None = None,
        k: int = GRID_K,
        **given: Unpack[OptionArguments],
    ) -> grid.KeywordGrid:
        """The topic's keywords in each period, or for each value of a field, as `trend` takes `by`.

        With no topic, the terms that set each apart from the rest of the scope.
        """
        return grid.keywords_by(*self.question(topic, **given), by, k)

    def changes(
        self,
        topic: TopicLike | None = None,
        period: TopicLike | None = None,
        limit: int | None = CHANGES,
        **given: Unpack[OptionArguments],
    ) -> Changes:
        """The terms that are new, rise or fall: at any date, or in the query `period`."""
        from salton.core.analysis.changes.change_lists import changes

        return changes(*self.question(topic, **given), self.query(period), limit)

    def contrast(
        self,
        a: TopicLike,
        b: TopicLike,
        k: int = 24,
        *,
        scopes: tuple[TopicLike, TopicLike] = ("", ""),
        method: KeywordMethod = "aiht",
        evidence: bool = False,
        **given: Unpack[OptionArguments],
    ) -> results.Contrast:
        """The terms that tell a's documents from b's. `scopes` narrows each further."""
        sides = self._sides([a, b], scopes, given)
        return keyword_lists.contrast(self._cache, sides, k, method, evidence)

    def compare(
        self,
        *topics: TopicLike,
        scopes: Sequence[TopicLike] = (),
        methods: Sequence[str] = (),
        components: bool = False,
        n: int = 8,
        k: int | None = None,
        weighting: Weighting | None = None,
        **given: Unpack[OptionArguments],
    ) -> results.Comparison:
        """Each topic's keywords, or components, and the terms that they share.

        `scopes` and `methods`, if given, hold one entry for each topic.
        """
        sides = self._sides(topics, scopes, given)
        return comparison.compare(self._cache, sides, methods, components, n, k, weighting)

    def components(
        self,
        topic: TopicLike | None = None,
        n: int = 8,
        k: int = 10,
        *,
        weighting: Weighting | None = None,
        method: ComponentMethod = "spca",
        **given: Unpack[OptionArguments],
    ) -> results.Components:
        """`n` sparse principal components of `k` terms. The recipe sets the default weighting."""
        return self._decompose(topic, n, k, weighting, method, given).result

    def themes(
        self,
        topic: TopicLike | None = None,
        n: int = THEMES,
        k: int = 10,
        *,
        evidence: bool = False,
        assignments: bool = False,
        **given: Unpack[OptionArguments],
    ) -> Themes:
        """The documents divided into `n` themes, each named by `k` terms.

        `evidence` adds each theme's stability, at the cost of ten more fits. With `assignments`,
        the result's rows are the articles, each with its theme and its own fields.
        """
        from salton.core.analysis.themes import outline

        question = *self.question(topic, **given), n
        result = outline.themes(*question, k, evidence)
        if assignments:
            return outline.with_assignments(result, outline.divide(*question), question[2])
        return result

    def themes_by(
        self,
        topic: TopicLike | None = None,
        by: str | None = None,
        n: int = THEMES,
        k: int = 10,
        **given: Unpack[OptionArguments],
    ) -> ThemeGrid:
        """Each theme's share of every period, or of every value of a field."""
        from salton.core.analysis.overview.theme_grid import theme_grid

        return theme_grid(*self.question(topic, **given), by, n, k)

    def theme_map(
        self,
        topic: TopicLike | None = None,
        n: int = THEMES,
        k: int = 10,
        **given: Unpack[OptionArguments],
    ) -> ThemeMap:
        """The documents' places on a map where each theme has a region."""
        from salton.core.analysis.overview.theme_map import theme_map

        return theme_map(*self.question(topic, **given), n, k)

    def documents(
        self,
        topic: TopicLike | None = None,
        limit: int | None = 20,
        *,
        keyword: str | None = None,
        component: int | None = None,
        theme: int | str | None = None,
        outliers: bool = False,
        n: int = 8,
        k: int = 10,
        weighting: Weighting | None = None,
        method: ComponentMethod = "spca",
        **given: Unpack[OptionArguments],
    ) -> results.Documents:
        """The documents that the components approximate best, or worst (`outliers`).

        `component`, counted from 1, lists that one's examples. `keyword` lists instead the
        topic's documents that hold a term. `theme` lists the typical documents of one
        of `n` themes, given by its number or its query. With no `limit` the list is whole,
        and lazy.
        """
        if theme is not None:
            from salton.core.analysis.themes.outline import typical_documents

            return typical_documents(*self.question(topic, **given), n, theme, limit)
        if keyword is not None:
            return documents.with_keyword(*self.question(topic, **given), keyword, limit)
        found = self._decompose(topic, n, k, weighting, method, given)
        return documents.approximated(self._cache, found, component, outliers, limit)

    def map(
        self,
        topic: TopicLike | None = None,
        x: int = 1,
        y: int = 2,
        *,
        n: int = 8,
        k: int = 10,
        weighting: Weighting | None = None,
        method: ComponentMethod = "spca",
        **given: Unpack[OptionArguments],
    ) -> results.Map:
        """The documents' places on components `x` and `y`, counted from 1."""
        found = self._decompose(topic, n, k, weighting, method, given)
        return documents.plot(self.index, found, x, y)

    def search(
        self,
        topic: TopicLike,
        limit: int | None = 20,
        *,
        articles: bool = False,
        **given: Unpack[OptionArguments],
    ) -> Search:
        """Every document that matches, by date; or their `articles`, by relevance."""
        return search.search(*self.question(topic, **given), limit, articles)

    def context(
        self,
        topic: TopicLike,
        limit: int | None = 20,
        *,
        sort: LineOrder = "date",
        fold: bool = False,
        **given: Unpack[OptionArguments],
    ) -> Context:
        """One line for each occurrence of the topic's words. `fold` lists identical lines once."""
        return context(*self.question(topic, **given), limit, sort, fold)

    def collocates(
        self,
        topic: TopicLike,
        limit: int | None = 20,
        *,
        window: int = WINDOW,
        **given: Unpack[OptionArguments],
    ) -> Collocates:
        """The words that stand within `window` words of the topic's more often than elsewhere."""
        return collocates(*self.question(topic, **given), limit, window)

    def similar(
        self,
        topic: TopicLike | None = None,
        limit: int | None = 20,
        *,
        to: str | None = None,
        **given: Unpack[OptionArguments],
    ) -> Similar:
        """Documents like the topic's that do not match it; or those like the passage `to`."""
        return similar(self._cache, self.query(topic), to, self._options(given), limit)

    def trend(
        self,
        topic: TopicLike | None = None,
        by: str | None = None,
        **given: Unpack[OptionArguments],
    ) -> results.Trend:
        """The topic's share by `day`, `week`, `month`, `quarter`, `year`, `decade` or a field.

        By default, the calendar bin that suits the scope's dates.
        """
        return trend.trend(*self.question(topic, **given), by)

    def trends(
        self,
        *topics: TopicLike,
        by: str | None = None,
        scopes: Sequence[TopicLike] = (),
        **given: Unpack[OptionArguments],
    ) -> Trends:
        """Several topics' trends together. `scopes`, if given, narrows each further."""
        return trends.trends(self._cache, self._sides(topics, scopes, given), by)

    def forms(self, topic: TopicLike, **given: Unpack[OptionArguments]) -> results.Forms:
        """The forms proposed for the topic's words, and whether each is in use."""
        return search.forms(*self.question(topic, **given))

    def repeats(
        self,
        topic: TopicLike | None = None,
        limit: int | None = 20,
        **given: Unpack[OptionArguments],
    ) -> Repeats:
        """The passages that recur in the topic's documents, and what is set aside there."""
        return repeats.repeats(*self.question(topic, **given), limit)

    def repeats_in(self, reference: str) -> list[str]:
        """The repeated passages in one document, as terms that `hide` takes."""
        return repeats.held_by(self.index, reference)

    def show(self, *ids: str) -> results.Articles:
        """Every article that has one of these ids, or keys."""
        return articles.show(self.index, ids)

    def article(self, key: str) -> results.Article:
        """The article that `Passage.key` names."""
        return self.show(key).articles[0]

    def quote(self, *references: str) -> results.Documents:
        """The passages that `Passage.reference` names."""
        return articles.quote(self.index, references)

    def reference_to(self, reference: str, text: str) -> str:
        """A reference to just `text`, which stands in the article that `reference` points into."""
        return articles.reference_to(self.index, reference, text)

    def find_again(self, id: str, text: str) -> results.Passage | None:
        """The passage of the article `id` that `text` has become, if its reference has lapsed."""
        return articles.find_again(self.index, id, text)

    def highlighter(
        self,
        topic: TopicLike | None = None,
        terms: Iterable[str] = (),
        **given: Unpack[OptionArguments],
    ) -> Highlighter:
        """Finds the topic's forms, and `terms`, in any text."""
        return Highlighter(*self.question(topic, **given), terms)

    def complete(self, query: str, limit: int = 8, **given: Unpack[OptionArguments]) -> list[str]:
        """Whole queries that finish the last word, field name or field value of `query`."""
        return completion.complete(self._cache, query, limit, self._options(given))

    def suggest(self, limit: int = 8, **given: Unpack[OptionArguments]) -> list[str]:
        """Topics to start from."""
        return suggestions.suggest(self._cache, limit, self._options(given))

    def _options(self, given: OptionArguments) -> QueryOptions:
        return self.query_options(**given).normalised()

    def _sides(
        self, topics: Sequence[TopicLike], scopes: Sequence[TopicLike], given: OptionArguments
    ) -> list[tuple[str, QueryOptions]]:
        return comparison.sides(
            [*map(self.query, topics)], [*map(self.query, scopes)], self._options(given)
        )

    def _decompose(
        self,
        topic: TopicLike | None,
        n: int,
        k: int,
        weighting: Weighting | None,
        method: ComponentMethod,
        given: OptionArguments,
    ) -> Decomposition:
        return decompose(*self.question(topic, **given), n, k, weighting, method)

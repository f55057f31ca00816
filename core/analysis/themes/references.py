"""From `theme:3` to its documents, and from a theme to its query. The solvers load on first use."""

from dataclasses import replace

import numpy as np

from salton.core.analysis.query_cache import QueryCache
from salton.core.arrays import Mask
from salton.core.errors import QueryError
from salton.core.options import QueryOptions
from salton.core.query.concepts import named_in
from salton.core.query.syntax import AtLeast, all_of, parse
from salton.core.query.theme_reference import ThemeReference, theme_reference
from salton.core.user_words import UserWords
from salton.core.wording import amount


def theme_documents(cache: QueryCache, current: UserWords, reference: ThemeReference) -> Mask:
    from salton.core.analysis.themes.partition import partition

    options = QueryOptions(words=reference.matched_with(current))
    documents, fingerprint = cache.topic(reference.within, options).documents, ""
    for number, n in reference.path:
        found = partition(cache, documents, n)
        if number > len(found.model):
            if reference.fingerprint:
                raise _changed(reference)
            themes = amount(len(found.model), "theme")
            raise QueryError(f"There is no {reference}: these documents have {themes}.")
        documents, fingerprint = found.mask(number), found.fingerprints[number]
    if reference.fingerprint not in ("", fingerprint):
        raise _changed(reference)
    return documents


def parent_reference(cache: QueryCache, query: str, options: QueryOptions) -> ThemeReference:
    """A reference to the documents that are divided. Each theme adds a step to its path."""
    within = all_of(query, options.where)
    parent = _as_theme(cache, within, options) if within else None
    parent = parent or ThemeReference(within=within)
    words = parent.matched_with(options.words).unhidden()
    words = replace(words, concepts=named_in(parent.within, words.concepts))
    if not _words_matter(cache, parent.within, words):
        words = UserWords()
    return replace(parent, words=words, fingerprint="")


def _as_theme(cache: QueryCache, query: str, options: QueryOptions) -> ThemeReference | None:
    """The theme whose documents `query` finds, as `theme:3 theme:3.2` finds those of its last."""
    tree, documents = parse(query), cache.topic(query, options).documents
    for part in reversed(tree.parts) if isinstance(tree, AtLeast) else [tree]:
        reference = theme_reference(part, cache.index)
        if reference and np.array_equal(
            documents, theme_documents(cache, options.words, reference)
        ):
            return reference
    return None


def _words_matter(cache: QueryCache, query: str, words: UserWords) -> bool:
    try:
        plain = cache.topic(query, QueryOptions()).documents
    except QueryError:
        return True
    return not np.array_equal(plain, cache.topic(query, QueryOptions(words=words)).documents)


def _changed(reference: ThemeReference) -> QueryError:
    return QueryError(
        f"The documents have changed since {reference} was found, and so have their themes. "
        "List the themes again to choose one."
    )

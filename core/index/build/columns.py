"""Makes the matrix's columns of the usable words, the phrases and the repeated passages.

The *lemma columns* come first, the commonest first: each phrase, and the commonest word of each
lemma. The other inflections follow, and then the passages.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from salton.core.arrays import Array, inverse
from salton.core.index.build.phrases import Phrases
from salton.core.index.build.repeats.passages import Passages
from salton.core.index.build.vocabulary import MAX_TERMS, Vocabulary
from salton.core.index.ragged import Ragged, Strings
from salton.core.index.words import RARE, STOP
from salton.core.text.languages import ENGLISH
from salton.core.text.stem_groups import english_lemmas


@dataclass(frozen=True)
class Columns:
    forms: Ragged
    """The terms that each lemma column stands for."""
    lemma_columns: Array
    """(terms,) the column in which each term is counted."""
    words: Array
    """(terms before the passages, 3) A shorter term's first word stands more than once."""
    of_word: Array
    """(words,) each word's column, or `RARE` or `STOP`."""
    of_phrase: Array
    lemma_ranks: Array
    """(usable words,) the place among them of each one's commonest inflection."""
    arrays: dict[str, Array]
    """What `Words` and `Terms` read."""

    @property
    def first_passage(self) -> int:
        return len(self.words)


def lay_columns(
    vocabulary: Vocabulary, phrases: Phrases, passages: Passages, lemmas: Mapping[str, str]
) -> Columns:
    """`lemmas` are those of the words that are not English."""
    frequencies = vocabulary.frequencies[vocabulary.usable]
    alone = np.flatnonzero(~vocabulary.is_bound[vocabulary.usable])
    alone = alone[: MAX_TERMS - len(phrases.codes) - len(passages.labels)]
    labels = [vocabulary.texts[rank] for rank in alone.tolist()]
    counts = dict(zip(labels, frequencies[alone].tolist(), strict=True))
    firsts: dict[str, int] = {}
    english = english_lemmas(counts) if ENGLISH in vocabulary.languages.shares else labels
    is_acronym = vocabulary.is_acronym[vocabulary.usable[alone]].tolist()
    found = (
        label if is_acronym[at] else lemmas.get(label, english[at])  # AIDS is no plural
        for at, label in enumerate(labels)
    )
    commonest = np.array([firsts.setdefault(each, at) for at, each in enumerate(found)], np.intp)

    # Documents are not counted yet, so these are upper bounds. An inflection's comes out as 0.
    lemma_frequencies = np.bincount(commonest, frequencies[alone], len(alone))
    phrase_frequencies = np.minimum(phrases.counts, frequencies[phrases.ranks].min(axis=1))
    order = np.argsort(-np.concatenate([lemma_frequencies, phrase_frequencies]), kind="stable")
    columns = inverse(order).astype(np.int32)
    of_phrase, of_passage = columns[len(alone) :], len(order) + np.arange(len(passages.labels))
    lemma_columns = np.concatenate([columns[commonest], of_phrase])[order]
    lemma_columns = np.append(lemma_columns, of_passage).astype(np.uint16)

    of_word = np.where(vocabulary.is_stop, STOP, RARE).astype(np.int32)
    of_word[vocabulary.usable[alone]] = columns[: len(alone)]
    ranks = np.concatenate([alone[:, None].repeat(3, axis=1), phrases.ranks])[order]
    lemma_ranks = np.arange(len(frequencies))
    lemma_ranks[alone] = alone[commonest]
    labels += phrases.labels
    ordered = Strings.of([labels[each] for each in order.tolist()] + passages.labels)
    forms = Ragged.grouped(lemma_columns, np.arange(len(ordered)), len(ordered))
    arrays = {
        **ordered.ragged.arrays("labels"),
        **forms.arrays("term_forms"),
        "word_is_acronym": vocabulary.is_acronym,
        "word_columns": of_word,
        "term_lemma_columns": lemma_columns,
        "term_words": vocabulary.usable[ranks].astype(np.int32),
        "term_is_phrase": np.append(order >= len(alone), np.zeros(len(of_passage), bool)),
    }
    return Columns(
        forms, lemma_columns, arrays["term_words"], of_word, of_phrase, lemma_ranks, arrays
    )

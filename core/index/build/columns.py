"""Makes the matrix's columns of the usable words and the phrases, the commonest first."""

from dataclasses import dataclass

import numpy as np

from salton.core.arrays import Array
from salton.core.index.build.phrases import Phrases
from salton.core.index.build.vocabulary import MAX_TERMS, Vocabulary
from salton.core.index.ragged import Ragged, Strings
from salton.core.index.words import RARE, STOP
from salton.core.text.ideas import number_ideas


@dataclass(frozen=True)
class Columns:
    labels: list[str]
    words: Array
    """(terms, 3) each term's words. A shorter term's first word stands more than once."""
    ranks: Array
    """(terms, 3) the same, as places among the usable words."""
    is_phrase: Array
    of_word: Array
    """(words,) each word's column, or `RARE` or `STOP`."""
    of_phrase: Array


def lay_columns(vocabulary: Vocabulary, phrases: Phrases) -> Columns:
    alone = np.flatnonzero(~vocabulary.is_prefix[vocabulary.usable])
    alone = alone[: MAX_TERMS - len(phrases.codes)]
    words = len(alone)
    frequencies = vocabulary.frequencies[vocabulary.usable]
    # A phrase's documents are not counted yet, but they are no more than its rarest word's.
    phrase_frequencies = np.minimum(phrases.counts, frequencies[phrases.ranks].min(axis=1))
    order = np.argsort(-np.concatenate([frequencies[alone], phrase_frequencies]), kind="stable")
    columns = np.empty(len(order), np.int32)
    columns[order] = np.arange(len(order))

    of_word = np.where(vocabulary.is_stop, STOP, RARE).astype(np.int32)
    of_word[vocabulary.usable[alone]] = columns[:words]
    labels = [vocabulary.spellings[rank] for rank in alone.tolist()] + phrases.labels
    ranks = np.concatenate([alone[:, None].repeat(3, axis=1), phrases.ranks])[order]
    return Columns(
        [labels[each] for each in order.tolist()],
        vocabulary.usable[ranks].astype(np.int32),
        ranks,
        order >= words,
        of_word,
        columns[words:],
    )


def idea_arrays(vocabulary: Vocabulary, columns: Columns, stems: list[str]) -> dict[str, Array]:
    """Each usable word's stem and idea, and the terms that hold each idea."""
    numbers: dict[str, int] = {}
    own_stems = [numbers.setdefault(stem, len(numbers)) for stem in stems]
    stem_ideas = number_ideas(vocabulary.spellings, own_stems, vocabulary.language)
    ideas = np.array(stem_ideas, np.int32)[own_stems]
    word_stems, word_ideas = np.full((2, len(vocabulary.words)), -1, np.int32)
    word_stems[vocabulary.usable], word_ideas[vocabulary.usable] = own_stems, ideas
    term_ideas = ideas[columns.ranks]
    is_new = np.ones(term_ideas.shape, bool)
    is_new[:, 1:] = term_ideas[:, 1:] != term_ideas[:, :-1]
    idea_terms = Ragged.grouped(term_ideas[is_new], np.nonzero(is_new)[0], len(numbers))
    return {
        "word_stems": word_stems,
        "word_ideas": word_ideas,
        "term_ideas": term_ideas,
        **idea_terms.arrays("idea_terms"),
        **Strings.of(list(numbers)).ragged.arrays("stems"),
    }

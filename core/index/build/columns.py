"""Makes the matrix's columns of the usable words and the phrases.

The *heads* come first, the commonest first: each phrase, and the commonest word of each lemma.
The other inflections follow.
"""

from dataclasses import dataclass

import numpy as np

from salton.core.arrays import Array, inverse
from salton.core.index.build.phrases import Phrases
from salton.core.index.build.vocabulary import MAX_TERMS, Vocabulary
from salton.core.index.ragged import Ragged, Strings
from salton.core.index.words import RARE, STOP
from salton.core.text.stem_groups import lemmas, number_stem_groups


@dataclass(frozen=True)
class Columns:
    labels: Strings
    forms: Ragged
    """The terms that each head stands for."""
    lemma_columns: Array
    """(terms,) the column in which each term is counted."""
    words: Array
    """(terms, 3) each term's words. A shorter term's first word stands more than once."""
    of_word: Array
    """(words,) each word's column, or `RARE` or `STOP`."""
    of_phrase: Array
    arrays: dict[str, Array]
    """What `Words` and `Terms` read."""


def lay_columns(vocabulary: Vocabulary, phrases: Phrases, stems: list[str]) -> Columns:
    frequencies = vocabulary.frequencies[vocabulary.usable]
    alone = np.flatnonzero(~vocabulary.is_prefix[vocabulary.usable])
    alone = alone[: MAX_TERMS - len(phrases.codes)]
    labels = [vocabulary.spellings[rank] for rank in alone.tolist()]
    own_stems = [stems[rank] for rank in alone.tolist()]
    counts = dict(zip(labels, frequencies[alone].tolist(), strict=True))
    firsts: dict[str, int] = {}
    found = lemmas(counts, own_stems, vocabulary.language)
    word_heads = np.array([firsts.setdefault(each, at) for at, each in enumerate(found)], np.intp)

    # Documents are not counted yet, so these are upper bounds. An inflection's comes out as 0.
    lemma_frequencies = np.bincount(word_heads, frequencies[alone], len(alone))
    phrase_frequencies = np.minimum(phrases.counts, frequencies[phrases.ranks].min(axis=1))
    order = np.argsort(-np.concatenate([lemma_frequencies, phrase_frequencies]), kind="stable")
    columns = inverse(order).astype(np.int32)
    of_phrase = columns[len(alone) :]
    heads = np.concatenate([columns[word_heads], of_phrase])[order].astype(np.uint16)

    of_word = np.where(vocabulary.is_stop, STOP, RARE).astype(np.int32)
    of_word[vocabulary.usable[alone]] = columns[: len(alone)]
    ranks = np.concatenate([alone[:, None].repeat(3, axis=1), phrases.ranks])[order]
    head_ranks = np.arange(len(frequencies))
    head_ranks[alone] = alone[word_heads]
    labels += phrases.labels
    ordered = Strings.of([labels[each] for each in order.tolist()])
    forms = Ragged.grouped(heads, np.arange(len(heads)), len(heads))
    arrays = {
        **ordered.ragged.arrays("labels"),
        **forms.arrays("term_forms"),
        **_idea_arrays(vocabulary, stems, head_ranks, ranks),
        "word_columns": of_word,
        "term_heads": heads,
        "term_words": vocabulary.usable[ranks].astype(np.int32),
        "term_is_phrase": order >= len(alone),
    }
    return Columns(ordered, forms, heads, arrays["term_words"], of_word, of_phrase, arrays)


def _idea_arrays(
    vocabulary: Vocabulary, stems: list[str], head_ranks: Array, term_ranks: Array
) -> dict[str, Array]:
    """Each usable word's stem and idea, and the terms that hold each idea."""
    numbers: dict[str, int] = {}
    own_stems = [numbers.setdefault(stem, len(numbers)) for stem in stems]
    joined = number_stem_groups(
        vocabulary.spellings, own_stems, head_ranks.tolist(), vocabulary.language
    )
    ideas = np.array(joined, np.int32)
    word_stems, word_ideas = np.full((2, len(vocabulary.words)), -1, np.int32)
    word_stems[vocabulary.usable], word_ideas[vocabulary.usable] = own_stems, ideas
    term_ideas = ideas[term_ranks]
    is_new = np.ones(term_ideas.shape, bool)
    is_new[:, 1:] = term_ideas[:, 1:] != term_ideas[:, :-1]
    idea_terms = Ragged.grouped(term_ideas[is_new], np.nonzero(is_new)[0], len(stems))
    return {
        "word_stems": word_stems,
        "word_ideas": word_ideas,
        "term_ideas": term_ideas,
        **idea_terms.arrays("idea_terms"),
        **Strings.of(list(numbers)).ragged.arrays("stems"),
    }

"""The terms that themes are made of."""

import numpy as np

from salton.core.analysis.features.eligibility import calendar_terms
from salton.core.arrays import Mask, mask_of
from salton.core.index.index import Index
from salton.core.text.courtesies import COURTESIES

# Words that carry a manner of speaking and no subject. Left in, talk becomes a theme of its own.
# They are not stop words: *want* or *think* may well be a keyword.
FILLER_WORDS = {
    "en": """
    able actually ago agree anybody anyway ask basically believe better big bit call certainly come
    course day definitely everybody exactly feel find get give go gonna good got guess guy happen
    hear hope keep kind know let's like little look lot make matter maybe mean mention need nice
    nobody pretty probably put really remember see seem simply somebody sort stuff suppose sure take
    talk tell thing think time today tonight try use wanna want way well wonder
    """,
    "de": """
    bleiben denken eben eigentlich einfach finden geben gehen gibt glauben gut halt kommen lassen
    machen mal natürlich sagen sagte sehen stehen wirklich wissen
    """,
    "es": """
    ahora bien bueno cosa creer creo dar decir dice dijo hacer hecho ir pues querer quiero saber
    vamos ver
    """,
    "fr": """
    aller bien bon chose crois dire dit donc faire fait faut pense savoir vais veux voilà voir
    vraiment
    """,
}


def usable_terms(index: Index) -> Mask:
    """All but repeated passages, calendar words, and filler and courtesies with their phrases."""
    terms = index.terms
    words = [*FILLER_WORDS.get(index.language, "").split(), *COURTESIES.get(index.language, ())]
    found = map(terms.find, words)
    filler = np.array([column for column in found if column is not None], np.intp)
    is_filler = mask_of(terms.lemma_columns[filler], len(terms))
    phrases = np.flatnonzero(terms.is_phrase)
    columns = terms.lemma_column_of(terms.words[phrases])
    is_own_filler = is_filler[columns] & (columns >= 0)
    is_filler[phrases] = is_own_filler.any(axis=1) & (is_own_filler | (columns < 0)).all(axis=1)
    return ~(is_filler | terms.is_passage | calendar_terms(index))

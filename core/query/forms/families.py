"""A word's family: the forms that are proposed for it, and which the corpus lets pass."""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from salton.core.query.forms.by_lemma import Lemmatised, propose_by_lemma
from salton.core.query.forms.english import propose_english
from salton.core.query.forms.proposals import Confidence, Proposal
from salton.core.query.forms.similarity import Contexts, context_vector
from salton.core.text.languages import ENGLISH, is_stop_word

_DOCUMENTS_TO_CONFIRM = 10
_SIMILARITY_TO_CONFIRM = 0.2
# Chance hides a similarity more easily than it makes one, so refuting takes more evidence. The bar
# starts at zero, and rises for each tenfold of documents as true relatives' similarity does.
_DOCUMENTS_TO_REFUTE = 20
_SIMILARITY_PER_TENFOLD = 0.06
# A doubtful form is offered if it would add this share to the documents of the forms in use.
_SHARE_WORTH_OFFERING = 0.02
_OFFERS = 3


class Lexicon(Lemmatised, Contexts, Protocol):
    """All that families need to know of a corpus."""


class Relative(NamedTuple):
    word: str
    accepted: bool
    offered: bool = False
    """Whether it is one of the few doubtful forms that are worth showing unasked."""


def family(word: str, lexicon: Lexicon) -> list[Relative]:
    """The corpus's words that were proposed as forms of `word`, accepted or not.

    The word itself comes first if the corpus has it, then the others, commonest first.
    """
    frequency = cache(lexicon.frequency)
    if is_stop_word(word, lexicon.language) or not word or any(map(str.isdigit, word)):
        return [Relative(word, True)] if frequency(word) else []

    def usable(forms: Iterable[str]) -> list[str]:
        kept = (f for f in forms if frequency(f) and not is_stop_word(f, lexicon.language))
        return sorted(kept, key=lambda form: (-frequency(form), form))

    @cache
    def vector_of(form: str) -> NDArray[np.float64]:
        return context_vector(form, lexicon)

    def passes(form: str, confidence: Confidence) -> bool:
        needed = _similarity_needed(confidence, min(frequency(lemma), frequency(form)))
        if needed is None or not (vector_of(lemma).any() and vector_of(form).any()):
            return confidence in (Confidence.CERTAIN, Confidence.LIKELY)
        return bool(vector_of(lemma) @ vector_of(form) >= needed)

    proposals = _propose(word, lexicon)
    # A word's commonest inflection speaks for it, so economy and economies have one family.
    lemma = next(iter(usable(proposals[0].forms)), word)
    accepted: set[str] = set()
    doubtful: set[str] = set()
    for proposal in proposals:
        forms = usable(proposal.forms)
        if forms and passes(forms[0], proposal.confidence):
            if proposal.is_doubtful:
                doubtful.add(forms[0])
            else:
                accepted.update(forms)
    least = _SHARE_WORTH_OFFERING * sum(map(frequency, accepted))
    offered = [form for form in usable(doubtful - accepted) if frequency(form) >= least][:_OFFERS]
    proposed = usable({form for proposal in proposals for form in proposal.forms})
    return [
        Relative(form, form in accepted, form in offered)
        for form in sorted(proposed, key=word.__ne__)
    ]


def _propose(word: str, lexicon: Lexicon) -> list[Proposal]:
    return (propose_english if lexicon.language == ENGLISH else propose_by_lemma)(word, lexicon)


def _similarity_needed(confidence: Confidence, documents: int) -> float | None:
    """The bar for words of which the rarer is in so many documents; None if spelling decides."""
    if confidence is Confidence.LIKELY and documents >= _DOCUMENTS_TO_REFUTE:
        return _SIMILARITY_PER_TENFOLD * math.log10(documents / _DOCUMENTS_TO_REFUTE)
    if confidence is Confidence.POSSIBLE and documents >= _DOCUMENTS_TO_CONFIRM:
        return _SIMILARITY_TO_CONFIRM
    return None

"""Plain sentences on why an answer is short or empty."""

from salton.core.index.index import Index
from salton.core.index.words import STOP


def why_no_terms(index: Index) -> str | None:
    """Which filter left the models nothing, if one did."""
    if index.terms.first_passage:
        return None
    if len(index.terms):
        return "The text is nothing but repeated passages, so the models have no words."
    if not len(index.words):
        return "The text holds no words, so the models have no terms."
    is_stop = index.words.columns == STOP
    filters = ["stop words"] if is_stop.any() else []
    filters += [] if is_stop.all() else ["numbers, single letters or words seen only once"]
    return f"The models have no terms: all the words are {', '.join(filters)}. Search finds them."

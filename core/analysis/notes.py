"""Plain sentences on why an answer is short or empty."""

from salton.core.index.index import Index
from salton.core.index.words import STOP
from salton.core.wording import amount


def matched_documents(matches: int, distinct: int) -> str:
    aside = "" if distinct == matches else f" ({distinct} without copies and boilerplate)"
    return amount(matches, "document") + aside


def why_no_terms(index: Index) -> str | None:
    """Which filter left the models nothing, if one did."""
    if len(index.terms):
        return None
    if not len(index.words):
        return "The text holds no words, so the models have no terms."
    is_stop = index.words.columns == STOP
    filters = ["stop words"] if is_stop.any() else []
    filters += [] if is_stop.all() else ["numbers, single letters or words seen only once"]
    return f"The models have no terms: all the words are {', '.join(filters)}. Search finds them."

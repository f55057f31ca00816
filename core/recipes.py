"""The two recipes: every way in which Salton's defaults differ from the published methods.

docs/methods.md gives the reasons.
"""

from dataclasses import dataclass
from typing import Literal

Weighting = Literal["tfidf", "binary", "count"]


@dataclass(frozen=True)
class Recipe:
    # Features
    uses_phrases: bool
    folds_inflections: bool
    """Whether a word's inflections are one feature."""
    excludes_redundant_terms: bool
    """Whether a list may not hold two words of one stem, or a phrase with one of its parts."""

    # Keywords
    keyword_weighting: Literal["binary", "count"]
    min_letters: int
    """Shorter words are not keywords."""
    min_words: int
    """Shorter documents are left out of the model."""
    ridge: float
    """Shrinks a term's weight by half when about this many documents hold it."""
    selection_ridge: float
    """While terms are being chosen, this much of ||b||^2 is added to the error. Chance
    correlations then count for less, and the choice holds better on other articles."""
    requires_evidence: bool
    """Whether a keyword must meet the topic in several articles, and more often than chance."""

    # Components
    component_weighting: Weighting
    """The default."""
    keeps_stop_words: bool
    keeps_topic_forms: bool
    raw_residuals: bool
    """Whether documents are ranked by ||r||, not by its share of ||x - mean||."""


DEFAULT = Recipe(
    uses_phrases=True,
    folds_inflections=True,
    excludes_redundant_terms=True,
    keyword_weighting="binary",
    min_letters=0,
    min_words=0,
    ridge=20.0,
    selection_ridge=1.0,
    requires_evidence=True,
    component_weighting="tfidf",
    keeps_stop_words=False,
    keeps_topic_forms=False,
    raw_residuals=False,
)
PAPER = Recipe(
    uses_phrases=False,
    folds_inflections=False,
    excludes_redundant_terms=False,
    keyword_weighting="count",
    min_letters=4,
    min_words=30,
    ridge=0.0,
    selection_ridge=0.0,
    requires_evidence=False,
    component_weighting="binary",
    keeps_stop_words=True,
    keeps_topic_forms=True,
    raw_residuals=True,
)
RECIPES = {"default": DEFAULT, "paper": PAPER}

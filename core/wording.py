"""Wording that the engine's notes and the screens share. It is light enough for the first paint."""

HOLDS_TEXT = "It holds text from the corpus, so share it only with those who may read that."
"""Said of a report."""


def amount(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"

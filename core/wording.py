"""Wording that the engine's notes and the screens share. It is light enough for the first paint."""


def amount(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"

"""The words that a user has hidden or merged, and the forms that they have switched."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated

from salton.core.errors import SaltonError
from salton.core.option_set import Option, OptionSet, Pairs


@dataclass(frozen=True)
class UserWords(OptionSet):
    """As they were typed, and in that order. The engine works with `normalised()`."""

    hide: Annotated[tuple[str, ...], Option("Keep a term out of the lists.", "TERM")] = ()
    merge: Annotated[
        Pairs, Option("Count rwy=runway as one.", "WORD=WORD", example="rwy=runway")
    ] = ()
    drop_forms: Annotated[
        tuple[str, ...], Option("Leave a form out of the topic.", "FORM", flag="--drop-form")
    ] = ()
    add_forms: Annotated[
        tuple[str, ...], Option("Take in a proposed form.", "FORM", flag="--add-form")
    ] = ()

    def __or__(self, other: "UserWords") -> "UserWords":
        """Both sets of words. Where both merge a word, `other` decides into what."""
        joined = {name: (*words, *getattr(other, name)) for name, words in vars(self).items()}
        return self.updated({name: tuple(dict.fromkeys(words)) for name, words in joined.items()})

    def sorted(self) -> "UserWords":
        return self.updated({name: sorted(set(words)) for name, words in vars(self).items()})

    def normalised(self) -> "UserWords":
        """Spelled as the index spells words, and sorted. A circle of merges raises an error."""
        return _normalised(self)

    def unhidden(self) -> "UserWords":
        """The cache key of whatever does not depend on hidden words."""
        return replace(self, hide=())


_FORM_LISTS = ("drop_forms", "add_forms")


@lru_cache(maxsize=16)
def _normalised(words: UserWords) -> UserWords:
    from salton.core.text.tokens import canonical

    targets = {canonical(word): canonical(target) for word, target in words.merge}
    lists = {name: (canonical(form) for form in getattr(words, name)) for name in _FORM_LISTS}
    merges = {word: _final_target(word, targets) for word in sorted(targets)}
    # An ellipsis tells a repeated passage, such as a heading, from the term with the same words.
    lists["hide"] = (canonical(term) + "…" * term.endswith("…") for term in words.hide)
    return words.updated({**lists, "merge": merges}).sorted()


def _final_target(word: str, targets: dict[str, str]) -> str:
    """Merging a into b, and b into c, puts both into c."""
    seen = set()
    while word in targets:
        if word in seen:
            raise SaltonError(f"“{word}” cannot be merged into itself.")
        seen.add(word)
        word = targets[word]
    return word

"""What a user has hidden, merged or named, and the forms that they have switched."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated

from salton.core.errors import SaltonError
from salton.core.option_set import Option, OptionSet, Pairs
from salton.core.word_lists import with_files_read


@dataclass(frozen=True)
class UserWords(OptionSet):
    """As they were typed, and in that order. The engine works with `normalised()`."""

    hide: Annotated[
        tuple[str, ...],
        Option("Hide a word, a pattern or a file's words.", "TERM|FILE", expand=with_files_read),
    ] = ()
    merge: Annotated[
        Pairs, Option("Count one word as another.", "WORD=WORD", example="rwy=runway")
    ] = ()
    drop_forms: Annotated[
        tuple[str, ...], Option("Leave a form out of the topic.", "FORM", flag="--drop-form")
    ] = ()
    add_forms: Annotated[
        tuple[str, ...], Option("Add a form that salton forms lists.", "FORM", flag="--add-form")
    ] = ()
    merge_values: Annotated[
        Pairs,
        Option(
            "Count one value as another.",
            "FIELD:A=B",
            flag="--merge-value",
            example="state:NY=New York",
        ),
    ] = ()
    concepts: Annotated[
        Pairs, Option("Define the topic concept:NAME.", "NAME=QUERY", flag="--concept")
    ] = ()

    def __or__(self, other: "UserWords") -> "UserWords":
        """Both sets of words. Where both merge a word, `other` decides into what."""
        joined = {name: (*words, *getattr(other, name)) for name, words in vars(self).items()}
        return self.updated({name: tuple(dict.fromkeys(words)) for name, words in joined.items()})

    def __sub__(self, other: "UserWords") -> "UserWords":
        """Those that `other` lacks."""
        theirs = {name: set(words) for name, words in vars(other).items()}
        own = vars(self).items()
        return self.updated({n: [w for w in words if w not in theirs[n]] for n, words in own})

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
    lists["hide"] = (_hidden_term(term) for term in words.hide)
    concepts = {name.strip().lower(): query.strip() for name, query in words.concepts}
    pairs = {"merge": merges, "merge_values": _merged_values(words), "concepts": concepts}
    return words.updated({**lists, **pairs}).sorted()


def is_pattern(term: str) -> bool:
    """Whether a hidden term stands for every word that fits it, as `mr*` does."""
    return "*" in term and not term.endswith("…") and any(map(str.isalnum, term))


@lru_cache(maxsize=1 << 14)  # so that hiding one more word costs little beside a long stop list
def _hidden_term(term: str) -> str:
    from salton.core.text.tokens import canonical

    if is_pattern(term):
        return re.sub(
            r"\*+", "*", re.sub(r"[^\s*]+", lambda piece: canonical(piece[0]), term.strip())
        )
    # An ellipsis tells a repeated passage, such as a heading, from the term with the same words.
    return canonical(term) + "…" * term.endswith("…")


def _merged_values(words: UserWords) -> dict[str, str]:
    """Keyed by `field:value` in lower case, since a field's values ignore letter case."""
    fields: dict[str, dict[str, str]] = {}
    for key, target in words.merge_values:
        name, _, value = (side.strip().lower() for side in key.partition(":"))
        if not (name and value):
            raise SaltonError(f"Name a value with its field, as in state:NY, not “{key}”.")
        if name in ("id", "date"):
            raise SaltonError(f"The values of {name} cannot be merged.")
        fields.setdefault(name, {})[value] = target.strip()
    merges: dict[str, str] = {}
    for name, targets in fields.items():
        # A value that is merged into itself in other letter case is only respelled.
        steps = {old: new.lower() for old, new in targets.items() if old != new.lower()}
        spellings = {new.lower(): new for new in sorted(targets.values())}
        merges |= {f"{name}:{old}": spellings[_final_target(old, steps)] for old in targets}
    return merges


def _final_target(word: str, targets: Mapping[str, str]) -> str:
    """Merging a into b, and b into c, puts both into c."""
    seen = set()
    while word in targets:
        if word in seen:
            raise SaltonError(f"“{word}” cannot be merged into itself.")
        seen.add(word)
        word = targets[word]
    return word

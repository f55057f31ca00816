"""Words that a reader takes for one idea, so that a short list should hold only one of them.

They are the words of one stem and, in English, a few kinds that Snowball leaves apart. This is
coarser than a topic's word family, where a wrong guess would change which documents match.
"""

from collections.abc import Sequence

from salton.core.text.languages import ENGLISH

_SHORTEST_BASE = 4
_BASES = {
    "ists": ("ism", "y", ""),  # extremists, economists, terrorists
    "ist": ("ism", "y", ""),
    "ism": ("",),
    "ians": ("ia", "", "e", "y", "a"),  # syrians, egyptians, ukrainians, italians, canadians
    "ian": ("ia", "", "e", "y", "a"),
    "ans": ("a", "e", "o", ""),  # africans, europeans, mexicans, tibetans
    "an": ("a", "e", "o", ""),
    "ese": ("a", "", "on"),  # chinese, japanese, lebanese
    "i": ("",),  # iraqi
    "omic": ("omy",),
    "ogical": ("ogy",),
    "cratic": ("cracy",),
    "ses": ("sis",),
    "men": ("man",),
    "ren": ("",),
    "ves": ("f", "fe"),
}
_ENDINGS = tuple(_BASES)


def number_ideas(words: Sequence[str], stems: Sequence[int], language: str) -> list[int]:
    """For each number of a stem, the number of the stem that stands for its idea."""
    ideas = list(range(max(stems, default=-1) + 1))
    if language != ENGLISH:
        return ideas

    def root(idea: int) -> int:
        while ideas[idea] != idea:
            idea = ideas[idea]
        return idea

    stem_of = dict(zip(words, stems, strict=True))
    for word in [word for word in words if word.endswith(_ENDINGS)]:
        ending = next(ending for ending in _ENDINGS if word.endswith(ending))
        for base in (word.removesuffix(ending) + other for other in _BASES[ending]):
            if len(base) >= _SHORTEST_BASE and base in stem_of:
                first, second = sorted((root(stem_of[word]), root(stem_of[base])))
                ideas[second] = first
                break
    return [root(idea) for idea in ideas]

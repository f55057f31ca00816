"""Korean writes a noun and its particles as one run: 학교에서 is 학교 (school) and 에서 (at)."""

import re

_FIRST_SYLLABLE, _LAST_SYLLABLE, _FINALS = "가", "힣", 28
_AFTER_CONSONANT = (
    "이 은 을 과 으로 으로는 으로서 으로써 으로도 으로부터 이나 이랑 이라고 이라는 이란"
)
_AFTER_CONSONANT += " 이며 이고 이었다 이에요 과는 과의"
_AFTER_VOWEL = """
    가 는 를 와 나 랑 라고 라는 란 였다 예요 와는 와의
"""
_AFTER_EITHER = """
    의 에 에는 에도 에서 에서는 에서도 에서의 에게 에게는 에게서 한테 께서 도 만 만을
    만이 로 로는 로서 로써 로도 로부터 부터 까지 보다 처럼 마다 조차 마저 이다 입니다 들
    들이 들은 들을 들의 들과 들도 들에게 하다 한다 했다 하는 하고 하여 하기 하면 해서
    합니다 했습니다 되는 된다 됐다 됩니다
"""
_ENDINGS = [frozenset(f"{own} {_AFTER_EITHER}".split()) for own in (_AFTER_VOWEL, _AFTER_CONSONANT)]
_LONGEST_ENDING = 4
_ALSO_END_NOUNS = frozenset("의도만로과와나란랑들")
"""After one syllable these are more often half of a noun: 회의 (meeting), 수도 (capital)."""


def is_hangul(word: str) -> bool:
    return re.fullmatch(f"[{_FIRST_SYLLABLE}-{_LAST_SYLLABLE}]+", word) is not None


def bases(word: str) -> list[str]:
    """What is left of the word without each ending that it may have, the shortest first."""
    return [
        word[:cut]
        for cut in range(max(1, len(word) - _LONGEST_ENDING), len(word))
        if word[cut:] in _ENDINGS[_ends_in_consonant(word[:cut])]
        and (cut > 1 or word[cut:] not in _ALSO_END_NOUNS)
    ]


def _ends_in_consonant(word: str) -> bool:
    return is_hangul(word[-1]) and (ord(word[-1]) - ord(_FIRST_SYLLABLE)) % _FINALS > 0

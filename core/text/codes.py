"""Tells a number that names something, such as error 404, from years and amounts."""

import re
from collections.abc import Iterable

NUMBER = r"^[1-9][0-9]{2,4}$"
"""Shorter numbers are nearly always counts, and longer ones belong to a single record."""
YEARS = range(1400, 2101)

_NAMING_WORD = re.compile(
    r"""(?ix)\b(?:error|err|code|status|http|flight|route|highway|interstate|section|article|rule
    |resolution|chapter|form|room|model|port|rfc|iso|proposition|fehler|erreur|artikel)s?[\s:#]+$"""
)
_BEFORE_AMOUNT = re.compile(
    r"""(?ix)(?:[$€£¥₹~=<>+]\s?|\d[.,:/\-–\s]|\b(?:about|above|almost|approximately|around|below|by
    |nearly|only|over|some|than|under|vs|usd|eur|gbp|chf|rs|rund|etwa|knapp|über|environ)\s+)$"""
)
_AFTER_AMOUNT = re.compile(
    r"""(?ix)\s?[$€£¥₹%°]|[.,:/\-–]\d|\s+\d|[\s-]*(?:per|percent|pct|mln|bn|[mb]illion\w*|thousand
    |dlr|dollar|euro|pound|yen|franc|usd|eur|gbp|chf|kr|people|men|women|children|feet|foot|ft|kts?
    |kg|km|cm|mm|[kmg]b|mph|[kmg]?hz|[gmsw]|day|year|mile|point|prozent|tage?n?|jahren?
    |meter|menschen|
    (?!errors|codes|pages|always|appears|comes|does|happens|keeps|means|occurs|says|shows)
    [a-z]{2,}[^\Wisu]s)\b"""
)
_REACH = 20
_MOST_AMOUNTS = 0.3


def is_code(number: str, texts: Iterable[str], stands_out: bool) -> bool:
    """Judged by its first use in each text.

    It must either follow a word such as *error*, or be far commoner than the numbers near it.
    """
    uses = named = amounts = 0
    for text in texts:
        if (start := _find(number, text)) >= 0:
            before, end = text[max(0, start - _REACH) : start], start + len(number)
            is_named = bool(_NAMING_WORD.search(before))
            uses, named = uses + 1, named + is_named
            amounts += not is_named and bool(
                _BEFORE_AMOUNT.search(before) or _AFTER_AMOUNT.match(text, end, end + _REACH)
            )
    return uses > 0 and amounts <= _MOST_AMOUNTS * uses and (stands_out or 2 * named > uses)


def _find(number: str, text: str) -> int:
    start = text.find(number)
    while start >= 0:
        end = start + len(number)
        if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
            break
        start = text.find(number, end)
    return start

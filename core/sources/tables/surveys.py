"""The two or three header rows that Qualtrics and SurveyMonkey write."""

from collections.abc import Mapping
from itertools import islice, zip_longest
from typing import NamedTuple

from salton.core.sources.tables.roles import snake_case, with_wording

_SEARCHED_ROWS = 6
_IMPORT_ID = ('{"ImportId"', "{'ImportId'")
# Qualtrics' own columns, whose second header row spells out the first.
_QUALTRICS = {"startdate", "enddate", "ipaddress", "progress", "finished", "responseid"}
_ANY_ANSWER = ("Response", "Open-Ended Response")


class SurveyHeader(NamedTuple):
    """The indexes of its first row and of the first row of data, and each column's label."""

    start: int
    end: int
    labels: list[str]


def survey_header(rows: Mapping[int, list[str]]) -> SurveyHeader | None:
    """`rows` are those that hold anything, by index."""
    numbers = list(islice(rows, _SEARCHED_ROWS))
    for place, at in enumerate(numbers[:-1]):
        below, *later = numbers[place + 1 :]
        pairs = list(zip_longest(rows[at], rows[below], fillvalue=""))
        if later and any(cell.startswith(_IMPORT_ID) for cell in rows[later[0]]):
            return SurveyHeader(at, later[0] + 1, _qualtrics(pairs))
        if _is_qualtrics(pairs):
            return SurveyHeader(at, below + 1, _qualtrics(pairs))
        if _is_survey_monkey(pairs):
            return SurveyHeader(at, below + 1, _survey_monkey(pairs))
    return None


def _squeezed(label: str) -> str:
    return snake_case(label).replace("_", "")


def _is_qualtrics(pairs: list[tuple[str, str]]) -> bool:
    """Its workbooks have no third row, and its old exports call their own columns V1, V2..."""
    own = [(name, wording) for name, wording in pairs if _squeezed(wording) in _QUALTRICS]
    is_old = len(own) > 1 and all(name[:1] == "V" and name[1:].isdecimal() for name, _ in own)
    return is_old or any(a != b and _squeezed(a) == _squeezed(b) for a, b in own)


def _qualtrics(pairs: list[tuple[str, str]]) -> list[str]:
    def label(name: str, wording: str) -> str:
        if not name or (name[0] == "V" and name[1:].isdecimal() and " " not in wording):
            return wording
        is_same = _squeezed(wording) in ("", _squeezed(name))
        return name if is_same else with_wording(name, wording)

    return [label(*pair) for pair in pairs]


def _is_survey_monkey(pairs: list[tuple[str, str]]) -> bool:
    """Its second row is empty under its own columns, and names the choices of each question."""
    name, below = pairs[0]
    is_typed = any(question and choice in _ANY_ANSWER for question, choice in pairs)
    is_own = _squeezed(name) == "respondentid" and not any(choice for _, choice in pairs[:4])
    return bool(name) and not below and (is_own or is_typed)


def _survey_monkey(pairs: list[tuple[str, str]]) -> list[str]:
    labels, question = [], ""
    for name, choice in pairs:
        question = name or question
        labels.append(question if choice in ("", *_ANY_ANSWER) else f"{question} - {choice}")
    return labels

"""What a file's path says about its articles: a date, and the fields of Hive-style folders."""

import re
from urllib.parse import unquote

from salton.core.sources.formats import stem_and_suffix
from salton.core.sources.tables.cells import Record
from salton.core.sources.tables.dates import MONTH_NUMBERS, is_day
from salton.core.sources.tables.roles import snake_case

_YEAR = r"(?<!\d)(?P<year>(?:1\d|20)\d\d)"
_MONTH = r"(?P<month>0[1-9]|1[0-2])"
_DAY = r"(?P<day>[0-3]\d)"
_NAMED = r"(?<![^\W\d_])(?P<month>[^\W\d_]{3,9})(?![^\W\d_])"
_NTH = r"(?<!\d)(?P<day>[0-3]?\d)(?:st|nd|rd|th)?(?!\d)"
_GAP = r"[-_.,/ ]{0,2}"


def _forms(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(rf"{pattern}(?!\d)") for pattern in patterns]


_DAYS = _forms(
    rf"{_YEAR}[-_./ ]{_MONTH}[-_./ ]{_DAY}",
    rf"{_YEAR}-(?P<month>\d\d?)-{_NTH}",
    # Eight digits may be a serial number, so the older centuries are left out.
    rf"(?<!\d)(?P<year>(?:1[7-9]|20)\d\d){_MONTH}{_DAY}(?:\d{{6}}|\d{{4}})?",
    rf"{_NAMED}{_GAP}{_NTH}{_GAP}{_YEAR}",
    rf"{_NTH}{_GAP}{_NAMED}{_GAP}{_YEAR}",
    rf"{_YEAR}{_GAP}{_NAMED}{_GAP}{_NTH}",
)
_NAMED_MONTHS = _forms(rf"{_YEAR}{_GAP}{_NAMED}", rf"{_NAMED}{_GAP}{_YEAR}")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[-_.](\d\d?)[-_.]((?:1\d|20)\d\d)(?!\d)")
_ANY_DATE = _forms(rf"{_YEAR}(?:[-_./]?{_MONTH}(?:[-_./]?{_DAY})?)?")
_ANY_YEAR = re.compile(r"(?:1\d|20)\d\d")
# Spares the numbered files of a large folder the search for each form.
_MAY_HOLD_DATE = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?:\d{4}|(?:\d\d)?(?!\d))")
_HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"


def date_in_path(name: str, on_request: bool = False) -> str | None:
    """The date in a file's name, or else in its folders' names.

    `note_1998` may be a serial number, `2011-12` two years, and `03-04-1998` either of two days:
    those are taken only `on_request`.
    """
    if not _MAY_HOLD_DATE.search(name):
        return None
    for place in (stem_and_suffix(name)[0], name):
        if date := _last_date(place, _DAYS):
            return date
        if found := _YEAR_LAST.findall(place):
            if on_request and is_day(date := "/".join(found[-1])):
                return date
            continue
        if date := _last_date(place, _NAMED_MONTHS + _ANY_DATE * on_request):
            return date
    return None


def _last_date(place: str, forms: list[re.Pattern[str]]) -> str | None:
    for form in forms:
        for match in reversed(list(form.finditer(place))):
            year, month, day = (match.groupdict().get(part) for part in ("year", "month", "day"))
            if month and not month.isdecimal():
                if month.lower() not in MONTH_NUMBERS:
                    continue
                month = str(MONTH_NUMBERS[month.lower()])
            date = "-".join(part.zfill(2) for part in (year, month, day) if part)
            if not day or is_day(date):
                return date
    return None


def partition_fields(name: str) -> Record:
    """`year=1998/country=UK/part-0.parquet` gives `year` and `country`, and the date 1998."""
    fields: Record = {}
    for folder in name.split("/")[:-1]:
        key, _, value = folder.partition("=")
        if value and value != _HIVE_NULL and (field := snake_case(unquote(key))):
            fields[field] = unquote(value)
    if "date" not in fields and _ANY_YEAR.fullmatch(str(fields.get("year"))):
        parts = [str(fields.get(part, "")) for part in ("year", "month", "day")]
        fields["date"] = "-".join(filter(None, parts))
    return fields

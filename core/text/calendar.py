"""The names of months and weekdays. Like numbers, they vary in text that otherwise repeats."""

from datetime import datetime, timedelta
from functools import cache

_NAMES = {
    "da": "januar februar marts april maj juni juli august september oktober november december "
    "mandag tirsdag onsdag torsdag fredag lørdag søndag",
    "de": "januar jänner februar märz april mai juni juli august september oktober november "
    "dezember montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag",
    "en": "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec "
    "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thurs fri",
    "es": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre "
    "diciembre lunes martes miércoles jueves viernes sábado domingo",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre "
    "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "it": "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre "
    "dicembre lunedì martedì mercoledì giovedì venerdì sabato domenica",
    "nl": "januari februari maart april mei juni juli augustus september oktober november "
    "december maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
    "no": "januar februar mars april mai juni juli august september oktober november desember "
    "mandag tirsdag onsdag torsdag fredag lørdag søndag",
    "pl": "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października "
    "listopada grudnia poniedziałek wtorek środa środę czwartek piątek sobota sobotę niedziela "
    "niedzielę",
    "pt": "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro "
    "dezembro feira sábado domingo",
    "ru": "января февраля марта апреля мая июня июля августа сентября октября ноября декабря "
    "понедельник вторник четверг пятница пятницу суббота субботу воскресенье",
    "sv": "januari februari mars april maj juni juli augusti september oktober november december "
    "måndag tisdag onsdag torsdag fredag lördag söndag",
}
_PERIODS = {
    "de": "woche monat quartal jahr",
    "en": "week weeks month months quarter quarters year years",
    "es": "semana mes trimestre año",
    "fr": "semaine mois trimestre année",
    "it": "settimana mese trimestre anno",
    "nl": "week maand kwartaal jaar",
    "pt": "semana mês trimestre ano",
}
DATE_NAMES = frozenset(" ".join(_NAMES.values()).split())
"""Only the listed languages': every query may need them, and loading ICU would slow it."""


@cache
def calendar_words(language: str) -> frozenset[str]:
    """The names in a language, with any listed words for periods, as in *second quarter*."""
    if language in _NAMES:
        return frozenset(f"{_NAMES[language]} {_PERIODS.get(language, '')}".split())
    from icu4py.messageformat import MessageFormat

    # A month has one form in a date and another alone. Of a name of two words, the first is *day*.
    names = MessageFormat("{day,date,MMMM|LLLL|EEEE}", f"{language}@calendar=gregorian")
    days = (datetime(2024, 1, 10, 12) + timedelta(days=30 * step) for step in range(12))
    found = (name for day in days for name in names.format({"day": day}).split("|"))
    return frozenset(name.lower().split()[0] for name in found)


def is_variable(word: str) -> bool:
    """Whether a word is a number, or names a month or a weekday."""
    return "0" <= word[:1] <= "9" or word in DATE_NAMES

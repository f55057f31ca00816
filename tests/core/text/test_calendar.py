from salton.core.text.calendar import calendar_words
from salton.core.text.languages import LANGUAGES


def test_a_month_is_known_alone_and_in_a_date():
    assert calendar_words("cs") >= {"leden", "ledna", "prosinec", "prosince", "pondělí", "neděle"}
    assert len(calendar_words("tr")) == 12 + 7


def test_every_language_has_its_own_names():
    for language in LANGUAGES.keys() - {"en"}:
        assert calendar_words(language)
        assert "wednesday" not in calendar_words(language)

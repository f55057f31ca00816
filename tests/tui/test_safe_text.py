import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from salton.tui.safe_text import as_text, printable


@given(st.text(st.characters()))
def test_controls_are_replaced_one_for_one(text):
    shown = printable(text)
    assert len(shown) == len(text)
    assert not {unicodedata.category(each) for each in shown} & {"Cc", "Cs", "Zl", "Zp"}


def test_escape_codes_stay_readable():
    assert printable("\x1b[31mred\x9b\u202e\tend") == "␛[31mred�� end"


def test_ordinary_text_is_untouched():
    text = "café 東京 می\u200cخواهم 👩\u200d🔬"
    assert printable(text) == text


def test_newlines_are_kept_on_request():
    assert printable("a\r\nb", keep_newlines=True) == "a \nb"


def test_markup_is_text():
    text = as_text("see [/quote] and [bold]")
    assert (text.plain, text.spans) == ("see [/quote] and [bold]", [])

from datetime import date

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from salton.core.errors import AmbiguousSource
from salton.core.sources.tables.dates import read_dates

SPELLINGS = {
    19980000: ["1998", "1998.0", " 1998 ", "Spring 1998", "1998-Q2", "1998-00-00", "１９９８"],
    19880400: ["198804", "1988-04", "04/1988", "April 1988", "Apr-88", "1988年4月"],
    19980303: [
        *("3 March 1998", "Mar. 3rd, 1998", "3-Mar-98", "3. März 1998", "mardi 3 mars 1998"),
        "03 3, 1998",
        *("1998-03-03", "1998/3/3", "19980303", "199803031030", "19980303T103000Z", "03/03/1998"),
        *(
            "1998-03-03T23:59:59.5-05:00",
            "1998-03-03+01:00",
            "1998年3月3日",
            "March 3, 1998 9:05 PM",
        ),
        *("Tue, 03 Mar 1998 10:00:00 +0100 (GMT+1)", "Tue Mar 03 10:00:00 +0000 1998"),
        *("888919200", "888919200000", "35857"),
    ],
    19981231: ["31/12/1998", "12/31/1998", "31.12.98", "12/31/1998 5:30 PM", "Thu 31-12-1998"],
    0: [None, "", "unknown", "1998-02-30", "31/31/1998", "0001-01-01", "45 minutes ago", "Mar-03"],
}


def dates(*spellings, order=None):
    return read_dates(pa.chunked_array([spellings], pa.string()), order).tolist()


@pytest.mark.parametrize(
    ("spelling", "expected"), [(s, day) for day, some in SPELLINGS.items() for s in some]
)
def test_each_date_is_read_at_its_own_precision(spelling, expected):
    assert dates(spelling) == [expected]


def test_one_clear_date_settles_the_column():
    assert dates("03/04/1998", None, "31/12/1998") == [19980403, 0, 19981231]
    assert dates("03/04/1998", None, "12/31/1998") == [19980304, 0, 19981231]


@pytest.mark.parametrize("others", [["1998-12-31"], ["31/12/1998", "12/31/1998"]])
def test_an_unsettled_column_is_never_guessed(others):
    with pytest.raises(AmbiguousSource, match="--date-order") as doubt:
        dates("03/04/1998", *others)
    assert doubt.value.option == "date_order"
    assert doubt.value.choices == {
        "dmy": "03/04/1998 is 3 April 1998",
        "mdy": "03/04/1998 is 4 March 1998",
    }
    assert dates("03/04/1998", *others, order="mdy") == [19980304] + [19981231] * len(others)


def test_no_rows_give_no_dates():
    assert read_dates(pa.chunked_array([], pa.string()), None).tolist() == []


@given(st.lists(st.text("0123456789-/.: TMaré²٣", max_size=14) | st.text(max_size=8), max_size=9))
def test_any_spelling_gives_a_date_or_none(spellings):
    found = dates(*spellings, order="dmy")
    assert len(found) == len(spellings)
    assert all(each == 0 or 10000000 <= each < 30000000 for each in found)


def test_a_year_of_two_digits_is_never_in_the_future():
    now = date.today().year
    years = [each // 10000 for each in dates(*(f"3-Mar-{n:02}" for n in range(100)))]
    assert sorted(years) == list(range(now - 99, now + 1))

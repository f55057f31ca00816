import random

import pytest

from salton.core.errors import AmbiguousSource, SourceError

LONG = "the ferry to the outer islands left two hours late after a storm in the night"
SHORT = "ferry late once again"


def table(**columns):
    """Twenty rows. `{}` in a value stands for the row's number."""
    return [{k: v.format(number + 10) for k, v in columns.items()} for number in range(20)]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (table(text="ok", notes=LONG + " {}"), {"text": "text"}),
        (table(Headline=SHORT, Body=LONG), {"text": "Body", "title": "Headline"}),
        (table(reviewText=LONG + " {}", summary=SHORT + " {}"), {"text": "reviewText"}),
        (table(said=LONG + " {}", url="https://example.org/a/b/c/d/e/{}"), {"text": "said"}),
        (table(said=SHORT + " {}", question=LONG), {"text": "said"}),
        (table(said=LONG + " {}", note="seen"), {"text": "said"}),
        (table(headline=SHORT + " {}", section="sea"), {"text": "headline"}),
        (table(正文="渡轮因风暴而晚点了港口关闭{}", 作者="王"), {"text": "正文"}),
        (
            table(编号="{}", 标题="渡轮晚点", 日期="1998年3月{}日", 正文="港口因风暴关闭{}"),
            {"text": "正文", "title": "标题", "date": "日期", "id": "编号"},
        ),
        (table(text=LONG, 发布="1998年3月{}日"), {"text": "text", "date": "发布"}),
        (table(text=LONG, Eingang="{}.03.1998"), {"text": "text", "date": "Eingang"}),
        (table(text=LONG, filed="1998/3/{}"), {"text": "text", "date": "filed"}),
        (table(text=LONG, build="10.2.19{}"), {"text": "text"}),
        (table(text=LONG, year="1998", sent_on="1998-03-{}"), {"text": "text", "date": "sent_on"}),
        (table(text=LONG, time="10:{}", Year="1998"), {"text": "text", "date": "Year"}),
        (table(text=LONG, birth_date="1950-03-{}"), {"text": "text"}),
        (
            table(text=LONG, date_modified="2001-01-{}", date_posted="1998-03-{}"),
            {"text": "text", "date": "date_posted"},
        ),
        (table(text=LONG, received="{}-03-2024 11.35"), {"text": "text", "date": "received"}),
        (table(Abstract=LONG + " {}", References=LONG * 9 + " {}"), {"text": "Abstract"}),
        (table(text=LONG, EndDate="453{}.5"), {"text": "text", "date": "EndDate"}),
        (table(case_no="c{}", text=LONG), {"text": "text", "id": "case_no"}),
        (table(user_id="u1", text=LONG), {"text": "text"}),
    ],
)
def test_ordinary_tables_need_no_option_in_any_order(read, rows, expected):
    assert read(rows).columns == expected
    assert read(random.Random(0).sample(rows, len(rows))).columns == expected


def test_real_doubt_names_the_candidates_with_previews(read):
    rows = table(pros=LONG + " {}", cons=LONG + " again {}", stars="5")
    with pytest.raises(AmbiguousSource, match=r"cons or pros.*--text") as doubt:
        read(rows)
    assert doubt.value.option == "text"
    assert doubt.value.choices["pros"].startswith(LONG)
    assert read(rows, text=("PROS", "cons"))["text"][0] == f"{LONG} 10\n\n{LONG} again 10"


def test_options_override_guesses_and_displaced_columns_stay_as_fields(read):
    rows = [{"text": "a", "title": "b", "id": "c", "Other Words": "d", "e": "f", "g": "1998"}]
    reading = read(rows, text=("other_words",), title="text", id="e", date="g")
    assert reading.content == [
        {"text": "d", "title": "a", "id": "f", "date": "1998", "title_2": "b", "id_2": "c"}
    ]


@pytest.mark.parametrize("options", [{"text": ("bdy",)}, {"date": "bdy"}])
def test_a_mistyped_column_lists_the_real_ones(read, options):
    with pytest.raises(SourceError, match=r"no column 'bdy'.*the columns are body, port"):
        read(table(body=LONG, port="Alm"), **options)


def test_a_table_of_numbers_is_refused(read):
    with pytest.raises(SourceError, match="no column looks like text"):
        read(table(depth="{}", width="3.5"))


def test_a_row_with_only_a_title_is_an_article(read):
    rows = [{"title": "Late", "selftext": text} for text in (LONG, "", "[removed]", "[deleted]")]
    reading = read([*rows, {"title": "", "selftext": "[deleted]"}])
    assert reading["text"] == [LONG, "Late", "Late", "Late"]
    assert reading.skipped == {"texts:5": "no text"}


def test_none_is_an_answer_and_nan_is_an_empty_cell(read):
    reading = read([{"answer": text} for text in (LONG, "None", "NaN")])
    assert (reading["text"], reading.skipped) == ([LONG, "None"], {"texts:3": "no text"})


@pytest.mark.parametrize(
    ("other", "own"),
    [("date_created", "date_filed"), ("created_at", "decision_date"), ("closed_at", "opened_at")],
)
def test_the_date_is_that_of_the_text_and_not_of_its_record(read, other, own):
    rows = [{"text": "The ferry is late", other: "2020-01-01", own: "1998-03-03"}]
    assert read(rows)["date"] == ["1998-03-03"]


@pytest.mark.parametrize("plain", [0, 1, 18])
def test_a_row_whose_text_is_only_in_a_column_of_markup_is_read_from_there(read, plain):
    def row(n):
        cells = {"plain_text": "", "html": "", "xml_harvard": "", "html_url": f"https://a.b/{n}"}
        if n < plain:
            return cells | {"plain_text": f"{LONG} {n}", "html": f"<p>{SHORT}</p>"}
        if n % 2:
            return cells | {"html": f"<div><p>{LONG} {n}</p></div>"}
        return cells | {"xml_harvard": f"<opinion><author>{LONG}</author> {n}</opinion>"}

    found = read([row(n) for n in range(20)])
    assert found["text"] == [f"{LONG} {n}" for n in range(20)]
    assert found["html_url"][3] == "https://a.b/3" and not found.skipped

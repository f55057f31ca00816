import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from salton.core.errors import SourceError
from salton.core.sources import limits

pytestmark = pytest.mark.usefixtures("either_parser")

CLEAN = 'id,text,port\n1,café shut,Alm\n2,"ferry late, again\n\nno ""reason"" given",Bay\n'
ARTICLES = [
    {"id": "1", "text": "café shut", "port": "Alm"},
    {"id": "2", "text": 'ferry late, again\n\nno "reason" given', "port": "Bay"},
]


def delimited_by(delimiter):
    return CLEAN.replace(", ", "\0").replace(",", delimiter).replace("\0", ", ")


FORMS = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line feed": CLEAN.rstrip(),
    "semicolons": delimited_by(";"),
    "tabs": delimited_by("\t"),
    "pipes": delimited_by("|"),
    "declared delimiter": "sep=:\n" + delimited_by(":"),
    "title row": "Harbour log, spring\n\n" + CLEAN,
    "padded title row": "Harbour log;;\nDate:;2024-01-01;\n" + delimited_by(";"),
    "grouped header": "Key,Report,Report\n" + CLEAN,
    "empty rows": "\n" + CLEAN.replace("Alm\n", "Alm\n\n,,\n") + ",,\n\n",
    "untidy header": CLEAN.replace("id,text,port", " ID,TEXT ,Port"),
    "header again": CLEAN.replace("Alm\n", "Alm\nid,text,port\n"),
    "trailing delimiters": CLEAN.replace("Alm", "Alm,,"),
    "space before a quote": CLEAN.replace('2,"', '2, "'),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, write, form):
    reading = read(write("log.csv", FORMS[form]))
    assert reading.content == ARTICLES
    assert set(reading.skipped.values()) <= {"above the header"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_very_short_file_is_decoded(read, write, encoding):
    assert read(write("a.csv", "text\ncafé shut\n".encode(encoding)))["text"] == ["café shut"]


def test_rows_are_reported_by_the_line_that_they_start_on(read, write):
    reading = read(write("a.csv", 'Log\nid,text\n1,"two\nlines"\n\n2,\n3,NA\n4,last one\n'))
    assert reading["source"] == ["a.csv:3", "a.csv:8"]
    assert reading.skipped == {
        "a.csv:1": "above the header",
        "a.csv:6": "no text",
        "a.csv:7": "no text",
    }


def test_a_huge_cell_loads_whole(read, write):
    cell = "tide " * 400000 + "lighthouse"
    assert read(write("a.csv", f'id,text\n1,"{cell}"\n2,ebb\n'))["text"] == [cell, "ebb"]


def test_stray_quotes_and_ragged_rows_cost_no_other_row(read, write):
    rows = ['1,"never closed', "2,good row", '3,"quoted well"', '4,5" disk', "5,too,many", "6,end"]
    reading = read(write("a.csv", "\n".join(["id,text", *rows])))
    assert reading["text"] == ['"never closed', "good row", "quoted well", '5" disk', "end"]
    assert reading.skipped == {"a.csv:6": "3 cells, where the header has 2"}


def test_quotation_marks_in_an_unquoted_tsv_are_text(read, write):
    texts = ['"Late," she said', '"It opens', "plain words", 'it closes"']
    rows = "".join(f"{number}\t{text}\n" for number, text in enumerate(texts))
    assert read(write("a.tsv", "id\ttext\n" + rows))["text"] == texts


def test_one_column_keeps_its_commas(read, write):
    texts = ["ferry late, again", "port shut,today"]
    assert read(write("a.csv", "\n".join(["text", *texts])))["text"] == texts


def test_a_file_with_no_header_loses_no_row(read, write):
    rows = "calm\tthe sea is flat today\nrough\tthe ferry stays in port\ncalm\tall boats are out\n"
    reading = read(write("a.tsv", rows))
    assert reading["column_1"] == ["calm", "rough", "calm"]
    assert reading.columns == {"text": "column_2"}


@pytest.mark.parametrize("kinds", [["review", "review"], ["note", "query"], ["query", "story"]])
def test_a_value_that_reads_like_a_label_is_not_the_header(read, write, kinds):
    rows = "kind,words\n{},the ferry was very late\n{},the port was shut again\n".format(*kinds)
    assert read(write("a.csv", rows))["kind"] == kinds


def test_a_title_above_a_single_column(read, write):
    reading = read(write("a.csv", "Harbour log\ntext\nferry late\n"))
    assert (reading["text"], list(reading.skipped)) == (["ferry late"], ["a.csv:1"])


def test_columns_with_one_name_are_all_text(read, write):
    rows = "Narrative,Place,Narrative\nengine fire,Alm,crew saw smoke\n,Bay,gear stuck\n"
    path = write("a.csv", rows)
    assert read(path)["text"] == ["engine fire\n\ncrew saw smoke", "gear stuck"]
    assert read(path, text=("narrative_2",))["text"] == ["crew saw smoke", "gear stuck"]


def test_a_txt_file_is_a_table_only_if_its_header_names_the_text(read, write):
    assert read(write("a.txt", delimited_by("\t").encode("utf-16"))).content == ARTICLES
    assert read(write("b.txt", "Ann\tHello\nBo\tGoodbye"))["text"] == ["Ann\tHello\nBo\tGoodbye"]


def test_a_header_alone_is_refused(read, write):
    with pytest.raises(SourceError, match="no rows"):
        read(write("a.csv", "id,text\n"))


cells = st.text(st.sampled_from('ab ,;\t"\né'), max_size=12)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=20), st.integers(8, 200))
def test_any_valid_file_reads_back_wherever_it_is_cut(read, write, monkeypatch, rows, size):
    monkeypatch.setattr(limits, "PART_BYTES", size)
    rows = [(f"x{text}", other) for text, other in rows]
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows([("text", "other"), *rows])
    reading = read(write("a.csv", file.getvalue()))
    assert reading["text"] == [text for text, _ in rows]
    assert reading["other"] == [other.strip() or None for _, other in rows]
    assert not reading.skipped


def test_a_comma_in_prose_needs_no_quotes(read, write):
    rows = ["id,text,date", "1,Late,2020", "2,Late, full, and cold,2021", "3,Shut,2022"]
    reading = read(write("a.csv", "\n".join(rows)))
    assert reading["text"] == ["Late", "Late, full, and cold", "Shut"]
    assert reading["date"] == ["2020", "2021", "2022"]


def test_a_comma_at_the_end_of_each_row_is_not_taken_for_one_in_the_text(read, write):
    rows = ["1, The ferry left,Eelby,", "2,It was late, Skerry,", "3,Fog, then rain,Eelby,"]
    reading = read(write("a.csv", "\n".join(["id,text,port", *rows])))
    assert reading["text"] == [" The ferry left", "It was late", "Fog, then rain"]
    assert (reading["id"], reading["port"]) == (["1", "2", "3"], ["Eelby", "Skerry", "Eelby"])

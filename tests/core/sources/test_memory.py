import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from salton.core.errors import SourceError
from salton.core.sources.source import locate

COLUMNS = {"id": [1, 2, None], "text": ["ferry late", None, "port shut"], "tags": [["a"], [], []]}


@pytest.mark.parametrize(
    "make", [pd.DataFrame, pl.DataFrame, pl.LazyFrame, pa.table, pa.record_batch]
)
def test_tables_of_every_library_read_alike(read, make):
    reading = read(make(COLUMNS))
    assert reading.content == [
        {"id": "1", "text": "ferry late", "tags": ["a"]},
        {"text": "port shut"},
    ]
    assert reading.skipped == {"table:2": "no text"}


@pytest.mark.parametrize("make", [list, tuple, iter, pd.Series, pl.Series, pa.array])
def test_texts_are_articles(read, make):
    reading = read(make(["ferry late", None, " \n"]))
    assert reading["text"] == ["ferry late"]
    assert list(reading.skipped) == ["texts:2", "texts:3"]


def test_a_frame_keeps_its_named_index_and_its_mixed_columns(read):
    frame = pd.DataFrame(
        {
            "text": ["ferry late", float("nan"), "port shut"],
            "berth": [1, pd.NA, "north"],
            "date": pd.to_datetime(["1998-03-03", None, None]),
            "port": pd.Categorical(["Alm", "Bay", "Alm"]),
        },
        pd.Index(["a", "b", "c"], name="id"),
    )
    assert read(frame).content == [
        {"id": "a", "text": "ferry late", "berth": "1", "date": "1998-03-03", "port": "Alm"},
        {"id": "c", "text": "port shut", "berth": "north", "port": "Alm"},
    ]


def test_identity_follows_content():
    assert locate(["a b", "c"]).identity == locate(["a b", "c"]).identity
    assert locate(["a b", "c"]).identity != locate(["a", "b c"]).identity
    assert locate(["a"]).argument is None


@pytest.mark.parametrize("corpus", [[], pd.DataFrame({"text": []}), 7, None, b"bytes"], ids=repr)
def test_what_is_no_corpus_is_refused(corpus):
    with pytest.raises(SourceError):
        locate(corpus)

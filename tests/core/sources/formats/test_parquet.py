from datetime import UTC, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from salton.core.errors import SourceError


def test_columns_of_any_type_become_text(read, tmp_path):
    moment = datetime(1998, 3, 3, 23, 30, tzinfo=UTC)
    columns = {
        "text": ["ferry late"],
        "created_at": pa.array([moment], pa.timestamp("ns", "+01:00")),
        "port": pa.array(["Alm"]).dictionary_encode(),
        "fare": [Decimal("1.50")],
        "decks": [[1, 2]],
        "crew": [{"chief": "Ann"}],
        "photo": [b"\xff\xd8\xff"],
        "embedding": [[0.25] * 64],
    }
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    assert read(tmp_path / "a.parquet").content == [
        {
            "text": "ferry late",
            "date": "1998-03-04 00:30:00",
            "port": "Alm",
            "fare": "1.50",
            "decks": ["1", "2"],
            "crew_chief": "Ann",
        }
    ]


def test_one_row_group_is_read_in_parts(read, tmp_path, small_parts):
    texts = [f"message number {number}" for number in range(1000)]
    pq.write_table(pa.table({"text": texts}), tmp_path / "a.parquet")
    reading = read(tmp_path / "a.parquet")
    assert reading["text"] == texts
    assert reading["source"][-1] == "a.parquet:1000"
    assert len(reading.fingerprints) > 2


def test_a_value_that_is_not_utf8_costs_only_its_row(read, tmp_path):
    texts = pa.array([b"ferry late", b"\xff\xfe"]).view(pa.string())
    pq.write_table(pa.table({"text": texts}), tmp_path / "a.parquet")
    reading = read(tmp_path / "a.parquet")
    assert (reading["text"], list(reading.skipped)) == (["ferry late"], ["a.parquet:2"])


def test_a_damaged_file_is_refused(read, write):
    with pytest.raises(SourceError, match="not a Parquet file"):
        read(write("a.parquet", b"PAR1 cut short"))


def test_int96_dates_do_not_wrap_round(read, tmp_path):
    dates = pa.array([datetime(1600, 5, 1)], pa.timestamp("ms"))
    table = pa.table({"text": ["ferry late"], "date": dates})
    pq.write_table(table, tmp_path / "a.parquet", use_deprecated_int96_timestamps=True)
    assert read(tmp_path / "a.parquet")["date"] == ["1600-05-01"]

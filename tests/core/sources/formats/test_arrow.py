import pyarrow as pa
import pytest

from salton.core.errors import SourceError
from salton.core.sources import limits

ROWS = [{"id": str(number), "text": f"ferry {number} late"} for number in range(600)]


def arrow(writer, rows=ROWS, compression=None):
    table, sink = pa.Table.from_pylist(rows), pa.BufferOutputStream()
    options = pa.ipc.IpcWriteOptions(compression=compression)
    with writer(sink, table.schema, options=options) as file:
        file.write_table(table, max_chunksize=400)
    return sink.getvalue().to_pybytes()


@pytest.mark.parametrize("writer", [pa.ipc.new_file, pa.ipc.new_stream])
@pytest.mark.parametrize("compression", [None, "lz4"])
def test_files_and_streams(read, write, small_parts, writer, compression):
    assert read(write("a", arrow(writer, compression=compression))).content == ROWS


def test_a_dataset_folder_gives_each_row_once(read, write, tmp_path):
    write("train/data-00000-of-00001.arrow", arrow(pa.ipc.new_stream))
    write("train/cache-0123456789abcdef.arrow", arrow(pa.ipc.new_stream))
    write("train/dataset_info.json", '{"description": "Reports of a harbour and its ferries."}')
    state = '{"_data_files": [{"filename": "data-00000-of-00001.arrow"}], "_split": "train"}'
    write("train/state.json", state)
    write("dataset_dict.json", '{"splits": ["train"]}')
    reading = read(tmp_path)
    assert reading["text"] == [row["text"] for row in ROWS]
    assert len(reading.skipped) == 4


def test_a_file_that_is_cut_short_is_refused(read, write):
    with pytest.raises(SourceError, match="damaged or cut short"):
        read(write("a.arrow", arrow(pa.ipc.new_stream)[:-500]))


def test_expansion_has_its_limit(read, write, monkeypatch):
    monkeypatch.setattr(limits, "ARTICLE_BYTES", limits.MB)
    bomb = arrow(pa.ipc.new_file, [{"text": "a" * 2 * limits.MB}], "zstd")
    with pytest.raises(SourceError, match="200 times its size"):
        read(write("a.feather", bomb))


def test_a_damaged_length_is_refused(read, write):
    data = arrow(pa.ipc.new_stream, [{"text": "a" * 77_777}], "zstd")
    stated, huge = ((size).to_bytes(8, "little") for size in (77_777, 1 << 60))
    with pytest.raises(SourceError, match="damaged"):
        read(write("a.arrow", data.replace(stated, huge)))

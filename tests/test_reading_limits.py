"""Input over a limit is refused before it is held in memory. `benchmarks/limits.py` tries the real sizes."""

import gzip
import io
import itertools
import json
import tracemalloc
import zipfile
from unittest.mock import patch

import numpy as np
import pandas as pd
import polars
import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

import crosstopic
from crosstopic import CrosstopicError
from crosstopic.reading import as_documents, counting, limits
from support.files import read

MANY = 3_000_000


@pytest.fixture
def small_limits(monkeypatch):
    for name, value in {"ROWS": 1000, "ROW_MEGABYTES": 1, "UNPACKED_MEGABYTES": 40, "PARTS": 5 * MANY}.items():
        monkeypatch.setattr(limits, name, value)
    monkeypatch.setattr(counting, "_CHUNK_CHARACTERS", 100_000)


@pytest.mark.usefixtures("small_limits")
@pytest.mark.parametrize(
    ("name", "start", "piece", "limit"),
    [
        ("a.txt", "", "ab\n", "1,000 rows"),
        ("a.txt", "", "ab\r", "1,000 rows"),
        ("a.csv", "id,text\n", "1,ab\n", "1,000 rows"),
        ("a.csv", "id,text\n", "ab,", "1 MB a row"),
        ("a.json", '{"data": [', "{},", "1,000 rows"),
        ("a.jsonl", "", '{"a":1}\n', "1,000 rows"),
        ("a.xml", "<rss>", "<item/>", "1,000 rows"),
        ("a.html", "<table>", "<tr><td>", "1,000 rows"),
        ("a.ris", "", "TY  - JOUR\n", "1,000 rows"),
    ],
)
def test_a_long_text_is_refused_before_it_is_parsed(name, start, piece, limit):
    packed = gzip.compress((start + piece * MANY).encode(), 1)
    read("a.csv", "text\nThis loads the libraries")
    tracemalloc.start()
    try:
        with pytest.raises(CrosstopicError, match=limit):
            read(f"{name}.gz", packed)
        assert tracemalloc.get_traced_memory()[1] < 80 * limits.MEGABYTE
    finally:
        tracemalloc.stop()


@pytest.mark.usefixtures("small_limits")
def test_lines_inside_quotes_are_no_rows():
    assert len(read("a.csv", "id,text\n" + ('1,"' + "one more line\n" * 200 + '"\n') * 1000)) == 1000


@given(st.lists(st.dictionaries(st.sampled_from("ab"), st.text('[]{},"\\a')), max_size=9), st.integers(1, 20))
def test_json_is_counted_exactly_wherever_it_is_cut(rows, chunk):
    for text in (json.dumps({"data": rows, "n": [1, 2]}), "\n".join(map(json.dumps, rows))):
        with patch.object(counting, "_CHUNK_CHARACTERS", chunk), patch.object(limits, "ROWS", 4):
            if len(rows) > 4:
                with pytest.raises(CrosstopicError, match="4 rows"):
                    counting.count_json(io.StringIO(text))
            else:
                counting.count_json(io.StringIO(text))


@pytest.mark.usefixtures("small_limits")
@pytest.mark.parametrize("wrap", [lambda a: a, lambda a: pyarrow.ListArray.from_arrays([0, 500], a)])
def test_a_parquet_dictionary_counts_once_for_each_row(wrap):
    repeated = pyarrow.DictionaryArray.from_arrays([0] * 500, ["tea " * 250_000])
    parquet.write_table(pyarrow.table({"text": wrap(repeated)}), stream := io.BytesIO(), store_schema=False)
    with pytest.raises(CrosstopicError, match="40 MB unpacked"):
        read("a.parquet", stream.getvalue())


@pytest.mark.parametrize("encoding", ["DELTA_BYTE_ARRAY", "DELTA_LENGTH_BYTE_ARRAY", "PLAIN"])
def test_parquet_without_a_dictionary_is_read(encoding):
    table = pyarrow.table({"text": ["weak tea", None, "weak coffee"]})
    parquet.write_table(table, stream := io.BytesIO(), use_dictionary=False, column_encoding=encoding)
    assert [document.text for document in read("a.parquet", stream.getvalue())] == ["weak tea", "", "weak coffee"]


@pytest.mark.usefixtures("small_limits")
def test_a_workbooks_shared_text_counts_once_for_each_cell():
    pd.DataFrame({"text": ["tea " * 8000] * 900, "again": "tea " * 8000}).to_excel(stream := io.BytesIO())
    assert sum(part.file_size for part in zipfile.ZipFile(stream).infolist()) < limits.MEGABYTE
    with (
        patch("crosstopic.reading.workbooks.CalamineWorkbook", None),
        pytest.raises(CrosstopicError, match="40 MB"),
    ):
        read("a.xlsx", stream.getvalue())


@pytest.mark.parametrize(
    ("name", "content", "limit"),
    [
        ("a.csv", "text" + ",x" * 30_000, "20,000 columns"),
        ("a.json", json.dumps([{"text": "tea", f"k{n}": 1} for n in range(9000)]), "50,000,000 cells"),
        ("a.html", "<table><tr><td>" + "<b>tea</i>" * 11_000, "10,000 elements"),
        ("a.html", "<table><tr>" + "<td colspan=1000>tea" * 30, "20,000 columns"),
        ("a.html", "<table><tr>" + "<td colspan=1000 rowspan=0>tea" * 9 + "<tr>" * 900, "filled by spans"),
        ("a.html", "<table><tr><td rowspan=0>" + "tea " * 250_000 + "<tr>" * 1100, "1,000 MB unpacked"),
    ],
    ids=lambda value: value[:20],
)
def test_a_small_file_that_stands_for_a_huge_table_is_refused(name, content, limit):
    with pytest.raises(CrosstopicError, match=limit):
        read(name, content)


@pytest.mark.usefixtures("small_limits")
def test_the_files_of_a_folder_count_together(tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.csv.gz").write_bytes(gzip.compress(b"text\n" + b"tea " * 4_000_000, 1))
    with pytest.raises(CrosstopicError, match=r"c\.csv\.gz: .*40 MB unpacked"):
        crosstopic.read(tmp_path)


@pytest.mark.usefixtures("small_limits")
@pytest.mark.parametrize(
    "values",
    [
        itertools.repeat("tea"),
        range(10**12),
        np.broadcast_to("tea", 10**11),
        polars.LazyFrame({"text": ["tea"] * 2000}),
        pd.DataFrame(np.zeros((1, 30_000))),
    ],
    ids=lambda values: type(values).__name__,
)
def test_too_many_values_are_refused(values):
    with pytest.raises(CrosstopicError, match="over the limit"):
        as_documents(values)

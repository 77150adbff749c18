"""Reads Parquet files."""

from contextlib import suppress
from typing import Any

import pandas
import pyarrow
from pyarrow import compute, parquet

from crosstopic.errors import CrosstopicError
from crosstopic.reading import limits
from crosstopic.reading.nesting import flattened
from crosstopic.reading.table import Table, unique_names

_BATCH_BYTES = 256 * limits.MEGABYTE
_BATCH_ROWS = 65_536


def read_parquet(data: bytes) -> Table:
    # Makes pandas register its period and interval types with Arrow.
    pyarrow.array(pandas.array([], "period[D]"))
    try:
        # Timestamps from Spark and Hive can reach the year 9999, which overflows in nanoseconds.
        file = parquet.ParquetFile(pyarrow.BufferReader(data), coerce_int96_timestamp_unit="us")
        _check_size(data, file.metadata)
        table = file.read(use_threads=False)
        names = unique_names(table.column_names)
        rows = [dict(zip(names, row, strict=True)) for row in zip(*map(_values, table.columns), strict=True)]
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise CrosstopicError(f"The Parquet file is damaged: {error}.") from error
    return flattened(Table(names, list(rows)))


def declared_rows(data: bytes) -> int:
    """Return the number of rows in the file's metadata, or 0 if the file is damaged. Reading it reports that."""
    try:
        return int(parquet.read_metadata(pyarrow.BufferReader(data)).num_rows)
    except (pyarrow.ArrowException, OSError, ValueError):
        return 0


def _values(column: Any) -> list[Any]:
    if getattr(column.type, "extension_name", "").startswith("pandas."):
        return [None if pandas.isna(value) else str(value) for value in column.to_pandas()]
    if pyarrow.types.is_binary(column.type) or pyarrow.types.is_large_binary(column.type):
        with suppress(pyarrow.ArrowInvalid):  # older programs store text as plain binary
            column = column.cast(pyarrow.large_string())
    return list(column.to_pylist())


def _check_size(data: bytes, metadata: Any) -> None:
    """Raise CrosstopicError if the file would be over a limit once it is read.

    Parquet stores a repeated text only once, so the sizes in the metadata are not enough.
    """
    limits.check_table(metadata.num_rows, metadata.num_columns)
    groups = list(map(metadata.row_group, range(metadata.num_row_groups)))
    chunks = {number: [group.column(number) for group in groups] for number in range(metadata.num_columns)}
    limits.check(sum(chunk.num_values for column in chunks.values() for chunk in column), limits.CELLS, "cells")
    limits.check_unpacked(sum(group.total_byte_size for group in groups))
    fixed_sizes = (c.length * chunk.num_values for n, c in enumerate(metadata.schema) for chunk in chunks[n])
    limits.check_unpacked(sum(fixed_sizes))
    size = 0
    texts = {n for n, column in enumerate(metadata.schema) if column.physical_type == "BYTE_ARRAY"}
    # Most text columns can be measured as a dictionary and indices. The others are read a few rows at a time.
    others = {n for n in texts if not _fits_dictionary(metadata.schema.column(n), chunks[n])}
    file = parquet.ParquetFile(pyarrow.BufferReader(data), read_dictionary=sorted(texts - others))
    # One row group at a time, because Arrow cannot join the dictionaries of a nested column.
    for number, group in enumerate(groups):
        longest_row = sum(group.column(n).total_uncompressed_size for n in others)
        rows = min(_BATCH_ROWS, _BATCH_BYTES // (longest_row + 1) + 1)
        for batch in file.iter_batches(rows, [number], use_threads=False):
            limits.check_unpacked(size := size + sum(map(_expanded_size, batch.columns)))


def _fits_dictionary(column: Any, chunks: list[Any]) -> bool:
    is_delta = any(encoding.startswith("DELTA") for chunk in chunks for encoding in chunk.encodings)
    return not is_delta and column.logical_type.type != "JSON"


def _expanded_size(array: Any) -> int:
    if isinstance(array, pyarrow.DictionaryArray):  # only text columns are read as dictionaries
        return compute.sum(compute.binary_length(array.dictionary).take(array.indices)).as_py() or 0
    if isinstance(array, pyarrow.StructArray):
        return sum(map(_expanded_size, array.flatten()))
    return _expanded_size(array.values) if pyarrow.types.is_nested(array.type) else int(array.nbytes)

"""Turns the data frames, series and arrays of any library into plain Python rows."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sized
from itertools import islice
from typing import Any

from crosstopic.errors import CrosstopicError
from crosstopic.reading import limits
from crosstopic.reading.table import unique_names
from crosstopic.settings.reading import heading_of


def rows_of(values: Any) -> list[Any]:
    """Return a mapping for each row of a data frame, or the items of any other iterable."""
    if isinstance(values, list | tuple | Iterator):
        return _limited_list(values)
    if _is_pandas(values):
        return _pandas_rows(values)
    if isinstance(values, str | bytes | Mapping):
        raise _wrong_type_error(values)

    import narwhals

    frame = narwhals.from_native(values, pass_through=True, allow_series=True)
    if isinstance(frame, narwhals.LazyFrame):
        frame = frame.head(limits.ROWS + 1).collect()
    if isinstance(frame, narwhals.DataFrame | narwhals.Series):
        limits.check_table(*frame.shape)
        return frame.to_list() if isinstance(frame, narwhals.Series) else frame.rows(named=True)
    if isinstance(values, Sized) and getattr(values, "ndim", 1) != 0:
        limits.check_table(len(values))
    if hasattr(values, "to_pylist"):  # Arrow's arrays and batches, which narwhals does not wrap
        return list(values.to_pylist())
    if (dimensions := getattr(values, "ndim", 1)) != 1:
        raise CrosstopicError(
            f"Expected texts, not an array of {dimensions} dimensions. Pass the column that holds them, "
            "such as array[:, 0], or a DataFrame."
        )
    if names := getattr(getattr(values, "dtype", None), "names", None):  # a record array
        return [dict(zip(names, row, strict=True)) for row in values.tolist()]
    if not isinstance(values, Iterable):
        raise _wrong_type_error(values)
    return values.tolist() if hasattr(values, "tolist") else _limited_list(values)


def _limited_list(values: Iterable[Any]) -> list[Any]:
    """Return the items as a list. Stop at the limit on rows, because an iterator may be endless."""
    limits.check_table(len(rows := list(islice(values, limits.ROWS + 1))))
    return rows


def index_of(values: Any) -> Any:
    """Return the index of a pandas frame or series, or None for anything else."""
    return values.index if _is_pandas(values) else None


def _is_pandas(values: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(values, pandas.DataFrame | pandas.Series)


def _pandas_rows(values: Any) -> list[Any]:
    """Return the rows of a pandas frame or series. narwhals is not used, as it refuses repeated column names."""
    limits.check_table(*values.shape)
    cells = values.to_numpy(dtype=object, copy=True)
    cells[values.isna().to_numpy(dtype=bool)] = None
    if values.ndim == 1:
        return list(cells)
    names = unique_names(map(heading_of, values.columns))
    return [dict(zip(names, row, strict=True)) for row in cells.tolist()]


def _wrong_type_error(values: Any) -> CrosstopicError:
    return CrosstopicError(
        f"Expected a list of texts, a list of mappings or a DataFrame, not {type(values).__name__}. "
        "To read a file, pass crosstopic.read(path)."
    )

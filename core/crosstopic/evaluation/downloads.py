"""Comparisons and experiments as files, each of which records what made it."""

import json
import os
from collections.abc import Callable, Mapping
from itertools import zip_longest
from typing import Any

from crosstopic.errors import CrosstopicError
from crosstopic.evaluation.measures import Rows
from crosstopic.evaluation.record import Record
from crosstopic.formatting import one_of
from crosstopic.reading.table import SETTINGS_COLUMN
from crosstopic.writing.files import write_file
from crosstopic.writing.spreadsheets import csv_bytes

Path = str | os.PathLike[str] | None


def written(writers: Mapping[str, Callable[[], bytes]], format: str, path: Path) -> bytes:
    if format not in writers:
        raise CrosstopicError(f"There is no format {format!r} here. Choose {one_of(writers)}.")
    data = writers[format]()
    if path is not None:
        write_file(path, data)
    return data


def table_csv(rows: Rows, record: Record) -> bytes:
    """Return the rows as CSV. Each has the main settings, so that several tables can be concatenated."""
    main = {"gold": record.gold, "k": record.settings.k, "seed": record.settings.seed, "runs": record.runs}
    main |= {"untranslated": record.untranslated} if record.untranslated else {}
    rows = [{**row, **main} for row in rows]
    return columns_csv({name: [row[name] for row in rows] for name in rows[0]}, record)


def columns_csv(columns: Mapping[str, list[Any]], record: Record) -> bytes:
    """Return the columns as CSV. As in a result's CSV, the settings are in the first row of the last column."""
    heading = SETTINGS_COLUMN
    while heading in columns:
        heading += "_"
    settings = json.dumps(record.as_json(), ensure_ascii=False, separators=(",", ":"), default=str)
    return csv_bytes([*columns, heading], zip_longest(*columns.values(), [settings]))

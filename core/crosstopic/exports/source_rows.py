"""Each input row once, with all the topics of its points."""

from typing import Any

from crosstopic.answers.tables import source_columns
from crosstopic.result import Result
from crosstopic.writing.spreadsheets import csv_bytes


def source_table(result: Result) -> dict[str, list[Any]]:
    """Return the columns, with semicolons between a row's topics, so that a spreadsheet can split them."""
    columns = source_columns(result)
    return columns | {
        name: ["; ".join(map(str, cell)) for cell in columns[name]] for name in ("clusters", "labels")
    }


def result_csv(result: Result) -> bytes:
    columns = source_table(result)
    return csv_bytes(list(columns), zip(*columns.values(), strict=True))

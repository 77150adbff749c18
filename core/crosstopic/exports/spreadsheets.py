"""CSV and XLSX, in which no text ever becomes a formula."""

import csv
import io
import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from crosstopic.errors import CrosstopicError
from crosstopic.reading.table import FORMULA, SETTINGS_COLUMN
from crosstopic.result import Result

_NUMBER = re.compile(r"-\d+(\.\d+)?")
_PLAIN_NUMBER = re.compile(r"(?=.{1,15}$)-?(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")
_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CHARACTERS = 1_048_575, 16_384, 32_767


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    """With the byte order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def records_csv(records: Sequence[Mapping[str, Any]]) -> bytes:
    header = list(dict.fromkeys(name for record in records for name in record))
    return csv_bytes(header, ([record.get(name) for name in header] for record in records))


def result_csv(result: Result) -> bytes:
    """A table has no place for settings, so they are in the first row of a last column."""
    columns = result.to_columns()
    settings = [json.dumps(result.settings.as_json(), ensure_ascii=False), *[""] * (len(result.documents) - 1)]
    heading = SETTINGS_COLUMN
    while heading in columns:
        heading += "_"
    return csv_bytes([*columns, heading], zip(*columns.values(), settings, strict=True))


def result_xlsx(result: Result) -> bytes:
    import xlsxwriter

    columns = result.to_columns()
    if len(result.documents) > _EXCEL_ROWS or len(columns) > _EXCEL_COLUMNS:
        raise CrosstopicError(
            f"A sheet holds {_EXCEL_ROWS:,} rows of {_EXCEL_COLUMNS:,} columns at most. Export CSV."
        )
    topics = [
        [c.id, " > ".join(p.label for p in (*above, c)), c.size, ", ".join(c.keywords), c.named_by, c.summary]
        for *above, c in result.walk()
    ]
    sheets: dict[str, tuple[list[str], Iterable[Sequence[Any]]]] = {
        "Texts": (list(columns), zip(*map(_numbers_if_all, columns.values()), strict=True)),
        "Topics": (["cluster", "label", "size", "keywords", "named by", "generated summary"], topics),
        "Settings": (["setting", "value"], result.settings.as_json().items()),
    }
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as workbook:
        for name, (header, rows) in sheets.items():
            sheet, bold = workbook.add_worksheet(name), workbook.add_format({"bold": True})
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, len(header) - 1, 24)
            for column, heading in enumerate(header):
                sheet.write_string(0, column, heading, bold)
            for number, row in enumerate(rows, 1):
                for column, value in enumerate(row):
                    # Excel keeps 15 digits, so a longer number, such as a post's id, is written as text.
                    if type(value) in (int, float) and abs(value) < 1e15:
                        sheet.write_number(number, column, value)
                    elif len(text := _text(value)) > _EXCEL_CHARACTERS:
                        raise CrosstopicError(
                            f"Row {number} is longer than an Excel cell can be. Export CSV or JSON."
                        )
                    elif text:
                        sheet.write_string(number, column, text.encode(errors="replace").decode())
    return stream.getvalue()


def _numbers_if_all(cells: list[Any]) -> list[Any]:
    """A column of plain numbers can be summed in the workbook. One with "007" or "1.50" stays as typed."""
    plain = all(isinstance(cell, str) and (not cell or _PLAIN_NUMBER.fullmatch(cell)) for cell in cells)
    return [float(cell) if cell else "" for cell in cells] if plain else cells


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    return (
        json.dumps(value, ensure_ascii=False, default=str)
        if isinstance(value, Mapping | list | tuple)
        else str(value)
    )


def _inert(value: Any) -> str:
    text = _text(value)
    return (
        f"'{text}"
        if FORMULA.match(text) and not isinstance(value, int | float) and not _NUMBER.fullmatch(text)
        else text
    )

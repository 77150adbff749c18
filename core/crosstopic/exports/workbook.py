"""The export as XLSX. Numbers and dates keep their types, and no text becomes a formula."""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from crosstopic.answers.asking import findings, notes
from crosstopic.answers.tables import topic_figures
from crosstopic.answers.vouching import assurance
from crosstopic.display.messages import for_readers
from crosstopic.errors import CrosstopicError
from crosstopic.exports.source_rows import source_table
from crosstopic.exports.tables import table_columns
from crosstopic.reading.table import is_missing
from crosstopic.result import Result
from crosstopic.writing.spreadsheets import as_text

_PLAIN_NUMBER = re.compile(r"(?=.{1,15}$)-?(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?P<time>[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d(:?\d\d)?)?)?")
_EXCEL_ROWS = 1_048_575
_EXCEL_COLUMNS = 16_384
_EXCEL_CHARACTERS = 32_767
_EXCEL_LARGEST_NUMBER = 1e15  # Excel keeps 15 digits, so a longer number, such as a post's id, is written as text
_EXCEL_YEARS = range(1901, 9999)  # its calendar is wrong in 1900, and has nothing earlier
_STYLES: dict[str, dict[str, Any]] = {
    "heading": {"bold": True},
    "date": {"num_format": "yyyy-mm-dd"},
    "moment": {"num_format": "yyyy-mm-dd hh:mm:ss"},
    "moment in UTC": {"num_format": 'yyyy-mm-dd hh:mm:ss "UTC"'},  # Excel has no time zones
    "time": {"num_format": "hh:mm:ss"},
    "duration": {"num_format": "[h]:mm:ss"},
}


def result_xlsx(result: Result) -> bytes:
    import xlsxwriter

    columns = table_columns(result)
    if len(result.documents) > _EXCEL_ROWS or len(columns) > _EXCEL_COLUMNS:
        raise CrosstopicError(
            f"A sheet holds {_EXCEL_ROWS:,} rows of {_EXCEL_COLUMNS:,} columns at most. Export CSV."
        )
    sheets: dict[str, tuple[list[str], Iterable[Sequence[Any]]]] = {
        "Texts": (list(columns), zip(*map(_typed, columns.values()), strict=True)),
        "Topics": _topics(result),
        "Settings": (["setting", "value"], result.settings.as_json().items()),
    }
    if points := _key_points(result):
        sheets["Key points"] = ["cluster", "label", "key point", "size", "language", "translated"], points
    if result.membership.is_multi_label:
        whole = source_table(result)
        sheets["Whole texts"] = list(whole), zip(*map(_typed, whole.values()), strict=True)
    found = [(finding.topic, finding.kind, finding.sentence) for finding in findings(result)]
    if rows := [*found, *((None, "note", for_readers(note)) for note in notes(result))]:
        sheets["Findings"] = ["cluster", "kind", "finding"], [*rows, (None, "note", assurance(result))]
    if result.clutter:
        sheets["Clutter"] = ["left out of the comparison", "rows"], result.clutter.items()
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as workbook:
        styles = {name: workbook.add_format(style) for name, style in _STYLES.items()}
        for name, sheet in sheets.items():
            _write_sheet(workbook.add_worksheet(name), *sheet, styles)
    return stream.getvalue()


def _topics(result: Result) -> tuple[list[str], list[list[Any]]]:
    figures = topic_figures(result)
    further = list(next(iter(figures.values())))
    rows = [
        [
            c.id,
            " > ".join(p.label for p in (*above, c)),
            result.size_of(c),
            ", ".join(c.keywords),
            c.named_by,
            c.summary,
            c.fit,
            "yes" * c.is_doubtful,
            *figures.get(c.id, {}).values(),
        ]
        for *above, c in result.walk()
    ]
    header = [
        "cluster",
        "label",
        "size",
        "keywords",
        "named by",
        "generated summary",
        "fit of the label",
        "doubtful",
    ]
    return [*header, *(name.replace("_", " ") for name in further)], rows


def _key_points(result: Result) -> list[list[Any]]:
    return [
        [topic.id, topic.label, point.text, point.size, point.language, "yes" * point.is_translated]
        for *_, topic in result.walk()
        for point in topic.key_points
    ]


def _typed(cells: list[Any]) -> list[Any]:
    """Return the cells as numbers or dates, if all are plain numbers or all ISO dates. "007" stays text."""
    if all(isinstance(cell, str) and (not cell or _PLAIN_NUMBER.fullmatch(cell)) for cell in cells):
        return [float(cell) if cell else "" for cell in cells]
    try:
        return [_iso_date(cell) if cell and isinstance(cell, str) else cell for cell in map(_or_none, cells)]
    except ValueError:
        return list(map(_or_none, cells))


def _or_none(cell: Any) -> Any:
    return None if is_missing(cell) else cell


def _iso_date(text: str) -> date | str:
    if not (match := _ISO_DATE.fullmatch(text)):
        raise ValueError(text)
    moment = datetime.fromisoformat(text)
    return text if moment.year not in _EXCEL_YEARS else moment if match["time"] else moment.date()


def _write_sheet(sheet: Any, header: list[str], rows: Iterable[Sequence[Any]], styles: dict[str, Any]) -> None:
    sheet.freeze_panes(1, 0)
    sheet.set_column(0, len(header) - 1, 24)
    for column, heading in enumerate(header):
        _write_text(sheet, 0, column, heading, styles["heading"])
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row):
            if type(value) in (int, float) and abs(value) < _EXCEL_LARGEST_NUMBER:
                sheet.write_number(number, column, value)
            elif style := _time_style(value):
                plain = value.astimezone(UTC).replace(tzinfo=None) if style == "moment in UTC" else value
                sheet.write_datetime(number, column, plain, styles[style])
            elif text := as_text(value):
                _write_text(sheet, number, column, text)


def _time_style(value: Any) -> str:
    """Return the name of the value's cell style, or "" if it is not a date or a time that Excel can hold."""
    if isinstance(value, date) and value.year in _EXCEL_YEARS:
        return "date" if not isinstance(value, datetime) else "moment in UTC" if value.tzinfo else "moment"
    if isinstance(value, time) and not value.tzinfo:
        return "time"
    return "duration" if isinstance(value, timedelta) and value >= timedelta() else ""


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> None:
    text = text.encode(errors="replace").decode()
    if len(text.encode("utf-16-le")) // 2 > _EXCEL_CHARACTERS:  # Excel counts an emoji as two
        place = f"Row {row}" if row else "The header"
        raise CrosstopicError(
            f"{place} is longer than an Excel cell can be, in column {column + 1} of the sheet {sheet.name}. "
            "Export CSV or JSON."
        )
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would write it as unescaped XML
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(row, column, text, *style)

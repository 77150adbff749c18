"""The formats, and `export`, which writes any of them."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from crosstopic.errors import CrosstopicError
from crosstopic.registry import Registry, imported
from crosstopic.result import Result
from crosstopic.writing.files import write_file


class Format(NamedTuple):
    name: str
    title: str
    suffix: str
    media_type: str
    writer: str | Callable[..., bytes]  # or "module:name" within this package
    all_columns: bool = True  # by default. False for a report, which has only those that its findings need.
    is_text: bool = True  # whether it may be printed to a terminal
    has_title: bool = False  # whether the writer takes a title as its second argument


_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = Registry(
    "format",
    Format("csv", "CSV", ".csv", "text/csv", "tables:result_csv"),
    Format("rows-csv", "CSV of each text with all its topics", ".csv", "text/csv", "source_rows:result_csv"),
    Format("json", "JSON", ".json", "application/json", "data:result_json"),
    Format("xlsx", "Excel workbook", ".xlsx", _WORKBOOK, "workbook:result_xlsx", is_text=False),
    Format("html", "HTML report", ".html", "text/html", "report:result_html", all_columns=False, has_title=True),
    Format("carrot2-xml", "Carrot2 XML", ".xml", "application/xml", "carrot2:result_xml"),
    Format("carrot2-json", "Carrot2 JSON", ".json", "application/json", "carrot2:result_json"),
)
register = FORMATS.register


def export(
    result: Result,
    format: str | None = None,
    path: str | os.PathLike[str] | None = None,
    columns: Iterable[str] | None = None,
    title: str = "",
) -> bytes:
    """Return the bytes, and write them to `path` if given. The format may be left to the path's ending.

    Every format holds the texts and their topics. `columns` names the input's other columns to put beside them:
    by default all, but in the HTML report only the rating, the date and the chosen groups. `title` heads the
    report.
    """
    if not isinstance(result, Result):
        raise CrosstopicError("Only a result can be exported. Cluster the documents first.")
    format = format or format_of(path or "") or ""
    if format not in FORMATS:
        raise CrosstopicError(f"Choose a format: {', '.join(FORMATS)}.")
    if columns is not None or not FORMATS[format].all_columns:
        from crosstopic.exports.narrowing import narrowed, report_columns

        result = narrowed(result, report_columns(result) if columns is None else columns)
    data: bytes = imported(FORMATS[format].writer, __package__)(result, *[title] * FORMATS[format].has_title)
    if path is not None:
        write_file(path, data)
    return data


def format_of(path: str | os.PathLike[str]) -> str | None:
    return next((name for name, format in FORMATS.items() if format.suffix == Path(path).suffix.lower()), None)

"""A result in the formats that people and other programs read. All carry the input's columns and the settings."""

import os
import secrets
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from crosstopic.errors import CrosstopicError
from crosstopic.result import Result


class Format(NamedTuple):
    title: str
    suffix: str
    media_type: str
    writer: str


FORMATS = {
    "csv": Format("CSV", ".csv", "text/csv", "spreadsheets:result_csv"),
    "json": Format("JSON", ".json", "application/json", "data:result_json"),
    "xlsx": Format(
        "Excel workbook",
        ".xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        "spreadsheets:result_xlsx",
    ),
    "html": Format("HTML report", ".html", "text/html", "report:result_html"),
    "carrot2-xml": Format("Carrot2 XML", ".xml", "application/xml", "carrot2:result_xml"),
    "carrot2-json": Format("Carrot2 JSON", ".json", "application/json", "carrot2:result_json"),
}


def export(result: Result, format: str | None = None, path: str | os.PathLike[str] | None = None) -> bytes:
    """Return the bytes, and write them to `path` if given. The format may be left to the path's ending."""
    if not isinstance(result, Result):
        raise CrosstopicError("Only a result can be exported. Cluster the documents first.")
    format = format or format_of(path or "")
    if format not in FORMATS:
        raise CrosstopicError(f"Choose a format: {', '.join(FORMATS)}.")
    data: bytes = resolve_name(f"{__name__}.{FORMATS[format].writer}")(result)
    if path is not None:
        write_file(path, data)
    return data


def format_of(path: str | os.PathLike[str]) -> str | None:
    return next((name for name, format in FORMATS.items() if format.suffix == Path(path).suffix.lower()), None)


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    try:
        target = Path(path).expanduser()
        if target.exists() and not target.is_file():  # such as /dev/stdout, which must not be replaced
            target.write_bytes(data)
            return
        target = target.resolve()
        partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
        try:
            partial.touch(target.stat().st_mode if target.exists() else 0o666)
            partial.write_bytes(data)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise CrosstopicError(f"Cannot write {path}: {error.strerror}.") from error

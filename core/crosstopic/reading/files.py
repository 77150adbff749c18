"""Bytes -> a table, whatever the format."""

import json
import re
from pathlib import PurePath

from crosstopic.errors import CrosstopicError
from crosstopic.reading import limits
from crosstopic.reading.delimited import grid_from_text
from crosstopic.reading.feeds import read_xml
from crosstopic.reading.grids import table_from_grid
from crosstopic.reading.structured import parse_json, table_from_json
from crosstopic.reading.table import Table

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON, _XML, _TABLES = {".json", ".jsonl", ".ndjson"}, {".xml", ".rss", ".atom"}, {".csv", ".tsv", ".tab"}
SUFFIXES = sorted(_JSON | _XML | _TABLES | {".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".mat"})
_LIKE_JSON = re.compile(r'\s*(\[\s*[{"\[]|\{\s*")')
_LIKE_XML = re.compile(r"\s*<(\?xml|rss\b|feed\b|searchresult\b)")


def read_table(
    name: str, data: bytes, sheet: str | None = None, header: bool | None = None, encoding: str | None = None
) -> Table:
    limits.check(len(data) / limits.MEGABYTE, limits.FILE_MEGABYTES, "MB a file")
    if data.startswith(_WORKBOOK_SIGNATURES):
        from crosstopic.reading.workbooks import read_workbook

        return read_workbook(data, sheet, header)
    text, suffix = decode(data, encoding), PurePath(name).suffix.lower()
    if suffix in _XML or _LIKE_XML.match(text):
        return read_xml(text)
    if suffix in _JSON or _LIKE_JSON.match(text):
        try:
            return table_from_json(parse_json(text), header)
        except ValueError as error:
            if suffix in _JSON:
                where = (
                    f" at line {error.lineno}, column {error.colno}"
                    if isinstance(error, json.JSONDecodeError)
                    else ""
                )
                raise CrosstopicError(f"The JSON is damaged{where}: {getattr(error, 'msg', error)}.") from error
    if text.count("\n") > limits.ROWS:
        limits.check(len(re.findall(r"[^\s,;].*", text)), limits.ROWS, "rows")
    return table_from_grid(grid_from_text(text, suffix in _TABLES or bool(header)), header)


def decode(data: bytes, encoding: str | None = None) -> str:
    import chardet

    encoding = encoding or chardet.detect(data, max_bytes=max(len(data), 1), prefer_superset=True)["encoding"]
    if not encoding:
        raise CrosstopicError(f"This is not text, nor a workbook. Readable formats: {', '.join(SUFFIXES)}.")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (LookupError, UnicodeError) as error:
        raise CrosstopicError(
            f"The text cannot be read as {encoding} ({error}). Save it as UTF-8, or name its --encoding."
        ) from error

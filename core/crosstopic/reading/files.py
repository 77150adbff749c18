"""Detects a file's format and encoding, and reads its bytes into a table."""

import io
import json
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Literal

from crosstopic.errors import CrosstopicError
from crosstopic.reading import counting, limits
from crosstopic.reading.bibliographies import field_pattern, read_tagged
from crosstopic.reading.compressed import PACKED_SUFFIXES, unpacked
from crosstopic.reading.delimited import SAMPLE_CHARACTERS, separator_of, table_from_text
from crosstopic.reading.feeds import read_xml
from crosstopic.reading.json_files import parse_json, table_from_json
from crosstopic.reading.lines import unfenced
from crosstopic.reading.table import Table
from crosstopic.reading.unsupported import refuse_by_start, refuse_by_suffix
from crosstopic.settings.reading import AUTOMATIC, NO_COLUMN, Reading

Kind = Literal["page", "xml", "bibliography", "json", "text"]

_MAX_BYTES_WITHOUT_PRECHECK = 2 * limits.MEGABYTE  # a smaller text is checked after parsing
_DECLARATION_BYTES = 4096  # XML and HTML declare their encoding within this many
PARQUET_SIGNATURE = b"PAR1\x15"
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
_XML_SUFFIXES = {".xml", ".rss", ".atom"}
_TABLE_SUFFIXES = {".csv", ".tsv", ".tab"}
_HTML_SUFFIXES = {".html", ".htm", ".xhtml"}
_BINARY_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods", ".parquet"}
_BIBLIOGRAPHY_SUFFIXES = {".ris", ".nbib"}
SUFFIXES = sorted(
    _JSON_SUFFIXES
    | _XML_SUFFIXES
    | _TABLE_SUFFIXES
    | _HTML_SUFFIXES
    | _BINARY_SUFFIXES
    | _BIBLIOGRAPHY_SUFFIXES
    | {".txt", ".mat"}
)
PASTED = ""  # the name of text that came from no file
# Only encodings in common use. With rarer candidates, a text with few accents is often detected wrongly.
ENCODINGS = (
    *(
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "gb18030",
        "big5hkscs",
        "cp932",
        "cp949",
    ),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"),
)
_POSSIBLE_JSON_START = re.compile(r'\s*(\[\s*[{"\[]|\{\s*")')
_CERTAIN_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:')
_ASSIGNMENT = re.compile(r"\s*window\.[\w.]+\s*=(?=\s*\[)")  # precedes the JSON in an archive of posts
_XML_START = re.compile(r"\s*<(\?xml|rss\b|feed\b|searchresult\b)")
_HTML_START = re.compile(r"\s*(<[?!][^>]*>\s*){0,5}<(!doctype html|html|head|body|meta|table)[\s>]", re.IGNORECASE)


def read_table(name: str, data: bytes, reading: Reading = AUTOMATIC, like: Reading = AUTOMATIC) -> Table:
    """Return the table in a file's bytes, whatever the format.

    `like` is how an earlier file was read. Its sheet and text column are looked for in this file.
    """
    limits.check_file(len(data))
    data = unpacked(data)
    refuse_by_suffix(suffix_of(name))
    refuse_by_start(data)
    chosen = [heading for heading in (reading.text_column or like.text_column, reading.title_column) if heading]
    chosen = [heading for heading in chosen if heading != NO_COLUMN]
    if data.startswith(PARQUET_SIGNATURE):
        from crosstopic.reading.parquet import read_parquet

        return read_parquet(data)
    if data.startswith(_WORKBOOK_SIGNATURES):
        from crosstopic.reading.workbooks import read_workbook

        return read_workbook(data, reading, chosen, like.sheet)
    if len(data) > _MAX_BYTES_WITHOUT_PRECHECK:
        _precheck_limits(data, name, reading, chosen)
    encoding = reading.encoding or _encoding_of(data)
    table = _from_text(decode(data, encoding), name, reading, chosen, like.sheet).read_as(encoding=encoding)
    if reading.encoding or encoding.lower().startswith("utf"):
        return table
    if data.isascii():  # ASCII is valid UTF-8, so there was no guess to report
        return table.read_as(encoding="utf-8")
    return table.noting(f"Read as {encoding}. If letters look wrong, set `encoding`.")


def inner_path(name: str) -> PurePath:
    """Return the path without its compression suffix: posts.csv for posts.csv.gz."""
    path = PurePath(name)
    return path.with_suffix("") if path.suffix.lower() in PACKED_SUFFIXES else path


def suffix_of(name: str) -> str:
    return inner_path(name).suffix.lower()


def _kind_of(start: str, name: str) -> Kind:
    refuse_by_start(start)
    suffix = suffix_of(name)
    if suffix in _HTML_SUFFIXES or _HTML_START.match(start):
        return "page"
    if suffix in _XML_SUFFIXES or _XML_START.match(start):
        return "xml"
    if suffix in _BIBLIOGRAPHY_SUFFIXES or field_pattern(start):
        return "bibliography"
    if suffix in _JSON_SUFFIXES or _POSSIBLE_JSON_START.match(start) or _ASSIGNMENT.match(start):
        return "json"
    return "text"


def _is_table(name: str, header: bool | None, fenced_as: str = "") -> bool:
    suffix = suffix_of(name)
    return (
        bool(header)
        or suffix in _TABLE_SUFFIXES
        or f".{fenced_as}" in _TABLE_SUFFIXES
        or (name != PASTED and not suffix)
    )


def _precheck_limits(data: bytes, name: str, reading: Reading, chosen: Collection[str]) -> None:
    """Raise CrosstopicError if a text file is over a limit, without decoding all of it at once.

    The encoding is detected from the start alone, which is good enough for counting.
    """
    encoding = reading.encoding or _encoding_of(data[:SAMPLE_CHARACTERS])
    with _decoding(encoding):
        stream = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")
        start = stream.read(SAMPLE_CHARACTERS).removeprefix("\ufeff")
    kind = _kind_of(start, name)
    limits.check(max(data.count(b"\n"), data.count(b"\r")), limits.PARTS, "lines")
    if kind == "json":
        counting.count_json(stream)
    elif kind in ("page", "xml"):
        limits.check(data.count(b"<"), limits.PARTS, "tags")
        counting.count_rows(stream, counting.ELEMENT)
    elif kind == "bibliography":
        counting.count_rows(stream, counting.REFERENCE)
    else:
        is_table = _is_table(name, reading.header)
        counting.count_delimited(stream, separator_of(start, is_table, chosen), is_table)


def _from_text(text: str, name: str, reading: Reading, chosen: Collection[str], likely_sheet: str | None) -> Table:
    text, fenced_as = unfenced(text)
    start, header = text[:SAMPLE_CHARACTERS], reading.header
    kind = _kind_of(start, name)
    if kind == "page":
        from crosstopic.reading.html_tables import read_page

        return read_page(text, reading, chosen, likely_sheet)
    if kind == "xml":
        return read_xml(text)
    if kind == "bibliography":
        if not (pattern := field_pattern(start)):
            raise CrosstopicError('This is neither RIS nor MEDLINE: no reference begins with "TY  -" or "PMID-".')
        return read_tagged(text, pattern)
    if kind == "json":
        try:
            value = parse_json(text[assignment.end() :] if (assignment := _ASSIGNMENT.match(start)) else text)
        except ValueError as error:
            if suffix_of(name) in _JSON_SUFFIXES or assignment or _CERTAIN_JSON_START.match(start):
                raise _damaged_json(error) from error
        else:
            return table_from_json(value, header, reading.text_column)
    return table_from_text(text, _is_table(name, header, fenced_as), header, chosen)


def _damaged_json(error: ValueError) -> CrosstopicError:
    where = f" at line {error.lineno}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
    return CrosstopicError(f"The JSON is damaged{where}: {getattr(error, 'msg', error)}.")


def _encoding_of(data: bytes) -> str:
    import chardet

    candidates = list(ENCODINGS)
    if data[:_DECLARATION_BYTES].lstrip().startswith(b"<"):
        declared = chardet.detect(data[:_DECLARATION_BYTES], prefer_superset=True)
        if declared["encoding"] and declared["mime_type"] in ("text/xml", "text/html"):
            candidates.append(declared["encoding"])
    found = chardet.detect(data, max_bytes=max(len(data), 1), include_encodings=candidates, prefer_superset=True)
    if not found["encoding"]:
        raise CrosstopicError(f"This is not text, nor a workbook. Readable formats: {', '.join(SUFFIXES)}.")
    return found["encoding"]


def decode(data: bytes, encoding: str | None = None) -> str:
    encoding = encoding or _encoding_of(data)
    with _decoding(encoding):
        return data.decode(encoding).removeprefix("\ufeff")


@contextmanager
def _decoding(encoding: str) -> Iterator[None]:
    try:
        yield
    except (LookupError, UnicodeError) as error:
        raise CrosstopicError(
            f"The text cannot be read as {encoding} ({error}). Save it as UTF-8, or name its `encoding`."
        ) from error

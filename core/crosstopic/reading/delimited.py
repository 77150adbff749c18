"""Plain text: one text a line, or cells between commas, semicolons, tabs or bars."""

import csv
import io
import re

from crosstopic.errors import CrosstopicError
from crosstopic.reading import limits
from crosstopic.reading.grids import Grid, named_header

_SEPARATORS = ",;\t|"
_SAMPLE_LINES = 60
_LINE_END = re.compile(r"\r\n?|\n")

csv.field_size_limit(limits.FILE_MEGABYTES * limits.MEGABYTE)


def grid_from_text(text: str, is_table: bool) -> Grid:
    """`is_table` says that the file's name promises a table. Otherwise only a header or tabs make it one."""
    top = _LINE_END.split(text[:200_000].replace("\0", ""), _SAMPLE_LINES)[:_SAMPLE_LINES]
    separator = _separator(top, is_table)
    if not separator and not is_table:
        return [[line] for line in _LINE_END.split(text)]
    # With no separator, a line is one cell, which may still be in quotes.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator or "\x1f", skipinitialspace=True, strict=True
    )
    try:
        rows = list(reader)
    except csv.Error as error:
        if separator in ("", "\t"):  # such files are often written with no regard to quotes
            return _unquoted(text, separator)
        raise CrosstopicError(
            f"A quotation mark at or before line {reader.line_num} is not closed or not doubled ({error}). "
            'Inside a quoted text, write " as "".'
        ) from error
    if separator == "\t" and reader.line_num > len(rows):
        # Two stray quotes would join the lines between them, each of which is a whole row by itself.
        lines = _unquoted(text, separator)
        if len({len(line) for line in lines if any(line)}) == 1:
            return lines
    return rows


def _unquoted(text: str, separator: str) -> Grid:
    return [line.split(separator or "\x1f") for line in _LINE_END.split(text)]


def _separator(lines: list[str], is_table: bool) -> str:
    """The one that splits the header into known names. With no such header, it is "" for prose."""
    named = {}
    for separator in _SEPARATORS:
        rows = [next(csv.reader([line[:5000]], delimiter=separator), []) for line in lines]
        if (start := named_header(rows)) is not None and (
            is_table or len(rows[start]) == 1 or _is_even(rows[start:])
        ):
            named[separator] = len(rows[start])
    if named:
        return max(named, key=named.__getitem__) if max(named.values()) > 1 else ""
    lines = [line for line in lines if line.strip()]
    if not is_table:
        return "\t" if 5 * sum("\t" in line.strip() for line in lines) > 4 * len(lines) else ""

    from clevercsv import Detector

    sample = "\n".join(line[:2000] for line in lines)
    dialect = Detector().detect(sample, delimiters=list(_SEPARATORS))
    separator = (dialect.delimiter or "") if dialect else ""
    rows = list(csv.reader(io.StringIO(sample), delimiter=separator or "\x1f"))
    if len(rows) > 1 and len(rows[0]) > 2 and all(len(row) == len(rows[0]) for row in rows):
        return separator  # sentences do not all have the same number of commas
    later = [cell for row in rows for cell in row[1:]]
    in_sentences = separator != "\t" and 2 * sum(cell.startswith(" ") for cell in later) > len(later)
    return "" if in_sentences or 2 * sum(len(row) > 1 for row in rows) <= len(rows) else separator


def _is_even(rows: Grid) -> bool:
    return 2 * sum(len(row) == len(rows[0]) for row in rows[1:]) >= sum(map(bool, rows)) - 1

"""Checks a large text file against the limits, one chunk at a time.

Parsing the whole file first could take fifty times its size in memory.
"""

import csv
import re
from collections.abc import Iterator
from functools import partial
from typing import TextIO

from crosstopic.reading import limits
from crosstopic.reading.delimited import NO_SEPARATOR

_CHUNK_CHARACTERS = 4 * limits.MEGABYTE
_EMPTY_CELL_WEIGHT = 0.25  # Excel may write a million empty rows below a table
ELEMENT = re.compile(r"<(?:tr|TR|item|entry|document(?! refid))[\s>/]")  # the start tag of a row
REFERENCE = re.compile(r"\n(?:TY  ?|PMID)-")
_NOT_STRUCTURE = bytes(set(range(256)).difference(b'"[]{},'))
# The last pair is kept, because the next chunk may be another line of JSON Lines.
_INNERMOST_BRACKETS = re.compile(rb"[\[{],*+[\]}](?!\Z)")


def count_rows(stream: TextIO, row: re.Pattern[str]) -> None:
    """Raise CrosstopicError if `row` matches more often than the limit on rows allows."""
    rows = 0
    for chunk in _chunks(stream):
        limits.check_table(rows := rows + len(row.findall(chunk)))


def count_json(stream: TextIO) -> None:
    """Raise CrosstopicError if the JSON has too many values, too long a list or object, or too deep a nesting.

    It counts the brackets and commas outside strings, and does not parse the JSON.
    """
    values, unclosed = 0, b""
    for marks in _json_structure(stream):
        values += len(marks) - marks.count(b"]") - marks.count(b"}")
        limits.check(values, limits.PARTS, "values")
        unclosed = (unclosed + marks).replace(b"}{", b"},{").replace(b"][", b"],[")  # JSON Lines count as a list
        depth, removed = 0, 1
        while removed:
            if b"," * limits.ROWS in unclosed:
                limits.refuse(limits.ROWS, "rows")
            limits.check_nesting(depth)
            unclosed, removed = _INNERMOST_BRACKETS.subn(b"", unclosed)
            depth += 1


def count_delimited(stream: TextIO, separator: str, is_table: bool) -> None:
    """Raise CrosstopicError if there are too many rows, columns or cells, or a row is too long.

    Empty rows do not count as rows.
    """
    stream.seek(0)
    has_quotes = is_table or bool(separator)
    rows = columns = row_size = 0
    empty_cells = 0.0
    longest_row = limits.ROW_MEGABYTES * limits.MEGABYTE

    def lines() -> Iterator[str]:
        nonlocal row_size
        for line in iter(partial(stream.readline, longest_row + 1), ""):
            if (row_size := row_size + len(line)) > longest_row:
                limits.refuse(limits.ROW_MEGABYTES, "MB a row" + ", or a quote is never closed" * has_quotes)
            yield line

    quote = '"' if has_quotes else None
    for row in csv.reader(lines(), delimiter=separator or NO_SEPARATOR, skipinitialspace=True, quotechar=quote):
        row_size = 0
        if any(row):
            rows, columns = rows + 1, max(columns, len(row))
        else:
            empty_cells += len(row) * _EMPTY_CELL_WEIGHT
        if rows > limits.ROWS or len(row) > limits.COLUMNS or rows * columns + empty_cells > limits.CELLS:
            limits.check_table(rows - 1, max(columns, len(row)))  # one row may be the header
            limits.check((rows - 1) * columns + empty_cells, limits.CELLS, "cells")


def _json_structure(stream: TextIO) -> Iterator[bytes]:
    """Yield the brackets and commas that are outside strings, for each chunk."""
    backslash, in_string = b"", 0
    for chunk in _chunks(stream):
        plain = (backslash + chunk.encode(errors="replace")).replace(b"\\\\", b"").replace(b'\\"', b"")
        backslash = b"\\" * plain.endswith(b"\\")
        between_quotes = plain.translate(None, _NOT_STRUCTURE).replace(b'""', b"").split(b'"')
        yield b"".join(between_quotes[in_string::2])
        in_string = (in_string + len(between_quotes) - 1) % 2


def _chunks(stream: TextIO) -> Iterator[str]:
    stream.seek(0)
    return iter(partial(stream.read, _CHUNK_CHARACTERS), "")

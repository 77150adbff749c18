"""Limits on the size of input. Each is far above real use, and is checked before the work that it protects."""

from typing import NoReturn

from crosstopic.errors import CrosstopicError

MEGABYTE = 1 << 20
FILE_MEGABYTES = 500
UNPACKED_MEGABYTES = 1000
ROW_MEGABYTES = 50  # of plain or delimited text
ROWS = 2_000_000
COLUMNS = 20_000
CELLS = 50_000_000
SPARSE_CELLS = 5_000_000  # in a sheet that is nearly empty, or filled by HTML spans
PARTS = 20_000_000  # lines of text, values of JSON, or tags of XML and HTML
NESTING = 64
OPEN_ELEMENTS = 10_000  # in HTML; the parser searches all of them at each unmatched end tag


def check(amount: float, limit: int, what: str) -> None:
    if amount > limit:
        refuse(limit, what)


def refuse(limit: int, what: str) -> NoReturn:
    raise CrosstopicError(f"The input is over the limit of {limit:,} {what}. Split or simplify it.")


def check_file(size: int) -> None:
    check(size / MEGABYTE, FILE_MEGABYTES, "MB a file")


def check_unpacked(size: int) -> None:
    check(size / MEGABYTE, UNPACKED_MEGABYTES, "MB unpacked")


def check_nesting(depth: int) -> None:
    check(depth, NESTING, "levels of nesting")


def check_table(rows: int, columns: int = 1) -> None:
    check(rows, ROWS, "rows")
    check(columns, COLUMNS, "columns")
    check(rows * columns, CELLS, "cells")

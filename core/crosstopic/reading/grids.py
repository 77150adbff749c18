"""Turns a grid of cells, from a delimited file or a sheet, into a table."""

import re
from collections.abc import Collection
from itertools import chain, zip_longest

from crosstopic.errors import CrosstopicError
from crosstopic.reading import limits
from crosstopic.reading.cells import has_value, is_numeric
from crosstopic.reading.headers import (
    ANSWER_KINDS,
    WEB_OF_SCIENCE,
    Grid,
    filled,
    first_full_row,
    has_single_column_header,
    header_rows,
    is_import_key,
    looks_like_header,
    named_header,
)
from crosstopic.reading.headings import plain_name
from crosstopic.reading.table import SETTINGS_COLUMN, Table, as_typed, unique_names

_TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|average|count|summe|gesamt(summe|ergebnis)?|totale?( général| general)?|"
    r"totaal|razem|toplam|итого|всего|合计|总计|合計|總計|합계)"
    r"[\s:：(]*[\d.,]*( rows| records| responses)?\)?",
    re.IGNORECASE,
)
_DIVIDER_LINE = re.compile(r"[\s|:+]*[-=]{2}[-=\s|:+]*")  # under the header of a table from a terminal
_MAX_SHOWN_CHARACTERS = 80  # of a row in a message


def table_from_grid(
    grid: Grid, header: bool | None = None, chosen: Collection[str] = (), is_table: bool = True
) -> Table:
    """Return the grid as a table with named columns.

    With `header=None` the header is detected. A row that has one of the `chosen` headings counts as a header.
    Empty rows, titles above the header, repeats of the header and final rows of totals are left out.
    """
    limits.check(max(map(len, grid), default=0), limits.COLUMNS, "columns")
    # a workbook can repeat one text in many cells
    limits.check_unpacked(sum(map(len, chain.from_iterable(grid))))
    named = None if header is False else named_header(grid, chosen)
    if named is not None:
        named = sum(map(bool, map(filled, grid[:named])))
    grid = [row for row in grid if "".join(row).strip()]
    if not grid:
        return Table([], [])
    span = range(0) if header is False else _find_header(grid, named, bool(header), is_table)
    top, body, notices = grid[span.start : span.stop], grid[span.stop :], []
    if span.start or len(span) > 1 or (span and named is None and not header):
        notices.append(_header_notice(top, span.start))
    if top and SETTINGS_COLUMN in top[0]:
        body = [list(map(as_typed, row)) for row in body]
    elif top:
        body, left_out = _data_rows(body, top[0])
        notices += left_out
    return _table(top, body).noting(*notices).read_as(header=bool(top))


def _find_header(grid: Grid, named: int | None, has_header: bool, is_table: bool) -> range:
    if named is not None:
        return header_rows(grid, named)
    first = first_full_row(grid)
    if (
        has_header
        or looks_like_header(grid, first)
        or (filled(grid[first]) == 1 and has_single_column_header(grid, is_table))
    ):
        return header_rows(grid, first)
    return range(0)


def _header_notice(top: Grid, titles: int) -> str:
    more = f", with the {len(top) - 1} below it," if len(top) > 1 else ""
    above = ", and the rows above it were left out" if titles else ""
    return f"The row {_shown(top[0])}{more} was taken as the header{above}. If not, turn `header` off."


def _data_rows(body: Grid, headings: list[str]) -> tuple[Grid, list[str]]:
    """Return the rows without a divider line, repeated headers and final totals, and notices of the totals."""
    if body and _DIVIDER_LINE.fullmatch("".join(body[0])):
        body = body[1:]
    if filled(headings) < 2:
        return body, []
    body, notices = [row for row in body if row != headings], []
    while len(body) > 1 and _is_total(body[-1]):
        notices.append(f"The last row, {_shown(body.pop())}, was left out as a row of totals.")
    return body, notices


def _is_total(row: list[str]) -> bool:
    """Return whether the row is a word such as "Total" followed only by numbers or formulas.

    The word must come first: after an id, "Total" would be someone's text.
    """
    cells = [cell.strip() for cell in row if has_value(cell)]
    return bool(cells and _TOTAL.fullmatch(cells[0])) and all(
        is_numeric(c) or c.startswith("=") for c in cells[1:]
    )


def _table(top: Grid, body: Grid) -> Table:
    headings, wordings = _headings(top)
    if headings and (long := next((row for row in body if "".join(row[len(headings) :]).strip()), None)):
        raise CrosstopicError(
            f"The row {_shown(long)} has {len(long)} cells, but the header has {len(headings)}. "
            "Put quotes around texts that hold the separator."
        )
    width = len(headings) or max(map(len, body))
    limits.check_table(len(body), width)
    padding = [""] * width
    names = unique_names((headings + padding)[:width])
    aliases = {name: wording for name, wording in zip(names, wordings, strict=False) if wording}
    rows = [dict(zip(names, row if len(row) >= width else row + padding, strict=False)) for row in body]
    unnamed = [name for name, heading in zip(names, headings + padding, strict=False) if not heading]
    empty = {name for name in unnamed if not any(row[name].strip() for row in rows)}
    for row in rows if empty else ():
        for name in empty:
            del row[name]
    return Table(
        [name for name in names if name not in empty],
        list(rows),
        _web_of_science_roles(names, rows),
        aliases=aliases,
    )


def _web_of_science_roles(names: list[str], rows: list[dict[str, str]]) -> dict[str, str]:
    """Return the roles of the columns if this is a Web of Science export. There, the column ID holds keywords."""
    if not WEB_OF_SCIENCE.keys() <= set(names):
        return {}
    roles = {role: tag if any(row[tag] for row in rows) else "" for tag, role in WEB_OF_SCIENCE.items()}
    return roles | {"id": "UT" if "UT" in names else ""}


def _headings(top: Grid) -> tuple[list[str], list[str]]:
    """Return each column's name, and its wording in the second header row. A question may span several columns."""
    upper, lower = [*(row for row in top if row is top[0] or not is_import_key(row)), [], []][:2]
    pairs = [(above.strip(), below.strip()) for above, below in zip_longest(upper, lower, fillvalue="")]
    headings, wordings, question = [], [], ""
    for above, below in pairs:
        question = above or question
        below = "" if plain_name(below) in (*ANSWER_KINDS, plain_name(above)) else below
        headings.append(above if above or not below else f"{question} - {below}")
        wordings.append(below)
    return headings, wordings


def _shown(row: list[str]) -> str:
    return repr(", ".join(filter(str.strip, row))[:_MAX_SHOWN_CHARACTERS])

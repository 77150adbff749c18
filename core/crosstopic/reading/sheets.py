"""Chooses which sheet of a workbook, or which table of a page, is read."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import zip_longest

from crosstopic.errors import CrosstopicError
from crosstopic.reading.cells import profile_of
from crosstopic.reading.grids import table_from_grid
from crosstopic.reading.headers import Grid, named_header
from crosstopic.reading.table import Table, first_few, loosely
from crosstopic.settings.reading import Reading

_SAMPLE_ROWS = 50
_MAX_SHEETS_IN_MESSAGE = 10


def read_sheet(
    grids: Mapping[str, Grid],
    reading: Reading,
    chosen: Collection[str],
    likely: str | None,
    kind: str = "sheet",
    hidden: Collection[str] = (),
    headed: Collection[str] = (),
) -> Table:
    """Return the sheet that `reading` names, or else the best one, as a table.

    The order of preference is: it has a `chosen` heading, it is the `likely` one, it holds text, it is not
    `hidden`, it is the longest. The sheets in `headed` are known to begin with a header.
    """

    def preference(name: str) -> tuple[bool, bool, bool, bool, int]:
        grid = grids[name]
        headings = {loosely(cell) for row in grid[:_SAMPLE_ROWS] for cell in row}
        has_chosen = not headings.isdisjoint(map(loosely, chosen))
        return has_chosen, name == likely, _holds_text(grid), name not in hidden, len(grid)

    candidates = [name for name in grids if is_wanted(name, reading)]
    if not candidates:
        raise CrosstopicError(f"There is no {kind} {reading.sheet!r}. The {kind}s are: {_listed(grids)}.")
    name = max(candidates, key=preference) if len(candidates) > 1 else candidates[0]
    header = True if reading.header is None and name in headed else reading.header
    table = table_from_grid(grids[name], header, chosen)
    if unread := [other for other in candidates if other != name and grids[other]]:
        table = table.noting(f"Read the {kind} {name!r}, not {_listed(unread)}. Choose another with `sheet`.")
    return replace(table, sheets=(name, *(other for other in grids if other != name))).read_as(sheet=name)


def is_wanted(name: str, reading: Reading) -> bool:
    return not reading.sheet or loosely(name) == loosely(reading.sheet)


def _listed(names: Collection[str]) -> str:
    return first_few(list(map(repr, names)), _MAX_SHEETS_IN_MESSAGE)


def _holds_text(grid: Grid) -> bool:
    """Return whether the grid has a known text heading, or has several columns, one of them prose.

    A single column of prose is often a sheet of notes.
    """
    if named_header(grid) is not None:
        return True
    columns = list(zip_longest(*grid[:_SAMPLE_ROWS], fillvalue=""))
    return len(columns) > 1 and any(profile_of(column).is_prose for column in columns)

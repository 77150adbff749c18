"""Which of a workbook's sheets, or of a page's tables, is read."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import zip_longest

from crosstopic.errors import CrosstopicError
from crosstopic.reading.cells import profile_of
from crosstopic.reading.grids import table_from_grid
from crosstopic.reading.headers import Grid, named_header
from crosstopic.reading.table import Table, loosely
from crosstopic.settings.reading import Reading

_SAMPLE_ROWS = 50
_NAMED_SHEETS = 10  # in a message


def read_sheet(
    grids: Mapping[str, Grid],
    reading: Reading,
    chosen: Collection[str],
    likely: str | None,
    kind: str = "sheet",
    hidden: Collection[str] = (),
    headed: Collection[str] = (),
) -> Table:
    """With no sheet named, read the `likely` one if it is there, or else the longest of those that hold text.

    The `headed` ones are known to begin with a header.
    """

    def promise(name: str) -> tuple[bool, bool, bool, bool, int]:
        grid = grids[name]
        headings = {loosely(cell) for row in grid[:_SAMPLE_ROWS] for cell in row}
        has_chosen = not headings.isdisjoint(map(loosely, chosen))
        return has_chosen, name == likely, _holds_text(grid), name not in hidden, len(grid)

    candidates = [name for name in grids if is_wanted(name, reading)]
    if not candidates:
        raise CrosstopicError(f"There is no {kind} {reading.sheet!r}. The {kind}s are: {_listed(grids)}.")
    name = max(candidates, key=promise) if len(candidates) > 1 else candidates[0]
    header = True if reading.header is None and name in headed else reading.header
    table = table_from_grid(grids[name], header, chosen)
    if unread := [other for other in candidates if other != name and grids[other]]:
        table = table.noting(f"Read the {kind} {name!r}, not {_listed(unread)}. Choose another with `sheet`.")
    return replace(table, sheets=(name, *(other for other in grids if other != name))).read_as(sheet=name)


def is_wanted(name: str, reading: Reading) -> bool:
    return not reading.sheet or loosely(name) == loosely(reading.sheet)


def _listed(names: Collection[str]) -> str:
    return ", ".join(map(repr, list(names)[:_NAMED_SHEETS])) + ", ..." * (len(names) > _NAMED_SHEETS)


def _holds_text(grid: Grid) -> bool:
    """It names a text, or has a column of prose in a table. A sheet of notes has one column only."""
    if named_header(grid) is not None:
        return True
    columns = list(zip_longest(*grid[:_SAMPLE_ROWS], fillvalue=""))
    return len(columns) > 1 and any(profile_of(column).is_prose for column in columns)

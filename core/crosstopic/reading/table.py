"""The table that every format is read into, and helpers for its headings and cells."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from crosstopic.reading import limits
from crosstopic.settings.reading import AUTOMATIC, Reading

# the start of a cell that a spreadsheet runs as a formula
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
SETTINGS_COLUMN = "crosstopic_settings"
_MAX_HEADINGS_IN_MESSAGE = 30


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[Mapping[str, Any]]
    roles: Mapping[str, str] = field(default_factory=dict)  # the columns that the format itself defines
    further_texts: tuple[str, ...] = ()  # the columns that the format adds to the text
    has_markup: bool = False  # titles and snippets are HTML
    query: str = ""
    sheets: tuple[str, ...] = ()  # of a workbook; the one that was read comes first
    notices: tuple[str, ...] = ()
    # heading -> its other name, such as a question's wording
    aliases: Mapping[str, str] = field(default_factory=dict)
    reading: Reading = AUTOMATIC  # the sheet, header and encoding by which it was read

    def read_as(self, **choices: Any) -> "Table":
        return replace(self, reading=replace(self.reading, **choices))

    def noting(self, *notices: str) -> "Table":
        """Return the table with these notices before its own."""
        return replace(self, notices=(*notices, *self.notices))

    def heading(self, name: str) -> str:
        """Return the heading that matches `name`, ignoring case and spacing, or "". Aliases match too."""
        if name in self.header:
            return name
        wanted = loosely(name)
        others = [heading for heading, alias in self.aliases.items() if loosely(alias) == wanted]
        own = (heading for heading in self.header if loosely(heading) == wanted)
        return next(own, others[0] if len(others) == 1 else "")

    def described(self, heading: str) -> str:
        return f"{heading} ({self.aliases[heading]})" if heading in self.aliases else heading

    def listed(self, headings: Sequence[str]) -> str:
        """Return the headings as a comma-separated list for a message, shortened if there are many."""
        more = len(headings) - _MAX_HEADINGS_IN_MESSAGE
        return ", ".join(map(self.described, headings[:_MAX_HEADINGS_IN_MESSAGE])) + (
            f" and {more} more" if more > 0 else ""
        )


def first_few(names: Sequence[str], limit: int) -> str:
    """Return up to `limit` names as a comma-separated list, which ends in "..." if there are more."""
    return ", ".join(names[:limit]) + ", ..." * (len(names) > limit)


def loosely(name: str) -> str:
    """Return the name in a form for comparing that ignores case and spacing."""
    return " ".join(name.casefold().split())


def unique_names(headings: Iterable[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        name = heading if heading.strip() else f"column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


def table_of(rows: list[Mapping[str, Any]], **details: Any) -> Table:
    header = list(dict.fromkeys(name for row in rows for name in row))
    limits.check_table(len(rows), len(header))
    return Table(header, rows, **details)


def cell_text(value: Any) -> str:
    """Return a value as the text that a person would see. Nulls are empty, lists are joined, and 1.0 is "1"."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip()
    if is_missing(value):
        return ""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else str(value)
    if isinstance(value, Mapping):
        return cell_text(list(value.values()))
    if isinstance(value, list | tuple):
        return " ".join(filter(None, map(cell_text, value)))
    return cell_text(value.tolist()) if _is_array(value) else str(value)


def _is_array(value: Any) -> bool:
    return hasattr(value, "tolist") and getattr(value, "ndim", 0) > 0


def is_missing(value: Any) -> bool:
    """Return whether the value is None or does not equal itself, like NaN, NaT and pandas' NA."""
    if value is None or isinstance(value, str) or _is_array(value):
        return value is None
    try:
        return bool(value != value)
    except TypeError:  # NA is neither equal nor unequal
        return True


def as_typed(cell: str) -> str:
    """Return a cell of Crosstopic's own CSV without the apostrophe that was added to escape a formula."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell

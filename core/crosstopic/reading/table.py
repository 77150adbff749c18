"""What every format is read into: named columns and rows."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from crosstopic.reading import limits
from crosstopic.settings.reading import AUTOMATIC, Reading

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")  # how a cell that a spreadsheet would run begins
SETTINGS_COLUMN = "crosstopic_settings"
_LISTED = 30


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
    aliases: Mapping[str, str] = field(
        default_factory=dict
    )  # a heading's other name, such as a question's wording
    reading: Reading = AUTOMATIC  # the sheet, header and encoding by which it was read

    def read_as(self, **choices: Any) -> "Table":
        return replace(self, reading=replace(self.reading, **choices))

    def noting(self, *notices: str) -> "Table":
        return replace(self, notices=(*notices, *self.notices))

    def heading(self, name: str) -> str:
        """The column that a user means by this name, in any case and spacing; empty if there is not just one."""
        if name in self.header:
            return name
        wanted = loosely(name)
        others = [heading for heading, alias in self.aliases.items() if loosely(alias) == wanted]
        own = (heading for heading in self.header if loosely(heading) == wanted)
        return next(own, others[0] if len(others) == 1 else "")

    def described(self, heading: str) -> str:
        return f"{heading} ({self.aliases[heading]})" if heading in self.aliases else heading

    def listed(self, headings: Sequence[str]) -> str:
        """For a message."""
        more = len(headings) - _LISTED
        return ", ".join(map(self.described, headings[:_LISTED])) + (f" and {more} more" if more > 0 else "")


def loosely(name: str) -> str:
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
    """A value as the text a person would see. Nulls are empty, lists are joined, and 1.0 is 1."""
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
    """None, or a value that does not equal itself: NaN, NaT and pandas' NA."""
    if value is None or isinstance(value, str) or _is_array(value):
        return value is None
    try:
        return bool(value != value)
    except TypeError:  # NA is neither equal nor unequal
        return True


def as_typed(cell: str) -> str:
    """A cell of Crosstopic's own CSV, without the apostrophe that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell

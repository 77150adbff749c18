"""What every format is read into: named columns and rows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")  # how a cell that a spreadsheet would run begins
SETTINGS_COLUMN = "crosstopic_settings"


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[Mapping[str, Any]]
    roles: Mapping[str, str] = field(default_factory=dict)  # the columns that the format itself defines
    has_markup: bool = False  # titles and snippets are HTML
    query: str = ""
    sheets: tuple[str, ...] = ()  # of a workbook; the one that was read comes first
    notices: tuple[str, ...] = ()


def table_of(rows: list[Mapping[str, Any]], **details: Any) -> Table:
    return Table(list(dict.fromkeys(name for row in rows for name in row)), rows, **details)


def cell_text(value: Any) -> str:
    """A value as the text a person would see. Nulls are empty, lists are joined, and 1.0 is 1."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip()
    if value is None:
        return ""
    if isinstance(value, float):
        return "" if value != value else str(int(value)) if value.is_integer() else str(value)
    if isinstance(value, Mapping):
        return cell_text(list(value.values()))
    if isinstance(value, list | tuple):
        return " ".join(filter(None, map(cell_text, value)))
    return str(value)


def as_typed(cell: str) -> str:
    """A cell of Crosstopic's own CSV, without the apostrophe that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell

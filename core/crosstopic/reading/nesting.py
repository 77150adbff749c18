"""Flattens nested fields into columns with dotted names, such as tweet.full_text."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from crosstopic.reading import limits
from crosstopic.reading.table import Table, table_of

# An object with more keys than this, over all rows, is keyed by ids. Flattening it would give a column per id.
_MAX_FIELDS = 300


def flattened(table: Table) -> Table:
    """Return the table with a column for each nested field. Lists stay whole, as several values of one field."""
    kept: set[str] = set(table.roles.values())
    depth = 0
    while to_flatten := _nested_columns(table) - kept:
        limits.check_nesting(depth := depth + 1)
        to_flatten -= (wide := {heading for heading in to_flatten if len(_fields(table, heading)) > _MAX_FIELDS})
        kept |= wide
        wider = table_of([_flattened_row(row, to_flatten) for row in table.rows])
        table = replace(table, header=wider.header, rows=wider.rows)
    return table


def _nested_columns(table: Table) -> set[str]:
    return {name for row in table.rows for name, value in row.items() if isinstance(value, dict)}


def _fields(table: Table, heading: str) -> set[str]:
    return {name for row in table.rows if isinstance(value := row.get(heading), dict) for name in value}


def _flattened_row(row: Mapping[str, Any], headings: set[str]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for heading, value in row.items():
        if heading in headings and isinstance(value, dict):
            for name, inner in value.items():
                dotted = f"{heading}.{name}"
                flat[f"{dotted} (nested)" if dotted in row else dotted] = inner
        elif heading not in headings or value is not None:
            flat[heading] = value
    return flat

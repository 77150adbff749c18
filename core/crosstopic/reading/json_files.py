"""Reads JSON and JSON Lines."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from crosstopic.reading import limits
from crosstopic.reading.cells import Profiles
from crosstopic.reading.grids import table_from_grid
from crosstopic.reading.headings import named_as, role_of
from crosstopic.reading.leftovers import left_out_notices
from crosstopic.reading.nesting import flattened
from crosstopic.reading.records import records_in
from crosstopic.reading.responses import LAYOUTS, follow
from crosstopic.reading.table import Table, cell_text, is_missing, table_of

_SIMPLE_TYPES = {str, int, bool, list, type(None)}  # cells of these types need no conversion or flattening
_CARROT2_KEYS = {"documents", "language", "algorithm", "parameters"}
_SPACE = re.compile(r"\s*")
# Finds lone surrogates, which cannot be encoded. Tools that shorten tweets leave them when they cut an emoji.
_SURROGATE_ESCAPE = re.compile(r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.IGNORECASE)


def parse_json(text: str) -> Any:
    """Return the parsed value, or a list of values if several follow each other, as in JSON Lines."""
    if "\\ud" in text or "\\uD" in text:
        text = _SURROGATE_ESCAPE.sub(lambda match: match[1] or "", text)
    decoder, values, end = json.JSONDecoder(strict=False, parse_constant=lambda _: None), [], 0
    try:
        while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
            value, end = decoder.raw_decode(text, start)
            values.append(value)
            limits.check(len(values), limits.ROWS, "rows")
    except RecursionError:
        limits.refuse(limits.NESTING, "levels of nesting")
    _check_nesting(values)
    return values[0] if len(values) == 1 else values


def table_from_json(value: Any, header: bool | None = None, text_column: str | None = None) -> Table:
    for layout in LAYOUTS.values():
        pages = value if isinstance(value, list) and layout.rows else [value]  # a list of saved pages
        if pages and all(map(layout.matches, pages)):
            tables = list(map(layout.table, pages))
            whole = table_of([row for page in tables for row in page.rows])
            table = flattened(replace(tables[0], header=whole.header, rows=whole.rows))
            if layout is LAYOUTS["documents"] and len(pages) == 1:
                table = _with_carrot2_fields(table, pages[0])
            is_own_export = layout is LAYOUTS["documents"] and "clusters" in pages[0]
            hits = [hit for page in pages for hit in follow(page, layout.rows)]
            return table if is_own_export else table.noting(*left_out_notices(value, hits))
    records = records_in(value, text_column)
    if records and all(isinstance(row, list) for row in records):
        table = table_from_grid([[cell_text(cell) for cell in row] for row in records], header)
    else:
        table = table_from_values(records)
    return table.noting(*left_out_notices(value, records))


def table_from_values(values: list[Any]) -> Table:
    """Return a table with a row for each value. A mapping gives the row's columns; anything else is its text."""
    limits.check(len(values), limits.ROWS, "rows")
    names = dict.fromkeys(name for row in values if isinstance(row, Mapping) for name in row)
    if not all(isinstance(name, str) for name in names):
        values = [{str(k): v for k, v in row.items()} if isinstance(row, Mapping) else row for row in values]
    texts = sorted((str(name) for name in names if role_of(str(name))[0] == "text"), key=role_of)
    text = texts[0] if texts else "snippet"
    table = table_of([row if isinstance(row, Mapping) else {text: row} for row in values])
    if not {type(cell) for row in table.rows for cell in row.values()} <= _SIMPLE_TYPES:
        rows = [{name: None if is_missing(cell) else cell for name, cell in row.items()} for row in table.rows]
        table = flattened(replace(table, rows=list(rows)))
    return table.read_as(header=None if names else False)


def _with_carrot2_fields(table: Table, value: Mapping[str, Any]) -> Table:
    """Return the table with every field of a Carrot2 request marked as text, since Carrot2 clusters them all.

    If "documents" is the only key, this may not be a Carrot2 request, so only the fields with prose are marked.
    """
    if not value.keys() <= _CARROT2_KEYS:
        return table
    profiles = Profiles(table)
    fields = [heading for heading in table.header if named_as(heading).role in ("", "text", "title")]
    texts = [name for name in fields if profiles[name].is_prose or (len(value) > 1 and profiles[name].total_words)]
    title = min((name for name in texts if named_as(name).role == "title"), key=named_as, default=None)
    if len(texts := [name for name in texts if name != title]) < 2 and len(value) == 1:
        return table
    return replace(table, roles=dict(zip(["text"], texts, strict=False)), further_texts=tuple(texts[1:]))


def _check_nesting(level: list[Any]) -> None:
    depth = 0
    while level := [value for value in level if isinstance(value, list | dict)]:
        depth += 1
        limits.check_nesting(depth)
        level = [
            inner
            for value in level
            for inner in (value.values() if isinstance(value, dict) else value)
            if type(inner) is not str
        ]

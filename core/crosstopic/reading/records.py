"""Finds the records in JSON of any shape: inside wrapper objects, on several pages, or stored by column."""

from collections.abc import Collection, Iterator, Mapping
from itertools import accumulate
from typing import Any

from crosstopic.errors import CrosstopicError
from crosstopic.reading import limits
from crosstopic.reading.cells import SAMPLE_ROWS, Profiles, profile_of
from crosstopic.reading.headings import is_metadata, named_as, role_of
from crosstopic.reading.nesting import flattened
from crosstopic.reading.table import cell_text, table_of, unique_names

Path = tuple[str, ...]
_USUAL_LIST_KEYS = {"data", "results", "items", "records", "rows", "value", "children", "entries", "hits"}


def records_in(value: Any, text_column: str | None = None) -> list[Any]:
    """Return one item for each row. A top-level object that has the field `text_column` is itself a record."""
    if isinstance(value, Mapping) and text_column in value and isinstance(value[text_column], str):
        return [value]
    items = _items_of(value) if isinstance(value, Mapping) else value if isinstance(value, list) else [value]
    if all(isinstance(page, Mapping) or _is_page(page) for page in items) and any(map(_is_page, items)):
        items = [item for page in items for item in (page if isinstance(page, list) else [page])]
    while (
        items
        and all(isinstance(item, Mapping) for item in items)
        and (path := _path_to_records(items, text_column))
    ):
        items = _rows_under(items, path)
    return items


def _is_page(value: Any) -> bool:
    return isinstance(value, list) and (not value or isinstance(value[0], Mapping))


def _items_of(value: Mapping[str, Any]) -> list[Any]:
    """Return the rows of an object, which may hold columns, map ids to rows, wrap a list, or be a single row."""
    if rows := _from_split(value) or _from_columns(value):
        return rows
    if path := _path_to_records([value]):
        return _rows_under([value], path)
    if any(role_of(name)[0] in ("text", "title") and not isinstance(v, Mapping) for name, v in value.items()):
        return [value]
    if value and all(isinstance(row, Mapping) for row in value.values()):
        if len(value) > 1:
            return [{"id": key, **row} for key, row in value.items()]
        return (
            [value]
            if _measure_text([value])[1] and _has_string_field(*value.values())
            else _items_of(*value.values())
        )
    if value and all(key.isdecimal() for key in value):
        return [{"id": key, "text": text} for key, text in value.items()]
    raise _ambiguous_json_error(list(value))


def _has_string_field(record: Mapping[str, Any]) -> bool:
    return any(isinstance(value, str) for value in record.values())


def _from_split(value: Mapping[str, Any]) -> list[Any]:
    """Return the rows if one list has the column names and another the values, or else an empty list.

    pandas (orient="split") and database APIs write this form.
    """
    names = value.get("columns") or value.get("fields") or value.get("header") or value.get("headers")
    if not isinstance(names, list):
        return []
    names = unique_names(cell_text(name.get("name") if isinstance(name, Mapping) else name) for name in names)
    for key, rows in value.items():
        is_rows = key in _USUAL_LIST_KEYS or key == "values"
        if is_rows and isinstance(rows, list) and all(isinstance(r, list) and len(r) == len(names) for r in rows):
            return [dict(zip(names, row, strict=True)) for row in rows]
    return []


def _from_columns(value: Mapping[str, Any]) -> list[Any]:
    """Return the rows if each field is a column, or else an empty list.

    A column is a list of cells, or an object that maps row keys to cells.
    """
    named = next((cells for name, cells in value.items() if role_of(name)[0] in ("text", "title")), None)
    first = next(iter(value.values()), None) if named is None else named
    if isinstance(first, Mapping) and (named is not None or all(key.isdecimal() for key in first)):
        is_even = all(isinstance(cells, Mapping) and cells.keys() == first.keys() for cells in value.values())
        if is_even and not any(isinstance(cell, Mapping) for cell in first.values()):
            return [{name: cells[key] for name, cells in value.items()} for key in first]
    if not isinstance(first, list) or any(isinstance(cell, Mapping) for cell in first):
        return []
    lists = {name: cells for name, cells in value.items() if isinstance(cells, list)}
    if named is None:  # two lists of texts are two groups of rows, not two columns
        wordy = [cells for cells in lists.values() if profile_of(map(cell_text, cells[:SAMPLE_ROWS])).is_wordy]
        if len(wordy) > 1 or len(lists) < 2 or any(len(cells) != len(first) for cells in lists.values()):
            return []
    columns = {name: cells for name, cells in lists.items() if len(cells) == len(first)}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _path_to_records(parents: list[Any], text_column: str | None = None) -> Path | None:
    """Return the path to the list of records inside the parents, or None if the parents are the records."""
    sample = parents[:: max(1, len(parents) // SAMPLE_ROWS)]
    lists: dict[Path, list[Any]] = {}
    for parent in sample:
        for path, items in _lists_in(parent):
            lists.setdefault(path, []).extend(items[:SAMPLE_ROWS])
    # a list of strings in each of many objects holds tags or paragraphs, not records
    if len(parents) > 1:
        lists = {path: items for path, items in lists.items() if isinstance(items[0], Mapping)}
    if not lists or (text_column and any(text_column in parent for parent in sample)):
        return None
    own_words, own_role = _measure_text(sample, without={".".join(path) for path in lists})
    found = {path: _measure_text(items) for path, items in lists.items() if not is_metadata(".".join(path))}
    holding = [path for path, (words, _) in found.items() if words > 2 * own_words]
    # These are records with their own text, so lists are replies or attachments, unless that text is only a title.
    if len(parents) > 1 and own_words:
        holding = [path for path in holding if own_role == "title" and found[path][1] == "text"]
    if not holding:
        is_wrapper = len(parents) == len(lists) == 1 and not own_role and not _is_keyed_by_id(parents[0], *lists)
        return next(iter(lists)) if is_wrapper else None
    holding = [path for path in holding if isinstance(lists[path][0], Mapping)] or holding
    shallowest = min(map(len, holding))
    holding = [path for path in holding if len(path) == shallowest]
    holding = [path for path in holding if path[-1].casefold() in _USUAL_LIST_KEYS] or holding
    if len(holding) > 1:
        if _is_keyed_by_id(parents[0], holding[0]):
            return None
        raise _ambiguous_json_error([".".join(path) for path in holding])
    return holding[0]


def _is_keyed_by_id(parent: Mapping[str, Any], path: Path) -> bool:
    """Return whether the parent maps ids to objects with the same keys, and `path` leads into one of them."""
    shapes = {frozenset(value) if isinstance(value, Mapping) else None for value in parent.values()}
    return len(path) > 1 and len(parent) > 1 and len(shapes) == 1


def _lists_in(value: Mapping[str, Any], path: Path = ()) -> Iterator[tuple[Path, list[Any]]]:
    for name, inner in value.items():
        if isinstance(inner, Mapping):
            yield from _lists_in(inner, (*path, name))
        elif isinstance(inner, list) and inner:
            yield (*path, name), inner


def _measure_text(items: list[Any], without: Collection[str] = ()) -> tuple[float, str]:
    """Return the number of words in the items' text fields, and the best role among them: "text", "title" or "".

    Fields under the dotted paths in `without` are not counted.
    """
    rows = [item if isinstance(item, Mapping) else {"": cell_text(item)} for item in items[: 2 * SAMPLE_ROWS]]
    table = flattened(table_of(list(rows)))
    profiles, words, roles = Profiles(table), 0.0, set()
    for heading in table.header:
        role = named_as(heading).role
        listed = [cell[0] for row in table.rows if isinstance(cell := row.get(heading), list) and cell]
        are_paragraphs = role and len(items) > 1 and not any(isinstance(item, Mapping) for item in listed)
        paths = accumulate(heading.split(".", limits.NESTING), "{}.{}".format)
        may_be_records = any(path in without for path in paths) or (listed and not are_paragraphs)
        if is_metadata(heading) or may_be_records:
            continue
        profile = profiles[heading]
        is_named = role in ("text", "title") and (len(items) < 2 or profile.distinct > 1)
        if profile.total_words and (is_named or profile.is_prose):
            words += profile.total_words
            roles.add(role)
    return words, next((role for role in ("text", "title") if role in roles), "")


def _rows_under(parents: list[Any], path: Path) -> list[Any]:
    """Return the records at `path` in all parents.

    With several parents, each record also gets its parent's simple fields, such as the product of a review.
    """
    rows: list[Any] = []
    for parent in parents:
        items = _items_at(parent, path)
        plain = {name: value for name, value in parent.items() if not isinstance(value, Mapping | list)}
        limits.check_table(len(rows) + len(items), len(plain) if len(parents) > 1 else 1)
        for item in items:
            if len(parents) > 1 and isinstance(item, Mapping):
                item = {**item, **{_parent_field_name(name, item): value for name, value in plain.items()}}
            rows.append(item)
    return rows


def _items_at(value: Any, path: Path) -> list[Any]:
    """Return the list at `path`. A single item counts as a list, because XML converters write one that way."""
    for name in path:
        value = value.get(name) if isinstance(value, Mapping) else None
    return value if isinstance(value, list) else [value] if value and isinstance(value, Mapping | str) else []


def _parent_field_name(name: str, record: Mapping[str, Any]) -> str:
    """Return the column name for a parent's field, with a prefix if it could be mistaken for the record's own."""
    return f"parent {name}" if name in record or role_of(name)[0] not in ("", "query") else name


def _ambiguous_json_error(keys: list[str]) -> CrosstopicError:
    return CrosstopicError(
        f"Cannot tell which part of this JSON holds the texts; its keys are: {', '.join(keys[:20])}. "
        'Give a list of texts, or of objects with "title" and "snippet".'
    )

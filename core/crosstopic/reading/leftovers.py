"""Texts in a JSON file that are in none of its rows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from crosstopic.reading.cells import word_count
from crosstopic.reading.headings import is_metadata, role_of
from crosstopic.reading.records import Path

_FEWEST_WORDS = 3  # of a text whose key does not name it as one
_NAMED_PLACES = 3


def left_out_notices(value: Any, rows: Sequence[Any]) -> list[str]:
    """A notice of the texts in other lists than the one that was read, if there are any."""
    if rows is value or not rows:
        return []
    # By identity, since a row may be a new mapping of the same cells.
    taken = {id(part) for row in rows for part in (row, *(row.values() if isinstance(row, Mapping) else ()))}
    keys = {name for row in rows if isinstance(row, Mapping) for name in row}
    are_bare_texts = all(isinstance(row, str) for row in rows)
    places: Counter[str] = Counter()
    for path, text, is_listed in _strings(value, taken):
        key = path[-1] if path else ""
        is_named = role_of(key)[0] in ("text", "title")
        is_like_a_row = is_named and key in keys and len(path) > 1
        is_text = word_count(text) >= (1 if is_named or are_bare_texts else _FEWEST_WORDS)
        if (is_listed or is_like_a_row) and is_text and not is_metadata(".".join(path)):
            places[".".join(path)] += 1
    named = ", ".join(repr(place) for place, _ in places.most_common(_NAMED_PLACES))
    notice = (
        f"Texts outside the rows were left out: {places.total():,} under {named}"
        f"{', ...' * (len(places) > _NAMED_PLACES)}. To read them, save their list as a file of its own."
    )
    return [notice] if places else []


def _strings(
    value: Any, taken: set[int], path: Path = (), is_listed: bool = False
) -> Iterator[tuple[Path, str, bool]]:
    """Each string that is not taken, with its path and whether it is within a list."""
    if id(value) in taken:
        return
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _strings(inner, taken, (*path, name), is_listed)
    elif isinstance(value, list):
        for inner in value:
            # Several objects at the top are pages, whose own fields are no more rows than one page's are.
            yield from _strings(inner, taken, path, is_listed or bool(path) or not isinstance(inner, Mapping))
    elif isinstance(value, str):
        yield path, value, is_listed

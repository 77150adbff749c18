"""Texts in a JSON file that are in none of its rows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from crosstopic.reading.cells import word_count
from crosstopic.reading.headings import is_metadata, role_of

_FEWEST_WORDS = 3  # of a text whose key does not name it as one
_NAMED_PLACES = 3


def left_out_notices(value: Any, rows: Sequence[Any]) -> list[str]:
    """A notice of the texts in other lists than the one that was read, if there are any."""
    if rows is value:
        return []
    # By identity, since a row may be a new mapping of the same cells.
    taken = {id(part) for row in rows for part in (row, *(row.values() if isinstance(row, Mapping) else ()))}
    places = Counter(_places(value, taken, (), False))
    named = ", ".join(repr(place) for place, _ in places.most_common(_NAMED_PLACES))
    notice = (
        f"Texts outside the rows were left out: {places.total():,} under {named}"
        f"{', ...' * (len(places) > _NAMED_PLACES)}. To read them, save their list as a file of its own."
    )
    return [notice] if places else []


def _places(value: Any, taken: set[int], path: tuple[str, ...], is_listed: bool) -> Iterator[str]:
    """The dotted path of each text that is in a list and not taken."""
    if id(value) in taken:
        return
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _places(inner, taken, (*path, name), is_listed)
    elif isinstance(value, list):
        for inner in value:
            # Several objects at the top are pages, whose own fields are no more rows than one page's are.
            yield from _places(inner, taken, path, is_listed or bool(path) or not isinstance(inner, Mapping))
    elif isinstance(value, str) and is_listed and not is_metadata(place := ".".join(path)):
        is_named = bool(path) and role_of(path[-1])[0] in ("text", "title")
        if word_count(value) >= (1 if is_named else _FEWEST_WORDS):
            yield place

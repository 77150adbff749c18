"""Reports the texts of a JSON file that were not read into any row."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from crosstopic.reading.cells import word_count
from crosstopic.reading.headings import is_metadata, role_of
from crosstopic.reading.records import Path
from crosstopic.reading.table import first_few

_MIN_WORDS = 3  # for a string to count as a text, unless its key says that it is one
_MAX_PATHS_IN_NOTICE = 3


def left_out_notices(value: Any, rows: Sequence[Any]) -> list[str]:
    """Return a notice that counts the texts in `value` that are outside `rows`, or no notice if there are none."""
    if rows is value or not rows:
        return []
    # Compare cells by identity too, because a row may be a new mapping that holds the same cells.
    taken = {id(part) for row in rows for part in (row, *(row.values() if isinstance(row, Mapping) else ()))}
    keys = {name for row in rows if isinstance(row, Mapping) for name in row}
    are_bare_texts = all(isinstance(row, str) for row in rows)
    places: Counter[str] = Counter()
    for path, text, is_listed in _strings(value, taken):
        key = path[-1] if path else ""
        is_named = role_of(key)[0] in ("text", "title")
        is_like_a_row = is_named and key in keys and len(path) > 1
        is_text = word_count(text) >= (1 if is_named or are_bare_texts else _MIN_WORDS)
        if (is_listed or is_like_a_row) and is_text and not is_metadata(".".join(path)):
            places[".".join(path)] += 1
    named = first_few([repr(place) for place, _ in places.most_common()], _MAX_PATHS_IN_NOTICE)
    notice = (
        f"Texts outside the rows were left out: {places.total():,} under {named}. "
        "To read them, save their list as a file of its own."
    )
    return [notice] if places else []


def _strings(
    value: Any, taken: set[int], path: Path = (), is_listed: bool = False
) -> Iterator[tuple[Path, str, bool]]:
    """Yield each string outside the objects in `taken`, with its path and whether it is inside a list."""
    if id(value) in taken:
        return
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _strings(inner, taken, (*path, name), is_listed)
    elif isinstance(value, list):
        for inner in value:
            # Objects in the top-level list are pages. Their own fields do not count as list items.
            yield from _strings(inner, taken, path, is_listed or bool(path) or not isinstance(inner, Mapping))
    elif isinstance(value, str):
        yield path, value, is_listed

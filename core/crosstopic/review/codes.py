"""Answers that were written as codes: in a column of the input, or in a cell of a file."""

import re
from ast import literal_eval
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any
from unicodedata import normalize

from crosstopic.data.documents import no_column
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import listed
from crosstopic.reading.table import as_typed, cell_text, loosely
from crosstopic.result import Result
from crosstopic.review.asking import topics
from crosstopic.review.teaching import add_category, teach
from crosstopic.settings.labels import OTHER_LABEL

Codes = dict[int, list[str]]  # by row

_SEPARATOR = re.compile(r"[;；|\r\n]")
_NO_TOPIC = {OTHER_LABEL.casefold(), "none", "none of these"}
_NOT_ANSWERED = {"", "-", "–", "?", "na", "n/a", "#n/a", "nan", "null"}
_MOST_NEW_CATEGORIES = 100  # a column with more is one of free text or of ids
_MOST_CODES_IN_MESSAGE = 5


def teach_from_column(result: Result, column: str) -> Result:
    """Return the result taught by one of the input's own columns, in which some rows have codes.

    A code that is not a topic's label becomes a category. A row with an empty cell stays unanswered.
    """
    require_whole_texts(result)
    headings = {loosely(heading): heading for heading in result.column_names}
    heading = column if column in result.column_names else headings.get(loosely(column))
    if heading is None:
        raise no_column(column, result.column_names)
    cells = {row: document.own_columns.get(heading) for row, document in enumerate(result.documents)}
    if not (codes := codes_in(result, cells)):
        raise CrosstopicError(f"No row with a text has a code in the column {heading!r}.")
    return teach(with_categories_for(result, codes, may_add=True), codes)


def require_whole_texts(result: Result) -> None:
    if result.collection.is_split:
        raise CrosstopicError(
            "These codes are for whole texts, but the texts were split into points. "
            "Cluster them without `split`: a text can still have several categories."
        )


def codes_in(result: Result, cells: Mapping[int, Any]) -> Codes:
    """Return the codes of each row that has a text and an answer. "None" and "Other" give an empty list.

    Semicolons, bars and line ends separate codes. A comma does so only before or after a code that also stands
    alone, because a code such as "Prices, fees" may hold one. A code is spelt as its topic is, or as first seen.
    """
    spelling = {loosely(topic.label): topic.label for topic in topics(result)}
    parts = {row: _parts(cell, spelling) for row, cell in cells.items() if result.collection.position[row] >= 0}
    alone = {loosely(part) for found in parts.values() for part in found if "," not in part} | spelling.keys()
    codes: Codes = {}
    for row, found in parts.items():
        names = [name for part in found for name in _cut_at_commas(part, spelling, alone)]
        if names := [name for name in names if loosely(name) in spelling or loosely(name) not in _NOT_ANSWERED]:
            kept = (name for name in names if loosely(name) in spelling or loosely(name) not in _NO_TOPIC)
            codes[row] = list(dict.fromkeys(spelling.setdefault(loosely(name), name) for name in kept))
    return codes


def with_categories_for(result: Result, codes: Codes, may_add: bool) -> Result:
    """Return the result with a category for each code that is not a topic's label."""
    labels = {topic.label for topic in topics(result)}
    new = list(dict.fromkeys(code for found in codes.values() for code in found if code not in labels))
    if new and not may_add:
        raise CrosstopicError(
            f"There is no topic {_quoted(new)}. Correct the spelling, or allow new categories. "
            f"The topics are {listed([f'“{topic.label}”' for topic in topics(result)], 20)}."
        )
    if len(new) > _MOST_NEW_CATEGORIES:
        raise CrosstopicError(
            f"There are {len(new):,} different codes, such as {_quoted(new[:2])}. At most "
            f"{_MOST_NEW_CATEGORIES} can become categories. Is that the right column?"
        )
    return add_category(result, new) if new else result


def _parts(cell: Any, labels: Mapping[str, str]) -> list[str]:
    if isinstance(cell, str):
        if loosely(cell := as_typed(cell)) in labels:
            return [cell]
        if cell.lstrip().startswith("["):  # a list, as JSON or as pandas writes it in a CSV file
            with suppress(ValueError, SyntaxError, TypeError, RecursionError):
                cell = literal_eval(cell)
    items = cell if isinstance(cell, Iterable) and not isinstance(cell, str | bytes | Mapping) else [cell]
    return [
        " ".join(part.split()) for item in items for part in _SEPARATOR.split(normalize("NFC", cell_text(item)))
    ]


def _cut_at_commas(part: str, labels: Mapping[str, str], alone: set[str]) -> list[str]:
    pieces, names = part.split(",", _MOST_NEW_CATEGORIES), []
    while pieces:  # take the longest run of pieces that is one label
        length = next((n for n in range(len(pieces), 1, -1) if loosely(",".join(pieces[:n])) in labels), 1)
        names.append(",".join(pieces[:length]).strip())
        del pieces[:length]
    return names if any(loosely(name) in alone for name in names if name) else [part]


def _quoted(codes: list[str]) -> str:
    return listed([f"“{code[:60]}”" for code in codes], _MOST_CODES_IN_MESSAGE)

"""Finds which rows of a grid are its header."""

import re
import string
from collections import Counter
from collections.abc import Collection
from statistics import median

from crosstopic.reading.cells import has_value, is_numeric, is_question, is_url, word_count
from crosstopic.reading.headings import UNAMBIGUOUS_RANKS, is_metadata, plain_name, role_of
from crosstopic.reading.table import loosely

Grid = list[list[str]]
_MAX_HEADER_ROWS = 3  # a survey's export may have a code, a question and an import key for each column
_MAX_ROWS_SEARCHED = 40  # for a header
_SAMPLE_ROWS = 200  # that are read to see what a column holds
_MAX_QUESTION_WORDS = 40
_MIN_ROWS_TO_COMPARE = 5  # below a first cell, to tell whether it differs from them
_QUESTION_CODE = re.compile(r"[A-Za-z]{1,3}\d\w*")
_YOU_OR_WE = re.compile(r"\b(you|your|we|our|vous|votre|nous|sie|ihre?n?|wir|usted|você)\b|您", re.IGNORECASE)
_UNIT = re.compile(r"[(\[].+[)\]]|[^\d\s]{1,5}")
_IMPORT_KEY = re.compile(r"\{.ImportId")  # Qualtrics' third row
WEB_OF_SCIENCE = {"TI": "title", "AB": "text"}  # its export names each column by a tag
ANSWER_KINDS = {"response", "openendedresponse"}  # what SurveyMonkey writes under a question


def named_header(grid: Grid, chosen: Collection[str] = ()) -> int | None:
    """Return the index of a header row that is recognised by its headings, or None.

    This is the first row with a `chosen` heading or Web of Science's tags. Otherwise it is the row that names the
    most roles, one of which must be the text or the title.
    """
    wanted, known = set(map(loosely, chosen)), []
    for number, row in enumerate(grid[:_MAX_ROWS_SEARCHED]):
        roles = {role_of(cell)[0] for cell in row} - {""}
        if not wanted.isdisjoint(map(loosely, row)) or WEB_OF_SCIENCE.keys() <= set(row):
            return number
        is_named = roles & {"text", "title"} and (len(roles) > 1 or _single_name_is_heading(grid, number))
        if is_named and not _is_among_data(grid, number):
            known.append((-len(roles), -filled(row), number))
    return min(known)[2] if known else None


def first_full_row(grid: Grid) -> int:
    """Return the index of the first row that has the usual number of filled cells. Rows above it are titles.

    A header may have empty cells, so the row just before that one can count too.
    """
    usual = Counter(map(filled, grid[:_SAMPLE_ROWS])).most_common(1)[0][0]
    first = next(number for number, row in enumerate(grid) if filled(row) >= usual)
    is_cut_header = first > 0 and 2 * filled(grid[first - 1]) > usual > 2
    return first - 1 if is_cut_header and not looks_like_header(grid, first) else first


def looks_like_header(grid: Grid, number: int) -> bool:
    """Return whether the row's cells differ from the cells below them, as headings do.

    One strong sign is enough, or two weak signs.
    """
    cells = [cell.strip() for cell in grid[number]]
    # a frame's default names
    if cells == [str(place) for place in range(len(cells))] and len(cells) > 1:
        return True
    if filled(cells) < 2 or any(map(is_url, cells)):
        return False
    strong_signs = weak_signs = 0
    below = header_rows(grid, number).stop
    for place, cell in enumerate(cells):
        if not cell or not (column := _column(grid, below, place)):
            continue
        if cell in column or _is_numbered_like(cell, column) or (is_numeric(cell) and _is_mostly_numeric(column)):
            return False
        length, usual = word_count(cell), median(map(word_count, column))
        is_label = length > 0 and has_value(cell)
        strong_signs += is_label and (usual == 0 or _is_mostly_numeric(column))
        strong_signs += is_label and _is_known_label(cell) and not any(map(_is_known_label, column))
        is_short = is_label and length <= 3 and usual >= 3 * length
        is_shortest = is_short and 2 * length < min(map(word_count, column)) and cell[-1].isalnum()
        strong_signs += is_shortest and length <= 2
        weak_signs += is_short and not is_question(cell)
        weak_signs += is_question(cell)
        # The column holds a few categories, and this cell is not one of them.
        weak_signs += len(column) >= 2 * _MIN_ROWS_TO_COMPARE and len(set(column)) <= len(column) / 3
    return strong_signs > 0 or weak_signs > 1


def has_single_column_header(grid: Grid, is_table: bool) -> bool:
    """Return whether the first cell of a single column is its header.

    It is if it is a question to the reader above answers or, in a table file, one word above sentences.
    """
    first, column = "".join(grid[0]).strip(), ["".join(row).strip() for row in grid[1:_SAMPLE_ROWS]]
    if len(column) < _MIN_ROWS_TO_COMPARE or first in column:
        return False
    if is_question(first) and word_count(first) <= _MAX_QUESTION_WORDS and _YOU_OR_WE.search(first):
        return _are_answers(column)
    return is_table and first.isidentifier() and word_count(first) == 1 and min(map(word_count, column)) >= 3


def header_rows(grid: Grid, number: int) -> range:
    """Return the indices of all rows of the header that includes row `number`."""
    start = number - 1 if number and _continues_header(grid, number - 1, number) else number
    end = start + 1
    while end < min(start + _MAX_HEADER_ROWS, len(grid)) and _continues_header(grid, start, end):
        end += 1
    return range(start, max(end, number + 1))


def is_import_key(row: list[str]) -> bool:
    return all(_IMPORT_KEY.match(cell) for cell in map(str.strip, row) if cell)


def filled(row: list[str]) -> int:
    """Return the number of cells that are not blank."""
    return sum(bool(cell.strip()) for cell in row)


def _continues_header(grid: Grid, top: int, number: int) -> bool:
    """Return whether row `number` continues the header that starts at row `top`.

    Such a row has no numbers. It explains the top row with units, questions or a survey tool's own labels.
    """
    if filled(grid[number]) and is_import_key(grid[number]):
        return True
    width = len(grid[number])
    upper, lower = ([cell.strip() for cell in [*grid[n], *[""] * width][:width]] for n in (top, number))
    if any(map(is_numeric, lower)) or upper == lower:
        return False
    columns = [_column(grid, number + 1, place) for place in range(width)]
    numeric = {place for place in range(width) if _is_mostly_numeric(columns[place])}
    if numeric and ANSWER_KINDS.intersection(map(plain_name, lower)) and not lower[min(numeric)]:
        return bool(upper[min(numeric)])
    if 4 * filled(upper) < 3 * width or not all(upper[place] for place in numeric):
        return False  # the upper row is a title
    if all(place in numeric and _UNIT.fullmatch(cell) for place, cell in enumerate(lower) if cell):
        return filled(lower) > 0
    labelled = sum(has_value(lower[place]) and lower[place] not in columns[place] for place in numeric)
    restates = any(
        cell and plain_name(cell) == plain_name(above) for above, cell in zip(upper, lower, strict=True)
    )
    asked = [place for place in range(width) if is_question(lower[place]) and _are_answers(columns[place])]
    if not numeric:
        return width > 1 and any(_QUESTION_CODE.fullmatch(upper[place]) for place in asked)
    return labelled == len(numeric) and (restates or bool(asked) or labelled > 2)


def _single_name_is_heading(grid: Grid, number: int) -> bool:
    """Return whether a row with only one known name is a header.

    One name is weak evidence: "feedback" may also be a text, or a category next to a text.
    """
    row, above, below = grid[number], grid[:number], grid[number + 1 : number + _SAMPLE_ROWS]
    place = next(n for n, cell in enumerate(row) if role_of(cell)[0])
    column = _column(grid, number + 1, place)
    if filled(row) == 1 and all(filled(other) <= 1 for other in below):
        stands_out = not any(map(filled, above[-1:])) or role_of(row[place])[1] < UNAMBIGUOUS_RANKS
        return stands_out and sum(map(filled, above)) < 4
    beside_a_text = max(map(word_count, row)) > 4 and median([*map(word_count, column), 0]) < 3
    after_data = any(filled(other) >= max(filled(row), 2) for other in above)
    is_a_value = row[place].strip() in column and not _is_repeated(grid, number)
    return not (is_a_value or beside_a_text or after_data)


def _is_among_data(grid: Grid, number: int) -> bool:
    """Return whether the row is data like the rows around it, as "7, Website, Feedback" is despite its names."""
    row = grid[number]
    if not any(filled(other) >= max(filled(row), 2) for other in grid[:number]):
        return False
    return any(
        is_numeric(cell) or cell.strip() in _column(grid, number + 1, place) for place, cell in enumerate(row)
    )


def _is_numbered_like(cell: str, column: list[str]) -> bool:
    """Return whether the cell differs from its column only by a final number, as r0 above r1 and r2 does."""
    stem = cell.rstrip(string.digits)
    return stem not in ("", cell) and all(other.rstrip(string.digits) == stem for other in column)


def _is_repeated(grid: Grid, number: int) -> bool:
    """Return whether this row of short cells occurs again below, as a header does in concatenated files."""
    row = grid[number]
    return (
        filled(row) > 1
        and all(len(cell.split()) <= 2 for cell in row)
        and row in grid[number + 1 : number + _SAMPLE_ROWS]
    )


def _column(grid: Grid, start: int, place: int) -> list[str]:
    cells = (row[place].strip() for row in grid[start : start + _SAMPLE_ROWS] if place < len(row))
    return [cell for cell in cells if cell and not _IMPORT_KEY.match(cell)]


def _is_mostly_numeric(column: list[str]) -> bool:
    return 3 * sum(map(is_numeric, column)) >= 2 * len(column) > 0


def _are_answers(column: list[str]) -> bool:
    return 5 * sum(map(is_question, column)) <= len(column)


def _is_known_label(cell: str) -> bool:
    is_short = len(cell.split()) <= 2
    return is_short and bool(role_of(cell)[0] or is_metadata(cell) or _QUESTION_CODE.fullmatch(cell))

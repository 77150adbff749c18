"""Where a grid's header is, and how many rows it has."""

import re
import string
from collections import Counter
from collections.abc import Collection
from statistics import median

from crosstopic.reading.cells import has_value, is_address, is_figure, is_question, word_count
from crosstopic.reading.headings import PLAINEST_NAMES, is_metadata, plain_name, role_of
from crosstopic.reading.table import loosely

Grid = list[list[str]]
MOST_HEADER_ROWS = 3  # a survey's export may have a code, a question and an import key for each column
_TOP = 40  # rows in which a header is looked for
_BELOW = 200  # rows that show what a column holds
_LONGEST_QUESTION = 40  # words
_ENOUGH_ROWS = 5  # to say that a first cell is unlike the rest of its column
_QUESTION_CODE = re.compile(r"[A-Za-z]{1,3}\d\w*")
_ASKS_THE_READER = re.compile(
    r"\b(you|your|we|our|vous|votre|nous|sie|ihre?n?|wir|usted|você)\b|您", re.IGNORECASE
)
_UNIT = re.compile(r"[(\[].+[)\]]|[^\d\s]{1,5}")
_IMPORT_KEY = re.compile(r"\{.ImportId")  # Qualtrics' third row
WEB_OF_SCIENCE = {"TI": "title", "AB": "text"}  # its export names each column by a tag
ANSWER_KINDS = {"response", "openendedresponse"}  # what SurveyMonkey writes under a question


def named_header(grid: Grid, chosen: Collection[str] = ()) -> int | None:
    """The row near the top that has a `chosen` heading, or else names the most columns, a text among them."""
    wanted, known = set(map(loosely, chosen)), []
    for number, row in enumerate(grid[:_TOP]):
        roles = {role_of(cell)[0] for cell in row} - {""}
        if not wanted.isdisjoint(map(loosely, row)) or WEB_OF_SCIENCE.keys() <= set(row):
            return number
        is_named = roles & {"text", "title"} and (len(roles) > 1 or _is_more_than_a_word(grid, number))
        if is_named and not _is_among_data(grid, number):
            known.append((-len(roles), -filled(row), number))
    return min(known)[2] if known else None


def first_full_row(grid: Grid) -> int:
    """Rows above it are titles. Answers may be missing, and so may a header's cells, so "full" is lenient."""
    usual = Counter(map(filled, grid[:_BELOW])).most_common(1)[0][0]
    first = next(number for number, row in enumerate(grid) if filled(row) >= usual)
    is_cut_header = first > 0 and 2 * filled(grid[first - 1]) > usual > 2
    return first - 1 if is_cut_header and not looks_like_header(grid, first) else first


def looks_like_header(grid: Grid, number: int) -> bool:
    """A header's cells are unlike the cells under them. One sure sign will do, or two hints."""
    cells = [cell.strip() for cell in grid[number]]
    if cells == [str(place) for place in range(len(cells))] and len(cells) > 1:  # a frame with no names
        return True
    if filled(cells) < 2 or any(map(is_address, cells)):
        return False
    sure = hints = 0
    below = header_rows(grid, number).stop
    for place, cell in enumerate(cells):
        if not cell or not (column := _column(grid, below, place)):
            continue
        if cell in column or _is_numbered_like(cell, column) or (is_figure(cell) and _is_figures(column)):
            return False
        length, usual = word_count(cell), median(map(word_count, column))
        is_label = length > 0 and has_value(cell)
        sure += is_label and (usual == 0 or _is_figures(column))
        sure += is_label and _is_known_label(cell) and not any(map(_is_known_label, column))
        is_short = is_label and length <= 3 and usual >= 3 * length
        is_shortest = is_short and 2 * length < min(map(word_count, column)) and cell[-1].isalnum()
        sure += is_shortest and length <= 2
        hints += is_short and not is_question(cell)
        hints += is_question(cell)
        hints += (
            len(column) >= 2 * _ENOUGH_ROWS and len(set(column)) <= len(column) / 3
        )  # not one of the categories
    return sure > 0 or hints > 1


def heads_one_column(grid: Grid, is_table: bool) -> bool:
    """A question to the reader above answers, or, in a table, a single word above sentences."""
    first, column = "".join(grid[0]).strip(), ["".join(row).strip() for row in grid[1:_BELOW]]
    if len(column) < _ENOUGH_ROWS or first in column:
        return False
    if is_question(first) and word_count(first) <= _LONGEST_QUESTION and _ASKS_THE_READER.search(first):
        return _are_answers(column)
    return is_table and first.isidentifier() and word_count(first) == 1 and min(map(word_count, column)) >= 3


def header_rows(grid: Grid, number: int) -> range:
    """All the rows of the header that the row at `number` belongs to."""
    start = number - 1 if number and _continues(grid, number - 1, number) else number
    end = start + 1
    while end < min(start + MOST_HEADER_ROWS, len(grid)) and _continues(grid, start, end):
        end += 1
    return range(start, max(end, number + 1))


def is_import_key(row: list[str]) -> bool:
    return all(_IMPORT_KEY.match(cell) for cell in map(str.strip, row) if cell)


def filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _continues(grid: Grid, top: int, number: int) -> bool:
    """Whether a row is a further header row: it has no figure where the rows below have, and explains the top."""
    if filled(grid[number]) and is_import_key(grid[number]):
        return True
    width = len(grid[number])
    upper, lower = ([cell.strip() for cell in [*grid[n], *[""] * width][:width]] for n in (top, number))
    if any(map(is_figure, lower)) or upper == lower:
        return False
    columns = [_column(grid, number + 1, place) for place in range(width)]
    figures = {place for place in range(width) if _is_figures(columns[place])}
    if figures and ANSWER_KINDS.intersection(map(plain_name, lower)) and not lower[min(figures)]:
        return bool(upper[min(figures)])
    if 4 * filled(upper) < 3 * width or not all(upper[place] for place in figures):
        return False  # the upper row is a title
    if all(place in figures and _UNIT.fullmatch(cell) for place, cell in enumerate(lower) if cell):
        return filled(lower) > 0
    labelled = sum(has_value(lower[place]) and lower[place] not in columns[place] for place in figures)
    restates = any(
        cell and plain_name(cell) == plain_name(above) for above, cell in zip(upper, lower, strict=True)
    )
    asked = [place for place in range(width) if is_question(lower[place]) and _are_answers(columns[place])]
    if not figures:
        return width > 1 and any(_QUESTION_CODE.fullmatch(upper[place]) for place in asked)
    return labelled == len(figures) and (restates or bool(asked) or labelled > 2)


def _is_more_than_a_word(grid: Grid, number: int) -> bool:
    """One known name proves little: "feedback" may as well be a text, or a category beside one."""
    row, above, below = grid[number], grid[:number], grid[number + 1 : number + _BELOW]
    place = next(n for n, cell in enumerate(row) if role_of(cell)[0])
    column = _column(grid, number + 1, place)
    if filled(row) == 1 and all(filled(other) <= 1 for other in below):
        set_off = not any(map(filled, above[-1:])) or role_of(row[place])[1] < PLAINEST_NAMES
        return set_off and sum(map(filled, above)) < 4
    beside_a_text = max(map(word_count, row)) > 4 and median([*map(word_count, column), 0]) < 3
    after_data = any(filled(other) >= max(filled(row), 2) for other in above)
    is_a_value = row[place].strip() in column and not _is_repeated(grid, number)
    return not (is_a_value or beside_a_text or after_data)


def _is_among_data(grid: Grid, number: int) -> bool:
    """A row such as "7, Website, Feedback" has known names too, but is like the rows around it."""
    row = grid[number]
    if not any(filled(other) >= max(filled(row), 2) for other in grid[:number]):
        return False
    return any(
        is_figure(cell) or cell.strip() in _column(grid, number + 1, place) for place, cell in enumerate(row)
    )


def _is_numbered_like(cell: str, column: list[str]) -> bool:
    """As r0 is above r1 and r2."""
    stem = cell.rstrip(string.digits)
    return stem not in ("", cell) and all(other.rstrip(string.digits) == stem for other in column)


def _is_repeated(grid: Grid, number: int) -> bool:
    """As it is where files were joined end to end."""
    row = grid[number]
    return (
        filled(row) > 1
        and all(len(cell.split()) <= 2 for cell in row)
        and row in grid[number + 1 : number + _BELOW]
    )


def _column(grid: Grid, start: int, place: int) -> list[str]:
    cells = (row[place].strip() for row in grid[start : start + _BELOW] if place < len(row))
    return [cell for cell in cells if cell and not _IMPORT_KEY.match(cell)]


def _is_figures(column: list[str]) -> bool:
    return 3 * sum(map(is_figure, column)) >= 2 * len(column) > 0


def _are_answers(column: list[str]) -> bool:
    return 5 * sum(map(is_question, column)) <= len(column)


def _is_known_label(cell: str) -> bool:
    is_short = len(cell.split()) <= 2
    return is_short and bool(role_of(cell)[0] or is_metadata(cell) or _QUESTION_CODE.fullmatch(cell))

"""Reads plain text: one text on each line, or cells separated by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Collection

from crosstopic.errors import CrosstopicError
from crosstopic.reading import limits
from crosstopic.reading.cells import is_numeric
from crosstopic.reading.grids import table_from_grid
from crosstopic.reading.headers import Grid, named_header
from crosstopic.reading.lines import LINE_END, paragraphs
from crosstopic.reading.table import Table

_SEPARATORS = ",;\t|"
NO_SEPARATOR = "\x1f"  # as a delimiter, makes each line one cell, which may still be quoted
_SAMPLE_LINES = 60
SAMPLE_CHARACTERS = 200_000
_QUOTED = re.compile(r'(?<![^,;\t|\r\n])"[^"]*(?:""[^"]*)*"(?![^,;\t|\r\n])')
_MIN_LINES_TO_SPLIT = 5  # a short quoted text has fewer, unless it has empty lines
_MARKDOWN_RULE = re.compile(r"(?=.*\|)\s*+\|?\s*+:?-++:?\s*+(\|\s*+:?-++:?\s*+)*+\|?\s*+")
_LINE_BREAK = re.compile(r"<br ?/?>")

csv.field_size_limit(limits.FILE_MEGABYTES * limits.MEGABYTE)


def table_from_text(text: str, is_table: bool, header: bool | None, chosen: Collection[str]) -> Table:
    """Return the table in a plain text.

    `is_table` is true if the file's name or the user says that it is a table. Otherwise lines are split into cells
    only if the text has a known header, has tabs, or is a Markdown table.
    """
    start = text[:SAMPLE_CHARACTERS]
    if _is_markdown(start):
        return _markdown_table(text, header, chosen)
    separator = separator_of(start, is_table, chosen)
    has_cells = separator or (is_table and _QUOTED.search(start))
    if not has_cells and (joined := paragraphs(LINE_END.split(text))):
        grid = [[paragraph] for paragraph in joined]
        notices = ["The lines are wrapped, so each paragraph is one text. For one a line, remove the empty lines."]
    elif separator or is_table:
        grid, notices = _cells(text, separator)
    else:
        grid, notices = [[line] for line in LINE_END.split(text)], []
    return table_from_grid(grid, header, chosen, is_table).noting(*notices)


def _is_markdown(start: str) -> bool:
    """Return whether the text is a Markdown table.

    It needs a separator line such as `|---|`. If that is not the second line, most lines must have a bar.
    """
    lines = [line for line in _first_lines(start) if line.strip()]
    rule = next((number for number, line in enumerate(lines) if _MARKDOWN_RULE.fullmatch(line)), 0)
    return rule > 0 and (rule == 1 or 2 * sum("|" in line for line in lines) > len(lines))


def _markdown_table(text: str, header: bool | None, chosen: Collection[str]) -> Table:
    lines = [line.strip() for line in LINE_END.split(text) if line.strip() and not _MARKDOWN_RULE.fullmatch(line)]
    rows = (re.split(r"(?<!\\)\|", line.removeprefix("|")) for line in lines if "|" in line)
    grid = [[_LINE_BREAK.sub("\n", cell).strip().replace("\\|", "|") for cell in row] for row in rows]
    table = table_from_grid(grid, header is not False, chosen)
    if outside := [line for line in lines if "|" not in line]:
        return table.noting(
            f"Lines outside the table were left out: {len(outside):,}, such as {outside[0][:80]!r}."
        )
    return table


def _cells(text: str, separator: str) -> tuple[Grid, list[str]]:
    """Return the parsed rows, and a notice if quotation marks had to be treated as text."""
    # StringIO would take four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline="")
    reader = csv.reader(lines, delimiter=separator or NO_SEPARATOR, skipinitialspace=True, strict=True)
    try:
        rows = [row if any(row) else [] for row in reader]
    except csv.Error as error:
        if separator in ("", "\t"):  # such files often ignore the rules for quotes
            return _split_ignoring_quotes(LINE_END.split(text), separator), []
        raise CrosstopicError(
            f"A quotation mark at or before line {reader.line_num} is not closed or not doubled ({error}). "
            'Inside a quoted text, write " as "".'
        ) from error
    return (
        _split_at_stray_quotes(rows, LINE_END.split(text), separator)
        if reader.line_num > len(rows)
        else (rows, [])
    )


def _split_at_stray_quotes(rows: Grid, lines: list[str], separator: str) -> tuple[Grid, list[str]]:
    """Return the rows, with those split again that two stray quotation marks had joined, and a notice of that."""
    sources, start = [], 0
    for row in rows:
        end = start + 1 + sum(len(LINE_END.findall(cell)) for cell in row)
        sources.append((start + 1, lines[start:end]))
        start = end
    single = [source[0] for _, source in sources if len(source) == 1]
    # A program that writes one column quotes every text that has a comma. A person does not.
    by_person = any("," in line and not line.startswith('"') for line in single)
    by_program = not by_person and sum(line.startswith('"') for _, (line, *_) in sources) > 1
    grid, strays = [], []
    for row, (number, source) in zip(rows, sources, strict=True):
        apart = _split_ignoring_quotes(source, separator)
        if len(source) > 1 and (
            _are_separate_rows(apart, row, separator)
            if separator
            else _are_separate_texts(source, by_person, by_program)
        ):
            grid += apart
            strays.append(number)
        else:
            grid.append(row)
    return grid, [f"The quote in line {number} was taken as text." for number in strays[:1]]


def _are_separate_rows(lines: Grid, joined: list[str], separator: str) -> bool:
    """Return whether each of the lines is a complete row.

    Each must have the right number of cells. Texts often have commas, so unless the separator is a tab, one column
    must also be numeric in all the lines.
    """
    if any(len(line) != len(joined) for line in lines if any(line)):
        return False
    return separator == "\t" or any(
        all(map(is_numeric, column)) for column in zip(*filter(any, lines), strict=True)
    )


def _are_separate_texts(lines: list[str], by_person: bool, by_program: bool) -> bool:
    """Return whether the lines between two quotation marks are separate texts, in a file with one column."""
    if by_program or any('""' in line or not line.strip() for line in lines):
        return False
    ends_in_inches = lines[-1].rstrip()[-2:-1].isdigit() and len(lines) > 2
    return by_person or ends_in_inches or len(lines) >= _MIN_LINES_TO_SPLIT


def _split_ignoring_quotes(lines: list[str], separator: str) -> Grid:
    return [line.split(separator or NO_SEPARATOR) for line in lines]


def separator_of(start: str, is_table: bool, chosen: Collection[str]) -> str:
    """Return the separator between cells, or "" if each line is one text.

    A separator that splits a header into known headings is preferred. Otherwise it is detected from the first
    lines.
    """
    start = start.replace("\0", "")
    lines, named = _first_lines(start), {}
    for separator in _SEPARATORS:
        rows = [next(csv.reader([line[:5000]], delimiter=separator), []) for line in lines]
        if (top := named_header(rows, chosen)) is not None and (
            is_table or len(rows[top]) == 1 or _mostly_same_width(rows[top:])
        ):
            named[separator] = len(rows[top])
    if named:
        return max(named, key=named.__getitem__) if max(named.values()) > 1 else ""
    lines = [line for line in lines if line.strip()]
    if not is_table:
        return "\t" if 5 * sum("\t" in line.strip() for line in lines) > 4 * len(lines) else ""

    from clevercsv import Detector

    # Replace quoted cells first: cutting the sample could end one in the middle.
    sample = "\n".join(line[:2000] for line in _first_lines(_QUOTED.sub('"text"', start)) if line.strip())
    dialect = Detector().detect(sample, delimiters=list(_SEPARATORS))
    separator = (dialect.delimiter or "") if dialect else ""
    rows = list(csv.reader(io.StringIO(sample), delimiter=separator or NO_SEPARATOR))
    if len(rows) > 1 and len(rows[0]) > 2 and all(len(row) == len(rows[0]) for row in rows):
        return separator  # sentences do not all have the same number of commas
    later = [cell for row in rows for cell in row[1:]]
    in_sentences = separator != "\t" and 2 * sum(cell.startswith(" ") for cell in later) > len(later)
    return "" if in_sentences or 2 * sum(len(row) > 1 for row in rows) <= len(rows) else separator


def _first_lines(text: str) -> list[str]:
    return LINE_END.split(text, _SAMPLE_LINES)[:_SAMPLE_LINES]


def _mostly_same_width(rows: Grid) -> bool:
    return 2 * sum(len(row) == len(rows[0]) for row in rows[1:]) >= sum(map(bool, rows)) - 1

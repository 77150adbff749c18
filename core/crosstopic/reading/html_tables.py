"""Reads the tables of an HTML page. Many programs also save such a page as .xls."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import takewhile, zip_longest

from lxml import etree

from crosstopic.errors import CrosstopicError
from crosstopic.reading import limits
from crosstopic.reading.headers import Grid
from crosstopic.reading.sheets import read_sheet
from crosstopic.reading.table import Table
from crosstopic.settings.reading import Reading

_MAX_COLSPAN = 1000  # as in browsers
_MAX_HEADER_LEVELS = 5
_NUMBER = re.compile(r"\s*(\d{1,9})")
_IGNORED_TAGS = {"script", "style", "title", "caption", "template"}
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_SECTIONS = {"thead", "tbody", "tfoot"}
_BLOCKS = {
    *("table", "tr", "td", "th", "br", "hr", "p", "div", "pre", "blockquote", "ul", "ol", "li", "dl", "dt", "dd"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "header", "footer", "details", "summary"),
}


@dataclass(slots=True)
class _Cell:
    rows_left: int = 1  # rows that the cell still spans
    column: int = 0  # position within a colspan; outside the header, only the first gets the text
    is_heading: bool = False
    text: str = ""


@dataclass
class _Table:
    rows: list[list[_Cell]] = field(default_factory=list)
    footer: list[list[_Cell]] = field(default_factory=list)  # shown last, wherever it is in the HTML
    section: str = ""
    row: list[_Cell] = field(default_factory=list)
    is_row_open: bool = False
    spanning: dict[int, _Cell] = field(default_factory=dict)  # cells that span later rows, by column
    cell: list[_Cell] = field(default_factory=list)  # the open cell, once for each column it spans
    pieces: list[str] = field(default_factory=list)  # the open cell's text so far
    size: int = 0  # characters in its own cells
    width: int = 0

    def begin_cell(self, tag: str, attributes: Mapping[str, str]) -> None:
        down = _span(attributes, "rowspan") or limits.ROWS  # rowspan=0 means all remaining rows
        across = min(_span(attributes, "colspan") or 1, _MAX_COLSPAN)
        self.cell = [_Cell(down, column, tag == "th" or self.section == "thead") for column in range(across)]
        while len(self.row) in self.spanning:
            self.row.append(self.spanning[len(self.row)])
        self.row += self.cell
        self.width = max(self.width, len(self.row))
        limits.check_table(len(self.rows), self.width)

    def end_cell(self) -> None:
        text = " ".join("".join(self.pieces).split())
        for cell in self.cell:
            cell.text = text
        self.cell, self.pieces = [], []

    def end_row(self) -> None:
        """Finish the open row. Also called when a row or section begins, because end tags are unreliable."""
        self.end_cell()
        if not (self.row or self.is_row_open):
            return
        row, self.row, self.is_row_open = self.row, [], False
        if self.spanning:
            row += [self.spanning.get(place) or _Cell() for place in range(len(row), max(self.spanning) + 1)]
        for cell in row:
            cell.rows_left -= 1
        self.spanning = {place: cell for place, cell in enumerate(row) if cell.rows_left}
        if row:
            (self.footer if self.section == "tfoot" else self.rows).append(row)


class _Page:
    """Collects tables from lxml's parser events. The parser sends an end event for every start event."""

    def __init__(self) -> None:
        self.tables: list[_Table] = []
        self.outside = 0  # characters of text outside tables
        self._open: list[_Table] = []
        self._hidden = 0  # how many of the open elements are hidden or inside a hidden one
        self._depth = self._spanned = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        limits.check(self._depth, limits.OPEN_ELEMENTS, "elements that are open at once")
        table = self._open[-1] if self._open else None
        # Hidden rows and tables are still data, such as a later page. Only hidden parts of a cell are skipped.
        is_hidden = "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style", ""))
        if self._hidden or tag in _IGNORED_TAGS or (is_hidden and table and table.cell):
            self._hidden += 1
            return
        if tag in _BLOCKS:
            self.data(" ")
        if tag == "table":
            self._open.append(_Table())
            limits.check_nesting(len(self._open))
        elif table and tag in _SECTIONS:
            table.end_row()
            table.section, table.spanning = tag, {}
        elif table and tag == "tr":
            table.end_row()
            table.is_row_open = True
            self._count_spanned_cells(max(table.spanning, default=0))
        elif table and tag in ("td", "th"):
            table.end_cell()
            table.begin_cell(tag, attributes)
            self._count_spanned_cells(len(table.cell) - 1)

    def end(self, tag: str) -> None:
        self._depth -= 1
        if self._hidden:
            self._hidden -= 1
            return
        table = self._open[-1] if self._open else None
        if table and tag in ("td", "th"):
            table.end_cell()
        elif table and tag in _SECTIONS:
            table.end_row()
            table.section, table.spanning = "", {}
        elif table and tag == "table":
            table.end_row()
            self._end_table(self._open.pop())
        if tag in _BLOCKS:
            self.data(" ")

    def data(self, text: str) -> None:
        if self._hidden:
            return
        if self._open and self._open[-1].cell:
            self._open[-1].pieces.append(text)
            self._open[-1].size += len(text.strip())
        else:
            self.outside += len(text.strip())

    def close(self) -> None:
        """Do nothing. The parser requires this method."""

    def _end_table(self, table: _Table) -> None:
        """Store a finished table.

        The text of a nested table also joins the cell around it. A table with one row may be only layout, so its
        text also counts as text around the table.
        """
        table.rows += table.footer
        if self._open or len(table.rows) < 2:
            self.data(" ".join(dict.fromkeys(cell.text for row in table.rows for cell in row)))
        if table.size and (len(table.rows) > 1 or not self._open):
            self.tables.append(table)

    def _count_spanned_cells(self, cells: int) -> None:
        """Add to the count of cells that spans fill, and check its limit. A few bytes can span many cells."""
        self._spanned += cells
        limits.check(self._spanned, limits.SPARSE_CELLS, "cells that are filled by spans")


def read_page(page: str, reading: Reading, chosen: Collection[str], likely_sheet: str | None) -> Table:
    """Return a table of the page.

    Tables that begin with the same row are merged. The results are treated like a workbook's sheets, named 1, 2
    and so on.
    """
    parsed = _Page()
    parser = etree.HTMLParser(target=parsed, encoding="utf-8", huge_tree=True)
    etree.fromstring(page.encode(errors="replace") or b" ", parser)
    if fatal := parser.error_log.filter_from_fatals():
        raise CrosstopicError(f"The HTML is damaged: {fatal[0].message}")
    if sum(table.size for table in parsed.tables if len(table.rows) > 1) <= parsed.outside:
        raise CrosstopicError(
            "This is an HTML page whose text is not in a table. Copy the texts, one a line, or save them as CSV."
        )
    names: dict[tuple[str, ...], str] = {}
    grids: dict[str, Grid] = {}
    headed = set()
    for table in parsed.tables:
        headings, body = _grid(table.rows, reading.header is not False)
        first = headings or body.pop(0)
        name = names.setdefault(tuple(first), str(len(names) + 1))
        grids.setdefault(name, [first]).extend(body)
        if headings:
            headed.add(name)
    return read_sheet(grids, reading, chosen, likely_sheet, kind="table", headed=headed)


def _grid(rows: list[list[_Cell]], has_header: bool) -> tuple[list[str], Grid]:
    """Return the headings (empty unless the first rows are marked as headings) and the other rows."""
    top = list(takewhile(lambda row: all(cell.is_heading for cell in row), rows))
    if not 0 < len(top) < min(len(rows), _MAX_HEADER_LEVELS + 1):  # a corner cell is often not marked
        top = rows[:1] if all(cell.is_heading or not cell.text for cell in rows[0]) else []
    top = top if has_header else []
    levels = [[cell.text for cell in row] for row in top if len(row) < 2 or row[-1].column < len(row) - 1]
    # Join the header's levels with dots, as for a data frame. A heading that spans all columns is a title.
    headings = [".".join(filter(None, dict.fromkeys(parts))) for parts in zip_longest(*levels, fillvalue="")]
    body = rows[len(top) :] if any(headings) else rows
    return headings if any(headings) else [], [["" if cell.column else cell.text for cell in row] for row in body]


def _span(attributes: Mapping[str, str], name: str) -> int:
    return int(number[1]) if (number := _NUMBER.match(attributes.get(name, ""))) else 1

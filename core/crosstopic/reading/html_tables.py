"""The tables of an HTML page, which is also what many programs save as .xls."""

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

_WIDEST_SPAN = 1000  # as in browsers
_MOST_HEADER_LEVELS = 5
_NUMBER = re.compile(r"\s*(\d{1,9})")
_UNSEEN = {"script", "style", "title", "caption", "template"}
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_SECTIONS = {"thead", "tbody", "tfoot"}
_BLOCKS = {
    *("table", "tr", "td", "th", "br", "hr", "p", "div", "pre", "blockquote", "ul", "ol", "li", "dl", "dt", "dd"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "header", "footer", "details", "summary"),
}


@dataclass(slots=True)
class _Cell:
    rows_left: int = 1  # that it spans
    column: int = 0  # within its span; only the first has the text, except in a header
    is_heading: bool = False
    text: str = ""


@dataclass
class _Table:
    rows: list[list[_Cell]] = field(default_factory=list)
    footer: list[list[_Cell]] = field(default_factory=list)  # shown last, wherever it is written
    section: str = ""
    row: list[_Cell] = field(default_factory=list)
    is_row_open: bool = False
    spanning: dict[int, _Cell] = field(default_factory=dict)  # by column, the cells that reach into later rows
    cell: list[_Cell] = field(default_factory=list)  # the open one, once for each column that it spans
    pieces: list[str] = field(default_factory=list)  # of the open cell's text
    size: int = 0  # characters in its own cells
    width: int = 0

    def begin_cell(self, tag: str, attributes: Mapping[str, str]) -> None:
        down = _span(attributes, "rowspan") or limits.ROWS  # 0 means all the rest
        across = min(_span(attributes, "colspan") or 1, _WIDEST_SPAN)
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
        """Called when the next row or section begins, since end tags may be missing or misplaced."""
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
    """Receives the parser's events, which close every element that they open."""

    def __init__(self) -> None:
        self.tables: list[_Table] = []
        self.outside = 0  # characters of text in no table
        self._open: list[_Table] = []
        self._hidden = 0  # how many of the open elements are hidden or inside a hidden one
        self._depth = self._spanned = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        limits.check(self._depth, limits.OPEN_ELEMENTS, "elements that are open at once")
        table = self._open[-1] if self._open else None
        # A hidden row or table is still data, such as a later page. Only what is hidden inside a cell is not.
        is_hidden = "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style", ""))
        if self._hidden or tag in _UNSEEN or (is_hidden and table and table.cell):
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
            self._count(max(table.spanning, default=0))
        elif table and tag in ("td", "th"):
            table.end_cell()
            table.begin_cell(tag, attributes)
            self._count(len(table.cell) - 1)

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
        """The parser requires this method."""

    def _end_table(self, table: _Table) -> None:
        """A table inside a cell is also a part of that cell's text. One of a single row may be only layout."""
        table.rows += table.footer
        if self._open or len(table.rows) < 2:
            self.data(" ".join(dict.fromkeys(cell.text for row in table.rows for cell in row)))
        if table.size and (len(table.rows) > 1 or not self._open):
            self.tables.append(table)

    def _count(self, cells: int) -> None:
        """A span stands for many cells in a few bytes."""
        self._spanned += cells
        limits.check(self._spanned, limits.SPARSE_CELLS, "cells that are filled by spans")


def read_page(page: str, reading: Reading, chosen: Collection[str], likely_sheet: str | None) -> Table:
    """Tables that begin with the same row are one. Others are like a workbook's sheets, named 1, 2 and so on."""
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
    """The headings, if the first rows are marked as such, and the other rows."""
    top = list(takewhile(lambda row: all(cell.is_heading for cell in row), rows))
    if not 0 < len(top) < min(len(rows), _MOST_HEADER_LEVELS + 1):  # a corner cell is often not marked
        top = rows[:1] if all(cell.is_heading or not cell.text for cell in rows[0]) else []
    top = top if has_header else []
    levels = [[cell.text for cell in row] for row in top if len(row) < 2 or row[-1].column < len(row) - 1]
    # Levels are joined by dots, like those of a frame's columns. A heading above all columns is a title.
    headings = [".".join(filter(None, dict.fromkeys(parts))) for parts in zip_longest(*levels, fillvalue="")]
    body = rows[len(top) :] if any(headings) else rows
    return headings if any(headings) else [], [["" if cell.column else cell.text for cell in row] for row in body]


def _span(attributes: Mapping[str, str], name: str) -> int:
    return int(number[1]) if (number := _NUMBER.match(attributes.get(name, ""))) else 1

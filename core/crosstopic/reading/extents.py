"""Checks the size of a workbook's sheets before they are parsed.

The parser allocates the whole rectangle up to the last filled cell, even if nearly all of it is empty.
"""

import re
import zipfile
from array import array
from collections.abc import Iterator
from xml.parsers import expat

from crosstopic.errors import CrosstopicError
from crosstopic.reading import limits

_MAX_CELLS_PER_FILLED_CELL = 50  # real tables stay far below
_CHUNK_BYTES = 4 * limits.MEGABYTE
# Does not match a cell that has only a style: that takes no memory.
_FILLED_CELL = re.compile(
    rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*+(?<!/)>(?!\s*</)"""
)
_SHARED_CELL = re.compile(rb"""\st=["']s["'][^<>=]*+(?:=[^<>=]*+){0,9}>\s*<(?:\w+:)?v>(\d{1,9})<""")
_STRING_END = re.compile(rb"</(?:\w+:)?si>|<(?:\w+:)?si/>")


def check_extents(archive: zipfile.ZipFile) -> None:
    limits.check_unpacked(sum(part.file_size for part in archive.infolist()))
    names = archive.namelist()
    if "content.xml" in names:
        parser, sheet = expat.ParserCreate(), _OpenDocumentSheet()
        parser.StartElementHandler, parser.CharacterDataHandler = sheet.start, sheet.text
        parser.EndElementHandler = sheet.end
        parser.ParseFile(archive.open("content.xml"))
    # Lengths of the shared strings. The parser copies one into every cell that refers to it.
    lengths = array("L")
    for name in (name for name in names if name.lower() == "xl/sharedstrings.xml"):
        for chunk in _chunks(archive, name, b"si>"):
            lengths.extend(map(len, _STRING_END.split(chunk)[:-1]))
            limits.check(len(lengths), limits.CELLS, "cells")
    size = cells = 0
    for name in (name for name in names if name.startswith("xl/worksheets/") and name.endswith(".xml")):
        rows = columns = filled = 0
        for chunk in _chunks(archive, name, b"c>"):
            limits.check(cells := cells + chunk.count(b"</c>") + chunk.count(b":c>"), limits.CELLS, "cells")
            # a cell's position is optional
            places = _FILLED_CELL.findall(chunk) if b"r=" in chunk else []
            rows = max([rows, *map(int, {number for _, number in places})])
            columns = max([columns, *map(_column_number, {letters for letters, _ in places})])
            filled += len(places)
            shared = map(int, _SHARED_CELL.findall(chunk) if b"t=" in chunk else [])
            limits.check_unpacked(size := size + sum(lengths[n] for n in shared if n < len(lengths)))
            limits.check_table(rows)
        check_rectangle(rows, columns, filled)


def _chunks(archive: zipfile.ZipFile, name: str, end: bytes) -> Iterator[bytes]:
    """Yield a file of the archive in chunks, each of which stops just after an occurrence of `end`."""
    pieces: list[bytes] = []
    with archive.open(name) as stream:
        while piece := stream.read(_CHUNK_BYTES):
            before, found, after = piece.rpartition(end)
            if found:
                yield b"".join([*pieces, before, found])
                pieces = []
            pieces.append(after)


def check_rectangle(rows: int, columns: int, filled: int) -> None:
    if rows * columns > max(limits.SPARSE_CELLS, _MAX_CELLS_PER_FILLED_CELL * filled):
        raise CrosstopicError(
            f"A stray cell stretches a sheet to row {rows:,} and column {columns:,}, which is over the limit of "
            f"{limits.SPARSE_CELLS:,} cells for a nearly empty sheet. Delete what lies far from the table."
        )
    limits.check_table(rows, columns)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


class _OpenDocumentSheet:
    """XML callbacks that measure OpenDocument sheets.

    The format repeats rows, cells and spaces by a count, so a few bytes can expand to any size.
    """

    def __init__(self) -> None:
        self.size = 0  # characters, in all sheets
        self.cells = 0  # filled cells, in all sheets
        self._begin()

    def _begin(self) -> None:
        self.row = self.column = self.last_row = self.last_column = self.filled = 0
        self.row_copies = self.copies = 1

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._begin()
        elif tag == "table:table-row":
            self.row_copies = _count(attributes, "table:number-rows-repeated")
            self.row, self.column = self.row + self.row_copies, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.column += (across := _count(attributes, "table:number-columns-repeated"))
            self.copies = across * self.row_copies
            if any(name.endswith(("value", "value-type", "formula")) for name in attributes):
                self.last_row, self.last_column = self.row, max(self.last_column, self.column)
                self.filled += self.copies
                self.cells += self.copies
                self.text(attributes.get("office:string-value", ""))
        elif tag == "text:s":
            self.size += self.copies * _count(attributes, "text:c")

    def text(self, characters: str) -> None:
        self.size += self.copies * len(characters) if characters.strip() else 0

    def end(self, tag: str) -> None:
        if tag == "table:table":
            check_rectangle(self.last_row, self.last_column, self.filled)
        elif tag == "table:table-row":
            limits.check_table(self.last_row)
            limits.check(self.cells, limits.CELLS, "cells")
            limits.check_unpacked(self.size)


def _count(attributes: dict[str, str], name: str) -> int:
    return max(int(attributes.get(name, 1)), 1)

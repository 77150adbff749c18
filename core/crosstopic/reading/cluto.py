"""Reads CLUTO's sparse matrices.

The first line is `rows columns nonzeros`. Then each row has a line of `column value` pairs.
"""

import heapq
import math

from crosstopic.data.documents import Document
from crosstopic.errors import CrosstopicError
from crosstopic.languages import UNDETERMINED
from crosstopic.reading import limits

GOLD_COLUMN = "class"
_MAX_SHOWN_TERMS = 15


def read_matrix(text: str, classes: str | None = None, column_labels: str | None = None) -> list[Document]:
    """Return one document for each row of the matrix.

    `classes` and `column_labels` are the contents of the .rclass and .clabel files, with one name on each line.
    """
    head, _, body = text.replace("\r\n", "\n").replace("\r", "\n").partition("\n")
    if len(head.split()) != 3 or not all(part.isdecimal() for part in head.split()):
        raise CrosstopicError("A sparse CLUTO matrix starts with three numbers: rows, columns and non-zero cells.")
    rows, columns, cells = map(int, head.split())
    limits.check(max(rows, columns), limits.ROWS, "rows or columns")
    limits.check(cells, limits.CELLS, "cells")
    if body.rstrip().count("\n") >= max(rows, 1) or len(lines := body.splitlines()) < rows:
        found = body.count("\n") + (not body.endswith("\n"))
        raise CrosstopicError(f"The matrix announces {rows} rows but has {found}.")
    names = _names(column_labels, columns, ".clabel") or [f"c{number + 1}" for number in range(columns)]
    if len(set(names)) < columns:
        raise CrosstopicError("The .clabel file gives two columns one name.")
    gold = _names(classes, rows, ".rclass")
    name_of = {str(number): name for number, name in enumerate(names, 1)}
    documents = []
    for number, line in enumerate(lines[:rows], 1):
        parts = line.split()
        try:
            counts = dict(zip(map(name_of.__getitem__, parts[::2]), map(float, parts[1::2]), strict=True))
            if not all(0 < value < math.inf for value in counts.values()):
                raise ValueError(line)
        except (KeyError, ValueError):
            raise CrosstopicError(
                f"Line {number + 1} is not pairs of a column from 1 to {columns} and a positive value."
            ) from None
        cells -= len(counts)
        shown = ", ".join(heapq.nlargest(_MAX_SHOWN_TERMS, counts, key=counts.__getitem__))
        own = {"row": number} | ({GOLD_COLUMN: gold[number - 1]} if gold else {})
        documents.append(Document("", shown, language=UNDETERMINED, id=str(number), columns=own, counts=counts))
    if cells:
        raise CrosstopicError("The matrix does not have as many non-zero cells as its first line announces.")
    return documents


def _names(text: str | None, expected: int, kind: str) -> list[str]:
    names = [line.strip() for line in (text or "").strip().splitlines()]
    if text is not None and len(names) != expected:
        raise CrosstopicError(f"The {kind} file has {len(names)} lines, but the matrix needs {expected}.")
    return names

"""A collection as a table of input rows. A row that was split into points appears once."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crosstopic.data.documents import Collection, Document, column_names, no_column
from crosstopic.reading.table import cell_text

Numbers = NDArray[Any]

_SAMPLE_SIZE = 300  # non-empty cells, from which a column's type is detected
_WHOLE_AS_FLOAT = re.compile(r"\d{4,}\.0")  # as pandas writes a year in a column with gaps


@dataclass(frozen=True, eq=False)
class Table:
    documents: Sequence[Document]
    languages: Sequence[str] = ()
    # By row. It is false for a blank row, and for a non-answer such as "n/a".
    has_text: Numbers = field(default_factory=lambda: np.zeros(0, bool))
    wordings: Mapping[str, str] = field(default_factory=dict)
    _cells: dict[str, list[str]] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.documents)

    @cached_property
    def headings(self) -> list[str]:
        return column_names(self.documents)

    @cached_property
    def common_languages(self) -> list[str]:
        """The rows' languages, the most frequent first."""
        return [code for code, _ in Counter(sorted(self.languages)).most_common()]

    def titled(self, heading: str) -> str:
        return self.wordings.get(heading, heading)

    def cells(self, heading: str) -> list[str]:
        if heading not in self.headings:
            raise no_column(heading, self.headings)
        if heading not in self._cells:
            cells = (cell_text(document.own_columns.get(heading)) for document in self.documents)
            self._cells[heading] = [cell[:-2] if _WHOLE_AS_FLOAT.fullmatch(cell) else cell for cell in cells]
        return self._cells[heading]

    def sample(self, heading: str) -> list[str]:
        """Return an even sample of the column's non-empty cells, independent of the order of the rows."""
        filled = sorted(filter(None, self.cells(heading)))
        return filled[:: max(1, len(filled) // _SAMPLE_SIZE)]


def table_of(collection: Collection) -> Table:
    firsts = collection.first_documents
    has_text = np.zeros(len(firsts), bool)
    has_text[np.array(collection.source_rows)[np.array(collection.position) >= 0]] = True
    return Table(
        [collection.documents[row].whole for row in firsts],
        [collection.languages[row] for row in firsts],
        has_text,
        collection.wordings,
    )

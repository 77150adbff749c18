"""Which of the input's columns an export holds."""

from collections.abc import Iterable, Sequence

from crosstopic.data.documents import SOURCE_ROW, Document, no_column
from crosstopic.reading.table import cell_text
from crosstopic.result import Result


def optional_columns(result: Result) -> list[str]:
    """Return the input's columns other than the text, the title and the address, which every export has."""
    return [name for name in result.column_names if not _is_the_text(name, result.documents)]


def require_columns(columns: Iterable[str], headings: Sequence[str]) -> list[str]:
    """Return the columns as the input spells them, ignoring case. Raise an error for an unknown one."""
    if isinstance(columns, str) or not isinstance(columns, Iterable):
        columns = [columns]
    spelt = {heading.casefold(): heading for heading in headings}
    found = []
    for name in map(str, columns):
        if (heading := name if name in headings else spelt.get(name.strip().casefold())) is None:
            raise no_column(name, headings)
        found.append(heading)
    return found


def _is_the_text(name: str, documents: Sequence[Document]) -> bool:
    """Return whether the column only repeats the rows' titles, texts or addresses."""
    filled = False
    for document in documents:
        if cell := cell_text(document.own_columns.get(name)):
            source = document.whole
            is_a_points_row = document.point and name == SOURCE_ROW
            if cell not in (document.snippet, source.title, source.snippet, source.url) and not is_a_points_row:
                return False
            filled = True
    return filled

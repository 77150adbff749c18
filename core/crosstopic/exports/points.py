"""Exports of split texts hold each whole text once, and not beside each of its points."""

from dataclasses import replace

from crosstopic.data.documents import POINT, SOURCE_ROW, Document
from crosstopic.reading.table import cell_text
from crosstopic.result import Result

_LONGEST_REPEATED_CELL = 300  # characters; groups, dates and ratings are shorter


def without_repeats(result: Result) -> Result:
    """Return the result in which only the first point of a text has that text's column, and any other long cell.

    Otherwise an export would grow with the square of a text's length.
    """
    collection = result.collection
    if not collection.is_split:
        return result
    emptied: dict[int, dict[str, None]] = {}
    documents = []
    for document, source in zip(collection.documents, collection.source_rows, strict=True):
        if source in emptied:
            document = replace(document, columns={**document.columns, **emptied[source]})
        else:
            emptied[source] = dict.fromkeys(_written_once(document, collection.reading.text_column))
        documents.append(document)
    return replace(result, collection=replace(collection, documents=documents))


def _written_once(point: Document, text_column: str | None) -> list[str]:
    cells = {name: cell_text(cell) for name, cell in point.columns.items() if name not in (POINT, SOURCE_ROW)}
    return [
        name
        for name, text in cells.items()
        if name == text_column or text == point.whole.snippet or len(text) > _LONGEST_REPEATED_CELL
    ]

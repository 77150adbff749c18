"""Finding the columns that divide the rows into groups, and the languages that findings can rely on."""

from collections import Counter

from rich.cells import cell_len

from crosstopic.columns.table import Table
from crosstopic.languages import UNDETERMINED, language_code
from crosstopic.text.guessing import guess

_LONGEST_GROUP = 60  # characters
_MOST_COPIED_SHARE = 0.8  # of a column's cells; above it, the column only copies the text, address or language
_SHORTEST_SURE_TEXT = 15  # letters, of which an ideograph counts two


def holds_groups(table: Table, heading: str) -> bool:
    """Return whether the column has short, repeated values that do not just copy the text or the language."""
    cells = table.cells(heading)
    counts = Counter(filter(None, cells))
    if not 1 < len(counts) <= counts.total() / 2 or max(map(len, counts)) > _LONGEST_GROUP:
        return False
    codes = {cell: language_code(cell) for cell in counts}
    copied = sum(
        codes[cell] == document.language != "" or cell in (*document.passage, document.url)
        for cell, document in zip(cells, table.documents, strict=True)
        if cell
    )
    return copied < _MOST_COPIED_SHARE * counts.total()


def sure_languages(table: Table) -> list[str]:
    """Return each row's language if the input declares it or the text alone shows it, and otherwise "".

    A short text such as "Super App" only inherits the language of other texts, which is no evidence. The same
    minimum length applies in every language.
    """
    if len(set(table.languages) - {UNDETERMINED}) < 2:
        return [""] * len(table)
    sure = []
    for document, code in zip(table.documents, table.languages, strict=True):
        found = guess(f"{document.snippet} {document.title}", document.language)
        is_shown = cell_len(found.probe.strip()) >= _SHORTEST_SURE_TEXT and code in dict(found.chances)
        sure.append(code if code != UNDETERMINED and (document.language or is_shown) else "")
    return sure

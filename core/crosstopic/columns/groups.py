"""The columns that sort the rows into groups, and the languages that a finding may rest on."""

from collections import Counter

from rich.cells import cell_len

from crosstopic.columns.table import Table
from crosstopic.languages import UNDETERMINED, language_code
from crosstopic.text.guessing import guess

_LONGEST_GROUP = 60  # characters
_MOST_ECHOES = 0.8  # of a column's cells; with more, it is the text, the address or the language again
_SHORTEST_SURE_TEXT = 15  # letters, of which an ideograph counts two


def holds_groups(table: Table, heading: str) -> bool:
    """Whether the column has short values that recur. Languages are compared anyway, and a text is no group."""
    cells = table.cells(heading)
    counts = Counter(filter(None, cells))
    if not 1 < len(counts) <= counts.total() / 2 or max(map(len, counts)) > _LONGEST_GROUP:
        return False
    codes = {cell: language_code(cell) for cell in counts}
    echoes = sum(
        codes[cell] == document.language != "" or cell in (*document.passage, document.url)
        for cell, document in zip(cells, table.documents, strict=True)
        if cell
    )
    return echoes < _MOST_ECHOES * counts.total()


def sure_languages(table: Table) -> list[str]:
    """By row, its language if the input declares it or the text itself shows it; otherwise empty.

    "Super App" only takes the language of the texts around it. Short texts are left out in every language alike.
    """
    if len(set(table.languages) - {UNDETERMINED}) < 2:
        return [""] * len(table)
    sure = []
    for document, code in zip(table.documents, table.languages, strict=True):
        found = guess(f"{document.snippet} {document.title}", document.language)
        is_shown = cell_len(found.probe.strip()) >= _SHORTEST_SURE_TEXT and code in dict(found.chances)
        sure.append(code if code != UNDETERMINED and (document.language or is_shown) else "")
    return sure

"""Answers in a file: a sheet of questions that was filled in, or an export whose labels were corrected.

The file may have been sorted or filtered since, so its rows are recognised by their texts.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import takewhile
from typing import Any
from unicodedata import normalize

from crosstopic.data.documents import no_column
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import shortened
from crosstopic.reading import File, load, name_of, naming_in_errors
from crosstopic.reading.files import read_table
from crosstopic.reading.table import Table, as_typed, cell_text, loosely
from crosstopic.result import Result
from crosstopic.review.asking import rows_to_check, topics
from crosstopic.review.codes import Codes, codes_in, require_whole_texts, with_categories_for
from crosstopic.review.teaching import check, teach
from crosstopic.settings.labels import OTHER_LABEL
from crosstopic.settings.reading import Reading

ANSWER = "your_answer"
_EXPORTED_SHEETS = ("Texts", "Whole texts")
_EXPORTED_HEADINGS = (("cluster", "label"), ("clusters", "labels"))

Record = Mapping[str, Any]  # a row of the file


def questions(result: Result, rows: Iterable[int]) -> list[dict[str, Any]]:
    """Return a sheet to fill in: for each row its number, its text, any translation, and an empty answer."""
    translations = {row: result.collection.translation(row, result.settings.language) for row in rows}
    return [
        {"row": row, "text": result.documents[row].text}
        | ({"translation": translation.text if translation else ""} if any(translations.values()) else {})
        | {ANSWER: ""}
        for row, translation in translations.items()
    ]


def teach_from_file(result: Result, file: File, column: str | None = None, new_categories: bool = False) -> Result:
    """Return the result taught by a sheet of `questions`, a corrected export, or any table's `column` of codes.

    Of an export, only the rows whose label was changed are answers. A label that no topic has is an error, unless
    `new_categories` is set or a `column` is named.
    """
    with naming_in_errors(name_of(file)):
        codes = _codes_in_file(result, file, column)
        return teach(with_categories_for(result, codes, new_categories or bool(column)), codes)


def check_from_file(result: Result, file: File) -> Result:
    """Return the result checked by a filled-in sheet of the `questions` on `rows_to_check`."""
    with naming_in_errors(name_of(file)):
        return check_codes(result, _codes_in_file(result, file, ANSWER))


def check_codes(result: Result, codes: Codes) -> Result:
    """Return the result checked by these answers, which must be those of the next rows of the random sample.

    Leaving out the rows that are hard to answer would bias the shares.
    """
    with_categories_for(result, codes, may_add=False)
    sample = rows_to_check(result, len(codes) + 1)
    drawn = {row: codes[row] for row in takewhile(codes.__contains__, sample)}
    others = {row: found for row, found in codes.items() if row not in drawn}
    position = result.collection.position
    answered = {position[answer.row] for answer in result.answers if not answer.model}
    if strays := [row for row in others if position[row] not in answered]:
        reason = f"row {sample[len(drawn)]} is next, and has no answer" if sample[len(drawn) :] else "it has ended"
        raise CrosstopicError(
            f"Row {strays[0]} is not next in the random sample: {reason}. A check takes the rows in the order "
            "drawn, with no gaps. Answer None for a text that has no topic."
        )
    return teach(check(result, drawn, describe=False), others)  # the others correct earlier answers


def _codes_in_file(result: Result, file: File, column: str | None) -> Codes:
    cells: dict[int, Any] = {}
    for table in _tables(name_of(file), load(file)):
        if heading := table.heading(column or ANSWER):
            answered = [(record, record[heading]) for record in table.rows if cell_text(record.get(heading))]
        elif column:
            raise no_column(column, table.header)
        else:
            answered = list(_corrections(result, table))
        if answered and not table.heading(ANSWER) and (column or table.heading("labels")):
            require_whole_texts(result)
        finder = _RowFinder(result, table, (heading, "label", "labels"))
        cells |= {finder.row_of(record): cell for record, cell in answered if finder.has_text(record)}
        is_export = not heading
    if not (codes := codes_in(result, cells)):
        raise CrosstopicError(
            f"There is no answer in the column {column!r}."
            if column
            else f"No label was changed, and there is no answer in a column {ANSWER!r}."
        )
    if is_export and _changes_nothing(result, codes):
        raise CrosstopicError("No label differs from its text's topic. Correct the column label, not cluster.")
    return codes


def _changes_nothing(result: Result, codes: Codes) -> bool:
    """Return whether the codes only repeat what the program chose for their rows."""
    position = result.collection.position
    answered = {position[answer.row] for answer in result.answers}
    return all(
        position[row] not in answered and found == [t.label for t in result.clusters if row in t.members]
        for row, found in codes.items()
    )


def _tables(name: str, data: bytes) -> list[Table]:
    """Return the file's table or, of an exported workbook, each sheet that has labels."""
    table = read_table(name, data, Reading(header=True))
    if not table.rows:
        raise CrosstopicError("It has no rows.")
    sheets = [sheet for sheet in _EXPORTED_SHEETS if sheet in table.sheets]
    return [read_table(name, data, Reading(sheet=sheet, header=True)) for sheet in sheets] or [table]


def _corrections(result: Result, table: Table) -> Iterator[tuple[Record, Any]]:
    """Yield the rows of an export whose label is not that of their topic's id, with that label.

    The file is compared with itself, because the analysis may have changed since the export. A topic that was
    renamed or merged meanwhile is known by the label that most of its rows have.
    """
    pairs = (tuple(map(table.heading, pair)) for pair in _EXPORTED_HEADINGS)
    if not (headings := next(filter(all, pairs), None)):
        raise CrosstopicError(
            f"It has no column {ANSWER!r}, and is no export with the columns cluster and label. "
            f"Name its column of codes. The columns are: {table.listed(table.header)}."
        )
    labels = {str(topic.id): topic.label for topic in topics(result)} | {str(result.other.id): OTHER_LABEL}
    known = set(map(loosely, labels.values()))
    written = [tuple(loosely(as_typed(cell_text(record.get(name)))) for name in headings) for record in table.rows]
    usual: dict[str, str] = {}
    for (ids, label), _ in Counter(written).most_common():
        usual.setdefault(ids, label)
    for record, (ids, label) in zip(table.rows, written, strict=True):
        current = [loosely(labels.get(id.strip(), "")) for id in ids.split(";")]
        is_outdated = label == usual[ids] and not (all(current) and known.issuperset(label.split("; ")))
        if label and label != "; ".join(current) and not is_outdated:
            yield record, record[headings[1]]


class _RowFinder:
    """Finds the row of the analysis that a row of the file stands for."""

    def __init__(self, result: Result, table: Table, codes: Container[str]) -> None:
        """`codes` are the headings of the answers, which may equal a short text."""
        self._rows: dict[str, set[int]] = defaultdict(set)
        as_read = result.collection.reading.text_column
        for row, document in enumerate(result.documents):
            whole = document.whole
            for text in (document.text, *document.passage, *whole.passage, whole.columns.get(as_read or "")):
                self._rows[_key(text)].add(row)
        self._rows.pop("", None)
        known = {heading: self._count_texts(table, heading) for heading in table.header if heading not in codes}
        self._headings = sorted(filter(known.__getitem__, known), key=known.__getitem__, reverse=True)
        if not self._headings:
            raise CrosstopicError("None of its columns holds the texts of this analysis.")
        self._number = table.heading("row") if table.heading(ANSWER) else ""

    def _count_texts(self, table: Table, heading: str) -> int:
        """Return how many different texts of the analysis the column holds, or 0 if most of its cells are none."""
        cells = {_key(record.get(heading)) for record in table.rows} - {""}
        return count if 2 * (count := sum(cell in self._rows for cell in cells)) > len(cells) else 0

    def has_text(self, record: Record) -> bool:
        return any(_key(record.get(heading)) for heading in self._headings)

    def row_of(self, record: Record) -> int:
        """Return the row with the record's text. Among copies, a sheet of questions names the row itself."""
        text, *others = [key for heading in self._headings if (key := _key(record.get(heading)))]
        if not (rows := self._rows.get(text)):
            raise CrosstopicError(
                f"The analysis has no text “{shortened(text, 60)}”. "
                "Write it as it was, or remove that row's answer."
            )
        for other in others:  # such as the title, or the whole text of a point
            rows = rows & self._rows.get(other, set()) or rows
        number = cell_text(record.get(self._number))
        return int(number) if number.isdecimal() and int(number) in rows else min(rows)


def _key(cell: Any) -> str:
    return " ".join(normalize("NFC", as_typed(cell_text(cell))).split())

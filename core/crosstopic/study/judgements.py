"""Scores as one row per evaluator, query and method: from the store, to CSV, and back."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from crosstopic.errors import CrosstopicError
from crosstopic.reading import File, load, name_of, naming_in_errors
from crosstopic.reading.files import read_table
from crosstopic.reading.table import as_typed, cell_text
from crosstopic.settings.reading import Reading
from crosstopic.study.plan import HIGHEST, LOWEST, SCALES
from crosstopic.study.records import evaluators_of, load_study
from crosstopic.writing.spreadsheets import csv_bytes

_KEYS = ("evaluator", "query", "method")


class Judgement(NamedTuple):
    evaluator: str
    query: str
    method: str
    internal_similarity: float | None
    external_distinctness: float | None
    position: int | None = None
    time: str = ""
    comment: str = ""


def judgements_of(name: str) -> list[Judgement]:
    """Return a stored study's judgements.

    A partition that several methods gave was rated once, and yields a judgement for each of them.
    """
    study, judgements = load_study(name), []
    for evaluator in evaluators_of(name):
        for position, rating in evaluator.ratings.items():
            task = evaluator.tasks[position - 1]
            query = study.queries[task.query]
            judgements += [
                Judgement(
                    evaluator.name,
                    query.name,
                    method,
                    rating.internal,
                    rating.external,
                    position,
                    rating.time,
                    rating.comment,
                )
                for method in query.clusterings[task.clustering].methods
            ]
    return judgements


def export_judgements(judgements: Iterable[Judgement]) -> bytes:
    return csv_bytes(Judgement._fields, judgements)


def read_judgements(file: File) -> list[Judgement]:
    """Return the judgements in a table that has the first five columns of the export. An empty score is None."""
    with naming_in_errors(name := name_of(file)):
        table = read_table(name, load(file), Reading(header=True))
        heading = {re.sub(r"[\s-]+", "_", name.strip().lower()): name for name in table.header}
        if missing := [name for name in (*_KEYS, *SCALES) if name not in heading]:
            raise CrosstopicError(
                f"There is no column {', '.join(missing)}. The columns are: {', '.join(table.header)}."
            )
        judgements = []
        for number, row in enumerate(table.rows, 1):
            cells = {name: as_typed(cell_text(row.get(column))) for name, column in heading.items()}
            if empty := [key for key in _KEYS if not cells[key]]:
                raise CrosstopicError(f"Row {number} below the header names no {empty[0]}.")
            internal, external = (_score(cells[scale], number) for scale in SCALES)
            position = int(cells["position"]) if cells.get("position", "").isdecimal() else None
            who = cells["evaluator"], cells["query"], cells["method"]
            judgements.append(
                Judgement(*who, internal, external, position, cells.get("time", ""), cells.get("comment", ""))
            )
    return judgements


def _score(cell: str, row: int) -> float | None:
    if cell.lower() in ("", "na", "n/a", "nan", "null"):
        return None
    if (
        not re.fullmatch(r"\d+([.,]\d+)?([eE][+-]?\d{1,2})?", cell)
        or not LOWEST <= (score := float(cell.replace(",", "."))) <= HIGHEST
    ):
        raise CrosstopicError(
            f"Row {row} below the header has the score {cell!r}. Scores go from {LOWEST} to {HIGHEST}."
        )
    return score

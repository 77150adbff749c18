"""Writing CSV, so that a spreadsheet never runs a text as a formula."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from crosstopic.reading.table import FORMULA, cell_text, is_missing

_NUMBER = re.compile(r"-\d+(\.\d+)?")


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    """Return the table as CSV, with the byte order mark that Excel needs to recognise UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_with_formula_escaped, header))
    writer.writerows(map(_with_formula_escaped, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def records_csv(records: Sequence[Mapping[str, Any]]) -> bytes:
    header = list(dict.fromkeys(name for record in records for name in record))
    return csv_bytes(header, ([record.get(name) for name in header] for record in records))


def as_text(value: Any) -> str:
    """Return a cell's value as text. Lists and mappings become JSON."""
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping | list | tuple):
        return json.dumps(value, ensure_ascii=False, default=as_text)
    return cell_text(value) if isinstance(value, bytes) or is_missing(value) else str(value)


def _with_formula_escaped(value: Any) -> str:
    text = as_text(value)
    return (
        f"'{text}"
        if FORMULA.match(text) and not isinstance(value, int | float) and not _NUMBER.fullmatch(text)
        else text
    )

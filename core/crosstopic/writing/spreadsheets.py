"""CSV, in which no text ever becomes a formula."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from crosstopic.reading.table import FORMULA, cell_text, is_missing

_NUMBER = re.compile(r"-\d+(\.\d+)?")


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    """With the byte order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def records_csv(records: Sequence[Mapping[str, Any]]) -> bytes:
    header = list(dict.fromkeys(name for record in records for name in record))
    return csv_bytes(header, ([record.get(name) for name in header] for record in records))


def as_text(value: Any) -> str:
    """A cell as it is written. Lists and mappings are JSON."""
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping | list | tuple):
        return json.dumps(value, ensure_ascii=False, default=as_text)
    return cell_text(value) if isinstance(value, bytes) or is_missing(value) else str(value)


def _inert(value: Any) -> str:
    text = as_text(value)
    return (
        f"'{text}"
        if FORMULA.match(text) and not isinstance(value, int | float) and not _NUMBER.fullmatch(text)
        else text
    )

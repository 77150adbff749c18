"""Reads bibliographies that have a tag at the start of each line: RIS, and PubMed's MEDLINE."""

import re

from crosstopic.reading.lines import LINE_END
from crosstopic.reading.table import Table, table_of

_MAX_PREAMBLE_LINES = 20
_FIRST_TAG = re.compile(r"TY(?P<gap>\s{1,2})[-–]\s*[A-Za-z][\w ]{0,40}|(?P<medline>PMID)- \d+")
_MEDLINE_FIELD = re.compile(r"(?=.{4}-)([A-Z][A-Z0-9]{1,3}) *-(?:\s(.*))?")
_RIS_FIELD = re.compile(r"([A-Z][A-Z0-9])\s\s[-–](.*)")
# With one space, an abstract's line such as "MS - related pain" looks like a field, so only standard tags count.
_LOOSE_RIS_FIELD = re.compile(
    r"([ACJLMNTUY]\d|A[BDNUV]|BT|C[ANPTY]|D[ABOP]|E[DPRT]|I[DS]|J[AFO]|KW|L[ABK]|NV|OP|P[BPY]|R[INP]|S[ENPT]|"
    r"T[AITY]|UR|V[LO])\s{1,2}[-–](.*)"
)
_COLUMN_OF_TAG = {
    **dict.fromkeys(("TI", "T1"), "title"),
    **dict.fromkeys(("AB", "N2"), "abstract"),
    **dict.fromkeys(("AU", "A1"), "authors"),
    **dict.fromkeys(("PY", "Y1", "DP"), "published"),
    **dict.fromkeys(("JO", "JF", "JT"), "journal"),
    **dict.fromkeys(("KW", "OT"), "keywords"),
    **dict.fromkeys(("ID", "PMID"), "id"),
    "UR": "url",
    "DO": "doi",
}

Field = list[list[str]]  # a field's values, each as a list of lines


def field_pattern(start: str) -> re.Pattern[str] | None:
    """Return the pattern that matches this bibliography's fields, or None if `start` is not a bibliography."""
    lines = [line.strip() for line in LINE_END.split(start) if line.strip()][:_MAX_PREAMBLE_LINES]
    for number, line in enumerate(lines):
        if first := _FIRST_TAG.fullmatch(line):
            pattern = _MEDLINE_FIELD if first["medline"] else _RIS_FIELD if first["gap"][1:] else _LOOSE_RIS_FIELD
            return pattern if any(map(pattern.fullmatch, lines[number + 1 :])) else None
    return None


def read_tagged(text: str, pattern: re.Pattern[str]) -> Table:
    """Return a table with one row for each reference.

    A tag that is not in `_COLUMN_OF_TAG` keeps its own name. This includes the language tag, because it gives the
    language of the paper, and the abstract may be in another.
    """
    records: list[dict[str, Field]] = []
    lines: list[str] = []  # the lines of the current value
    has_ended = True
    for line in LINE_END.split(text):
        if not (field := pattern.fullmatch(line.rstrip())):
            lines.append(line.strip())
        elif field[1] == "ER":
            lines, has_ended = [], True
        else:
            if has_ended or field[1] == "PMID" or (field[1] == "TY" and "TY" in records[-1]):
                records.append({})
            lines, has_ended = [(field[2] or "").strip()], False
            records[-1].setdefault(_COLUMN_OF_TAG.get(field[1], field[1]), []).append(lines)
    rows = [{name: _field_text(name, field) for name, field in record.items()} for record in records]
    has_abstracts = any("abstract" in row for row in rows)
    return table_of(list(rows), roles={"text": "abstract" if has_abstracts else ""})


def _field_text(name: str, field: Field) -> str:
    values = [" ".join(filter(None, lines)) for lines in field]
    return values[0] if name == "url" else "; ".join(dict.fromkeys(values))

"""The one place that decides which column is the rating, the date and the groups.

Findings, charts, the report and the exports all ask `columns_of`, so they cannot disagree.
"""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from crosstopic.analysis.analysis import Analysis
from crosstopic.columns import headings
from crosstopic.columns.dates import holds_dates
from crosstopic.columns.groups import holds_groups, sure_languages
from crosstopic.columns.notes import Note, Unclear
from crosstopic.columns.periods import Dates, dates_in, likeliest_date_columns
from crosstopic.columns.ratings import Rating, likeliest_rating_columns, rating_in
from crosstopic.columns.repeats import repeated_rows
from crosstopic.columns.table import Numbers, Table, table_of
from crosstopic.data import documents
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import listed, one_of
from crosstopic.settings.columns import ColumnSettings
from crosstopic.settings.reading import NO_COLUMN

NO_RATINGS = "No column holds ratings. Name one with `rating_column`."
NO_DATES = "No column holds dates. Name one with `date_column`."
_UNTESTED = {"rating": "Ratings were not tested", "date": "Trends were not tested"}

Read = TypeVar("Read", Rating, Dates)


@dataclass(frozen=True)
class Role(Generic[Read]):
    """The rating or the date: the column as it was parsed, or the reason why there is none."""

    column: str | None
    read: Read | None
    note: Note | None = None
    refusal: str = ""  # the error message, if the column holds no ratings or dates at all

    def required(self, otherwise: str) -> Read:
        """Return the parsed column, or raise an error with the reason. `otherwise` is the default message."""
        if not self.read:
            raise CrosstopicError(self.refusal or (self.note.text if self.note else otherwise))
        return self.read


@dataclass(frozen=True, eq=False)
class Contents:
    """Cached facts about a collection's columns, which do not depend on the user's settings."""

    table: Table
    decided: dict[ColumnSettings, "Columns"] = field(default_factory=dict)

    @cached_property
    def dated(self) -> list[str]:
        table = self.table
        return [h for h in table.headings if holds_dates(table.sample(h), h, table.common_languages)]

    @cached_property
    def grouped(self) -> list[str]:
        return [h for h in self.table.headings if h not in self.dated and holds_groups(self.table, h)]

    @cached_property
    def is_counted(self) -> Numbers:
        """For each input row, whether findings count it: it has a text, and is not a duplicate record."""
        return self.table.has_text & ~repeated_rows(self.table.documents)

    @cached_property
    def sure_languages(self) -> list[str]:
        return sure_languages(self.table)


@dataclass(frozen=True, eq=False)
class Columns:
    contents: Contents
    rating: Role[Rating]
    date: Role[Dates]
    groups: tuple[str, ...]  # the group columns that findings compare
    dated: tuple[str, ...]  # all that hold dates, the one in use first
    grouped: tuple[str, ...]  # all that hold groups, whether or not findings compare them

    @property
    def used(self) -> list[str]:
        return list(
            dict.fromkeys([r.column for r in (self.rating, self.date) if r.read and r.column] + [*self.groups])
        )

    def only(self, kept: Collection[str]) -> "Columns":
        """Return a copy with only the `kept` columns.

        If the rating or the date is lost, no other column replaces it.
        """
        rating, date = (
            r if set(r.note.columns if r.note else ()) <= set(kept) else Role(None, None)
            for r in (self.rating, self.date)
        )
        lists = (tuple(h for h in some if h in kept) for some in (self.groups, self.dated, self.grouped))
        return Columns(self.contents, rating, date, *lists)  # type: ignore[arg-type]


_CONTENTS: WeakKeyDictionary[documents.Collection, Contents] = WeakKeyDictionary()


def columns_of(result: Analysis, **choices: object) -> Columns:
    """Return which columns are the rating, the date and the groups.

    `choices` that are not None override the result's settings. The answer is cached for each collection.
    """
    if result.original:
        return columns_of(result.original, **choices).only(result.column_names)
    if result.collection not in _CONTENTS:
        _CONTENTS[result.collection] = Contents(table_of(result.collection))
    contents, asked = (
        _CONTENTS[result.collection],
        result.questions.changed({n: v for n, v in choices.items() if v is not None}),
    )
    if asked not in contents.decided:
        contents.decided[asked] = _decided(contents, asked)
    return contents.decided[asked]


def _decided(contents: Contents, asked: ColumnSettings) -> Columns:
    table, chosen = contents.table, (asked.rating_column, asked.date_column, *(asked.group_columns or ()))
    for heading in filter(None, chosen):
        if heading not in (NO_COLUMN, *table.headings):
            raise documents.no_column(heading, table.headings)
    ratings = [asked.rating_column] if asked.rating_column else likeliest_rating_columns(table)
    rating = _role(table, ratings, "rating", lambda column: rating_in(table, column, asked))
    dated = [heading for heading in contents.dated if heading not in ratings]
    dates = [asked.date_column] if asked.date_column else likeliest_date_columns(table, dated)
    date = _role(table, dates, "date", lambda column: dates_in(table, column, asked.day_first, asked.period))
    if not ratings and (named := _named(table, headings.RATING, headings.STARS)):
        rating = Role(None, None, _unused_columns_note("rating", named, "held no scale that could be read"))
    if not dates and dated:
        date = Role(None, None, _unused_columns_note("date", dated, "may not say when most texts were written"))
    elif not dates and (named := _named(table, headings.DATE)):
        date = Role(
            None, None, _unused_columns_note("date", named, "held too few dates in a form such as 2026-03-31")
        )
    groups = asked.group_columns
    if groups is None:
        groups = tuple(heading for heading in contents.grouped if heading not in (*ratings, *dates))
    groups = tuple(heading for heading in groups if heading != NO_COLUMN)
    dated = [*filter(None, [date.column]), *dated]
    return Columns(
        contents,
        rating,
        date,
        groups,
        tuple(dict.fromkeys(dated)),
        tuple(dict.fromkeys([*groups, *contents.grouped])),
    )


def _role(table: Table, candidates: Sequence[str], noun: str, read: Callable[[str], Read]) -> Role[Read]:
    if not candidates or candidates[0] == NO_COLUMN:
        return Role(None, None)
    untested = _UNTESTED[noun]
    if candidates[1:]:
        rivals = one_of([f"{h} (“{table.wordings[h]}”)" if h in table.wordings else f"“{h}”" for h in candidates])
        said = f"{untested}: the {noun} could be {rivals}. Say which with `{noun}_column`."
        return Role(None, None, Note(said, tuple(candidates), is_question=True))
    [column] = candidates
    try:
        found = read(column)
    except CrosstopicError as error:
        note = Note(f"{untested}. {error}", (column,), is_question=True)
        return Role(column, None, note, "" if isinstance(error, Unclear) else str(error))
    return Role(column, found, found.note)


def _named(table: Table, *names: re.Pattern[str]) -> list[str]:
    """Return the non-empty columns whose whole heading matches one of the patterns."""
    return [
        h for h in table.headings if any(name.fullmatch(headings.spaced(h)) for name in names) and table.sample(h)
    ]


def _unused_columns_note(noun: str, columns: Sequence[str], reason: str) -> Note:
    said = f"{_UNTESTED[noun]}, since {listed(_quoted(columns))} {reason}. Choose a column with `{noun}_column`."
    return Note(said, tuple(columns))


def _quoted(columns: Sequence[str]) -> list[str]:
    return [f"“{column}”" for column in columns]

"""Topics counted by language, site, any column, or time."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from crosstopic.answers.by_group import group_findings, has_testable_groups
from crosstopic.answers.rows import counted_rows
from crosstopic.columns.deciding import NO_DATES, columns_of
from crosstopic.columns.table import Table
from crosstopic.data.clusters import Cluster
from crosstopic.errors import CrosstopicError
from crosstopic.languages import language_name
from crosstopic.result import Result

if TYPE_CHECKING:
    import pandas as pd

Rows = Collection[int] | None  # None is all of them
THE_REST = "(the rest)"
EMPTY = "(empty)"
_PANDAS_FREQUENCIES = {"hour": "h", "day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}
_MOST_PERIODS = 2000
_MOST_VALUES = 12


def breakdown(
    result: Result, by: str = "language", most: int = _MOST_VALUES, *, rows: Rows = None
) -> "pd.DataFrame":
    """Return the number of rows for each topic and value of `by`, which is "language", "site" or a column.

    Values beyond the `most` frequent ones are counted together.

    With `rows`, only those are counted.
    """
    table = _counted(result, _with_rare_values_merged(_values(result, by), most), rows).sort_index(axis="columns")
    return table[table.sum().sort_values(ascending=False, kind="stable").index]


def rows_with(result: Result, by: str, wanted: Collection[str]) -> list[int]:
    """Return the rows that `breakdown` counts in the columns of these names."""
    values = _values(result, by)
    named = zip(values, _with_rare_values_merged(values, _MOST_VALUES), strict=True)
    return [row for row, (value, pooled) in enumerate(named) if (value or EMPTY) in wanted or pooled in wanted]


def rows_by_value(result: Result, by: str, rows: Rows = None) -> Counter[str]:
    """Return how many input rows have each value of `by`, whatever their topics. Empty cells are left out."""
    values = _values(result, by)
    documents = result.collection.first_documents if rows is None else sorted(rows)
    return Counter(filter(None, {result.membership.input_rows[one]: values[one] for one in documents}.values()))


def grouping_columns(result: Result) -> list[str]:
    """Return what a breakdown can usefully be by: the rating, the language, the group columns, and the site."""
    columns, sites = columns_of(result), [document.site for document in result.documents if document.site]
    languages = ["language"] * (len(set(result.languages)) > 1)
    found = [
        columns.rating.column,
        *languages,
        *columns.grouped,
        "site" * (len(set(sites)) < len(sites)),
        "language",
    ]
    return list(dict.fromkeys(filter(None, found)))


def date_columns(result: Result) -> list[str]:
    """Return the columns in which most non-empty cells are dates. The one that trends use comes first."""
    return list(columns_of(result).dated)


def row_periods(
    result: Result, period: str, column: str | None = None, day_first: bool | None = None
) -> list[datetime | None]:
    """Return for each document the start of the period that `over_time` counts it in, or None."""
    columns = columns_of(result, date_column=column, day_first=day_first)
    starts, is_counted = columns.date.required(NO_DATES).starts(period), columns.contents.is_counted
    return [starts[row] if is_counted[row] else None for row in result.membership.input_rows]


def over_time(
    result: Result,
    column: str | None = None,
    day_first: bool | None = None,
    period: str | None = None,
    *,
    rows: Rows = None,
) -> "pd.DataFrame":
    """Return the number of texts for each topic and period.

    `period` is "week", "month" and so on. By default, the column and the period are those of the findings.

    `attrs` has the `column` and the `period`, and `undated` counts the texts with no readable date. With `rows`,
    only those are counted.
    """
    import pandas as pd

    columns = columns_of(result, date_column=column, day_first=day_first)
    dates = columns.date.required(NO_DATES)
    period = dates.period_for(period)
    starts = pd.Series(row_periods(result, period, column, day_first), dtype="M8[s]")
    if starts.isna().all():
        raise CrosstopicError(f"No row has both a text and a date in “{dates.column}”.")
    periods = starts.dt.to_period(_PANDAS_FREQUENCIES[period])
    if len(span := pd.period_range(periods.min(), periods.max())) > _MOST_PERIODS:
        raise CrosstopicError(
            f"The dates span {len(span):,} {period}s, which is too many. Choose a longer period."
        )
    table = _counted(result, list(periods), rows).reindex(columns=span, fill_value=0)
    table.columns = table.columns.start_time
    undated = int(columns.contents.is_counted.sum()) - result.count(starts.dropna().index)
    table.attrs = {"undated": undated, "period": period, "column": dates.column}
    return table


def one_language_topics(result: Result) -> list[tuple[Cluster, str]]:
    """Return the topics whose texts are all in one language, if that is significant by the findings' test."""
    rows, languages = counted_rows(result), columns_of(result).contents.sure_languages
    found = group_findings(rows, languages, "") if has_testable_groups(rows, languages) else []
    standing_out = {one.finding.topic for one in found}
    mixes = ((topic, result.language_mix(topic)) for topic in result.clusters if topic.id in standing_out)
    return [(topic, mix[0][0]) for topic, mix in mixes if len(mix) == 1]


def _values(result: Result, by: str) -> list[str]:
    if by == "language":
        return list(map(language_name, result.languages))
    if by == "site" and by not in result.column_names:
        return [document.site for document in result.documents]
    return Table(result.documents).cells(by)


def _with_rare_values_merged(values: list[str], most: int) -> list[str]:
    common = dict(Counter(values).most_common(most))
    return [(value or EMPTY) if value in common else THE_REST for value in values]


def _counted(result: Result, values: Sequence[Hashable], rows: Rows) -> "pd.DataFrame":
    """Return the number of input rows for each topic and value. `values` has one value for each document.

    A value that none of the `rows` has still gets a column, so that a filter does not change a chart's colours.
    """
    import pandas as pd

    among, columns = None if rows is None else set(rows), list(dict.fromkeys(values))
    counts = [result.membership.count_by(group.id, values, among) for group in result.groups]
    labels = pd.Index([group.label for group in result.groups], name="topic")
    return pd.DataFrame([[count[value] for value in columns] for count in counts], labels, columns)

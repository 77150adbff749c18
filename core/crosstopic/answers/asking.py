"""The public functions for findings. Their keywords are the fields of `ColumnSettings`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from crosstopic.analysis.analysis import Analysis, AnyAnalysis
from crosstopic.answers.by_date import periods_of
from crosstopic.answers.by_period import changes_of
from crosstopic.answers.by_rating import ratings_of
from crosstopic.answers.gathering import answers_of
from crosstopic.answers.rows import counted_rows
from crosstopic.answers.significance import Finding
from crosstopic.columns.deciding import NO_DATES, NO_RATINGS, columns_of
from crosstopic.errors import CrosstopicError
from crosstopic.settings.columns import ColumnSettings

if TYPE_CHECKING:
    import pandas as pd


def findings(result: Analysis, **choices: Any) -> list[Finding]:
    """Return the significant findings in this order: changes, ratings, trends, groups and languages."""
    return answers_of(choose_columns(result, **choices) if choices else result).findings


def notes(result: Analysis) -> list[str]:
    """Return notes on how the columns were read, and what was not tested and why.

    Notes that ask for a setting come first.
    """
    return [note.text for note in answers_of(result).notes]


def questions(result: Analysis) -> ColumnSettings:
    """Return the columns that findings are about, whether chosen or detected. A missing column is None."""
    columns = columns_of(result)
    rating, date = (role.column if role.read else None for role in (columns.rating, columns.date))
    return replace(result.questions, rating_column=rating, date_column=date, group_columns=columns.groups)


def choose_columns(result: AnyAnalysis, **choices: Any) -> AnyAnalysis:
    """Return the result with these column settings, which its findings, exports and later periods then use."""
    chosen = replace(result, questions=result.questions.changed(choices))
    columns = columns_of(chosen)
    for role in (columns.rating, columns.date):
        if role.refusal and role.column in (chosen.questions.rating_column, chosen.questions.date_column):
            raise CrosstopicError(role.refusal)
    return chosen


def ratings(result: Analysis, column: str | None = None) -> "pd.DataFrame":
    """Return a frame by topic id, with label, rated (the number of rows), mean and pull.

    The pull is the overall mean minus the mean without the topic.

    The topic that harms the mean most comes first. `attrs` has the `column`, the `mean` of all, the `scale` as its
    lowest and highest rating, and whether the "highest" or the "lowest" is `best`.
    """
    rating, rows = columns_of(result, rating_column=column).rating.required(NO_RATINGS), counted_rows(result)
    found = ratings_of(rows, rating)
    table = rows.table({"rated": found.rated, "mean": found.means, "pull": found.pulls})
    best = "lowest" if rating.lowest_is_best else "highest"
    table.attrs = {"column": rating.column, "mean": found.mean, "scale": (rating.low, rating.high), "best": best}
    return table.sort_values("pull", ascending=not rating.lowest_is_best, kind="stable")


def trends(result: Analysis, column: str | None = None, by: str | None = None) -> "pd.DataFrame":
    """Return a frame by topic id, with the label and the topic's share of the texts in each period.

    `by` is "week", "month" and so on. Each period's column is named by its first day.

    `attrs` has the `column`, the period (`by`), and each period's number of `rows`. Empty periods are left out.
    """
    dates, rows = columns_of(result, date_column=column).date.required(NO_DATES), counted_rows(result)
    periods = periods_of(rows, dates, by)
    starts = periods.starts if periods.unit == "hour" else [start.date() for start in periods.starts]
    table = rows.table(dict(zip(starts, (periods.counts / periods.sizes).T, strict=True)))
    table.attrs = {"column": dates.column, "by": periods.unit, "rows": periods.sizes.tolist()}
    return table


def changes(result: Analysis) -> "pd.DataFrame":
    """Return a frame by topic id, with label, new, size, share, earlier_size and earlier_share.

    It needs a result of `assign`.

    An earlier topic that got no text is there too, with size 0.
    """
    import pandas as pd

    table = pd.DataFrame(list(map(vars, changes_of(result)))).set_index("id").rename(columns={"is_new": "new"})
    return table[["label", "new", "size", "share", "earlier_size", "earlier_share"]].astype(
        {"earlier_share": float}
    )

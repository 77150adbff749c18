"""The mean rating of all the texts, and whether it moved: against the earlier period, or over the dates."""

from dataclasses import replace

import numpy as np

from crosstopic.analysis.analysis import Analysis
from crosstopic.answers.by_date import periods_of
from crosstopic.answers.rows import counted_rows
from crosstopic.answers.shapes import best_shape
from crosstopic.answers.significance import RISK, chance_of_mean
from crosstopic.columns.deciding import columns_of
from crosstopic.columns.periods import Dates
from crosstopic.columns.ratings import Rating, rating_in
from crosstopic.columns.table import Numbers, Table
from crosstopic.data.documents import Document
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import per_cent


def overall_rating(result: Analysis) -> str:
    """Return sentences on the mean rating and its movement, or "" if there are no ratings."""
    columns = columns_of(result)
    if not (rating := columns.rating.read):
        return ""
    values = np.where(columns.contents.is_counted, rating.values, np.nan)
    if np.isnan(values).all():
        return ""
    moved = _against_earlier_period(result, rating, values)
    if not moved and columns.date.read:
        moved = _over_time(result, columns.date.read, values)
    mean = f"The mean of “{rating.title}” is {np.nanmean(values):.1f} ({rating.scale})."
    low, high = (per_cent((_rated(values) == end).mean()) for end in (rating.low, rating.high))
    ends = f"Of all ratings, {low} are {rating.low:g} and {high} are {rating.high:g}."
    return " ".join(filter(None, [mean, moved, ends]))


def _against_earlier_period(result: Analysis, rating: Rating, values: Numbers) -> str:
    if not result.baseline or not (cells := result.baseline.groups.get(rating.column)):
        return ""
    same_scale = replace(result.questions, rating_scale=f"{rating.low:g}-{rating.high:g}", best_rating="highest")
    try:
        earlier = rating_in(
            Table([Document(columns={rating.column: c}) for c in cells]), rating.column, same_scale
        )
    except CrosstopicError:  # the earlier period had another scale
        return ""
    before = _rated(np.delete(earlier.values, result.baseline.uncounted))
    now = _rated(np.delete(values, result.baseline.seen))
    if not before.size or not now.size:
        return ""
    if chance_of_mean(np.array([now.sum()]), np.array([now.size]), np.concatenate([before, now]))[0] > RISK:
        return f"In the earlier period it was {before.mean():.1f}: the difference is small, or may be chance."
    verb = "rose" if now.mean() > before.mean() else "fell"
    return f"It {verb} from {before.mean():.1f} in the earlier period to {now.mean():.1f} in this one."


def _over_time(result: Analysis, dates: Dates, values: Numbers) -> str:
    periods = periods_of(counted_rows(result), dates)
    is_known = (periods.numbers >= 0) & ~np.isnan(values)
    numbers, values = periods.numbers[is_known], values[is_known]
    if len(np.unique(numbers)) < 2:
        return ""
    shape = best_shape(values, numbers)
    if shape and chance_of_mean(shape.sums, shape.sizes, values)[1] * shape.comparisons <= RISK:
        return f"It {shape.in_words([f'{mean:.1f}' for mean in shape.means], periods.starts, periods.unit)}."
    return "It did not clearly rise or fall over these dates."


def _rated(values: Numbers) -> Numbers:
    return values[~np.isnan(values)]

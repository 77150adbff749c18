"""The mean rating of all the texts, and whether it moved: against the earlier period, or over the dates."""

from dataclasses import replace

import numpy as np

from crosstopic.analysis.analysis import Analysis
from crosstopic.answers.by_date import periods_of
from crosstopic.answers.rows import counted_rows
from crosstopic.answers.significance import RISK, chance_of_mean
from crosstopic.columns.deciding import columns_of
from crosstopic.columns.periods import Dates, period_name
from crosstopic.columns.ratings import Rating, rating_in
from crosstopic.columns.table import Numbers, Table
from crosstopic.data.documents import Document
from crosstopic.errors import CrosstopicError


def overall_rating(result: Analysis) -> str:
    """Return sentences on the mean rating and its movement, or "" if there are no ratings."""
    columns = columns_of(result)
    if not (rating := columns.rating.read):
        return ""
    values = np.where(columns.contents.is_counted, rating.values, np.nan)
    if np.isnan(values).all():
        return ""
    sentences = [f"The mean of “{rating.column}” is {np.nanmean(values):.1f} ({rating.scale})."]
    sentences.append(_against_earlier_period(result, rating, values))
    if not sentences[-1] and columns.date.read:
        sentences.append(_over_time(result, columns.date.read, values))
    return " ".join(filter(None, sentences))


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
    return f"It {_verb(before.mean(), now.mean())} in the earlier period to {now.mean():.1f} in this one."


def _over_time(result: Analysis, dates: Dates, values: Numbers) -> str:
    """Return a sentence on the boundary between periods at which the mean changed most clearly."""
    periods = periods_of(counted_rows(result), dates)
    is_known = (periods.numbers >= 0) & ~np.isnan(values)
    numbers, values = periods.numbers[is_known], values[is_known]
    sizes, sums = np.bincount(numbers).cumsum(), np.bincount(numbers, values).cumsum()
    if not (cuts := np.flatnonzero((sizes > 0) & (sizes < len(values)))).size:
        return ""
    chances = chance_of_mean(sums[cuts], sizes[cuts], values) * len(cuts)  # Bonferroni
    if chances.min() > RISK:
        return "It did not clearly rise or fall over these dates."
    cut = int(cuts[chances.argmin()])
    before, after = values[numbers <= cut].mean(), values[numbers > cut].mean()
    when = period_name(periods.starts[cut + 1], periods.unit)
    return f"It {_verb(before, after)} before {when} to {after:.1f} from then on."


def _verb(before: float, after: float) -> str:
    return f"{'rose' if after > before else 'fell'} from {before:.1f}"


def _rated(values: Numbers) -> Numbers:
    return values[~np.isnan(values)]

"""The answers as plain tables, for the command line and the exports."""

import math
from typing import TYPE_CHECKING, Any

from crosstopic.analysis.analysis import Analysis
from crosstopic.answers.by_rating import ratings_of
from crosstopic.answers.rows import counted_rows
from crosstopic.columns.deciding import columns_of
from crosstopic.columns.table import table_of
from crosstopic.corpus.points import sources_of
from crosstopic.data.clusters import OTHER
from crosstopic.data.documents import beside_own_columns

if TYPE_CHECKING:
    import pandas as pd

_CHECKED = {"checked_share": "share", "share_low": "low", "share_high": "high", "precision": "precision"}


def topic_figures(result: Analysis, with_ratings: bool = True) -> dict[int, dict[str, Any]]:
    """Return, by topic id, those that apply of: points, new, earlier_share, the check's, mean_rating and pull."""
    figures: dict[int, dict[str, Any]] = {group.id: {} for group in result.groups}
    for group in result.groups:
        if result.collection.is_split:
            figures[group.id]["points"] = group.size
        if result.baseline:
            earlier = result.earlier_size(group)
            figures[group.id]["new"] = result.is_new(group)
            figures[group.id]["earlier_share"] = None if earlier is None else earlier / result.baseline.size
        if result.checked:
            checked = result.checked.get(group.id)
            figures[group.id] |= {name: getattr(checked, field, None) for name, field in _CHECKED.items()}
    if with_ratings and (rating := columns_of(result).rating.read):
        ratings = ratings_of(counted_rows(result), rating)
        for name, values in {"mean_rating": ratings.means, "pull": ratings.pulls}.items():
            for group, value in zip(result.groups, values.tolist(), strict=True):
                figures[group.id][name] = None if math.isnan(value) else round(value, 3)
    return figures


def source_columns(result: Analysis) -> dict[str, list[Any]]:
    """Return each input row's own columns, its language, and lists of its `clusters` (ids) and `labels`.

    A row is in Other only if it has no topic at all.
    """
    rows = table_of(result.collection)
    labels = {group.id: group.label for group in result.groups}
    topics = [ids or [OTHER] for ids in result.membership.topics_by_row(topic.id for topic in result.clusters)]
    added: dict[str, list[Any]] = {"clusters": topics, "labels": [[labels[id] for id in ids] for ids in topics]}
    return beside_own_columns(rows.documents, {"language": list(rows.languages), **added})


def source_rows(result: Analysis) -> "pd.DataFrame":
    """Return a frame with each input row, and all its topics in `clusters` and `labels`.

    A pandas index is kept.
    """
    import pandas as pd

    return pd.DataFrame(source_columns(result), sources_of(result.collection).frame_index)

"""Who says what: the topics of each value of a column that has too many values to tell apart by colour."""

from typing import NamedTuple

from crosstopic.columns.deciding import columns_of
from crosstopic.data.clusters import Cluster
from crosstopic.insights.breakdowns import THE_REST, Rows, breakdown, rows_by_value
from crosstopic.insights.steps import in_steps
from crosstopic.result import Result

_MOST_VALUES = 15
_FEWEST_TEXTS_OF_A_VALUE = 5  # shares of fewer say little


class HeatMap(NamedTuple):
    by: str
    topics: list[Cluster]
    rows: list[tuple[str, int, list[int]]]  # a value, its number of texts, and how many of those have each topic
    left_out: int  # values

    @property
    def highest_share(self) -> float:
        return max(count / size for _, size, counts in self.rows for count in counts)


def heat_map(result: Result, by: str, most_topics: int, rows: Rows = None) -> HeatMap | None:
    """Return the largest topics by the most frequent values, or None unless there are two values to compare.

    With `rows`, only those are counted.
    """
    sizes, topics = rows_by_value(result, by, rows), result.clusters[:most_topics]
    common = [value for value, size in sizes.most_common(_MOST_VALUES) if size >= _FEWEST_TEXTS_OF_A_VALUE]
    if len(common) < 2 or not topics:
        return None
    table = breakdown(result, by, len(result.documents), rows=rows)
    counts = [(value, sizes[value], table[value].tolist()[: len(topics)]) for value in common]
    return HeatMap(by, topics, counts, len(sizes) - len(common))


def has_many_values(result: Result, by: str) -> bool:
    """Return whether rare values would be pooled. Those of a long scale, such as ages, are banded instead."""
    return by != columns_of(result).rating.column and THE_REST in in_steps(result, by)[0].columns

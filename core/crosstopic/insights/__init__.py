"""Exploring a result: breakdowns, explanations, the map and search."""

from crosstopic.insights.breakdowns import breakdown, date_columns, one_language_topics, over_time
from crosstopic.insights.geometry import explain, map_points
from crosstopic.insights.narrowing import narrower_search
from crosstopic.insights.search import filter_rows, search_by_meaning

__all__ = [
    "breakdown",
    "date_columns",
    "explain",
    "filter_rows",
    "map_points",
    "narrower_search",
    "one_language_topics",
    "over_time",
    "search_by_meaning",
]

"""The report's charts, as values for plain HTML. They need no script, so they are small and they print."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from crosstopic.columns.periods import PERIOD_FORMATS
from crosstopic.data.clusters import Cluster
from crosstopic.errors import CrosstopicError
from crosstopic.insights.breakdowns import grouping_columns, over_time, row_periods
from crosstopic.insights.heat_maps import HeatMap, has_many_values, heat_map
from crosstopic.insights.steps import Step, in_steps
from crosstopic.result import Result

_TREEMAP_ASPECT_RATIO = 2.2  # as in the style sheet
_MOST_SHARE_OF_ONE_VALUE = 0.9
_MOST_TOPICS_OF_HEAT_MAP = 8


class Tile(NamedTuple):
    """A topic's rectangle, in per cent of the treemap's width and height."""

    topic: Cluster
    left: float
    top: float
    width: float
    height: float


class Breakdown(NamedTuple):
    by: str
    steps: list[Step]
    rows: list[tuple[Cluster, list[int]]]  # with a count for each step


class Trend(NamedTuple):
    column: str
    period: str
    starts: list[str]
    undated: int
    rows: list[tuple[Cluster, list[int]]]  # with a count for each period


def tiles(result: Result, topics: Sequence[Cluster], box: Sequence[float] = (0, 0, 100, 100)) -> Iterator[Tile]:
    """Yield a tile for each topic, by recursively halving the topics by size and the box along its length."""
    left, top, width, height = box
    if len(topics) == 1:
        yield Tile(topics[0], left, top, width, height)
        return
    sizes = list(map(result.size_of, topics))
    cut = min(range(1, len(topics)), key=lambda cut: abs(2 * sum(sizes[:cut]) - sum(sizes)))
    share = sum(sizes[:cut]) / sum(sizes)
    if width * _TREEMAP_ASPECT_RATIO > height:
        yield from tiles(result, topics[:cut], (left, top, width * share, height))
        yield from tiles(result, topics[cut:], (left + width * share, top, width * (1 - share), height))
    else:
        yield from tiles(result, topics[:cut], (left, top, width, height * share))
        yield from tiles(result, topics[cut:], (left, top + height * share, width, height * (1 - share)))


def breakdowns(result: Result) -> Iterator[Breakdown]:
    """Yield the breakdowns by a scale or by a few values, unless one value covers nearly all rows."""
    for by in grouping_columns(result):
        table, steps = in_steps(result, by)
        totals = table.sum()
        if totals.max() < _MOST_SHARE_OF_ONE_VALUE * totals.sum() and not has_many_values(result, by):
            yield Breakdown(by, steps, _rows(result, table))


def heat_maps(result: Result) -> Iterator[HeatMap]:
    """Return who says what, for each column with too many values to tell apart by colour, such as the site."""
    columns = (by for by in grouping_columns(result) if has_many_values(result, by))
    return filter(None, (heat_map(result, by, _MOST_TOPICS_OF_HEAT_MAP) for by in columns))


def trend(result: Result) -> Trend | None:
    """Return the counts by the same dates and periods as the findings, or None if dates are missing or unclear."""
    with suppress(CrosstopicError):
        table = over_time(result)
        column, period, undated = (table.attrs[name] for name in ("column", "period", "undated"))
        if len(starts := list(table.columns.strftime(PERIOD_FORMATS[period]))) > 1:
            if period == "week":  # it may begin before the first text, or even in the year before
                first = min(filter(None, row_periods(result, "day")))
                starts[0] = f"from {first.strftime(PERIOD_FORMATS['day'])}"
            return Trend(column, period, starts, undated, _rows(result, table))
    return None


def _rows(result: Result, table: Any) -> list[tuple[Cluster, list[int]]]:
    return list(zip(result.groups, table.to_numpy().tolist(), strict=True))

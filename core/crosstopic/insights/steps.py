"""A breakdown's values as a chart shows them: ordered, merged into bands if they are many, and coloured."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from crosstopic.columns.deciding import columns_of
from crosstopic.columns.ordering import in_order
from crosstopic.data.colours import COLOURS, GREY, LIGHT_GREY, ordered_colours
from crosstopic.errors import CrosstopicError
from crosstopic.insights.breakdowns import EMPTY, THE_REST, Rows, breakdown
from crosstopic.reading.table import cell_text
from crosstopic.result import Result

if TYPE_CHECKING:
    import pandas as pd

_MOST_STEPS = 12  # a longer scale is drawn in bands, because its colours could not be told apart
_NUMBER_OF_BANDS = 6


class Step(NamedTuple):
    name: str
    values: list[str]  # the breakdown's columns that it sums
    colour: str


def in_steps(
    result: Result, by: str, order: Sequence[Any] = (), table: "pd.DataFrame | None" = None, rows: Rows = None
) -> tuple["pd.DataFrame", list[Step]]:
    """Return the number of rows for each topic and step, and the steps.

    `order` lists a scale from low to high. Values that are not on the scale come last, in grey. The rating is
    ordered from worst to best, and its codes for no answer are not on the scale.
    """
    import pandas as pd

    if not len(order) and (rating := columns_of(result).rating.read) and rating.column == by:
        order = rating.steps
    table = breakdown(result, by, rows=rows) if table is None else table
    if THE_REST in table.columns and _scale(table, order):  # on a scale, rare values are not merged
        table = breakdown(result, by, most=len(result.documents), rows=rows)
    steps = _steps(list(table.columns), _scale(table, order))
    return pd.DataFrame({step.name: table[step.values].sum(axis="columns") for step in steps}), steps


def _scale(table: "pd.DataFrame", order: Sequence[Any]) -> list[str]:
    if not len(order):
        return in_order(value for value in table.columns if value not in (THE_REST, EMPTY))
    if not (scale := [value for value in dict.fromkeys(map(cell_text, order)) if value in table.columns]):
        raise CrosstopicError(f"`order` has none of the values, which are: {', '.join(table.columns[:20])}.")
    return scale


def _steps(values: list[str], scale: list[str]) -> list[Step]:
    named = scale or [value for value in values if value not in (THE_REST, EMPTY)]
    bands = [[value] for value in named]
    if len(scale) > _MOST_STEPS:
        bands = [band.tolist() for band in np.array_split(np.array(named, object), _NUMBER_OF_BANDS)]
    colours = ordered_colours(len(bands)) if scale else [COLOURS[n % len(COLOURS)] for n in range(len(bands))]
    steps = [
        Step(band[0] if len(band) == 1 else f"{band[0]} to {band[-1]}", band, colour)
        for band, colour in zip(bands, colours, strict=True)
    ]
    placed = {*named, EMPTY}
    if rest := [value for value in values if value not in placed]:
        steps.append(Step(rest[0] if len(rest) == 1 else THE_REST, rest, GREY))
    return [*steps, Step(EMPTY, [EMPTY], LIGHT_GREY)] if EMPTY in values else steps

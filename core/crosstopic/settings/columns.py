"""Which columns the findings are about, and how to read them.

A setting that is None is detected from the input.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from crosstopic.settings.declaration import declared, option, require_known
from crosstopic.settings.reading import NO_COLUMN, column_option

PERIODS = ("hour", "day", "week", "month", "quarter", "year")
_SCALE = re.compile(r"(-?\d{1,9}(?:\.\d{1,9})?) ?(?:-|–|to|\.\.) ?(-?\d{1,9}(?:\.\d{1,9})?)")


def scale_ends(scale: str) -> tuple[float, float]:
    """Return the lowest and the highest rating of a scale such as "1-5" or "-2 to 2"."""
    if not (ends := _SCALE.fullmatch(scale.strip())) or float(ends[1]) >= float(ends[2]):
        raise ValueError(scale)
    return float(ends[1]), float(ends[2])


def _scale(value: Any) -> str:
    return "{:g} to {:g}".format(*scale_ends(value if isinstance(value, str) else " to ".join(map(str, value))))


@dataclass(frozen=True)
class ColumnSettings:
    rating_column: str | None = column_option("Rating column", "ratings, such as stars")
    date_column: str | None = column_option("Date column", "dates")
    group_columns: tuple[str, ...] | None = option(
        None,
        "Group columns",
        metavar="HEADING",
        help="A column whose groups are compared, such as a country or a plan, or - for none.",
        placeholder="One a line",
    )
    day_first: bool | None = option(None, "Day first", help="Whether 03/04/2026 is the third of April.")
    rating_scale: str | None = option(
        None,
        "Rating scale",
        convert=_scale,
        metavar="LOW-HIGH",
        help="The lowest and the highest rating, such as 1-5. Any other number counts as no answer.",
        placeholder="Such as 1-5",
    )
    best_rating: str | None = option(
        None, "Best rating", choices=("highest", "lowest"), help="Which end of the rating scale is the good one."
    )
    period: str | None = option(None, "Period", choices=PERIODS, help="What trends are counted by.")

    def changed(self, choices: Mapping[str, Any]) -> "ColumnSettings":
        """Return a copy with these settings validated and applied. None sets one back to automatic detection."""
        known = declared(ColumnSettings)
        require_known(choices, known, "choice")
        if self.rating_column and choices.get("rating_column", self.rating_column) != self.rating_column:
            choices = {"rating_scale": None, "best_rating": None, **choices}  # they were for the old column
        return replace(self, **{n: None if v is None else known[n].parse(n, v) for n, v in choices.items()})

    def without(self, dropped: Collection[str]) -> "ColumnSettings":
        """Return the settings for a result that has lost the `dropped` columns.

        A chosen column that was dropped is not replaced by a detected one.
        """
        groups = self.group_columns
        return replace(
            self,
            rating_column=NO_COLUMN if self.rating_column in dropped else self.rating_column,
            date_column=NO_COLUMN if self.date_column in dropped else self.date_column,
            group_columns=groups and tuple(heading for heading in groups if heading not in dropped),
        )

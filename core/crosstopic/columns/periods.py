"""Choosing the date column, and the period (day, week, month and so on) by which its rows are counted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import median_high

from crosstopic.columns import headings
from crosstopic.columns.dates import Written, read_dates
from crosstopic.columns.notes import Note, Unclear
from crosstopic.columns.table import Table
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import counted, one_of, shortened
from crosstopic.settings.columns import PERIODS

PERIOD_FORMATS = {  # of a period's start, for charts
    "hour": "%d %b %Y, %H:%M",
    "day": "%d %b %Y",
    "week": "week of %d %b %Y",
    "month": "%b %Y",
    "quarter": "quarter from %b %Y",
    "year": "%Y",
}
_MOST_DAYS = {"hour": 1, "day": 21, "week": 120, "month": 365 * 5}  # the longest span of dates for each period
_SHORTER = {"week": "day", "month": "week", "year": "quarter"}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_MONTHS = "January February March April May June July August September October November December"
# Day zero in Unix and in spreadsheets, which programs write for "no date".
_ZERO_DAYS = {date(1970, 1, 1), date(1969, 12, 31), date(1900, 1, 1), date(1899, 12, 30), date(1899, 12, 31)}
_LEAST_OUTLIER_DISTANCE = timedelta(365 * 3)
_MOST_OUTLIER_SHARE = 0.02  # of the dated rows; more than this are real data, and not typing errors
_LONGEST_LAG = timedelta(365 * 10)  # a column this much older than another is not the date of the texts


@dataclass(frozen=True, eq=False)
class Dates:
    column: str
    title: str  # what a reader knows the column as
    written: list[Written | None]  # by input row; None where it has no date that counts
    precision: str  # the shortest period that the dates can distinguish
    period: str
    note: Note

    def period_for(self, wanted: str | None) -> str:
        if wanted not in (None, *PERIODS):
            raise CrosstopicError(f"The period must be {one_of(PERIODS)}, not {wanted!r}.")
        return _longest_period(wanted or self.period, self.precision)

    def starts(self, period: str) -> list[datetime | None]:
        """Return the start of each input row's period.

        It is None if the date is too coarse, as "2024" is for a month.
        """
        return [
            start_of(one.start, period) if one and _longest_period(one.precision, period) == period else None
            for one in self.written
        ]


def start_of(moment: datetime, period: str) -> datetime:
    if months := _MONTHS_IN.get(period):
        return datetime(moment.year, moment.month - (moment.month - 1) % months, 1)
    day = datetime(moment.year, moment.month, moment.day)
    return (
        day + timedelta(hours=moment.hour)
        if period == "hour"
        else day - timedelta(day.weekday() * (period == "week"))
    )


def period_name(start: datetime, period: str) -> str:
    """Return the period's name for use in a sentence, in English whatever the machine's locale."""
    month = f"{_MONTHS.split()[start.month - 1]} {start.year}"
    return {
        "hour": f"the hour from {start:%H:%M} on {start.day} {month}",
        "day": f"{start.day} {month}",
        "week": f"the week of {start.day} {month}",
        "month": month,
        "quarter": f"Q{(start.month + 2) // 3} {start.year}",
        "year": str(start.year),
    }[period]


def dates_in(table: Table, column: str, day_first: bool | None = None, period: str | None = None) -> Dates:
    cells, title = table.cells(column), table.titled(column)
    written = _without_outliers(read_dates(cells, title, day_first, table.common_languages))
    if not (known := list(filter(None, written))):
        raise CrosstopicError(f"The column “{title}” holds no readable dates. Write them as 2026-03-31.")
    moments = {one.start for one in known}
    precision = _longest_period(
        PERIODS[median_high(PERIODS.index(one.precision) for one in known)], _implied_precision(moments)
    )
    period = _longest_period(period or _usual_period([one.start for one in known]), precision)
    said = f"Trends go by {period}, from the dates in “{title}”."
    usable = (one and _longest_period(one.precision, period) == period for one in written)
    if left_out := [cell for cell, is_usable in zip(cells, usable, strict=True) if cell and not is_usable]:
        said += (
            f" Left out: {counted(len(left_out), 'row')} whose date is unreadable, too vague or far from all the "
            f"others, such as “{shortened(min(left_out), 30)}”."
        )
    return Dates(column, title, written, precision, period, Note(said, (column,)))


def _usual_period(moments: list[datetime]) -> str:
    """Return the period that suits the span, or the next shorter one if only that divides most of the rows."""
    days = (max(moments) - min(moments)).days
    period = next((p for p, most in _MOST_DAYS.items() if days <= most), "year")
    shorter = _SHORTER.get(period, period)
    fullest = (max(Counter(start_of(moment, p) for moment in moments).values()) for p in (period, shorter))
    return shorter if next(fullest) > len(moments) / 2 >= next(fullest) else period


def likeliest_date_columns(table: Table, dated: Sequence[str]) -> list[str]:
    """Return the column of `dated` that most likely says when the texts were written, or several if unclear."""
    filled = [h for h in dated if 2 * sum(map(bool, table.cells(h))) >= len(table)]
    usable = [h for h in filled if not headings.BIRTH.search(headings.spaced(h))]
    if len(usable) < 2:
        return usable
    medians = {heading: _median_date(table, heading) for heading in usable}
    recent = [heading for heading in usable if max(medians.values()) - medians[heading] < _LONGEST_LAG]
    best = [heading for heading in recent if _rank(heading) == max(map(_rank, recent))]
    # Two columns of nearly the same moments, such as an answer's start and end, give the same trends.
    return best[:1] if all(abs(medians[h] - medians[best[0]]) <= timedelta(1) for h in best) else best


def _rank(heading: str) -> tuple[bool, bool, bool]:
    """Return a sort key that is highest for a heading that names the time of writing."""
    words = headings.spaced(heading)
    is_plain = bool(headings.TIME.fullmatch(words))
    return (
        not headings.OTHER_TIME.search(words),
        is_plain or bool(headings.TIME_OF_WRITING.search(words)),
        is_plain,
    )


def _median_date(table: Table, heading: str) -> datetime:
    cells, languages = table.sample(heading), table.common_languages
    try:
        written = read_dates(cells, heading, None, languages)
    except Unclear:  # the order of day and month does not change the year
        written = read_dates(cells, heading, True, languages)
    return median_high([one.start for one in written if one] or [datetime.min])


def _longest_period(*periods: str) -> str:
    return max(periods, key=PERIODS.index)


def _implied_precision(moments: set[datetime]) -> str:
    """Return the longest period of which every moment is a start. Exports often write a month as its first day."""
    steps = ("year", "quarter", "month", "day") if len(moments) > 2 else ("month", "day")
    return next((p for p in steps if all(start_of(moment, p) == moment for moment in moments)), "hour")


def _without_outliers(written: list[Written | None]) -> list[Written | None]:
    """Return the dates with placeholders and mistyped years replaced by None.

    An outlier lies beyond Tukey's outer fences, and is either rare or on 1 January or 31 December. Day zero of
    Unix and of spreadsheets is removed too.
    """
    exact = [one.start.date() for one in written if one and one.precision in ("hour", "day")]
    if not (days := sorted(set(exact))):
        return written
    low, high = days[len(days) // 4], days[-1 - len(days) // 4]
    reach = max(3 * (high - low), _LEAST_OUTLIER_DISTANCE)
    far = [day for day in exact if max(low - day, day - high) > reach]
    placeholders = {day for day in far if (day.month, day.day) in ((1, 1), (12, 31))}
    if len(days) == 1 or any((day.month, day.day) != (1, 1) for day in days):  # else 1970 is one year of several
        placeholders |= _ZERO_DAYS
    typos = [day for day in far if day not in placeholders]
    outliers = placeholders.union(typos if len(typos) <= max(1, _MOST_OUTLIER_SHARE * len(exact)) else ())
    return [None if one and one.precision != "year" and one.start.date() in outliers else one for one in written]

"""Parsing a column of dates in many formats, and telling dates apart from versions, ids and prices."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from crosstopic.columns import headings
from crosstopic.columns.clock_times import split_time
from crosstopic.columns.month_names import months_of, words_of
from crosstopic.columns.notes import Unclear

_YEARS = range(1700, 2101)  # other numbers are placeholders, such as 0001 and 9999, or are not years
_FIRST_YEAR_IN_1900S = 69  # as in POSIX, 68 is 2068 and 69 is 1969
_LONGEST_CELL = 80  # characters
_MOST_WORDS = 7
_LEAST_DATE_SHARE = 0.7
_MOST_TYPO_SHARE = 0.02  # dates in the other order of day and month; with more, the column mixes both orders
_FEWEST_DATES_FOR_ONE_TYPO = 10  # with this many in one order, a single date in the other is a typing error
_EPOCH = datetime(1970, 1, 1)

_YEAR_FIRST = re.compile(
    r"(\d{4})\s*[-/.年년]\s*(\d{1,2})(?:\s*[-/.月월]\s*(\d{1,2})\s*[日일号.]?|[月월])?"
    r"(?:\s*(?:\(.\)|.曜日|星期.|.요일))?"
)
_YEAR_LAST = re.compile(r"(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d\d)")
_MONTH_AND_YEAR = re.compile(r"(\d{1,2})/(\d{4})")
_QUARTER = re.compile(r"(\d{4})[-/ ]?Q([1-4])|Q([1-4])[-/ ]?(\d{4})", re.IGNORECASE)
_VIETNAMESE = re.compile(r"\D*(\d{1,2}) (?:tháng|thg) (\d{1,2}),? (?:năm )?(\d{4})", re.IGNORECASE)
_COMPACT = re.compile(r"(19\d\d|20\d\d)(?:(\d\d)(\d\d)(?:T?(\d\d)(\d\d)(\d\d)Z?)?)?")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}){0,3}(?:\.\d+)?")  # seconds, or milli-, micro- or nanoseconds
_WEEKDAY = re.compile(r"^(?:[^\W\d_]{2,3}|[^\W\d_]+(?=,))[.,]* (?=\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})")
_NUMBER = re.compile(r"\d+")
_BARE_NUMBER = re.compile(r"\d+(\.\d+)?|\d{4}\.\d\.\d+")  # may also be an id, a price or a version
_SHORT_DOTTED = re.compile(r"(\d{1,2})\.(\d{1,2})\.(\d\d)")


class Written(NamedTuple):
    start: datetime
    precision: str  # "hour" if it has a time; else "day", "month", "quarter" or "year"


def read_dates(
    cells: Sequence[str], heading: str, day_first: bool | None = None, languages: Iterable[str] = ()
) -> list[Written | None]:
    """Return each cell's date in its own time zone, or None. Month names are looked up in `languages` first."""
    split = {
        cell: split_time(unicodedata.normalize("NFKC", cell)) for cell in set(cells) if len(cell) < _LONGEST_CELL
    }
    written = {cell: _WEEKDAY.sub("", text).strip(" ,-") for cell, (text, _) in split.items()}
    texts = sorted(set(written.values()))
    if _are_versions(split.keys(), heading):
        texts = [text for text in texts if not _SHORT_DOTTED.fullmatch(text)]
    if day_first is None:
        day_first = _is_day_first(texts, heading)
    days = _dates_with_month_names(texts, languages) | {
        text: day for text in texts if (day := _numeric_date(text, day_first))
    }
    moments = {
        cell: day if (time := split[cell][1]) is None else Written(day.start + time, "hour")
        for cell, text in written.items()
        if (day := days.get(text))
    }
    return list(map(moments.get, cells))


def holds_dates(cells: Sequence[str], heading: str, languages: Sequence[str] = ()) -> bool:
    """Return whether most of the cells are dates. Bare numbers count only if the heading is about time."""
    if (
        not _is_time_heading(heading)
        and sum(bool(_BARE_NUMBER.fullmatch(cell)) for cell in cells) > len(cells) / 2
    ):
        return False
    if sum(len(cell) < _LONGEST_CELL and bool(_NUMBER.search(cell)) for cell in cells) <= _LEAST_DATE_SHARE * len(
        cells
    ):
        return False  # avoids the slow search for month names in a column of prose
    either_way = zip(*(read_dates(cells, heading, order, languages) for order in (True, False)), strict=True)
    return sum(map(any, either_way)) > _LEAST_DATE_SHARE * len(cells)


def _is_time_heading(heading: str) -> bool:
    words = headings.spaced(heading)
    return bool(headings.TIME.search(words)) and not headings.NUMBER.search(words)


def _are_versions(cells: Collection[str], heading: str) -> bool:
    """Return whether cells such as 5.1.44 are versions.

    In dates the first number varies most, in versions the last.
    """
    matches = [match for cell in cells if (match := _SHORT_DOTTED.fullmatch(cell))]
    if not matches or _is_time_heading(heading):
        return False
    firsts, lasts = {match[1] for match in matches}, {match[3] for match in matches}
    is_padded = all(len(match[0]) == len("dd.mm.yy") for match in matches)
    return bool(headings.NUMBER.search(headings.spaced(heading))) or not (is_padded or len(firsts) > len(lasts))


def _is_day_first(texts: list[str], heading: str) -> bool:
    """Return whether the day comes before the month, or raise `Unclear`.

    Dates with a number above 12 show the order, and a few typing errors are allowed. If there are none, dots as
    separators mean that the day is first.
    """
    matches = [match for text in texts if (match := _YEAR_LAST.fullmatch(text))]
    if short := next((match[0] for match in matches if match[2] == "-" and len(match[4]) == 2), None):
        raise Unclear(
            f"In “{heading}”, {short} could begin or end with the year. Write years with four digits, or if it "
            "ends with the year, say what comes first with `day_first`."
        )
    month_first = [match[0] for match in matches if int(match[1]) <= 12 < int(match[3]) <= 31]
    day_first = [match[0] for match in matches if int(match[3]) <= 12 < int(match[1]) <= 31]
    fewer, more = sorted((month_first, day_first), key=len)
    if len(fewer) > max(_MOST_TYPO_SHARE * len(more), len(more) >= _FEWEST_DATES_FOR_ONE_TYPO):
        raise Unclear(
            f"“{heading}” has dates with the day first, such as {day_first[0]}, and with the month first, such as "
            f"{month_first[0]}. Say which to count with `day_first`."
        )
    if more or any(match[2] == "." for match in matches):
        return len(day_first) >= len(month_first)
    if unclear := next((m[0] for m in matches if int(m[1]) != int(m[3]) and max(int(m[1]), int(m[3])) <= 12), ""):
        raise Unclear(
            f"In “{heading}”, {unclear} could have the day or the month first. Say which with `day_first`."
        )
    return False


def _numeric_date(text: str, day_first: bool) -> Written | None:
    if match := _YEAR_FIRST.fullmatch(text):
        return _written(*match.groups())
    if match := _YEAR_LAST.fullmatch(text):
        return _written(match[4], *((match[3], match[1]) if day_first else (match[1], match[3])))
    if match := _MONTH_AND_YEAR.fullmatch(text):
        return _written(match[2], match[1])
    if match := _QUARTER.fullmatch(text):
        first_month = _written(match[1] or match[4], 3 * int(match[2] or match[3]) - 2)
        return first_month and Written(first_month.start, "quarter")
    if match := _VIETNAMESE.fullmatch(text):
        return _written(match[3], match[2], match[1])
    if match := _COMPACT.fullmatch(text):
        return _written(*match.groups())
    if (match := _UNIX_TIME.fullmatch(text)) and (
        moment := _EPOCH + timedelta(seconds=int(match[1]))
    ).year in _YEARS:
        return Written(moment, "hour")
    return None


def _dates_with_month_names(texts: list[str], languages: Iterable[str]) -> dict[str, Written]:
    """Parse the dates that have a month's name.

    They need a four-digit year, with or without a day, or a day and then a two-digit year.
    """
    found = {}
    for text in texts:
        numbers = sorted(_NUMBER.findall(text), key=lambda number: len(number) == 4)
        shape = [len(number) for number in numbers]
        if shape in ([4], [1, 4], [2, 4], [1, 2], [2, 2]) and 0 < len(words := words_of(text)) <= _MOST_WORDS:
            found[text] = words, numbers[-1], numbers[0] if len(numbers) > 1 else None
    months = months_of({words for words, _, _ in found.values()}, languages) if found else {}
    moments = {text: _written(year, months.get(words, 0), day) for text, (words, year, day) in found.items()}
    return {text: moment for text, moment in moments.items() if moment}


def _written(year: str, *rest: str | int | None) -> Written | None:
    """Return the date, or None if it is invalid. `rest` is the month, the day and the time, as far as given."""
    number = int(year) if len(year) == 4 else int(year) + (1900 if int(year) >= _FIRST_YEAR_IN_1900S else 2000)
    given = [int(part) for part in rest if part is not None]
    try:
        start = datetime(number, *given, *[1] * (2 - len(given)))  # type: ignore[arg-type]
    except ValueError:
        return None
    return Written(start, ("year", "month", "day", "hour")[min(len(given), 3)]) if number in _YEARS else None

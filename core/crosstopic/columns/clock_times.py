"""Separates the time of day from a written date."""

import re
from datetime import timedelta

_CLOCK = re.compile(
    r"""
    (?:(?P<before>上午|下午|午前|午後|오전|오후)\s*)?
    (?:(?<=\d)T|(?<![\d:+]))(?P<hour>\d{1,2})[:h时時시]\s?(?P<minute>\d\d)
    (?:[:分분]\s?(?P<second>\d\d)(?:[.,]\d+)?秒?|[分분])?
    (?:\s*(?P<half>[ap])\.?\s?m\b\.?)?
    (?:\s*(?-i:[A-Z]{1,5})(?![^\W\d]))?  # the zone
    (?:\s*[+-]\d{1,2}:?(?:\d\d)?(?!\d))?
    (?:\s*(?:\(.*\)|\[.*\]|(?-i:[A-Z]{3,5})$))?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MORNING = {"a", "上午", "午前", "오전"}
_AFTERNOON = {"p", "下午", "午後", "오후"}


def split_time(text: str) -> tuple[str, timedelta | None]:
    """Return the text without its time and time zone, and the time since midnight, or None if it has no time.

    The zone is ignored, so that a date counts as written. Converted to UTC, 1 April 00:30 +01:00 would be in
    March.
    """
    if not (clock := _CLOCK.search(text)) or int(clock["hour"]) > 24 or int(clock["minute"]) > 59:
        return text, None
    hour, half = int(clock["hour"]), (clock["half"] or clock["before"] or "").lower()
    if half in _MORNING | _AFTERNOON:
        hour = hour % 12 + 12 * (half in _AFTERNOON)
    since_midnight = timedelta(hours=hour, minutes=int(clock["minute"]), seconds=int(clock["second"] or 0))
    return f"{text[: clock.start()]} {text[clock.end() :]}", since_midnight

"""Removing what a shared report must not hold: passwords, and the paths and servers of the machine."""

import re
from collections.abc import Mapping
from typing import Any

from crosstopic.display.messages import for_readers
from crosstopic.errors import settings_in
from crosstopic.result import Result
from crosstopic.settings.clustering import Settings

_LOGIN = re.compile(r"(?<=//)[^/\s]*@|^[^/\s:]+:[^/\s]*@")
_SECRET_PARAMETER = re.compile(
    r"(?<=[?&#;])[\w.-]{0,40}(pass(word|wd)?|pwd|secret|token|key|auth|credential|sig(nature)?|sess(ion)?_?id|jwt)"
    r"=[^&#;\s]*&?",
    re.IGNORECASE,
)
_WORD = re.compile(r"[\w -]*")
_PATH_OR_HOST = re.compile(r"[/\\@]|\w[.:][^\W\d]|[^\W\d]:\d|\d\.\d+\.\d|::")  # a path, a file, a host or a port
_FLAG = re.compile(r"--\w")  # in a notice that was stored with an analysis
_SHOWN_SETTINGS = ("method", "k", "seed", "language", "translator", "options")


def without_secrets(url: str) -> str:
    """Return the address without a user name and password, or parameters such as access_token."""
    cleaned = _SECRET_PARAMETER.sub("", _LOGIN.sub("", url))
    return url if cleaned == url else cleaned.rstrip("?&#;")


def shown_settings(settings: Settings) -> dict[str, Any]:
    """Return the query, and the settings that are numbers or plain words.

    Any other may be a path or an address.
    """
    everything = settings.as_json()
    return {"query": settings.query} | _plain_part({name: everything[name] for name in _SHOWN_SETTINGS})


def shown_notices(result: Result) -> list[str]:
    """Return the notices that are about the texts, without advice on settings.

    Notices that name a file or a server are left out. So are those on how the input was read, because they name
    columns and sheets that the report does not hold.
    """
    on_reading = set(filter(settings_in, result.collection.notices))
    notices = (for_readers(notice) for notice in result.notices if notice not in on_reading)
    return [notice for notice in notices if not _PATH_OR_HOST.search(notice) and not _FLAG.search(notice)]


def _plain_part(values: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: _plain_part(value) if isinstance(value, Mapping) else value
        for name, value in values.items()
        if isinstance(value, Mapping) or _is_plain(value)
    }


def _is_plain(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    return bool(_WORD.fullmatch(value)) if isinstance(value, str) else isinstance(value, int | float | None)

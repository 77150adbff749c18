"""JSON replies. Every error has Carrot2's shape, whichever endpoint it comes from."""

import json
from collections.abc import Mapping
from typing import Any

from starlette.responses import Response

_JSON = "application/json; charset=UTF-8"
# A reply holds words of the caller's texts, so proxies must not cache it, nor browsers treat it as HTML.
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_CLIENT_ERROR = "BAD_REQUEST"
_SERVER_ERROR = "UNHANDLED_ERROR"
ERROR_TYPES = (_CLIENT_ERROR, _SERVER_ERROR)  # Carrot2's Java client throws on any other type


def reply(
    value: Any, indent: bool = False, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, indent=2 if indent else None)
    return Response(text.encode(errors="replace"), status, _HEADERS | dict(headers or {}), _JSON)


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    error = {"type": _CLIENT_ERROR if status < 500 else _SERVER_ERROR, "message": message}
    return reply(error | {"exception": "", "stacktrace": ""}, True, status, headers)

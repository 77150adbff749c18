"""JSON replies. Every error has Carrot2's shape, whichever endpoint it comes from."""

import json
from collections.abc import Mapping
from typing import Any

from starlette.responses import Response

_JSON = "application/json; charset=UTF-8"
# A reply holds words of the caller's texts, so no proxy should keep it, and no browser take it for a page.
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
ERROR_TYPES = CALLERS_FAULT, OUR_FAULT = "BAD_REQUEST", "UNHANDLED_ERROR"  # its Java client throws on others


def reply(
    value: Any, indent: bool = False, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, indent=2 if indent else None)
    return Response(text.encode(errors="replace"), status, _HEADERS | dict(headers or {}), _JSON)


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    error = {"type": CALLERS_FAULT if status < 500 else OUR_FAULT, "message": message}
    return reply(error | {"exception": "", "stacktrace": ""}, True, status, headers)

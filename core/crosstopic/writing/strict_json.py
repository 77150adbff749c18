"""JSON that every parser accepts."""

import json
import math
from collections.abc import Mapping
from typing import Any

from crosstopic.writing.spreadsheets import as_text


def json_bytes(value: Any) -> bytes:
    """Return the value as JSON in UTF-8. NaN and infinity, which JSON does not allow, become null."""
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, default=as_text)
    except ValueError:
        text = json.dumps(_finite(value), ensure_ascii=False, default=as_text)
    return f"{text}\n".encode(errors="replace")


def _finite(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_finite, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value

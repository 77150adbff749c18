"""Converts between simplified and traditional Chinese, so that both spellings count as the same word."""

import re
from functools import cache
from typing import Any

_HAN = re.compile("[\u3400-\u9fff]")


def simplified(text: str) -> str:
    """Return the text in simplified characters.

    If that would change its length, the text is returned unchanged, so that offsets stay valid.
    """
    if text.isascii() or not _HAN.search(text):
        return text
    converted: str = _converter("t2s").convert(text.encode(errors="replace").decode())
    return converted if len(converted) == len(text) else text


def traditional(text: str) -> str:
    """Return the text in traditional characters, in the forms that Taiwan uses."""
    return str(_converter("s2tw").convert(text))


@cache
def _converter(direction: str) -> Any:
    from opencc import OpenCC

    return OpenCC(direction)

"""Simplified and traditional Chinese are the same words."""

import re
from functools import cache
from typing import Any

_HAN = re.compile("[\u3400-\u9fff]")


def simplified(text: str) -> str:
    """Character for character, so that a place in the one is the same place in the other."""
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

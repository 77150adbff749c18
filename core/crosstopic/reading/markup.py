"""Converts HTML in a text to plain text."""

import html
import re
from html.entities import html5

_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]\w{1,30});")
_HIDDEN = re.compile(r"<(script|style)\b[^<>]*>[^<]*</\1>", re.IGNORECASE)
_ATTRIBUTES = r"(\s+[\w-]+\s*=[^<>]*)?\s*/?>"  # so that "a<b and c>d" holds no tag
_INLINE_TAG = re.compile(rf"</?(a|b|i|u|em|strong|span|mark|font|su[bp]|small|code|wbr|abbr){_ATTRIBUTES}", re.I)
_BLOCK_TAG = re.compile(
    rf"</?(p|[bh]r|div|img|[uo]l|li|h\d|table|t[rdh]|tbody|blockquote|pre|figure){_ATTRIBUTES}", re.I
)


def plain_text(markup: str) -> str:
    """Return the text without HTML tags, and with entities decoded. Other brackets, as in List<T>, are kept."""
    if "<" in markup:
        markup = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", _HIDDEN.sub(" ", markup)))
    return " ".join(html.unescape(markup).split())


def without_entities(text: str) -> str:
    """Return the text with complete entities decoded. "R&D" and "?a=1&copy=2" stay as typed."""
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]) if entity[1].startswith("#") else html5.get(f"{entity[1]};", entity[0])

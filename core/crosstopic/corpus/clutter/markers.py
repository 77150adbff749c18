"""Clutter that is known by its form, in any collection."""

import re
from typing import NamedTuple

from crosstopic.text.lengths import size


class Marker(NamedTuple):
    name: str  # as the user is told of it
    signs: tuple[str, ...]  # a text without any of these need not be searched
    pattern: re.Pattern[str]
    leaves: int = 1  # the least that must be left: a mail forwarded with "FYI" is about what it quotes


_A_FEW_WORDS = 12  # bytes
_HEADER_LINE = r"^[^\s:：][^\n:：]{0,20}[:：][^\n]*\n"  # "From: ...", in any language
_MARKERS = (
    Marker("quoted replies", ("\n>",), re.compile(r"(?m)(^[^\n]*[@\d][^\n]*[:：]\s*\n)?(^>.*\n?)+"), _A_FEW_WORDS),
    Marker(
        "quoted replies",
        ("\n--", "\n__", "@"),
        re.compile(
            rf"(?m)(^(-{{3,}} ?\w[^\n]{{3,40}}-{{3}}|_{{10,}})\s*\n{_HEADER_LINE}"
            rf"|^(?=[^\n]*@)({_HEADER_LINE}){{3}}"
            r"|^(?=[^\n]*\d)[^\n]*<[^\s@]+@[^\n]*[:：]\s*\n)(?s:.*)"
        ),
        _A_FEW_WORDS,
    ),
    Marker("signatures", ("\n--",), re.compile(r"\n-- ?\r?\n(?s:.{0,400})$"), _A_FEW_WORDS),
    Marker("links", ("://", "www."), re.compile(r"(?:https?://|\bwww\.)[!-~]+…?")),
    Marker("e-mail addresses", ("@",), re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+", re.ASCII)),
    # Within a sentence, a word such as @Override is likelier to be what the text is about.
    Marker(
        "@handles",
        ("@",),
        re.compile(
            r"(?m)(?:\b(?:RT|MT|via|cc):? |//)@\w+[:：]?"
            r"|^\.?(?:@[\w.-]+[:：,]?\s+)+|(?: +@\w+)+ *$|(?<!\w)@\w*[\d_]\w*"
        ),
    ),
)
SITE_NAMES = "other site names"
KINDS = {SITE_NAMES, *(marker.name for marker in _MARKERS)}  # unlike other clutter, these are no quotations
_SIGNS = {sign for marker in _MARKERS for sign in marker.signs}


def without_markers(text: str) -> tuple[str, list[str]]:
    """The rest of the text, and the names of the kinds that were in it."""
    found = []
    for marker in _MARKERS if any(map(text.__contains__, _SIGNS)) else ():
        if any(sign in text for sign in marker.signs):
            rest, count = marker.pattern.subn("", text)
            if count and size(rest := rest.strip()) >= marker.leaves:
                text = rest
                found.append(marker.name)
    return text, found

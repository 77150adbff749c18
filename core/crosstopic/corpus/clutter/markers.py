"""Clutter that is known by its form, in any collection: links, addresses, handles, quoted replies and dumps."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from crosstopic.corpus.clutter.boilerplate import boilerplate_probability
from crosstopic.corpus.clutter.pieces import is_name, lines_of, spelling_of
from crosstopic.corpus.clutter.recurring import FEWEST_TEXTS
from crosstopic.data.documents import Cut
from crosstopic.text.lengths import size

LINKS = "links"
ADDRESSES = "e-mail addresses"
HANDLES = "@handles"
QUOTED_REPLIES = "quoted replies"
SYSTEM_DETAILS = "stack traces and versions"
SIGNATURES = "signatures"
SITE_NAMES = "other site names"
KINDS = {LINKS, ADDRESSES, HANDLES, QUOTED_REPLIES, SYSTEM_DETAILS, SIGNATURES, SITE_NAMES}

_SHORTEST_REPLY = 45  # bytes: after "Same here" or "See below", the quotation is the message
# Chinese and Japanese have no space after a link, so it ends with the last ASCII character.
_LINK = re.compile(r"(?:[a-z][a-z-]{1,20}://|\bwww\.)[!-~]+…?")
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+", re.ASCII)
# A plain word such as @Override may be what the text is about, so it is a handle only where many texts open so.
_HANDLE = re.compile(r"(?:\b(?:RT|MT|via|cc):? |//)@\w+[:：]?|(?<!\w)@[^\W\d_]*[\d_]\w*")
_OPENING_HANDLES = re.compile(r"\.?(?:@[\w.-]+[:：,]?\s+)+")
_MANY_REPLIES = 0.05  # of the texts
_WROTE = re.compile(r"wrote|schrieb|a écrit|escribió|ha scritto|escreveu|schreef|napisał|skrev|писал|写道|寫道")
_STACK_FRAME = re.compile(r'\s*(?:at (?:.*:\d+\)?|\S+(?: ?\(.*\))|.*://.*)|File ".*", line \d+.*)\s*')
_BARE_FRAME = re.compile(r"\s*at \S+\s*$")  # such as "at div", which counts only beside other frames
_LONGEST_DETAIL = 500  # characters
# Alone or after a label. Four digits at its end would make it a date.
_VERSION = re.compile(r"(?:[^:]{1,30}:[^:]*?(?<![\d.])|\s*)v?\d+\.\d+\.(?!20\d\d\b)\d[-+\w.)]*\s*")


def marked_cuts(texts: Sequence[str]) -> list[list[Cut]]:
    """Return for each text the cuts of its links, addresses, handles, quoted replies and system details."""
    replies = sum(text.startswith("@") for text in texts)
    return [_marked_cuts(text, replies >= max(FEWEST_TEXTS, _MANY_REPLIES * len(texts))) for text in texts]


def _marked_cuts(text: str, has_replies: bool) -> list[Cut]:
    cuts = []
    if has_replies and (opening := _OPENING_HANDLES.match(text)):
        cuts.append(cut_of(text, *opening.span(), HANDLES))
    if "://" in text or "www." in text:
        cuts += [Cut(*found.span(), (LINKS,)) for found in _LINK.finditer(text)]
    if "@" in text:
        cuts += [Cut(*found.span(), (ADDRESSES,)) for found in _ADDRESS.finditer(text)]
        cuts += [cut_of(text, *found.span(), HANDLES) for found in _HANDLE.finditer(text)]
    if "\n" in text:
        lines = list(lines_of(text))
        cuts += [*_quoted_reply(text, lines), *_system_details(text, lines)]
    return cuts


def cut_of(text: str, start: int, end: int, kind: str) -> Cut:
    """Return a cut that is listed both under its kind and in its own words."""
    return Cut(start, end, (kind, spelling_of(text[start:end])))


def _quoted_reply(text: str, lines: list[tuple[int, str]]) -> Iterator[Cut]:
    """Yield a cut for the lines under "On 3 May, Ada wrote:", if the reply above is a text of its own.

    Other quotations stay: a forwarded mail or a pasted error is the message itself.
    """
    first = next((number for number, (_, line) in enumerate(lines) if line.startswith(">")), 0)
    start, line = lines[first - 1] if first else (0, "")
    if _WROTE.search(line) and any(map(str.isdigit, line)) and line.rstrip().endswith((":", "：")):
        reply = text[:start].strip()
        if size(reply) >= _SHORTEST_REPLY and boilerplate_probability(reply) < 0.5:
            end = next((start for start, line in lines[first:] if not line.startswith(">")), len(text))
            yield cut_of(text, start, end, QUOTED_REPLIES)


def _system_details(text: str, lines: list[tuple[int, str]]) -> Iterator[Cut]:
    """Yield cuts for stack frames and for lines of only names and a version, below the first line."""
    for may_be_detail, run in groupby(
        lines[1:], lambda line: bool(_is_detail(line[1]) or _BARE_FRAME.match(line[1]))
    ):
        details = list(run)
        if may_be_detail and any(_is_detail(line) for _, line in details):
            yield cut_of(text, details[0][0], details[-1][0] + len(details[-1][1]), SYSTEM_DETAILS)


def _is_detail(line: str) -> bool:
    if len(line) > _LONGEST_DETAIL:
        return False
    return bool(_STACK_FRAME.fullmatch(line) or (_VERSION.fullmatch(line) and is_name(line.rpartition(":")[2])))

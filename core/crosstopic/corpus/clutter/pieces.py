"""A text as the pieces that could be clutter: lines, sentences, and what dashes, bars and brackets set off."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

SEPARATORS = "-–—|·•»~_｜丨"
_HAN = "\u3400-\u9fff"
# The set comes first because the engine scans for that quickly. What follows says when each sign ends a piece.
_END = re.compile(
    r"[.!?…:\]\-–—|·•»~_｜丨。！？：】।؟#](?:"
    r"(?<= [-–—|·•»~])[-|]?(?= )"
    r"|(?<=[.!?…:\]])(?= )(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)"
    r"|(?<=[。！？：】।؟])(?![。！？”」])"
    rf"|(?<=[{_HAN}][-_|｜丨])|(?<=[_|｜丨])(?=[{_HAN}])"
    r"|(?P<hashtag>(?<= #)(?=[^\W\d]))"
    r")"
)
_OPENING_BRACKETS = re.compile(r"\s*[(（][^)）]{1,40}[)）]")
_AROUND = " \t\r\n.,;:!?…*=>()（）[]【】\"'“”，。！？：" + SEPARATORS
_DIGIT = re.compile("[0-9]")
_WORD = re.compile(r"(?<!\w)[^\W\d_][\w.'’]*")
_LONGEST_NAME = 8  # words
_LONGEST_PARTICLE = 3  # letters, as in "Head of Sales" and "de Volkskrant"


class Piece(NamedTuple):
    start: int
    end: int
    key: str  # the same for every copy, whatever its case, numbers and closing punctuation
    line: int


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """Yield (index of the first character, line) for each line that is not blank."""
    start = 0
    for line in text.split("\n"):
        if line and not line.isspace():
            yield start, line
        start += len(line) + 1


def pieces_of(text: str, affixes: Sequence[str] = ()) -> list[Piece]:
    """Return the pieces that contain a word. Each of `affixes` is a piece too, even without punctuation."""
    pieces = []
    for number, (start, line) in enumerate(lines_of(text)):
        cuts = {0, len(line), *(end.start() if end.lastgroup else end.end() for end in _END.finditer(line))}
        if brackets := _OPENING_BRACKETS.match(line):
            cuts.add(brackets.end())
        for affix in affixes:
            if (place := line.find(affix)) >= 0:
                cuts |= {place, place + len(affix)}
        for first, last in pairwise(sorted(cuts)):
            if key := key_of(line[first:last]):
                pieces.append(Piece(start + first, start + last, key, number))
            elif pieces and pieces[-1].line == number:
                pieces[-1] = Piece(pieces[-1].start, start + last, pieces[-1].key, number)
    return pieces


def key_of(text: str) -> str:
    """Return the text in lower case, without digits and outer punctuation, so that its copies compare equal."""
    return " ".join(_DIGIT.sub("", text).strip(_AROUND).casefold().split())


def spelling_of(text: str) -> str:
    """Return the text on one line, as the user is shown it."""
    return " ".join(text.split()).strip(f" {SEPARATORS}")


def follows_separator(text: str, pieces: list[Piece], place: int) -> bool:
    """Return whether a dash or a bar stands between this piece and the one before it."""
    before = pieces[place - 1]
    return place > 0 and before.line == pieces[place].line and text[before.end - 1] in SEPARATORS


def is_name(text: str) -> bool:
    """Return whether the text is a few capitalised words or a domain, like the name of a person or a site."""
    words = [word.rstrip(".") for word in _WORD.findall(text)]
    named = [word for word in words if word != word.lower() or "." in word]
    others = [
        word for word in words if word not in named and not (word.islower() and len(word) <= _LONGEST_PARTICLE)
    ]
    is_shouted = len(words) > 2 and text.isupper()
    return len(words) <= _LONGEST_NAME and not others and 2 * len(named) >= len(words) and not is_shouted


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Return the text with spaces in place of the spans, so that every other character keeps its index."""
    parts, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            parts += [text[done:start], " " * (end - max(start, done))]
            done = end
    return "".join([*parts, text[done:]])

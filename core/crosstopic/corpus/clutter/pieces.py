"""A text as the pieces that could be clutter: lines, sentences, and what dashes, bars and brackets set off."""

import re
from typing import NamedTuple

_HAN = "\u3400-\u9fff"
# The set comes first because the engine scans for that quickly. What follows says when each sign ends a piece.
_END = re.compile(
    r"([\n.!?…:\]\-–—|·•»~_｜丨。！？：】।؟](?:"
    r"(?<=\n)"
    r"|(?<= [-–—|·•»~])[-|]?(?= )"
    r"|(?<=[.!?…:\]])(?= )(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)"
    r"|(?<=[。！？：】।؟])(?![。！？”」])"
    rf"|(?<=[{_HAN}][-_|｜丨])|(?<=[_|｜丨])(?=[{_HAN}])"
    r"))"
)
_SEPARATORS = "-–—|·•»~_｜丨"
_AROUND = " \t\r\n.,;:!?…*=()[]【】\"'“”，。！？：" + _SEPARATORS
_NUMBER = re.compile(r"[0-9]")
HASHTAG = re.compile(r"#(?<![\w&#]#)[^\W\d_]\w{0,40}#?")


class Piece(NamedTuple):
    text: str
    end: str  # the sign that ends it
    key: str  # the same for every copy, whatever its case, numbers and closing punctuation

    @property
    def spelling(self) -> str:
        return f"{self.text}{self.end}".strip(f" \t\r\n{_SEPARATORS}")


def pieces_of(text: str) -> list[Piece]:
    parts = [*_END.split(text), ""]
    return list(map(Piece, parts[::2], parts[1::2], map(key_of, parts[::2])))


def key_of(text: str) -> str:
    return _NUMBER.sub("", text).strip(_AROUND).casefold()


def set_off_ending(pieces: list[Piece]) -> Piece | None:
    """The last piece, if a dash or a bar stands before it."""
    return pieces[-1] if len(pieces) > 1 and pieces[-2].end[0] in _SEPARATORS else None


def joined(pieces: list[Piece]) -> str:
    return "".join([text + end for text, end, _ in pieces]).rstrip(f" \t\r\n{_SEPARATORS}").lstrip()

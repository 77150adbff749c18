"""Where the separate points of a review or an answer begin and end, in any script."""

import re
from itertools import accumulate, pairwise

from icu4py.breakers import SentenceBreaker

from crosstopic.languages import LETTER
from crosstopic.text.lengths import size

Span = tuple[int, int]

_SHORTEST_SENTENCE = 8  # bytes: "Wow!", "Mr." and "1." say nothing alone, and "Too slow" does
_SHORTEST_CLAUSE = 12  # bytes: "cheap but good" is one point
# "But" nearly always begins another point, where "and" and a comma more often go on with the same.
_BUT = (
    "but|however|although|aber|allerdings|jedoch|mais|cependant|pero|sin embargo|però|mas|porém|maar|ale|ama|fakat"
    "|ancak|tapi|tetapi|nhưng|mutta|но|однако|але|αλλά|لكن|ولكن|اما|אבל|लेकिन|मगर|하지만|그런데"
)
_CLAUSE_END = re.compile(
    rf"[;；؛](?:\s|(?<=[；؛]))|\s(?=(?:{_BUT})\s)|[，,\s](?=但|不过|不過|可是|就是)|(?<=が|ど)、|(?<=지만)\s|(?=แต่)"
    r"|(?<=[^\W\d]{4})(?:[.!?]+ +(?=[^\W\d])|\.{2,}|…)",  # ICU wants a capital after a full stop
    re.IGNORECASE,
)
_AROUND = " \t\r\n\u00a0\u3000,;，；、؛•*"


def point_spans(text: str, language: str = "en") -> list[Span]:
    """Sentences, lines and contrasting clauses. Together they hold all of the text's words."""
    encodable = text.encode(errors="replace").decode()
    parts = list(SentenceBreaker(encodable, language))
    if any("." in part for part in parts[:-1]):  # not after "Mrs."; but loading those rules takes most of the time
        parts = list(SentenceBreaker(encodable, f"{language}@ss=standard"))
    sentences = _joined(text, [0, *accumulate(map(len, parts))], _SHORTEST_SENTENCE)
    clauses = [
        clause
        for start, end in sentences
        for clause in _joined(
            text,
            [start, *(found.end() for found in _CLAUSE_END.finditer(text, start, end)), end],
            _SHORTEST_CLAUSE,
        )
    ]
    return [_trimmed(text, clause) for clause in clauses] or [(0, len(text))]


def _joined(text: str, cuts: list[int], shortest: int) -> list[Span]:
    """The spans between the cuts. One that is too short joins the next, or at the end, the one before."""
    kept = cuts[:1]
    for cut in cuts[1:]:
        piece = text[kept[-1] : cut].strip(_AROUND)
        if size(piece) >= shortest and LETTER.search(piece):
            kept.append(cut)
    return list(pairwise([*(kept[:-1] or kept), cuts[-1]]))


def _trimmed(text: str, span: Span) -> Span:
    piece = text[span[0] : span[1]]
    start = span[1] - len(piece.lstrip(_AROUND))
    return start, start + len(piece.strip(_AROUND))

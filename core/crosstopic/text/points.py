"""Where the separate points of a review or an answer begin and end, in any script."""

import re
from itertools import accumulate, pairwise

from icu4py.breakers import SentenceBreaker

from crosstopic.languages import LETTER
from crosstopic.text.lengths import size
from crosstopic.text.lexicon import stop_words

Span = tuple[int, int]

_SHORTEST_SENTENCE = 8  # bytes: "Wow!" says nothing alone, and "Too slow" does
_SHORTEST_CLAUSE = 12  # bytes: "cheap but good" is one point
_SHORTEST_LAST_WORD = 4  # letters, where no capital follows the full stop: "ca. 200", "min. three"
_CONTEXT = 30  # characters that are read on either side of a full stop

# "But" nearly always begins another point, where "and" and a comma more often go on with the same.
_BUT = (
    "but|although|mais|pero|mas|ale|ama|fakat|tapi|tetapi|nhưng|mutta|но|але|αλλά|لكن|ولكن|اما|אבל|लेकिन|मगर"
    "|하지만|그런데"
)
# These also stand inside a clause, as in "Die App ist aber langsam".
_BUT_AFTER_COMMA = "aber|allerdings|jedoch|maar|however|cependant|sin embargo|però|porém|ancak|однако"
_CLAUSE_END = re.compile(
    rf"[;；؛](?:\s|(?<=[；؛]))|(?<!thing)(?<!\ball)\s(?=(?:{_BUT})\s)|,\s(?=(?:{_BUT_AFTER_COMMA})\s)"
    r"|[，,\s](?=但|不过|不過|可是|就是)|(?<=が|ど)、|(?<=지만)\s|(?=แต่)|(?<=[^\W\d]{4})(?:\.{2,}|…)",
    re.IGNORECASE,
)
# ICU wants a space and a capital after a full stop, and people leave out either.
_CARELESS_END = re.compile(r"(?<=[^\W\d])[.!?]+(?: +(?=[^\W\d])|(?=[^\W\d]))")
_LAST_WORD = re.compile(r"(?<![\w.])([\w.]+)\.(\s*)$")
_NEXT_WORD = re.compile(r"[\w']+\.?")
_ABBREVIATION = re.compile(
    r"\w|\w{1,2}(?:\.\w{1,2})+"  # an initial, or "a.m"
    r"|[B-DF-HJ-NP-TV-XZ]?[b-df-hj-np-tv-xz]+"  # no vowel, as in "Mrs" and "bzw"
    r"|(?i:ca|etc|approx|incl|excl|inkl|evtl|usw|prof|mme|mlle|sra|sig|dott|bijv|env|aprox|ул|стр|руб)"
)
_ORDINALS_WITH_A_DOT = {"cs", "da", "de", "et", "fi", "hr", "hu", "is", "lv", "no", "pl", "sk", "sl", "sr", "tr"}
_LIST_NUMBER = re.compile(r"(?<!\S)(\d{1,2})[.)] +")
_AROUND = " \t\r\n\u00a0\u3000,;，；、؛•*"


def point_spans(text: str, language: str = "en") -> list[Span]:
    """Sentences, lines, numbered items and contrasting clauses. Together they hold all of the text's words."""
    ends = set(accumulate(map(len, SentenceBreaker(text.encode(errors="replace").decode(), language))))
    ends |= {found.end() for found in _CARELESS_END.finditer(text)}
    items = _list_numbers(text)
    ends = {end for end in ends - {item.end() for item in items} if _ends_sentence(text, end, language)}
    sentences = _joined(text, sorted({0, *ends, *(item.start() for item in items), len(text)}), _SHORTEST_SENTENCE)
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


def _ends_sentence(text: str, place: int, language: str) -> bool:
    """False if a full stop just before this place belongs to an abbreviation, an ordinal or a name in code."""
    last = _LAST_WORD.search(text[max(place - _CONTEXT, 0) : place])
    following = _NEXT_WORD.match(text, place, place + _CONTEXT)
    if not last or not following or "\n" in last[2]:
        return True
    word, space, next_word = last[1], last[2], following[0]
    if word.isdigit():
        return len(word) > 2 or language not in _ORDINALS_WITH_A_DOT
    if next_word.istitle() and next_word.lower() in stop_words(language):  # such as "The" or "Wir"
        return True
    if _ABBREVIATION.fullmatch(word):
        return False
    if not space:
        return word.islower() and word.isalpha() and next_word.istitle()
    return not (next_word[0].islower() or next_word[0].isdigit()) or len(word) >= _SHORTEST_LAST_WORD


def _list_numbers(text: str) -> list[re.Match[str]]:
    """The "1.", "2." and so on of a list that opens a line or follows a colon."""
    items: list[re.Match[str]] = []
    for found in _LIST_NUMBER.finditer(text):
        opens = text[max(found.start() - _CONTEXT, 0) : found.start()].rstrip(" ")[-1:] in ("", "\n", ":")
        if (opens and found[1] == "1") or (items and int(found[1]) == int(items[-1][1]) + 1):
            items.append(found)
    return items


def _joined(text: str, cuts: list[int], shortest: int) -> list[Span]:
    """The spans between the cuts. One that is too short joins the next, or at the end, the one before."""
    kept, length, has_letter = cuts[:1], 0, False
    for start, cut in pairwise(cuts):
        piece = text[start:cut].strip(_AROUND)
        length, has_letter = length + size(piece), has_letter or bool(LETTER.search(piece))
        if length >= shortest and has_letter:
            kept.append(cut)
            length, has_letter = 0, False
    return list(pairwise([*(kept[:-1] or kept), cuts[-1]]))


def _trimmed(text: str, span: Span) -> Span:
    piece = text[span[0] : span[1]]
    start = span[1] - len(piece.lstrip(_AROUND))
    return start, start + len(piece.strip(_AROUND))

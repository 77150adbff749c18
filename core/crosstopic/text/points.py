"""Splits a review or an answer into its separate points, in any script."""

import re
from itertools import accumulate, pairwise

from icu4py.breakers import SentenceBreaker

from crosstopic.languages import LETTER
from crosstopic.text.lengths import size
from crosstopic.text.lexicon import stop_words

Span = tuple[int, int]

_MIN_SENTENCE_BYTES = 8  # "Wow!" is not a point, but "Too slow" is
_MIN_CLAUSE_BYTES = 12  # "cheap but good" is one point
_MIN_LAST_WORD_LETTERS = 4  # before a full stop with no capital after it, as in "ca. 200" or "min. three"
_CONTEXT_CHARACTERS = 30  # read on each side of a full stop

# "But" nearly always begins a new point. "And" and a comma more often continue the same one.
_BUT = (
    "but|although|mais|pero|mas|ale|ama|fakat|tapi|tetapi|nhưng|mutta|но|але|αλλά|لكن|ولكن|اما|אבל|लेकिन|मगर"
    "|하지만|그런데"
)
# These need a comma before them, because they also occur inside a clause: "Die App ist aber langsam".
_BUT_AFTER_COMMA = "aber|allerdings|jedoch|maar|however|cependant|sin embargo|però|porém|ancak|однако"
_CLAUSE_END = re.compile(
    rf"[;；؛](?:\s|(?<=[；؛]))|(?<!thing)(?<!\ball)\s(?=(?:{_BUT})\s)|,\s(?=(?:{_BUT_AFTER_COMMA})\s)"
    r"|[，,\s](?=但|不过|不過|可是|就是)|(?<=が|ど)、|(?<=지만)\s|(?=แต่)|(?<=[^\W\d]{4})(?:\.{2,}|…)",
    re.IGNORECASE,
)
# ICU needs a space and a capital after a full stop, and people often leave out one of them.
_INFORMAL_SENTENCE_END = re.compile(r"(?<=[^\W\d])[.!?]+(?: +(?=[^\W\d])|(?=[^\W\d]))")
_LAST_WORD = re.compile(r"(?<![\w.])([\w.]+)\.(\s*)$")
_NEXT_WORD = re.compile(r"[\w']+\.?")
_ABBREVIATION = re.compile(
    r"\w|\w{1,2}(?:\.\w{1,2})+"  # an initial, or "a.m"
    r"|[B-DF-HJ-NP-TV-XZ]?[b-df-hj-np-tv-xz]+"  # no vowel, as in "Mrs" and "bzw"
    r"|(?i:ca|etc|approx|incl|excl|inkl|evtl|usw|prof|mme|mlle|sra|sig|dott|bijv|env|aprox|ул|стр|руб)"
)
_ORDINALS_WITH_A_DOT = {"cs", "da", "de", "et", "fi", "hr", "hu", "is", "lv", "no", "pl", "sk", "sl", "sr", "tr"}
_LIST_NUMBER = re.compile(r"(?<!\S)(\d{1,2})[.)] +")
_TRIMMED_CHARACTERS = " \t\r\n\u00a0\u3000,;，；、؛•*"


def point_spans(text: str, language: str = "en") -> list[Span]:
    """Return the span of each sentence, line, numbered item and contrasting clause. They cover all words."""
    ends = set(accumulate(map(len, SentenceBreaker(text.encode(errors="replace").decode(), language))))
    ends |= {found.end() for found in _INFORMAL_SENTENCE_END.finditer(text)}
    items = _list_numbers(text)
    ends = {end for end in ends - {item.end() for item in items} if _ends_sentence(text, end, language)}
    sentences = _spans_between(
        text, sorted({0, *ends, *(item.start() for item in items), len(text)}), _MIN_SENTENCE_BYTES
    )
    clauses = [
        clause
        for start, end in sentences
        for clause in _spans_between(
            text,
            [start, *(found.end() for found in _CLAUSE_END.finditer(text, start, end)), end],
            _MIN_CLAUSE_BYTES,
        )
    ]
    return [_trimmed(text, clause) for clause in clauses] or [(0, len(text))]


def _ends_sentence(text: str, place: int, language: str) -> bool:
    """Return False if a full stop just before `place` belongs to an abbreviation, an ordinal or a name in code."""
    last = _LAST_WORD.search(text[max(place - _CONTEXT_CHARACTERS, 0) : place])
    following = _NEXT_WORD.match(text, place, place + _CONTEXT_CHARACTERS)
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
    return not (next_word[0].islower() or next_word[0].isdigit()) or len(word) >= _MIN_LAST_WORD_LETTERS


def _list_numbers(text: str) -> list[re.Match[str]]:
    """Return the matches of "1.", "2." and so on, in a list that starts a line or follows a colon."""
    items: list[re.Match[str]] = []
    for found in _LIST_NUMBER.finditer(text):
        opens = text[max(found.start() - _CONTEXT_CHARACTERS, 0) : found.start()].rstrip(" ")[-1:] in (
            "",
            "\n",
            ":",
        )
        if (opens and found[1] == "1") or (items and int(found[1]) == int(items[-1][1]) + 1):
            items.append(found)
    return items


def _spans_between(text: str, cuts: list[int], shortest: int) -> list[Span]:
    """Return the spans between the cuts. A span that is too short joins the next, or the previous one if it is
    last.
    """
    kept, length, has_letter = cuts[:1], 0, False
    for start, cut in pairwise(cuts):
        piece = text[start:cut].strip(_TRIMMED_CHARACTERS)
        length, has_letter = length + size(piece), has_letter or bool(LETTER.search(piece))
        if length >= shortest and has_letter:
            kept.append(cut)
            length, has_letter = 0, False
    return list(pairwise([*(kept[:-1] or kept), cuts[-1]]))


def _trimmed(text: str, span: Span) -> Span:
    piece = text[span[0] : span[1]]
    start = span[1] - len(piece.lstrip(_TRIMMED_CHARACTERS))
    return start, start + len(piece.strip(_TRIMMED_CHARACTERS))

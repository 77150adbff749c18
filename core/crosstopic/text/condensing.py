"""Shortens a search result by removing what adds nothing to its subject."""

import re

from crosstopic.text.lexicon import negation_of

_MAX_WORDS_TO_DEDUPLICATE = 80
# Does not match marks inside a word ("node.js", "don't"), marks in names ("C++", ".NET"), or "?".
_PUNCTUATION = re.compile(
    r"""
    (?<!\w)['’] | [,.:;'’](?!\w) | \.{2,}
    | […()\[\]"“”«»|•·*]
    | (?<!\S)[-–—/>~_]+(?!\S)
    """,
    re.VERBOSE,
)


def condensed(text: str, language: str) -> str:
    """Return the text without punctuation and repeated words, which make up a third of the tokens.

    Negations are always kept, because removing one reverses the meaning. A long text keeps its repeated words,
    because few words would be left near its end.
    """
    words = _PUNCTUATION.sub(" ", text).split()
    kept, seen = [], set()
    for word in words:
        if len(words) > _MAX_WORDS_TO_DEDUPLICATE or word.casefold() not in seen or negation_of(word, language):
            kept.append(word)
            seen.add(word.casefold())
    return " ".join(kept) or text

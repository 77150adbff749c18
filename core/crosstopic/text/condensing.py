"""Shortens a search engine's snippet for the encoder, by removing what adds nothing to its subject."""

import re

from crosstopic.data.documents import Passage
from crosstopic.text.lexicon import negation_of

_MOST_SNIPPET_WORDS = 80  # a longer text is no snippet
# Marks inside a word ("node.js", "don't"), marks in names ("C++", ".NET") and "?" are kept.
_BETWEEN_WORDS = re.compile(r'[…()\[\]"“”«»|•·*]')
_BEFORE_A_WORD = "'’"
_AFTER_A_WORD = ",.:;'’"
_NO_WORD = "-–—/>~_"


def condensed(passage: Passage, language: str) -> str:
    """Return the text; for a search result, without punctuation and repeated words, a third of its tokens.

    A search result is known by its title and an ellipsis, and not by the query, so that its embedding serves any
    search. It consists of fragments. In people's own sentences, punctuation helps the encoder.
    Negations are always kept, because removing one reverses the meaning.
    """
    text = passage.text
    if not (passage.title and passage.snippet and ("..." in text or "…" in text)):
        return text
    if len(words := _BETWEEN_WORDS.sub(" ", text.replace("...", " ")).split()) > _MOST_SNIPPET_WORDS:
        return text
    kept, seen = [], set()
    for word in (word.lstrip(_BEFORE_A_WORD).rstrip(_AFTER_A_WORD) for word in words):
        if word.strip(_NO_WORD) and ((folded := word.casefold()) not in seen or negation_of(word, language)):
            kept.append(word)
            seen.add(folded)
    return " ".join(kept) or text

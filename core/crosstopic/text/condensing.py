"""A search result without what says nothing more of its subject."""

import re

from crosstopic.text.lexicon import negation_of

_LONGEST_SNIPPET = 80  # words
# Signs inside a word stay, as in "node.js" and "don't". So do those of names such as "C++" and ".NET", and "?".
_PUNCTUATION = re.compile(
    r"""
    (?<!\w)['’] | [,.:;'’](?!\w) | \.{2,}
    | […()\[\]"“”«»|•·*]
    | (?<!\S)[-–—/>~_]+(?!\S)
    """,
    re.VERBOSE,
)


def condensed(text: str, language: str) -> str:
    """Without punctuation and repeated words. They are a third of the tokens.

    A negation stays, since what follows it would otherwise be turned round. So does all of a long text, whose
    end would have few words left.
    """
    words = _PUNCTUATION.sub(" ", text).split()
    kept, seen = [], set()
    for word in words:
        if len(words) > _LONGEST_SNIPPET or word.casefold() not in seen or negation_of(word, language):
            kept.append(word)
            seen.add(word.casefold())
    return " ".join(kept) or text

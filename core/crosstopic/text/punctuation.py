"""A text without the punctuation that says nothing of its subject."""

import re

# Signs inside a word stay, as in "node.js" and "don't". So do those of names such as "C++" and ".NET", and "?".
_PUNCTUATION = re.compile(
    r"""
    (?<!\w)['’] | [,.:;'’](?!\w) | \.{2,}
    | […()\[\]"“”«»|•·*]
    | (?<!\S)[-–—/>~_]+(?!\S)
    """,
    re.VERBOSE,
)


def without_punctuation(text: str) -> str:
    """In search results it is a fifth of the tokens, each of which costs the encoder as much as a word."""
    return " ".join(_PUNCTUATION.sub(" ", text).split()) or text

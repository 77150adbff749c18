"""Carrot2's dictionaries: the labels and words that a caller does not want in its clusters' labels."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from crosstopic.errors import CrosstopicError
from crosstopic.text.chinese import simplified

_KINDS = ("exact", "glob", "regexp")
_WORD = "[^ ]+ "
_WILDCARDS = {"?": _WORD, "*": f"({_WORD})*", "*?": f"({_WORD})*", "+": f"({_WORD})+", "+?": f"({_WORD})+"}
_PUNCTUATION_TO_STRIP = "\"'(),:…"  # as in "Mixed: parking, noise", and a glob's quoted words


@dataclass(frozen=True)
class _Dictionary:
    exact: set[str]
    globs: list[str]  # as regular expressions on what `_folded` returns
    regexps: list[str]

    def matching(self, texts: Sequence[str]) -> set[str]:
        folded = list(map(_folded, texts))
        found = zip(texts, folded, _matches(folded, self.globs), _matches(texts, self.regexps), strict=True)
        return {text for text, words, by_glob, by_regexp in found if words in self.exact or by_glob or by_regexp}


class LabelFilters:
    def __init__(self, dictionaries: object) -> None:
        if not isinstance(dictionaries, dict):
            raise CrosstopicError('"dictionaries" must be an object.')
        self._labels = _dictionary("labelFilters", dictionaries.get("labelFilters") or [])
        self._words = _dictionary("wordFilters", dictionaries.get("wordFilters") or [])
        self.rejected(["any label"])  # a bad pattern is refused before the work

    def rejected(self, labels: Sequence[str]) -> set[str]:
        """Return the labels that a label filter matches, or that have a word which a word filter matches."""
        words = self._words.matching([word for label in labels for word in _words(label)])
        return self._labels.matching(labels) | {label for label in labels if words.intersection(_words(label))}


def _dictionary(name: str, filters: Any) -> _Dictionary:
    def entries(kind: str) -> Iterable[str]:
        for one in filters if isinstance(filters, list) else [None]:
            texts = (one.get(kind) or []) if isinstance(one, dict) else None
            if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
                raise CrosstopicError(f'"{name}" must be a list such as [{{"{kind}": ["hotel"]}}].')
            yield from filter(None, texts)

    exact, globs, regexps = map(entries, _KINDS)
    return _Dictionary(set(map(_folded, exact)), list(map(_glob_pattern, globs)), list(regexps))


def _words(text: str) -> list[str]:
    return [word.strip(_PUNCTUATION_TO_STRIP) for word in text.split()]


def _folded(text: str) -> str:
    """Return the words in lower case, each followed by a space. Our labels' capitals differ from Carrot2's."""
    return "".join(f"{word} " for word in _words(simplified(text).casefold()))


def _glob_pattern(glob: str) -> str:
    parts = (_WILDCARDS.get(word) or re.escape(_folded(word.replace("\\", ""))) for word in glob.split())
    return f"^{''.join(parts)}$"


def _matches(texts: Sequence[str], patterns: Sequence[str]) -> list[bool]:
    """Return whether any pattern is found in each text. Arrow uses RE2, whose time is linear for any pattern."""
    if not patterns:
        return [False] * len(texts)
    import pyarrow
    from pyarrow.compute import match_substring_regex

    union = "|".join(f"(?:{pattern})" for pattern in patterns)
    try:
        return match_substring_regex(pyarrow.array(texts, pyarrow.string()), union).to_pylist()
    except pyarrow.ArrowInvalid as error:
        raise CrosstopicError(
            f'A filter in "dictionaries" cannot be used. {str(error)[:200]}. Patterns have the syntax of RE2, '
            "without lookaround, back-references and possessive repeats."
        ) from error

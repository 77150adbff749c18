"""Near-duplicates: texts that have the same words as another, or that are a truncated copy of it."""

from collections.abc import Sequence

from crosstopic.text.lengths import size

# Brackets, colons and dashes count, since they make smileys and negative numbers.
_PUNCTUATION_TO_SPACE = dict.fromkeys(map(ord, ".,!?…\"'“”‘’«»。，！？、"), " ")
_ELLIPSES = ("…", "...")
_SHORTEST_CUT = 40  # bytes, so about eight words in any script; a shorter text may begin another by chance


def find_near_copies(texts: Sequence[str]) -> list[int]:
    """Return for each text the index of the text that it is a near-duplicate of; for most, its own.

    A text that ends in an ellipsis is matched to the text that starts with it, if there is only one.
    """
    keys = list(map(_words, texts))
    first: dict[str, int] = {}
    original = [first.setdefault(key, number) for number, key in enumerate(keys)]
    whole = {key for key, text in zip(keys, texts, strict=True) if not is_cut_off(text)}
    cut = {key for key in first if key not in whole and size(key) >= _SHORTEST_CUT}
    if not cut:
        return original
    completion: dict[str, str] = {}
    ends: list[str] = []  # the last two texts that follow no other
    for key in sorted(first, reverse=True):  # so a text comes just after those that begin with it
        longer = [end for end in ends if end.startswith(key)]
        if key in cut and len(longer) == 1:
            completion[key] = longer[0]
        else:
            ends = [*ends[-1:], key]
    return [first[completion.get(key, key)] for key in keys]


def is_cut_off(text: str) -> bool:
    """Return whether the text ends in an ellipsis."""
    return text.endswith(_ELLIPSES)


def is_cut_from(part: str, whole: str) -> bool:
    """Return whether `part` has the words of `whole`, with an ellipsis at each end where some are missing."""
    words, all_words = _words(part), _words(whole)
    before, found, after = all_words.partition(words) if words else (all_words, "", "")
    is_marked = (not before or part.startswith(_ELLIPSES)) and (not after or is_cut_off(part))
    return words == all_words or (size(found) >= _SHORTEST_CUT and is_marked)


def _words(text: str) -> str:
    return " ".join(text.casefold().translate(_PUNCTUATION_TO_SPACE).split())

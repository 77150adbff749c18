"""Texts that repeat another, but for punctuation, hashtags, a cut end or a few added words."""

from collections.abc import Sequence

from crosstopic.corpus.clutter.pieces import HASHTAG
from crosstopic.text.lengths import size

_PUNCTUATION_TO_SPACE = dict.fromkeys(map(ord, ".,!?;:…\"'“”‘’«»()[]-–—。，！？、：；"), " ")
_SHORTEST = 50  # bytes; a shorter text may begin another by chance
_SHARED = 0.7  # of the longer text


def find_near_copies(texts: Sequence[str]) -> list[int]:
    """For each text, the one that it is a near copy of; for most that is itself."""
    keys = list(map(_key, texts))
    first: dict[str, int] = {}
    original = [first.setdefault(key, number) for number, key in enumerate(keys)]
    long = [key for key in first if size(key) >= _SHORTEST]
    leader: dict[int, int] = {}
    for direction in (1, -1):  # sorted, a text comes just before those that begin with it; reversed, that end so
        head, followers = "", set()
        for key in sorted(key[::direction] for key in long):
            if head and key.startswith(head) and len(head) >= _SHARED * len(key):
                leader[first[key[::direction]]] = first[head[::direction]]
                followers.add(key[::direction])
            else:
                head = key
        long = [key for key in long if key not in followers]
    return [leader.get(once := leader.get(text, text), once) for text in original]


def _key(text: str) -> str:
    if "#" in text and size(untagged := HASHTAG.sub("", text)) >= _SHORTEST:
        text = untagged
    return " ".join(text.casefold().translate(_PUNCTUATION_TO_SPACE).split())

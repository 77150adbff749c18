"""The passages that recur word for word in a collection, and where they stand in its texts."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from crosstopic.corpus.clutter.pieces import Piece, pieces_of
from crosstopic.languages import LETTER
from crosstopic.text.lengths import size

FEWEST_TEXTS = 3
_SHORTEST_AFFIX = 40  # bytes
MOST_AFFIXES = 20
_GLUED_SENTENCE = re.compile(r" ([A-Z][a-z]+(?: [a-z]+){2,} \w+\.?)$")

Keys = tuple[str, ...]


class Run(NamedTuple):
    """Neighbouring pieces of a line that recur in the same texts, so that they are judged as one passage."""

    keys: Keys
    group: int
    first: int  # indices into the text's pieces
    last: int
    start: int  # indices into the text
    end: int


@dataclass(frozen=True)
class Recurring:
    affixes: Sequence[str]
    group_of_key: Mapping[str, int]  # the keys of a group are in exactly the same texts

    def runs_in(self, pieces: list[Piece]) -> Iterator[Run]:
        """Yield the runs of recurring pieces among one text's pieces."""
        neighbours = groupby(range(len(pieces)), lambda n: (self.group_of_key.get(pieces[n].key), pieces[n].line))
        for (group, _), numbers in neighbours:
            if group is not None:
                run = list(numbers)
                keys = tuple(pieces[n].key for n in run)
                yield Run(keys, group, run[0], run[-1], pieces[run[0]].start, pieces[run[-1]].end)


def find_recurring(texts: Sequence[str]) -> tuple[Recurring, list[list[Piece]]]:
    """Return the passages that recur among distinct texts, and each text's pieces."""
    split = list(map(pieces_of, texts))
    holders = _texts_by_key([piece.key for piece in pieces] for pieces in split)
    if affixes := _recurring_affixes(texts, split, holders):
        split = [pieces_of(text, affixes) for text in texts]
        holders = _texts_by_key([piece.key for piece in pieces] for pieces in split)
    groups: dict[tuple[int, ...], int] = {}
    return Recurring(
        affixes, {key: groups.setdefault(tuple(held), len(groups)) for key, held in holders.items()}
    ), split


def _texts_by_key(keys_of_texts: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    """Return the keys that recur, each with the texts that hold it."""
    holders = defaultdict(list)
    for text, keys in enumerate(keys_of_texts):
        for key in dict.fromkeys(keys):
            holders[key].append(text)
    return {key: texts for key, texts in holders.items() if len(texts) >= FEWEST_TEXTS and LETTER.search(key)}


def _recurring_affixes(texts: Sequence[str], split: list[list[Piece]], known: Mapping[str, object]) -> list[str]:
    """Return the commonest prefixes and suffixes that no punctuation or line break sets off.

    They occur in a mail that has lost its line breaks. Each is long, or is a last sentence that starts with a
    capital, such as "Sent from my phone".
    """
    own = [
        [text[start:end].strip() for start, end, key, _ in pieces if key not in known]
        for text, pieces in zip(texts, split, strict=True)
    ]
    glued = _texts_by_key(_GLUED_SENTENCE.findall(parts[-1][-_SHORTEST_AFFIX:]) if parts else () for parts in own)
    counts = {affix: len(holders) for affix, holders in glued.items()}
    for direction in (1, -1):  # reversed, an ending is a beginning
        turned = [parts[::direction][0][::direction] for parts in own if parts]
        starts = (part[:_SHORTEST_AFFIX].encode(errors="replace")[:_SHORTEST_AFFIX] for part in turned)
        for holders in _texts_by_key([start.decode(errors="ignore")] for start in starts).values():
            shared = os.path.commonprefix([turned[text] for text in holders])  # noqa: RUF071  It is no path.
            if size(affix := (shared.rpartition(" ")[0] or shared)[::direction]) >= _SHORTEST_AFFIX // 2:
                counts[affix] = len(holders)
    return sorted(counts, key=lambda affix: (-counts[affix], affix))[:MOST_AFFIXES]

"""Groups of texts, how they relate, and merging them by any such measure."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.space import Space, membership
from crosstopic.methods.reshaping import mutual_pairs, renumbered


@dataclass(frozen=True)
class Groups:
    """Sums over each group's texts, so that merging groups is adding."""

    of_text: Ints  # -1 for a text in no group
    texts: Floats  # (groups,)
    squares: Floats  # (groups,): each text's similarity to itself
    gram: Floats  # (groups, groups): the similarities of all pairs

    def __len__(self) -> int:
        return len(self.texts)

    def joined(self, number: Ints) -> "Groups":
        """The groups after all those with the same `number` have been merged."""
        add = membership(number).T
        return Groups(
            np.append(number, -1)[self.of_text],
            add @ self.texts,
            add @ self.squares,
            add @ (add @ self.gram).T,
        )

    def only_within(self, assignments: Ints) -> Floats:
        """To add to a measure: minus infinity for two groups that lie in different ones of these clusters."""
        cluster = np.empty(len(self) + 1, np.int64)
        cluster[self.of_text] = assignments
        return np.where(cluster[:-1, None] == cluster[:-1], 0, -np.inf)

    @property
    def cohesion(self) -> Floats:
        """The mean similarity of two of a group's texts; for a lone text, to itself."""
        pairs = self.texts * (self.texts - 1)
        cohesion = np.where(pairs, (np.diag(self.gram) - self.squares) / pairs.clip(1), self.squares)
        return cohesion.clip(1e-9)  # it is a divisor

    @property
    def mean_similarity(self) -> Floats:
        """The mean similarity across two groups."""
        return self.gram / np.outer(self.texts, self.texts)

    @property
    def relatedness(self) -> Floats:
        """The mean similarity across two groups over that within them: 1 for one topic, 0 if unrelated."""
        scale = np.sqrt(self.cohesion)
        return self.mean_similarity / np.outer(scale, scale)


def groups_of(assignments: Ints, space: Space) -> Groups:
    """Return the clusters as groups."""
    assignments = renumbered(assignments)
    add = membership(assignments).T
    return Groups(
        assignments,
        add @ np.ones(len(space)),
        add @ space.squared_lengths().astype(np.float64),
        space.sums(assignments).gram().astype(np.float64),
    )


def merged(groups: Groups, measure: Callable[[Groups], Floats], floor: float = -np.inf, fewest: int = 1) -> Groups:
    """Merge the pairs that measure highest, while that is above `floor` and more than `fewest` groups are left."""
    while len(groups) > fewest:
        number = mutual_pairs(measure(groups), floor, len(groups) - fewest)
        if number.max() + 1 == len(groups):
            break
        groups = groups.joined(number)
    return groups

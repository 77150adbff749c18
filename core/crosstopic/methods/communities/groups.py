"""Groups of texts, how they relate, and merging them by any such measure."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.space import Space, membership
from crosstopic.methods.reshaping import mutual_pairs, renumbered

LEAST_COHESION = 0.02  # keeps a ratio finite


@dataclass(frozen=True)
class Groups:
    """Sums over each group's texts, so that merging groups is adding."""

    of_text: Ints  # -1 for a text in no group
    texts: Floats  # (groups,)
    rows: Floats  # (groups,): the input rows that they stand for
    squares: Floats  # (groups,): each text's similarity to itself
    gram: Floats  # (groups, groups): the similarities of all pairs
    links: Floats  # (groups, groups): the graph's edges

    def __len__(self) -> int:
        return len(self.texts)

    def joined(self, number: Ints) -> "Groups":
        """The groups after all those with the same `number` have been merged."""
        add = membership(number).T
        return Groups(
            np.append(number, -1)[self.of_text],
            *(add @ values for values in (self.texts, self.rows, self.squares)),
            *(add @ (add @ pairs).T for pairs in (self.gram, self.links)),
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
        return cohesion.clip(LEAST_COHESION)

    @property
    def mean_similarity(self) -> Floats:
        """The mean similarity across two groups."""
        return self.gram / np.outer(self.texts, self.texts)

    @property
    def relatedness(self) -> Floats:
        """The mean similarity across two groups over that within them: 1 for one topic, 0 if unrelated."""
        scale = np.sqrt(self.cohesion)
        return self.mean_similarity / np.outer(scale, scale)

    @property
    def linkage(self) -> Floats:
        """The share of the smaller group's links that lead to the other."""
        volumes = self.links.sum(axis=1).clip(1e-9)
        return self.links / np.minimum.outer(volumes, volumes)

    @property
    def change_in_fit(self) -> Floats:
        """What merging does to the sum of the texts' similarities to their centres. Small groups cost least."""
        squared = np.diag(self.gram).clip(0)
        together = np.sqrt((np.add.outer(squared, squared) + 2 * self.gram).clip(0))
        return together - np.add.outer(np.sqrt(squared), np.sqrt(squared))


def groups_of(assignments: Ints, space: Space, graph: sparse.csr_array, rows: Floats) -> Groups:
    assignments = renumbered(assignments)
    add = membership(assignments).T
    return Groups(
        assignments,
        add @ np.ones(len(space)),
        add @ rows,
        add @ space.squared_lengths().astype(np.float64),
        space.sums(assignments).gram().astype(np.float64),
        (add @ graph @ add.T).toarray(),
    )


def unlinked_groups(assignments: Ints, space: Space) -> Groups:
    """Groups without a graph, for the measures that need none."""
    return groups_of(assignments, space, sparse.csr_array((len(space), len(space))), np.ones(len(space)))


def merged(groups: Groups, measure: Callable[[Groups], Floats], floor: float = -np.inf, fewest: int = 1) -> Groups:
    """Merge the pairs that measure highest, while that is above `floor` and more than `fewest` groups are left."""
    while len(groups) > fewest:
        number = mutual_pairs(measure(groups), floor, len(groups) - fewest)
        if number.max() + 1 == len(groups):
            break
        groups = groups.joined(number)
    return groups

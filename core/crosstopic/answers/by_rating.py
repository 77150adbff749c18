"""Each topic's mean rating, and how far it moves the overall mean."""

from dataclasses import dataclass

import numpy as np

from crosstopic.answers.rows import Rows
from crosstopic.answers.significance import Finding, Tested, chance_of_mean
from crosstopic.columns.ratings import Rating
from crosstopic.columns.table import Numbers

_EFFECTS = {  # by whether the lowest rating is the best
    False: ("pulls the overall mean down", "lifts the overall mean"),
    True: ("makes the overall mean worse", "makes the overall mean better"),
}


@dataclass(frozen=True)
class Ratings:
    values: Numbers  # of the rows that have one
    rated: Numbers  # the number of rated rows, by topic
    sums: Numbers

    @property
    def mean(self) -> float:
        return float(_mean(self.values.sum(), np.array(len(self.values))))

    @property
    def means(self) -> Numbers:
        return _mean(self.sums, self.rated)

    @property
    def without(self) -> Numbers:
        """The mean of the rows that do not have the topic."""
        return _mean(self.values.sum() - self.sums, len(self.values) - self.rated)

    @property
    def pulls(self) -> Numbers:
        return np.asarray(self.mean - self.without)


def ratings_of(rows: Rows, rating: Rating) -> Ratings:
    known = ~np.isnan(rating.values) & rows.is_counted
    sums = rows.mentions @ np.where(known, rating.values, 0)
    return Ratings(rating.values[known], rows.mentions @ known.astype(int), sums)


def rating_findings(rows: Rows, rating: Rating) -> list[Tested]:
    """Return the topics whose mean rating may differ significantly, the most harmful first."""
    ratings, topics = ratings_of(rows, rating), rows.result.clusters
    if not ratings.values.size:
        return []
    chances = chance_of_mean(ratings.sums, ratings.rated, ratings.values) * len(topics)
    gains = -ratings.pulls if rating.lowest_is_best else ratings.pulls
    harms, helps = _EFFECTS[rating.lowest_is_best]
    found = []
    for n in sorted(np.flatnonzero(chances[: len(topics)] < 1), key=lambda n: (gains[n] > 0, -abs(gains[n]))):
        mean, rest = float(ratings.means[n]), float(ratings.without[n])
        amount = f"{abs(gains[n]):.2f}" if abs(gains[n]) >= 0.005 else "less than 0.01"
        sentence = (
            f"Texts on “{topics[n].label}” are rated {mean:.1f} on average, and the others {rest:.1f} "
            f"(“{rating.title}”, {rating.scale}). That {helps if gains[n] > 0 else harms} by {amount}."
        )
        finding = Finding("rating", topics[n].id, sentence, rating.column, mean, rest, float(chances[n]))
        found.append(Tested(finding))
    return found


def _mean(sums: Numbers, counts: Numbers) -> Numbers:
    return np.asarray(sums / np.where(counts > 0, counts, np.nan))

"""A name that a topic could have."""

from dataclasses import dataclass
from math import exp

from crosstopic.naming.checking import TRUE_ENOUGH, Verdict

_MIN_MERIT = -1.0  # even random texts are near to some name; below this score, most matches are by chance
# Factors that lower a name's preference:
_FOREIGN_FACTOR = 0.25  # the reader may not understand its language
_OPINION_FACTOR = 0.5  # it is only one wording of an opinion, as "Awesome" is of praise


@dataclass(frozen=True, eq=False)
class Candidate:
    """A possible name for a topic, with its scores.

    `fit` estimates the share of the topic's texts that the name describes. `merit` is about the log-odds that a
    reader would accept it; its weights come from a logistic regression on model-labelled names of 260 topics.
    """

    label: str
    source: str  # as in Cluster.named_by
    fit: float
    merit: float
    is_readable: bool
    verdict: Verdict | None = None  # None without an encoder
    worth: float = 1.0  # a weight for how informative it is; a general theme has 1
    bare: str = ""  # the original label, if the query or examples were added to it
    is_own: bool = False  # it is one of the user's themes
    # Only for a phrase from the texts:
    language: str = ""
    stems: frozenset[int] = frozenset()
    reach: float = 0.0
    has_query: bool = False
    is_proper_name: bool = False
    restates_opinion: bool = False

    @property
    def is_true(self) -> bool:
        return self.fit >= TRUE_ENOUGH and (not self.verdict or self.merit >= _MIN_MERIT)

    @property
    def preference(self) -> float:
        """The score that ranks names which fit: the probability of acceptance, times how informative it is."""
        worth = (
            self.worth
            * (1 if self.is_readable else _FOREIGN_FACTOR)
            * (_OPINION_FACTOR if self.restates_opinion else 1)
        )
        return worth / (1 + exp(-self.merit))

    @property
    def theme(self) -> int | None:
        return self.verdict.theme if self.verdict and self.source == "theme" else None

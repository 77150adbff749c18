"""A name that a topic could have."""

from dataclasses import dataclass
from math import exp

from crosstopic.naming.checking import TRUE_ENOUGH, Verdict

_LEAST_MERIT = -1.0  # some name is near to any texts at all, and below this most are there by chance
# What is left of a name's worth:
_FOREIGN = 0.25  # if the reader may not understand it
_RESTATES_OPINION = 0.5  # "Awesome" is one of a hundred ways to give general praise


@dataclass(frozen=True, eq=False)
class Candidate:
    """Its merit is about the log-odds that a reader would accept it.

    The weights behind that come from a logistic regression on model-labelled names of 260 topics.
    """

    label: str
    source: str  # as in Cluster.named_by
    fit: float
    merit: float
    is_readable: bool
    verdict: Verdict | None = None  # None without an encoder
    worth: float = 1.0  # more, if it says more than a general theme does
    bare: str = ""  # the label as it was proposed, if something has been added
    is_own: bool = False  # one of the user's themes
    # Of a phrase:
    language: str = ""
    stems: frozenset[int] = frozenset()
    reach: float = 0.0
    has_query: bool = False
    is_proper_name: bool = False
    restates_opinion: bool = False

    @property
    def is_true(self) -> bool:
        return self.fit >= TRUE_ENOUGH and (not self.verdict or self.merit >= _LEAST_MERIT)

    @property
    def preference(self) -> float:
        """Among true names the higher is the better: the chance that it is accepted, times what it says."""
        worth = (
            self.worth
            * (1 if self.is_readable else _FOREIGN)
            * (_RESTATES_OPINION if self.restates_opinion else 1)
        )
        return worth / (1 + exp(-self.merit))

    @property
    def theme(self) -> int | None:
        return self.verdict.theme if self.verdict and self.source == "theme" else None

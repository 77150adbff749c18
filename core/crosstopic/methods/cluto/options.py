"""The options of CLUTO's methods."""

from dataclasses import dataclass

from crosstopic.settings.declaration import option


@dataclass(frozen=True)
class TrialOptions:
    trials: int = option(10, "Starts to take the best of", bounds=(1, 100))


@dataclass(frozen=True)
class BisectionOptions(TrialOptions):
    split: str = option("best", "Which cluster to split next", choices=("best", "largest"))


@dataclass(frozen=True)
class GraphOptions:
    neighbours: int = option(40, "Nearest neighbours of each text", bounds=(2, 500))

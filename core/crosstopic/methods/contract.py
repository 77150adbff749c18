"""What a method is given and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from crosstopic.methods.space import Floats, Space
from crosstopic.progress import Progress, silent
from crosstopic.text.terms import Terms
from crosstopic.text.words import Ints


@dataclass(frozen=True)
class Features:
    """The distinct texts, in an order that does not depend on the input's."""

    space: Space
    views: Mapping[str, Terms]  # term matrices by language; the first is the language they are clustered in

    @property
    def terms(self) -> Terms:
        return next(iter(self.views.values()))


@dataclass(frozen=True)
class Task:
    k: int  # 0 if the method is to find the number of clusters
    seed: int = 0
    progress: Progress = silent


@dataclass(frozen=True)
class Partition:
    assignments: Ints  # one per text; -1 is Other
    document_scores: Floats | None = None  # (texts, topics)
    word_scores: Mapping[str, tuple[Terms, Floats]] = field(default_factory=dict)  # by language: (topics, terms)
    topics_are_clusters: bool = False
    objective: list[float] = field(default_factory=list)
    notices: tuple[str, ...] = ()

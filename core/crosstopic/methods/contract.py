"""What a method declares, is given and gives back.

A method is a function of (features, task, options) that returns a Partition. It does no I/O, leaves its
features as they are, and takes its randomness from `task.seed`. The assignments alone will do for a Partition.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from crosstopic.errors import CrosstopicError
from crosstopic.features.needs import OPTIONS_OF_NEED, Need
from crosstopic.progress import Progress, silent
from crosstopic.registry import imported
from crosstopic.settings.declaration import NoOptions, Option, declared

if TYPE_CHECKING:
    from crosstopic.data.arrays import Floats, Ints
    from crosstopic.features.features import Features
    from crosstopic.features.terms import Terms


@dataclass(frozen=True)
class Task:
    k: int  # 0 if the method is to find the number of clusters
    seed: int = 0
    progress: Progress = silent
    precomputed: Any = None  # what the method's own `precompute` returned


@dataclass(frozen=True)
class Partition:
    assignments: "Ints"  # one per text; -1 is Other
    document_scores: "Floats | None" = None  # (texts, topics)
    word_scores: Mapping[str, "tuple[Terms, Floats]"] = field(default_factory=dict)  # by language: (topics, terms)
    topics_are_clusters: bool = False
    objective: list[float] = field(default_factory=list)
    notices: tuple[str, ...] = ()
    aspects: "Ints | None" = None  # by text: its sub-topic, or -1. No sub-topic has texts of two clusters.


@dataclass(frozen=True)
class Method:
    """Either function may be given as "module:name" within this package, to be imported only when it runs."""

    name: str
    description: str
    function: "str | Callable[[Features, Task, Any], Partition | Ints | list[int]]"
    options: type[Any] = NoOptions
    needs: Need = "terms"
    finds_k: bool = False
    most_texts: int | None = None
    # Preparation that depends only on the features and the seed. It is cached, and reused for every k.
    precompute: "str | Callable[[Features, int, Progress], Any] | None" = None
    title: str = ""  # a short name for a menu, if the description is too long
    family: str = "Further methods"  # the heading under which the menu lists it

    @property
    def all_options(self) -> dict[str, Option]:
        """The method's own options, and those of the features that it needs."""
        return declared(self.options) | declared(OPTIONS_OF_NEED[self.needs])

    def checked(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Return the given options, validated and converted to their types."""
        if not isinstance(values, Mapping):
            raise CrosstopicError("`options` must be a mapping of names to values.")
        known = self.all_options
        if unknown := [name for name in values if name not in known]:
            offer = f"Its options are: {', '.join(known)}." if known else "It has none."
            raise CrosstopicError(f"The method {self.name} has no option {unknown[0]!r}. {offer}")
        return {name: known[name].parse(name, value) for name, value in values.items() if value is not None}

    def run_precompute(self, features: "Features", seed: int, progress: Progress) -> Any:
        """Return what the method's `precompute` gives, or None if it has none."""
        return self.precompute and imported(self.precompute, __package__)(features, seed, progress)

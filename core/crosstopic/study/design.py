"""The options of a study, apart from the settings of its clusterings."""

from collections.abc import Sequence
from dataclasses import dataclass

from crosstopic.methods import DING, PAPERS_K
from crosstopic.settings.declaration import names_in, option

MAX_EVALUATORS = 500
DEFAULT_METHODS = ("semantic", *DING)
# Clustering settings that a study does not take: its sets or design fix them, or they would hide how methods
# differ.
NOT_SHARED = ("query", "method", "k", "split", "categories")


@dataclass(frozen=True)
class StudyDesign:
    methods: Sequence[str] = option(
        DEFAULT_METHODS, "Methods", convert=names_in, metavar="NAME,...", help="The methods to rate."
    )
    k: int = option(PAPERS_K, "Clusters (k)", bounds=(2, 50), help="Clusters in every clustering.")
    shown: int = option(
        3, "Texts shown of each group", bounds=(1, 20), help="Texts of each group that are shown before a tap."
    )
    evaluators: int = option(7, "Evaluators", bounds=(1, MAX_EVALUATORS), help="Each gets a link.")
    queries_each: int | None = option(
        None, "Queries for each", placeholder="2 or 3", help="Queries for each evaluator; by default 2 or 3."
    )
    reference: str | None = option(
        None,
        "Reference method",
        metavar="METHOD",
        help="The method that the others are tested against; by default cltm.",
    )
    scale: str = option(
        "internal", "Scale of the test", help="The scale of the test: internal (the default) or external."
    )

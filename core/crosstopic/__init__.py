"""Cluster multilingual search results and short texts into labelled topics."""

from typing import TYPE_CHECKING

from crosstopic.data.clusters import Cluster
from crosstopic.data.documents import Document, ResultSet
from crosstopic.errors import CrosstopicError, ServiceError, TranslationNeeded
from crosstopic.lazy import on_first_use
from crosstopic.network.telemetry import switch_off_telemetry
from crosstopic.result import Result

if TYPE_CHECKING:
    from crosstopic import answers, editing, insights, plots, review, study
    from crosstopic.editing.assigning import assign
    from crosstopic.estimator import TopicClusterer
    from crosstopic.evaluation.comparison import compare
    from crosstopic.evaluation.experiments import experiment
    from crosstopic.exports import export
    from crosstopic.pipeline import cluster, collect, split
    from crosstopic.reading import read
    from crosstopic.saving import analyses
    from crosstopic.sources.searching import search
    from crosstopic.storage.shelves import result_sets
    from crosstopic.translation import make_translator

switch_off_telemetry()

__version__ = "0.3.0.dev0"
__all__ = [
    "Cluster",
    "CrosstopicError",
    "Document",
    "Result",
    "ResultSet",
    "ServiceError",
    "TopicClusterer",
    "TranslationNeeded",
    "analyses",
    "answers",
    "assign",
    "cluster",
    "collect",
    "compare",
    "editing",
    "experiment",
    "export",
    "insights",
    "make_translator",
    "plots",
    "read",
    "result_sets",
    "review",
    "search",
    "split",
    "study",
]

# So that `crosstopic --help` loads nothing heavy.
__getattr__, __dir__ = on_first_use(
    __name__,
    __all__,
    {
        "TopicClusterer": "estimator:TopicClusterer",
        "analyses": "saving:analyses",
        "answers": "answers",
        "assign": "editing.assigning:assign",
        "cluster": "pipeline:cluster",
        "collect": "pipeline:collect",
        "compare": "evaluation.comparison:compare",
        "editing": "editing",
        "experiment": "evaluation.experiments:experiment",
        "export": "exports:export",
        "insights": "insights",
        "make_translator": "translation:make_translator",
        "plots": "plots",
        "read": "reading:read",
        "result_sets": "storage.shelves:result_sets",
        "review": "review",
        "search": "sources.searching:search",
        "split": "pipeline:split",
        "study": "study",
    },
)

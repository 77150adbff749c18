"""Plotly figures of results, comparisons, experiments and studies, for pages, reports and notebooks alike."""

from crosstopic.plots.answers import changes, rating_pull
from crosstopic.plots.breakdowns import breakdown, timeline
from crosstopic.plots.evaluation import experiment, sankey, scores, similarities
from crosstopic.plots.overview import topic_map, treemap
from crosstopic.plots.studies import rating_bars, rating_scatter
from crosstopic.plots.topic_models import convergence, doc_scores, word_scores
from crosstopic.plots.words import keywords

__all__ = [
    "breakdown",
    "changes",
    "convergence",
    "doc_scores",
    "experiment",
    "keywords",
    "rating_bars",
    "rating_pull",
    "rating_scatter",
    "sankey",
    "scores",
    "similarities",
    "timeline",
    "topic_map",
    "treemap",
    "word_scores",
]

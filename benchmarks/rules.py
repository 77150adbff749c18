"""Switches off each rule of the vector space, grouping and clutter in turn, and measures what that changes.

A constant that cannot be switched off is set to a plainer value. The change is a mean over sources, each a
mean over its resamples, with the standard error over those sources. Naming is left out, since it moves no text.
"""

from collections import defaultdict
from functools import cache
from unittest.mock import patch

import numpy as np

import crosstopic
from benchmarks import clutter
from benchmarks.common import print_table, texts_of
from benchmarks.scenarios import SCENARIOS, load_suites
from crosstopic.features.features import make_features
from crosstopic.methods import get_method
from crosstopic.methods.running import run_method
from crosstopic.progress import silent
from crosstopic.settings.clustering import Settings
from crosstopic.threads import one_blas_thread

GENERAL, SEARCHES, FAST, TOLD_K, LARGE, BRAND, FEW, OWN, *FURTHER = SCENARIOS
(
    LANGUAGE,
    OFF_TOPIC,
    REPEATED,
    UNRELATED,
    FOREIGN,
    NAMESAKES,
    UNEVEN_K,
    UNEVEN,
    SHARED,
    LEFTOVERS,
    ALIGNED,
    RARE,
) = FURTHER
BOTH = GENERAL, SEARCHES


def unchanged(first, *rest):
    return first


def weighted_by_similarity(neighbours, count, floor):
    links = neighbours.links(count, floor).astype(np.float64)
    return links + links.T


# Where the rule is, within `crosstopic`; what takes its place; and the measures of its purpose.
BEFORE_THE_COMMUNITIES = [
    ("features.spaces.without_languages", unchanged, (LANGUAGE,)),
    ("features.nuisance.COMMON_WORD_SHARE", 2, (BRAND,)),
    ("features.nuisance.MOST_COMMON_WORDS", 1000, (GENERAL,)),
    ("features.nuisance.SAME_SUBJECTS", 0, (OWN,)),
    ("features.nuisance.OVERLAP_SAMPLE", 100, (LANGUAGE,)),
    ("features.spaces.SHARE_OF_MEAN_KEPT", 0, (UNEVEN_K, GENERAL)),
    ("features.spaces.FEW_TEXTS", 0, (FEW,)),
    ("features.spaces.WORD_WEIGHT", 0, BOTH),
    ("features.word_weights.IDF_POWER", 1, (GENERAL, FAST)),
    ("features.neighbours.WEAKEST_LINK", 1e-6, (GENERAL,)),
    ("features.neighbours.Neighbours.graph", weighted_by_similarity, (GENERAL,)),
    ("methods.communities.graphs.CLOSEST_NEIGHBOURS", 12, (UNEVEN,)),
    ("methods.communities.graphs.NARROW_NEIGHBOURS", 8, (GENERAL,)),
    ("methods.communities.graphs.WIDE_FACTOR", 1, (GENERAL,)),
    ("methods.communities.graphs.UNRELATED", 0, (UNRELATED, FEW)),
    ("methods.communities.ensemble.RUNS", 4, (GENERAL,)),
    ("methods.communities.ensemble.RUNS_ON_WORDS", 1, (FAST,)),
    ("methods.communities.ensemble.LOWEST_RESOLUTION", 1, (GENERAL,)),
    ("methods.communities.ensemble.RESOLUTION_POWER", 0, (GENERAL,)),
    ("methods.communities.ensemble.TEMPERATURE", 1000, (GENERAL,)),
    ("methods.communities.ensemble.SMOOTHING_PASSES", 0, (GENERAL,)),
    ("methods.communities.landmarks.LANDMARKS", 500, (LARGE,)),
    ("methods.communities.repairs.SPLIT_THRESHOLD", -9, (UNEVEN, GENERAL)),
    ("methods.communities.repairs.COHESION_POWER", 0, (GENERAL,)),
    ("methods.communities.repairs.SAME_LANGUAGE_GAIN", 0, (RARE,)),
    ("methods.communities.repairs.CROSS_LANGUAGE_FACTOR", 1, (LANGUAGE,)),
    ("methods.communities.repairs.REPEATED_TEXT_THRESHOLD", -1, (REPEATED,)),
    ("features.alignment.SAME_SUBJECT", 9, (ALIGNED,)),
    ("features.subject.SHARE_OF_TEXTS", 2, (SHARED,)),
    ("features.subject.SHARE_OF_WORDS", 0, (GENERAL,)),
    ("features.subject.MOST_OFF_THE_SUBJECT", 1, (UNEVEN,)),
    ("features.spaces.SHARE_OF_SUBJECT_KEPT", 0, (SEARCHES,)),
    ("methods.communities.diffusion.MEANING_PASSES", 3, (SEARCHES,)),
    ("methods.communities.meanings.ONE_MEANING", 9, (SHARED,)),
    ("methods.communities.meanings.LEAST_CONTRAST", 0, (SEARCHES, LEFTOVERS)),
    ("methods.communities.meanings.ONE_OFF", -9, (LEFTOVERS,)),
]
AFTER_THE_COMMUNITIES = [
    ("methods.communities.outliers.OUTLIER_CLOSENESS", -1, (OFF_TOPIC, NAMESAKES)),
    ("methods.communities.outliers.OUTLIER_CLOSENESS", 9, (SEARCHES,)),
    ("methods.communities.outliers.OUTLIER_MARGIN", -9, (SEARCHES,)),
    ("methods.communities.tree.SIZE_POWER", 0, (TOLD_K,)),
    ("methods.communities.tree.SIZE_POWER", 1, (UNEVEN_K,)),
    ("methods.communities.method.in_topic_of_a_language", lambda corpus, found: False, (FOREIGN,)),
    ("methods.sizes.SIZE_DIVISOR", 1000, (GENERAL, OFF_TOPIC)),
]
CLUTTER = [
    ("corpus.clutter.judging.TEMPLATE_THRESHOLDS", {}),
    ("corpus.clutter.judging.boilerplate_probability", lambda passage: 1.0),
    ("corpus.clutter.judging.SURELY_CONTENT", 0),
    ("corpus.clutter.judging.OWN_WORD", 0),
    ("corpus.clutter.judging.FEW_WORDS", 0),
    ("corpus.clutter.judging.FEWEST_HEADINGS", 1000),
    ("corpus.clutter.recurring.MOST_AFFIXES", 0),
]


class Case:
    """Its words, and under today's rules its communities, are found only once."""

    def __init__(self, source, rows, settings):
        self.source, self.rows, self.settings = source, rows, Settings(rows[0]["query"] or "", **settings)
        self.method = get_method(self.settings.method)
        self.features = crosstopic.collect(texts_of(rows)).features(self.settings)
        self.precomputed = self.method.run_precompute(self.features, 0, silent)

    def clusters(self, from_the_start):
        features, precomputed = self.features, self.precomputed
        if from_the_start:
            features = make_features(features.vocabulary, self.method.needs, {}, silent)
            precomputed = self.method.run_precompute(features, 0, silent)
        assignments = run_method(self.method, features, self.settings, lambda: precomputed, silent)[1]
        return features.corpus.by_row(assignments, -1)


@one_blas_thread()
def main(arguments):
    suites = load_suites(arguments.data)

    @cache
    def cases_of(scenario):
        return [Case(*case) for case in SCENARIOS[scenario].cases(suites)]

    def scores(scenario, from_the_start=False):
        by_source = defaultdict(list)
        for case in cases_of(scenario):
            by_source[case.source].append(SCENARIOS[scenario].measure(case.rows, case.clusters(from_the_start)))
        return np.array(list(map(np.mean, by_source.values())))

    def grouping_rows():
        today = cache(scores)
        for rules in (AFTER_THE_COMMUNITIES, [] if arguments.quick else BEFORE_THE_COMMUNITIES):
            for rule, value, scenarios in rules:
                for scenario in scenarios:
                    before = today(scenario)
                    with patch(f"crosstopic.{rule}", value):
                        yield row(rule, value, scenario, before, scores(scenario, rules is BEFORE_THE_COMMUNITIES))

    def clutter_rows():
        before = clutter.shares_right(arguments.data)
        for rule, value in CLUTTER:
            with patch(f"crosstopic.{rule}", value):
                yield row(rule, value, "Passages treated rightly", before, clutter.shares_right(arguments.data))

    header = ["Rule", "Set to", "Measure", "Today", "Change", "Sources that lose 0.01"]
    print_table("Clutter", header, clutter_rows())
    print_table("The vector space and grouping", header, grouping_rows())


def row(rule, value, measure, before, after):
    change = after - before
    error = change.std(ddof=1) / len(change) ** 0.5
    return (
        f"`{rule.rpartition('.')[2]}`",
        f"{value:g}" if isinstance(value, int | float) else "off",
        measure,
        float(before.mean()),
        f"{change.mean():+.3f} ± {error:.3f}",
        f"{(change <= -0.01).sum()} of {len(change)}",
    )

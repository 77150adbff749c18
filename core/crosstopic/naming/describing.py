"""From assignments to clusters that a person can read: ordered, named and with keywords."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np

from crosstopic.corpus.corpus import Corpus
from crosstopic.data.arrays import Ints
from crosstopic.data.clusters import Cluster, Weighted
from crosstopic.features.features import Features
from crosstopic.naming.assessing import assess, propose
from crosstopic.naming.candidates import Candidate, candidate
from crosstopic.naming.choosing import MIN_FIT, Preferences, choose_names, mixed_in, preferences, runners_up
from crosstopic.naming.exclusion import exclusion_of
from crosstopic.naming.key_points import key_points
from crosstopic.naming.ranking import keywords_of
from crosstopic.naming.topic_texts import topic_texts
from crosstopic.progress import Progress, silent
from crosstopic.settings.clustering import Settings
from crosstopic.threads import one_blas_thread

_KEYWORDS_SHOWN = 6
_KEYWORDS_PER_OTHER_LANGUAGE = 3


@dataclass(frozen=True)
class Surroundings:
    """The names that already exist when some clusters of one level are named."""

    taken: Collection[str] = ()  # labels in use anywhere
    above: Collection[str] = ()  # those of the topics that these are sub-topics of
    kept: Mapping[int, Cluster] = field(default_factory=dict)  # by number: the cluster whose label stays
    parents: Ints | None = None  # by text: its topic, if the aspects of several are named together


def largest_first(assignments: Ints, corpus: Corpus) -> Ints:
    """Return the assignments, renumbered by the clusters' numbers of rows. Ties go by the order of the texts."""
    of_rows = corpus.by_row(assignments, -1)
    if corpus.sources:  # the points of one text count once
        of_rows = np.unique([of_rows, corpus.sources], axis=1)[0]
    clusters, first = np.unique(assignments, return_index=True)
    clusters, first = clusters[clusters >= 0], first[clusters >= 0]
    order = clusters[np.lexsort((first, -np.bincount(of_rows[of_rows >= 0])[clusters]))]
    number = np.zeros(assignments.max(initial=0) + 1, np.int64)
    number[order] = np.arange(len(order))
    return np.where(assignments >= 0, number[assignments.clip(0)], assignments)


@one_blas_thread()
def describe_clusters(
    assignments: Ints,
    features: Features,
    settings: Settings,
    around: Surroundings | None = None,
    progress: Progress = silent,
) -> list[Cluster]:
    """Return a cluster for each number in `assignments`, with its rows, its keywords and a unique name."""
    if assignments.max() < 0:
        return []
    around = around or Surroundings()
    # A kept name's fit is worked out again if its rows have changed.
    of_rows = features.corpus.by_row(assignments, -1)
    stale = {
        number: old.label
        for number, old in around.kept.items()
        if old.fit is not None and np.flatnonzero(of_rows == number).tolist() != sorted(old.members)
    }
    exclusion = exclusion_of(settings, features.vocabulary)
    topics = list(topic_texts(assignments, features, settings, progress, around.parents))
    proposed = [propose(topic, exclusion, around.parents is not None) for topic in topics]
    for number, label in stale.items():
        proposed[number].append(candidate(label, "phrase", features.corpus.reader, topics[number]))
    progress("Choosing the names", 0, 1)
    query, wanted = settings.query if exclusion.allows(settings.query) else "", list[Preferences]()
    for topic, some in zip(topics, proposed, strict=True):
        assess(topic, some)
        wanted.append(preferences(topic, some, query, around.above))
    keywords = [keywords_of(topic.phrases, features.vocabulary.phrases) for topic in topics]
    shown = list(map(_shown, keywords))
    nameless = {number: some for number, some in enumerate(wanted) if number not in around.kept}
    names = choose_names(nameless, shown, "" if around.above else mixed_in(features.corpus.reader), around.taken)
    for number, old in around.kept.items():
        same = (name.fit for name in wanted[number] if name.label == old.label and name.fit is not None)
        fit = max(same, default=min(MIN_FIT, old.fit or 0)) if number in stale else old.fit
        names[number] = Candidate(old.label, old.named_by, fit=fit)
    in_use = [*around.taken, *(name.label for name in names.values())]
    return [
        Cluster(
            number,
            name.label,
            shown[number],
            topics[number].members.tolist(),
            keywords[number],
            named_by=name.kind,
            summary=around.kept[number].summary if number in around.kept else "",
            fit=None if name.fit is None else round(name.fit, 2),
            alternatives=runners_up(wanted[number], in_use),
            key_points=key_points(topics[number], proposed[number], name.label),
        )
        for number, name in sorted(names.items())
    ]


def _shown(keywords: Mapping[str, Weighted]) -> list[str]:
    """Return the keywords to show: several in the first language, then a few in each other one."""
    first, *others = [[word for word, _ in words] for words in keywords.values()]
    further = (word for words in others for word in words[:_KEYWORDS_PER_OTHER_LANGUAGE])
    return list(dict.fromkeys([*first[:_KEYWORDS_SHOWN], *further]))

"""From assignments to clusters that a person can read: ordered, named and with keywords."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np

from crosstopic.corpus.corpus import Corpus
from crosstopic.data.arrays import Floats, Ints
from crosstopic.data.clusters import Cluster, Weighted
from crosstopic.features.features import Features
from crosstopic.naming.candidates import Candidate
from crosstopic.naming.checking import Check, make_check
from crosstopic.naming.choosing import Name, choose_names, runners_up
from crosstopic.naming.exclusion import exclusion_of
from crosstopic.naming.key_points import key_points
from crosstopic.naming.proposing import propose
from crosstopic.naming.senses import as_senses
from crosstopic.naming.topic_phrases import topic_phrases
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
    corpus, around = features.corpus, around or Surroundings()
    members = _members(assignments, _typicality(assignments, features), corpus)
    exclusion = exclusion_of(settings, features.vocabulary)
    phrases = topic_phrases(assignments, features.vocabulary, exclusion)
    progress("Checking the names", 0, 1)
    check = make_check(features, assignments, settings.themes, progress)
    candidates = propose(phrases, check, exclusion, corpus.reader, around.above)
    if check and not around.above and exclusion.allows(settings.query):
        candidates = [as_senses(some, settings.query, corpus.reader) for some in candidates]
    progress("Choosing the names", 0, 1)
    nameless = {number: found for number, found in enumerate(candidates) if number not in around.kept}
    names = choose_names(nameless, check.index if check else None, corpus.reader, around.taken)
    names |= {n: _kept(old, n, members[n], candidates[n], check) for n, old in around.kept.items()}
    in_use = [*around.taken, *(name.label for name in names.values())]
    clusters, points = [], key_points(assignments, features, exclusion)
    for number, rows in enumerate(members):
        name, keywords = names[number], phrases.keywords(number)
        clusters.append(
            Cluster(
                number,
                name.label,
                _shown(keywords),
                rows,
                keywords,
                named_by=name.source,
                summary=around.kept[number].summary if number in around.kept else "",
                fit=None if name.fit is None else round(name.fit, 2),
                alternatives=runners_up(candidates[number], in_use, name.label),
                key_points=points[number],
            )
        )
    return clusters


def _kept(old: Cluster, number: int, rows: list[int], candidates: list[Candidate], check: Check | None) -> Name:
    """Return the cluster's old name. Its fit is worked out again if its rows have changed."""
    fit = old.fit
    if fit is not None and set(rows) != set(old.members):
        fits = [found.fit for found in candidates if found.label == old.label]
        fit = max(fits) if fits else check.of_any_name(number, old.label) if check else None
    return Name(old.label, old.named_by, fit)


def _typicality(assignments: Ints, features: Features) -> Floats:
    """Return each text's similarity to the centre of its cluster's rows, copies included."""
    copies = features.corpus.copies
    if copies.max() == 1:
        return features.space.typicality(assignments.clip(-1))
    of_rows = np.repeat(np.arange(len(copies)), copies)
    return features.space.take(of_rows).typicality(assignments.clip(-1)[of_rows])[np.cumsum(copies) - 1]


def _members(assignments: Ints, typicality: Floats, corpus: Corpus) -> list[list[int]]:
    rows = np.flatnonzero(np.append(assignments, -1)[corpus.position] >= 0)
    texts = corpus.position[rows]
    rows = rows[np.lexsort((texts, -typicality[texts], assignments[texts]))]
    return [part.tolist() for part in np.split(rows, np.cumsum(np.bincount(assignments[texts]))[:-1])]


def _shown(keywords: Mapping[str, Weighted]) -> list[str]:
    """Return the keywords to show: several in the first language, then a few in each other one."""
    lists = enumerate(keywords.values())
    return list(
        dict.fromkeys(
            word
            for n, words in lists
            for word, _ in words[: _KEYWORDS_PER_OTHER_LANGUAGE if n else _KEYWORDS_SHOWN]
        )
    )

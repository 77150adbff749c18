"""From assignments to clusters that a person can read: ordered, named and with keywords."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from crosstopic.labels.naming import Name, name_clusters
from crosstopic.labels.ranking import rank_phrases
from crosstopic.methods.contract import Partition
from crosstopic.methods.space import Floats, Space, unit
from crosstopic.pipeline.workspace import Workspace
from crosstopic.result import Cluster, Result, TopicModel
from crosstopic.text.words import Ints

OUTSIDE = -2  # an assignment for texts that take no part, not even as contrast
_TOPIC_WORDS = 12
_TYPICAL = 25  # texts that stand for a cluster when its label is judged


def largest_first(assignments: Ints, workspace: Workspace) -> Ints:
    """Renumber the clusters by their number of rows. Ties go by the texts' own order."""
    of_rows = assignments[workspace.position[workspace.position >= 0]]
    clusters, first = np.unique(assignments, return_index=True)
    clusters, first = clusters[clusters >= 0], first[clusters >= 0]
    order = clusters[np.lexsort((first, -np.bincount(of_rows[of_rows >= 0])[clusters]))]
    number = np.zeros(assignments.max(initial=0) + 1, np.int64)
    number[order] = np.arange(len(order))
    return np.where(assignments >= 0, number[assignments.clip(0)], assignments)


def text_assignments(result: Result) -> Ints:
    """For each distinct text, its cluster's place in `result.clusters`, or -1."""
    place = {cluster.id: number for number, cluster in enumerate(result.clusters)}
    return np.array([place.get(result.assignments[row], -1) for row in result.collection.distinct])


def describe(
    assignments: Ints, workspace: Workspace, space: Space, excluded: Iterable[str] = (), taken: Iterable[str] = ()
) -> list[Cluster]:
    """One cluster for each number from 0 up. No label has an `excluded` word or is one of those `taken`."""
    count = int(assignments.max()) + 1
    if count <= 0:
        return []
    typicality = space.typicality(assignments.clip(-1))
    rows = np.flatnonzero(np.append(assignments, -1)[workspace.position] >= 0)
    texts = workspace.position[rows]
    rows = rows[np.lexsort((texts, -typicality[texts], assignments[texts]))]
    members = np.split(rows, np.cumsum(np.bincount(assignments[texts]))[:-1])

    languages = sorted(set(workspace.passage_languages))
    number = {language: index for index, language in enumerate(languages)}
    cluster_of = assignments[workspace.passage_text]
    language_of = np.fromiter(map(number.__getitem__, workspace.passage_languages), np.int64)
    group_of = np.where(cluster_of >= 0, cluster_of * len(languages) + language_of, cluster_of)
    sizes = np.bincount(group_of[group_of >= 0], minlength=count * len(languages)).tolist()
    groups = []
    for cluster in range(count):
        present = {code: group for code in languages if sizes[group := cluster * len(languages) + number[code]]}
        groups.append(
            dict(sorted(present.items(), key=lambda item: (item[0] != workspace.reader, -sizes[item[1]])))
        )
    weights = typicality[workspace.passage_text].clip(0.01).astype(np.float64)
    ranking = rank_phrases(
        workspace.phrases, group_of, len(sizes), weights, workspace.query_stems, workspace.stems(list(excluded))
    )
    fitness = None
    if space.origin and space.origin.gist:
        by_group = np.lexsort((-weights, group_of))
        starts = np.searchsorted(group_of[by_group], [next(iter(cluster.values())) for cluster in groups])
        typical = [by_group[start : start + min(_TYPICAL, sizes[group_of[by_group[start]]])] for start in starts]
        texts_of = [workspace.masked([workspace.passages[n].text for n in passages]) for passages in typical]
        fitness = partial(_fitness, space.origin.gist, texts_of, workspace)
    names = name_clusters(ranking, groups, taken, fitness)
    return [
        Cluster(id, name.label, _keywords(name), rows.tolist(), name.keywords)
        for id, (name, rows) in enumerate(zip(names, members, strict=True))
    ]


def topic_model(partition: Partition, assignments: Ints) -> TopicModel | None:
    """Topics that are clusters take their clusters' numbers."""
    if partition.document_scores is None:
        return None
    order = list(range(partition.document_scores.shape[1]))
    if partition.topics_are_clusters:
        firsts = [int(partition.assignments[np.argmax(assignments == id)]) for id in range(assignments.max() + 1)]
        order = [topic for topic in dict.fromkeys([*firsts, *order]) if topic >= 0]
    words = {
        language: [
            [
                (terms.name(int(term)), float(scores[topic, term]))
                for term in np.argsort(-scores[topic], kind="stable")[:_TOPIC_WORDS]
                if scores[topic, term] > 0
            ]
            for topic in order
        ]
        for language, (terms, scores) in partition.word_scores.items()
    }
    scores = partition.document_scores[:, order].astype(float).round(5).tolist()
    return TopicModel(words, scores, partition.objective, partition.topics_are_clusters)


def _fitness(
    gist: Callable[[list[str]], Floats], texts: list[list[str]], workspace: Workspace, phrases: list[list[str]]
) -> list[list[float]]:
    lists = [*texts, *map(workspace.masked, phrases)]
    vectors = np.split(
        gist([text for entries in lists for text in entries]), np.cumsum(list(map(len, lists)))[:-1]
    )
    centres = np.array([group.mean(axis=0) for group in vectors[: len(texts)]])
    centres = unit(centres - centres.sum(axis=0) / (len(centres) + 1))
    return [(group @ centre).tolist() for group, centre in zip(vectors[len(texts) :], centres, strict=True)]


def _keywords(name: Name) -> list[str]:
    """Several in the label's language, then a few in each other language."""
    lists = enumerate(name.keywords.values())
    return list(dict.fromkeys(word for n, words in lists for word, _ in words[: 3 if n else 6]))

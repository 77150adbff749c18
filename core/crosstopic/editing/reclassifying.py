"""Keeping the classifier, the answers and the categories in step with an edit of the topics."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from crosstopic.analysis.classifying import classified, topics_of
from crosstopic.data.arrays import Ints
from crosstopic.data.baseline import Baseline
from crosstopic.data.classifier import Answer, Classifier, Topic
from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.editing.tree import Draft
from crosstopic.result import Result
from crosstopic.settings.categories import line_of, name_of, parts_of

Heirs = Mapping[
    int, Sequence[int]
]  # for each topic that was merged, split or dropped, the ids that take its place


def draft_of(result: Result) -> Draft:
    """Return a draft in which each document is only in its first topic. `followed` gives it the others back."""

    def narrowed(cluster: Cluster, top: int) -> Cluster:
        members = [row for row in cluster.members if result.first_topics.get(row, top) == top]
        return replace(cluster, members=members, children=[narrowed(child, top) for child in cluster.children])

    return Draft(replace(result, clusters=[narrowed(top, top.id) for top in result.clusters], first_topics={}))


def described(result: Result) -> Result:
    """Return the result with keywords and key points for its topics' present members."""
    return followed(result, draft_of(result).finish())


def followed(before: Result, after: Result, heirs: Heirs | None = None, moved: Sequence[Answer] = ()) -> Result:
    """Return the edited result with its classifier and answers brought up to date. `moved` are further answers.

    Without a classifier the answers are only recorded, so that no other row changes its topic.
    """
    heirs = {topic.id: [topic.id] for topic in topics_of(before)} | dict(heirs or {})
    topics = _topics(before, after, heirs)
    heir_of = {id: _heir_of_each_document(after, ids) for id, ids in heirs.items() if len(ids) > 1}
    known, inherited = {topic.id for topic in topics}, {id for ids in heirs.values() for id in ids}

    def updated(answer: Answer) -> Answer:
        ids = (
            int(heir_of[id][answer.row]) if id in heir_of else heirs[id][0] for id in answer.topics if heirs[id]
        )
        given = tuple(id for id in dict.fromkeys(ids) if id in known)
        unasked = {*(heir for id in answer.unasked for heir in heirs[id]), *(known - inherited)}
        return replace(answer, topics=given, unasked=tuple(sorted(known & unasked - set(given))))

    answers = tuple(map(updated, before.answers))
    if after.baseline:
        after = replace(after, baseline=_passed_on(after.baseline, heirs, known - inherited))
    after = replace(
        after,
        answers=(*answers, *moved),
        settings=replace(after.settings, categories=_categories(before, after, heirs)),
    )
    if not before.classifier:
        return after
    old, column = before.classifier.guess(len(before.documents)), {t.id: n for n, t in enumerate(topics)}
    guess = np.zeros((len(old), len(topics)), np.float32)
    for topic, scores in zip(before.classifier.topics, old.T, strict=True):
        for id in heirs[topic.id]:
            share = scores * (heir_of[topic.id] == id) if topic.id in heir_of else scores
            guess[:, column[id]] = np.maximum(guess[:, column[id]], share)
    # A topic that is no row's first is not in the draft.
    clusters = {cluster.id: cluster for cluster in (*before.clusters, *after.clusters)}
    after = replace(after, clusters=list(clusters.values()), highest_id=max(after.highest_id, before.next_id - 1))
    return classified(replace(after, classifier=Classifier.of(topics, guess)))


def relabelled(before: Result, after: Result) -> Result:
    """Return the result of a rename, with the new label also in the classifier and the categories."""
    heirs = {topic.id: [topic.id] for topic in topics_of(before)}
    return replace(
        after,
        classifier=before.classifier and replace(before.classifier, topics=tuple(_topics(before, after, heirs))),
        settings=replace(after.settings, categories=_categories(before, after, heirs)),
    )


def _topics(before: Result, after: Result, heirs: Heirs) -> list[Topic]:
    """Return the topics after the edit. Without a classifier, a topic ends when it has no text."""
    old, clusters = {topic.id: topic for topic in topics_of(before)}, {c.id: c for c in after.clusters}
    inherited = [heir for id in old for heir in heirs[id]]
    categories = {heir for topic in old.values() if topic.is_category for heir in heirs[topic.id]}
    if categories:  # a topic that the user gathered beside them has the same rank
        categories |= clusters.keys() - set(inherited)
    topics = []
    for id in dict.fromkeys([*inherited, *clusters]):
        if id in clusters or before.classifier:
            named = clusters.get(id) or old[id]
            topics.append(Topic(id, named.label, id in categories, named.named_by))
    return topics


def _passed_on(baseline: Baseline, heirs: Heirs, added: set[int]) -> Baseline:
    """Return the baseline with the earlier periods' answers in terms of the present topics.

    Such an answer cannot say which part of a split topic it meant.
    """
    answers = []
    for answer in baseline.answers:
        given = [heirs.get(id, [id]) for id in answer.topics]
        topics = {ids[0] for ids in given if len(ids) == 1}
        unasked = added.union(*given, *(heirs.get(id, [id]) for id in answer.unasked)) - topics
        answers.append(replace(answer, topics=sorted(topics), unasked=sorted(unasked)))
    return replace(baseline, answers=answers)


def _heir_of_each_document(after: Result, ids: Sequence[int]) -> Ints:
    """Return for each document the id of the part of a split topic that it is in, or else is nearest to."""
    features, of_texts = after.features(), np.array(after.assignments)[after.features().corpus.rows]
    parts = np.select([of_texts == id for id in ids], list(range(len(ids))), OTHER)
    parts = np.where(parts >= 0, parts, features.space.nearest(parts)[0])
    return features.corpus.by_row(np.array(ids)[parts], ids[0])


def _categories(before: Result, after: Result, heirs: Heirs) -> tuple[str, ...]:
    """Return the setting `categories` with the present names, so that clustering again keeps renames and merges.

    A former name stays as a description.
    """
    ids = {topic.label: topic.id for topic in topics_of(before)}
    labels = {topic.id: topic.label for topic in _topics(before, after, heirs) if topic.named_by == "user"}
    parts: dict[str, list[str]] = {}
    for line in before.settings.categories:
        names = [labels[id] for id in heirs.get(ids.get(name_of(line), OTHER), ()) if id in labels]
        name = name_of(line) if name_of(line) in names or not names else names[0].replace("|", "/")
        parts.setdefault(name, [name]).extend(parts_of(line))
    return tuple(map(line_of, parts.values()))

"""Applying the classifier: every document's topics, from the first guess and the answers."""

from dataclasses import dataclass, replace

import numpy as np

from crosstopic.analysis.analysis import Analysis, AnyAnalysis
from crosstopic.analysis.answering import AnswerTable, answer_table
from crosstopic.analysis.checking import checked_shares
from crosstopic.categories.deciding import category_mask, decide
from crosstopic.categories.guessing import guess_from_partition
from crosstopic.categories.learning import ANSWER_RIDGE, Lessons, corrected
from crosstopic.categories.notices import with_empty_categories
from crosstopic.categories.spaces import learning_space
from crosstopic.data.arrays import Floats, Ints, Mask
from crosstopic.data.baseline import EarlierTopic
from crosstopic.data.classifier import Classifier, Topic
from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.features.space import Space
from crosstopic.progress import Progress, silent
from crosstopic.settings.categories import name_of
from crosstopic.threads import one_blas_thread


@dataclass(frozen=True, eq=False)
class Fit:
    """The classifier after it has learnt from the answers."""

    classifier: Classifier
    answers: AnswerTable
    scores: Floats  # (texts, topics); an answered text has the score that the other answers give it

    @property
    def is_category(self) -> Mask:
        return category_mask(self.classifier.topics)


def classifier_of(analysis: Analysis) -> Classifier:
    """Return the analysis's classifier. If it has none yet, return one that starts from its clusters."""
    if analysis.classifier:
        return analysis.classifier
    topics, guess = (
        topics_of(analysis),
        guess_from_partition(analysis.features().space, analysis.text_assignments()),
    )
    return Classifier.of(topics, by_document(np.pad(guess, [(0, 0), (0, len(topics) - guess.shape[1])]), analysis))


def topics_of(analysis: Analysis) -> list[Topic]:
    """Return the topics that a text can be given."""
    if analysis.classifier:
        return list(analysis.classifier.topics)
    names = set(map(name_of, analysis.settings.categories))
    topics: list[Cluster | EarlierTopic] = [*analysis.clusters]
    if baseline := analysis.baseline:  # and the earlier ones that got no text in this period
        filled = {*baseline.placed, *analysis.assignments}
        topics += [topic for topic in baseline.topics if topic.examples and topic.id not in filled]
    return [Topic(topic.id, topic.label, topic.label in names, topic.named_by) for topic in topics]


def with_guess(analysis: AnyAnalysis, guess: Floats) -> AnyAnalysis:
    """Return the analysis with a classifier of the guess that gave its clusters: by text, the categories first."""
    position, names = analysis.features().corpus.position, list(map(name_of, analysis.settings.categories))
    columns, _ = decide(guess, np.arange(guess.shape[1]) < len(names))
    clusters = {int(columns[position[cluster.members[0]]]): cluster for cluster in analysis.clusters}
    highest, topics = analysis.next_id - 1, []
    for column in range(guess.shape[1]):
        if cluster := clusters.get(column):
            topics.append(Topic(cluster.id, cluster.label, column < len(names), cluster.named_by))
        else:
            topics.append(Topic(highest := highest + 1, names[column], is_category=True))
    classifier = Classifier.of(topics, by_document(guess, analysis))
    return classified(replace(analysis, classifier=classifier, highest_id=highest))


def by_document(of_texts: Floats, analysis: Analysis) -> Floats:
    """Return a line of the matrix for each document. One without text gets zeros."""
    return np.pad(of_texts, [(0, 1), (0, 0)])[analysis.features().corpus.position]


def space_of(analysis: Analysis, progress: Progress = silent) -> Space:
    """Return the space in which the classifier learns from answers. It is cached."""
    features = analysis.prepared.for_classifier(analysis, progress)
    return analysis.prepared.latest("space", (features,), lambda: learning_space(features, progress))


def fit_of(analysis: Analysis) -> Fit:
    """Return the fitted classifier. The latest one is cached, since a review asks for it several times."""
    inputs = analysis.classifier or analysis.clusters, analysis.answers
    return analysis.prepared.latest("fit", inputs, lambda: _fitted(analysis))


@one_blas_thread()
def _fitted(analysis: Analysis) -> Fit:
    classifier = classifier_of(analysis)
    answers = answer_table(analysis, classifier)
    scores = classifier.guess(len(analysis.documents))[analysis.features().corpus.rows]
    if len(lines := answers.lessons):
        space, texts, ridge = (
            space_of(analysis),
            answers.texts[lines],
            np.full(len(lines), ANSWER_RIDGE, np.float32),
        )
        lessons = Lessons(space.take(texts), answers.has_topic[lines], answers.was_asked[lines], ridge)
        scores = corrected(scores, space, texts, lessons, category_mask(classifier.topics))
    return Fit(classifier, answers, scores)


def classified(analysis: AnyAnalysis) -> AnyAnalysis:
    """Return the analysis with the members, confidences and checked shares that its classifier and answers give.

    Names and keywords stay as they are, because describing the topics anew takes far longer.
    """
    analysis = replace(analysis, classifier=classifier_of(analysis))
    fit, position = fit_of(analysis), analysis.features().corpus.position
    topics, scores = fit.classifier.topics, by_document(fit.scores, analysis)
    first, predicted = decide(scores, fit.is_category)
    first, has_topic = _with_answers(first, predicted, fit)
    confidence = np.pad(scores.clip(0, 1), [(0, 0), (0, 1)])[np.arange(len(first)), first]
    confidence[_is_first_by_person(first, fit.answers)] = 1

    old, clusters = {cluster.id: cluster for cluster in analysis.clusters}, []
    for column, topic in enumerate(topics):
        if len(rows := np.flatnonzero(has_topic[:, column])):
            members = rows[np.lexsort((position[rows], -scores[rows, column]))].tolist()
            cluster = old.get(topic.id) or Cluster(topic.id, topic.label, [], [], named_by=topic.named_by)
            clusters.append(_narrowed(replace(cluster, members=members), has_topic[:, column], analysis))
    sizes = {c.id: analysis.count(c.members) if analysis.collection.is_split else c.size for c in clusters}
    several = np.flatnonzero(has_topic.sum(axis=1) > 1).tolist()
    return replace(
        analysis,
        clusters=sorted(clusters, key=lambda cluster: (-sizes[cluster.id], cluster.id)),
        first_topics={row: topics[first[row]].id for row in several},
        known_confidence=confidence.astype(float).round(3).tolist(),
        checked=checked_shares(analysis, topics, scores, predicted, fit.answers),
        notices=with_empty_categories(
            analysis.notices, [topic.label for topic in topics if topic.is_category and topic.id not in sizes]
        ),
        topics=analysis.topics and replace(analysis.topics, are_clusters=False),
    )


def _with_answers(first: Ints, has_topic: Mask, fit: Fit) -> tuple[Ints, Mask]:
    """Return the decisions with those of the answered documents overruled."""
    first, has_topic, answers = first.copy(), has_topic.copy(), fit.answers
    rows = np.flatnonzero(answers.of_document >= 0)
    lines = answers.of_document[rows]
    is_open = ~answers.was_asked[lines] & (fit.is_category | (answers.first[lines, None] < 0))
    has_topic[rows] = np.where(is_open, has_topic[rows], answers.has_topic[lines])
    if has_topic.shape[1]:
        unasked_first = np.where(has_topic[rows].any(axis=1), has_topic[rows].argmax(axis=1), OTHER)
        first[rows] = np.where(answers.first[lines] >= 0, answers.first[lines], unasked_first)
    return first, has_topic


def _is_first_by_person(first: Ints, answers: AnswerTable) -> Mask:
    confirmed = np.append(np.where(answers.is_by_person, answers.first, OTHER), OTHER)[answers.of_document]
    return np.asarray((first >= 0) & (confirmed == first))


def _narrowed(cluster: Cluster, is_member: Mask, analysis: Analysis) -> Cluster:
    """Return the cluster with only its own members in its sub-topics and key points."""

    def members_among(rows: list[int]) -> list[int]:
        return list(np.array(rows, np.int64)[is_member[rows]].tolist())

    points = [
        replace(point, members=(rows := members_among(point.members)), size=analysis.count(rows))
        for point in cluster.key_points
        if is_member[point.members[0]]
    ]
    children = [
        _narrowed(replace(child, members=rows), is_member, analysis)
        for child in cluster.children
        if (rows := members_among(child.members))
    ]
    return replace(cluster, children=children, key_points=points)

"""Assigning a new period's texts to the topics of an existing result, or to new topics where none fits."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from crosstopic.analysis.classifying import by_document, classified
from crosstopic.analysis.sampling import texts_of
from crosstopic.answers.by_period import with_earlier_rows
from crosstopic.categories.deciding import category_mask, decide
from crosstopic.categories.from_names import guess_from_names
from crosstopic.categories.guessing import LEFTOVER_SCORE, guess_from_partition
from crosstopic.categories.novelty import find_novelty
from crosstopic.columns.repeats import repeat_notices
from crosstopic.corpus.notices import clutter_notices
from crosstopic.data.arrays import Floats, Ints, Mask
from crosstopic.data.classifier import Answer, Classifier, Topic
from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.editing.earlier_period import EarlierPeriod, earlier_period
from crosstopic.editing.later_texts import later_period
from crosstopic.editing.predicting import checked_result, guess_from_examples, rows_like
from crosstopic.editing.tree import Draft
from crosstopic.progress import Progress, checked_progress
from crosstopic.result import Result
from crosstopic.settings.categories import name_of
from crosstopic.threads import one_blas_thread
from crosstopic.translation import Translator, take_translator


@one_blas_thread()
def assign(
    result: Result,
    documents: Any,
    translator: str | Translator | None = None,
    progress: Progress | None = None,
    *,
    vectors: Any = None,
    **choices: Any,
) -> Result:
    """Return a result for the new documents, with the old result's ids, labels and sub-topics, and new keywords.

    The topics are recognised by what the old result's texts, moves and answers have taught. Texts that fit none
    form new topics with new ids, or else go to Other. Topics that get no new text are left out but remembered, so
    the returned result can be the `result` of the next period.

    A result that was made from your own vectors needs the new texts' `vectors` too. The other keywords are those
    of `read`. By default a frame is read, and split, as the old one was.
    """
    progress = checked_progress(progress)
    service, choices = take_translator(translator, choices)
    new = later_period(result, rows_like(checked_result(result), documents, choices), vectors, service, progress)
    features = new.prepared.for_classifier(new)
    progress("Comparing with the earlier texts", 0, 1)
    earlier = earlier_period(result, progress)
    topics, guess, scores = _guess(earlier, new, progress)
    first, _ = decide(guess, category_mask(topics))

    clutter, old = features.corpus.clutter, {cluster.id: cluster for cluster in result.clusters}
    clusters = [
        _filled(old.get(topic.id) or _empty(topic), first == column, scores, earlier, new)
        for column, topic in enumerate(topics)
        if (first == column).any()
    ]
    notices = (*new.collection.notices, *repeat_notices(new.collection), *new.notices)
    new = replace(
        new,
        clusters=clusters,
        notices=(*notices, *clutter_notices(new.collection, clutter.left_out())),
        clutter=clutter.left_out(),
        recurring=clutter.recurring(),
        highest_id=max([result.next_id - 1, *(topic.id for topic in topics)]),
        questions=result.questions.without(set(result.column_names).difference(new.column_names)),
    )
    progress("Naming the clusters", 0, 1)
    new = _described(new, earlier)
    confidence = np.pad(guess, [(0, 0), (0, 1)])[np.arange(len(first)), first].astype(float).round(3)
    new = replace(new, known_confidence=features.corpus.by_row(confidence, 0).tolist())
    new = replace(new, answers=_answers_that_hold(earlier, new))
    if result.classifier or result.settings.categories:
        new = classified(replace(new, classifier=_classifier(topics, guess, new)))
    return with_earlier_rows(replace(new, baseline=earlier.baseline(new)), result)


def _guess(earlier: EarlierPeriod, new: Result, progress: Progress) -> tuple[list[Topic], Floats, Floats]:
    """Return the old and the new topics, each text's guess for them, and its raw scores by `earlier.columns`."""
    features, count = new.prepared.for_classifier(new), len(earlier.topics)
    corpus = features.corpus
    texts = texts_of(features, np.arange(len(corpus)), progress)
    same = earlier.same_documents([new.documents[row] for row in corpus.rows])
    guess, scores = guess_from_examples(earlier, texts, same)
    groups = np.full(len(texts), OTHER)
    if len(unseen := np.flatnonzero(same < 0)):
        strength = (scores / earlier.recogniser.typical_scores)[unseen, :count]
        novelty = find_novelty(earlier.recogniser, texts.take(unseen), corpus.copies[unseen], strength, progress)
        groups[unseen] = novelty.topics
        # A category has learnt where it ends from the texts outside it. A found topic has had few such texts.
        guess[unseen[novelty.is_unfamiliar]] *= category_mask(earlier.topics)
        guess[groups >= 0] = 0
    first_id = max([earlier.result.next_id, *(topic.id + 1 for topic in earlier.topics)])
    topics = [*earlier.topics, *(Topic(first_id + number, "") for number in range(groups.max() + 1))]
    guess = np.hstack([guess, guess_from_partition(features.space, groups, LEFTOVER_SCORE)])

    lines = {name_of(line): number for number, line in enumerate(new.settings.categories)}
    examples = earlier.recogniser.examples.has_topic.sum(axis=0)
    if waiting := [n for n, topic in enumerate(earlier.topics) if topic.label in lines and not examples[n]]:
        found, _ = decide(guess, np.zeros(len(topics), bool))
        by_name = guess_from_names(features, new.settings.categories, found, progress)
        for column in waiting:
            guess[unseen, column] = by_name[unseen, lines[topics[column].label]]
    return topics, guess.astype(np.float16).astype(np.float32), scores  # as it is stored


def _empty(topic: Topic) -> Cluster:
    return Cluster(topic.id, topic.label, [], [], named_by=topic.named_by)


def _filled(cluster: Cluster, is_member: Mask, scores: Floats, earlier: EarlierPeriod, new: Result) -> Cluster:
    """Return the old cluster with these new texts. Those that its sub-topics would mostly have go to the best."""
    children = []
    if cluster.children:
        of_children = scores[:, [earlier.columns[child.id] for child in cluster.children]]
        is_covered = sum(child.size for child in cluster.children) == cluster.size
        has_child = is_covered | (2 * of_children.sum(axis=1) > scores[:, earlier.columns[cluster.id]])
        best: Ints = np.where(is_member & has_child, of_children.argmax(axis=1), OTHER)
        children = [
            _filled(child, best == number, scores, earlier, new)
            for number, child in enumerate(cluster.children)
            if (best == number).any()
        ]
    members = np.flatnonzero(new.features().corpus.by_row(is_member, False)).tolist()
    return replace(cluster, members=members, children=children, key_points=[])


def _described(bare: Result, earlier: EarlierPeriod) -> Result:
    """Return the result with this period's keywords and with names for the new topics.

    The fit of each old name is checked again.
    """
    draft = Draft(bare)
    draft.names = {id: replace(old, members=[]) if old and old.label else None for id, old in draft.names.items()}
    described = draft.finish(reserved=[topic.label for topic in earlier.topics])
    keywords = {cluster.id: cluster.keywords for cluster in earlier.result.clusters}
    return replace(described, clusters=[_with_keywords(topic, keywords, bare) for topic in described.clusters])


def _with_keywords(topic: Cluster, earlier: Mapping[int, list[str]], result: Result) -> Cluster:
    """Return the topic with keywords. If its few texts gave none, it gets the earlier ones that they contain."""
    if topic.keywords:
        return topic
    said = " ".join(result.documents[row].text for row in topic.members).casefold()
    return replace(topic, keywords=[word for word in earlier.get(topic.id, ()) if word.casefold() in said])


def _answers_that_hold(earlier: EarlierPeriod, new: Result) -> tuple[Answer, ...]:
    """Return the earlier answers for texts that come again. They are no random sample of this period."""
    answers = {
        answer.row: answer for answer in sorted(earlier.result.answers, key=lambda answer: not answer.model)
    }
    rows = new.features().corpus.rows
    same = earlier.same_documents([new.documents[row] for row in rows]).tolist()
    return tuple(
        replace(answers[old], row=row, is_check=False)
        for row, old in zip(rows, same, strict=True)
        if old in answers
    )


def _classifier(topics: list[Topic], guess: Floats, new: Result) -> Classifier:
    """Return the classifier with the new topics' names. One whose texts all went to a category is left out."""
    clusters = {cluster.id: cluster for cluster in new.clusters}
    named = {
        column: replace(topic, label=cluster.label, named_by=cluster.named_by) if cluster else topic
        for column, topic in enumerate(topics)
        if (cluster := clusters.get(topic.id)) or topic.label
    }
    return Classifier.of(list(named.values()), by_document(guess[:, list(named)], new))

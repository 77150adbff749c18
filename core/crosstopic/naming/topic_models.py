"""The top words and text scores of a topic model or factorisation, for display."""

import numpy as np

from crosstopic.data.arrays import Ints
from crosstopic.data.clusters import TopicModel
from crosstopic.methods.contract import Partition

_TOPIC_WORDS = 12


def topic_model(partition: Partition, assignments: Ints, shown: Ints) -> TopicModel | None:
    """Return the partition's `TopicModel`, or None if its method has no topic scores.

    If the topics are the clusters, they are put in the clusters' order. `shown` are the texts whose scores are
    kept.
    """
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
    scores = partition.document_scores[shown][:, order].astype(float).round(5).tolist()
    return TopicModel(words, scores, partition.objective, partition.topics_are_clusters)

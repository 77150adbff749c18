"""A topic's key points: short clauses of its texts that speak for many of them (Bar-Haim et al. 2020)."""

from collections.abc import Sequence

import numpy as np

from crosstopic.data.clusters import KeyPoint
from crosstopic.naming.candidates import Candidate
from crosstopic.naming.topic_texts import TopicTexts

MIN_MATCH = 0.62  # the probability from which a clause is said to speak for a text
_MAX_KEY_POINTS = 3
_MIN_ROWS = (2, 5)  # a tenth of the topic, within these limits; among many texts, a few match by chance
_MAX_REPETITION = 0.4  # a key point's mean match with the texts of another, above which they say the same


def key_points(topic: TopicTexts, names: Sequence[Candidate], label: str) -> list[KeyPoint]:
    """Return clauses that each speak for the most rows that are left. One that is the `label` comes first."""
    if not (clauses := [name for name in names if name.kind == "key point"]):
        return []
    chances = np.array([clause.matches for clause in clauses])
    corpus, points = topic.features.corpus, list[KeyPoint]()
    is_source = np.equal.outer([clause.source for clause in clauses], topic.texts)
    matches = np.where(is_source, 1, chances * (chances >= MIN_MATCH))
    worth = np.array([len(topic.members) if c.label == label else c.readability for c in clauses], float)
    while len(points) < _MAX_KEY_POINTS:
        rows = matches @ topic.copies
        best = int((worth * rows * (rows > 1)).argmax())
        found = np.flatnonzero(matches[best])
        of_rows = np.repeat(matches[best], topic.copies)
        members = topic.members[np.argsort(-of_rows, kind="stable")[: np.count_nonzero(of_rows)]].tolist()
        size = len({corpus.sources[row] for row in members}) if corpus.sources else len(members)
        clause = clauses[best]
        if size < np.clip((clause.label != label) * len(topic.members) / 10, *_MIN_ROWS) or not worth[best]:
            break
        is_translated = clause.language != corpus.languages[clause.source]
        points.append(KeyPoint(clause.label, size, members, clause.language, is_translated))
        is_new = chances[:, found].mean(axis=1) <= _MAX_REPETITION
        worth *= is_new & ~is_source[:, found].any(axis=1)
        matches[:, found] = 0
    return points

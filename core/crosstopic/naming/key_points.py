"""A topic's key points: short clauses of its texts that speak for many of them (Bar-Haim et al. 2020)."""

from collections.abc import Sequence

import numpy as np

from crosstopic.data.arrays import Floats
from crosstopic.data.clusters import KeyPoint
from crosstopic.features.space import unit
from crosstopic.naming.candidates import Candidate
from crosstopic.naming.scoring import Evidence
from crosstopic.naming.topic_texts import TopicTexts

MIN_MATCH = 0.62  # the probability from which a clause is said to speak for a text
_MAX_KEY_POINTS = 3
_MIN_ROWS = (2, 5)  # a tenth of the topic, within these limits; among many texts, a few match by chance
_MAX_REPETITION = 0.4  # a key point's mean match with the texts of another, above which they say the same


def match_evidence(topic: TopicTexts, clauses: Sequence[Candidate], encoded: Floats) -> Evidence:
    """Return (clauses, texts) matrices of the evidence that a text says what a clause says."""
    corpus, meaning = topic.features.corpus, topic.features.meaning
    overlap, negated = topic.overlap([clause.stems for clause in clauses])
    evidence: Evidence = {
        "overlap": overlap,
        "negation differs": overlap * ([[clause.wording.is_negated] for clause in clauses] != (negated > 0)),
        "log text length": np.log1p(np.bincount(topic.text, minlength=len(topic.texts))),
        "same language": np.equal.outer([c.language for c in clauses], [corpus.languages[n] for n in topic.texts]),
        "full overlap": np.isclose(overlap, 1),
        "is search": bool(corpus.queries),
    }
    if not meaning or not topic.meaning or meaning.background is None:
        return evidence
    texts, background = meaning.vectors[topic.texts].astype(np.float32), meaning.background.mean(axis=0)
    cosines = unit(encoded - background) @ unit(texts - background).T
    stance = topic.meaning.index.stance
    stances = stance([corpus.documents[n].text for n in topic.texts], texts)
    return evidence | {
        "cosine": cosines,
        "cohesion": topic.meaning.cohesion,
        "stance agrees": np.outer(stance([clause.label for clause in clauses], encoded), stances),
    }


def key_points(topic: TopicTexts, clauses: Sequence[Candidate], chances: Floats, label: str) -> list[KeyPoint]:
    """Return clauses that each speak for the most rows that are left. One that is the topic's `label` comes first.

    `chances` has for each clause and text the probability that the text says what the clause says.
    """
    corpus, points = topic.features.corpus, list[KeyPoint]()
    is_source = np.equal.outer([clause.source for clause in clauses], topic.texts)
    matches = np.where(is_source, 1, chances * (chances >= MIN_MATCH))
    worth = np.array([len(topic.members) if c.label == label else c.readability for c in clauses], float)
    while clauses and len(points) < _MAX_KEY_POINTS:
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

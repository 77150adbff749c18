"""A topic's key points: short clauses of its texts that speak for many of them (Bar-Haim et al. 2020)."""

import re

import numpy as np

from crosstopic.data.arrays import Ints
from crosstopic.data.clusters import KeyPoint
from crosstopic.features.features import Features
from crosstopic.features.space import unit
from crosstopic.models.encoding import embed
from crosstopic.naming.exclusion import Exclusion
from crosstopic.text.points import point_spans

_MAX_KEY_POINTS = 3
_MAX_CLAUSES = 6
_MAX_CHARACTERS = 90
_MIN_COSINE = 0.5
_PERSONAL = re.compile(r"@|://|\d{5}")


def key_points(assignments: Ints, features: Features, exclusion: Exclusion) -> list[list[KeyPoint]]:
    """Return each topic's key points, the one with the most rows first."""
    corpus, meaning = features.corpus, features.meaning
    found: list[list[KeyPoint]] = [[] for _ in range(assignments.max() + 1)]
    if not meaning or not meaning.encoder or meaning.background is None:
        return found
    centre, typicality = meaning.background.mean(axis=0), features.space.typicality(assignments.clip(-1))
    for topic, points in enumerate(found):
        texts = np.flatnonzero(assignments == topic)
        clauses = [
            (clause, text)
            for text in texts[np.argsort(-typicality[texts], kind="stable")][:_MAX_CLAUSES].tolist()
            for whole in [corpus.documents[text].text]
            for clause in (whole[start:end] for start, end in point_spans(whole, corpus.languages[text]))
            if len(clause) <= _MAX_CHARACTERS and not _PERSONAL.search(clause) and exclusion.allows(clause)
        ][:_MAX_CLAUSES]
        if not clauses:
            continue
        vectors = unit(embed([clause for clause, _ in clauses], meaning.encoder).astype(np.float32) - centre)
        matches = vectors @ unit(meaning.vectors[texts].astype(np.float32) - centre).T >= _MIN_COSINE
        while len(points) < _MAX_KEY_POINTS and (counts := matches @ corpus.copies[texts]).max() > 1:
            clause, text = clauses[best := counts.argmax()]
            members = np.flatnonzero(np.isin(corpus.position, texts[matches[best]])).tolist()
            size = len({corpus.sources[row] for row in members}) if corpus.sources else len(members)
            points.append(KeyPoint(clause, size, members, corpus.languages[text]))
            matches &= ~matches[best]
    return found

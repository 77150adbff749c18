"""The evidence that a name fits a topic, and that a text says what it says. `scoring.py` weighs it."""

from collections.abc import Iterator, Sequence
from math import log, log1p
from typing import NamedTuple

import numpy as np

from crosstopic.data.arrays import Floats
from crosstopic.features.space import unit
from crosstopic.naming.candidates import Candidate
from crosstopic.naming.scoring import Evidence
from crosstopic.naming.topic_meanings import TopicMeaning
from crosstopic.naming.topic_texts import TopicTexts

_MIN_DISAGREEMENT = 0.03  # the negative product of two sentiments, from which they are opposed


class Comparison(NamedTuple):
    overlap: Floats  # (names, texts): the share of the name's words that the text has, by their idf
    contradiction: Floats  # near 1 if only one of the two negates those words
    vectors: Floats  # by name; without an encoder, these and the stances are empty
    stances: Floats


def compare(topic: TopicTexts, names: Sequence[Candidate]) -> Comparison:
    """Return how the names relate to the topic's texts.

    No name is encoded. It means what the short texts mean that have its words, and that predicts verdicts as well.
    """
    overlap, affirmed, negated = topic.overlap([name.stems for name in names])
    contradiction = np.where([[name.wording.is_negated] for name in names], affirmed, negated)
    if not topic.meaning or not topic.features.meaning:
        return Comparison(overlap, contradiction, np.empty(0), np.empty(0))
    weights = ((overlap * (1 - contradiction / 2)) ** 3 / topic.lengths.clip(1)).astype(np.float32)
    vectors = unit(weights @ topic.features.meaning.vectors[topic.texts])
    stances = topic.meaning.index.stance([name.label for name in names], vectors)
    return Comparison(overlap, contradiction, vectors, stances)


def match_evidence(topic: TopicTexts, comparison: Comparison) -> Evidence:
    """Return (names, texts) matrices of the evidence that a text says what a name says."""
    corpus, meaning = topic.features.corpus, topic.features.meaning
    evidence: Evidence = {
        "overlap": comparison.overlap,
        "negation differs": comparison.contradiction,
        "log text length": np.log1p(topic.lengths),
        "is search": bool(corpus.queries),
    }
    if not meaning or meaning.background_mean is None or not topic.meaning:
        return evidence
    texts, background = meaning.vectors[topic.texts].astype(np.float32), meaning.background_mean
    stances = topic.meaning.index.stance([corpus.documents[n].text for n in topic.texts], texts)
    return evidence | {
        "cosine": unit(comparison.vectors - background) @ unit(texts - background).T,
        "cohesion": topic.meaning.cohesion,
        "stance agrees": np.outer(comparison.stances, stances),
    }


def name_evidence(topic: TopicTexts, names: Sequence[Candidate], comparison: Comparison) -> Iterator[Evidence]:
    """Yield a row of evidence for each name."""
    of_topic = {
        "best salience": topic.salience.max(initial=0).item() ** 0.5,
        "log texts": log(len(topic.texts)),
        "is search": bool(topic.features.corpus.queries),
        "is sub-topic": topic.is_subtopic,
    }
    columns: dict[str, Floats] = {"contradicted": comparison.contradiction @ topic.copies / len(topic.members)}
    if topic.meaning:
        themes = [name.theme for name in names]
        columns |= meaning_evidence(topic.meaning, themes, comparison.vectors, comparison.stances)
        of_topic["cohesion"] = topic.meaning.cohesion
    for number, name in enumerate(names):
        wording, content = name.wording, set(name.wording.stems) - topic.subject
        rarest = min(map(topic.rows.item, name.stems), default=0) * (len(name.stems) >= len(content))
        echoes = max(rarest - 1, 0)  # one row may have any word by chance
        yield {
            "root of share with rarest word": min(echoes / max(topic.rows_in[name.language], 1), 1) ** 0.5,
            "salience": sum(map(topic.salience.item, name.stems)) ** 0.5,
            "stands alone": name.whole,
            "phrase with the subject": name.kind == "phrase" and len(content) < len(set(wording.stems)),
            "log words": log(max(wording.words, 1)),
            "log content words": log1p(len(content)),
            "log letters a word": log(len(name.label) / max(wording.words, 1)),
            **{key: column.item(number) for key, column in columns.items()},
            **of_topic,
        }


def meaning_evidence(
    meaning: TopicMeaning, themes: Sequence[int | None], encoded: Floats, stances: Floats
) -> dict[str, Floats]:
    """Return what the embeddings show of each name. A theme is as near to a text as the nearest theme below it."""
    index, vectors, stances = meaning.index, unit(encoded - meaning.index.usual_name), stances.copy()
    cosines, best = vectors @ meaning.vectors.T, meaning.cosines.max(axis=0).clip(0.1)
    for number, theme in enumerate(themes):
        if theme is not None:  # `stance` gives about a half for an opinion
            vectors[number], stances[number] = index.vectors[theme], index.themes[theme].stance / 2
            cosines[number] = meaning.cosines[index.families[theme]].max(axis=0)
    agreement = np.outer(stances, meaning.stances)
    return {
        "cosine": (cosines / best).clip(0, 1).mean(axis=1),  # a true name is about as near as the best theme
        "contrast": vectors @ meaning.contrast,
        "stance agrees": agreement.clip(0).mean(axis=1),
        "opposed": (agreement < -_MIN_DISAGREEMENT).mean(axis=1),
    }

"""Proposing each topic's names, and scoring them by their evidence."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.features import Features
from crosstopic.models.encoding import embed
from crosstopic.naming.candidates import Candidate, candidate, phrase_candidates, theme_candidates
from crosstopic.naming.clauses import clause_candidates
from crosstopic.naming.evidence import meaning_evidence, word_evidence
from crosstopic.naming.exclusion import Exclusion, exclusion_of
from crosstopic.naming.key_points import match_evidence
from crosstopic.naming.ranking import OUTSIDE, rank_phrases
from crosstopic.naming.scoring import Evidence, probability
from crosstopic.naming.topic_meanings import topic_meanings
from crosstopic.naming.topic_texts import TopicTexts, topic_texts
from crosstopic.progress import Progress
from crosstopic.settings.clustering import Settings

_MAX_PHRASES = 3  # of a topic; each costs an embedding
_MAX_CLAUSES = 6  # a topic of n texts gets about log2(n) - 1, up to this many


@dataclass(frozen=True, eq=False)
class Assessment:
    topic: TopicTexts
    names: list[Candidate]  # each with its fit; the clauses come first
    evidence: Evidence
    match_evidence: Evidence
    matches: Floats  # (clauses, texts): the probability that the text says what the clause says


def assess_topics(
    assignments: Ints,
    features: Features,
    settings: Settings,
    progress: Progress,
    given: Mapping[int, str] | None = None,
    parents: Ints | None = None,
) -> list[Assessment]:
    """Return each topic's candidate names with their evidence. A label that is `given` for it comes last.

    `parents` has each text's topic, if these are the aspects of several. Those are many, so they get no clauses
    and their phrases are scored by words alone.
    """

    def checking(_: str, done: int, total: int) -> None:
        progress("Checking the names", done, total)

    vocabulary, exclusion = features.vocabulary, exclusion_of(settings, features.vocabulary)
    subject = vocabulary.query_stems | vocabulary.stems(features.shared_words if assignments.max() else [])
    above = assignments == OUTSIDE if parents is None else parents
    meanings = list(topic_meanings(assignments, above, features, settings.themes, checking))
    phrases = rank_phrases(assignments, vocabulary, subject, exclusion)
    topics = list(topic_texts(assignments, features, subject, phrases, meanings))
    names = [_proposed(topic, exclusion, parents is not None) for topic in topics]
    for number, label in (given or {}).items():
        names[number].append(candidate(label, "phrase", features.corpus.reader, topics[number]))
    vectors: dict[str, Floats] = {}
    if (meaning := features.meaning) and meaning.encoder and parents is None:
        texts = {name.label: name.source for some in names for name in some if name.is_whole_text}
        labels = list(
            {name.label: None for some in names for name in some if name.theme is None and name.label not in texts}
        )
        vectors.update(zip(texts, meaning.exact(np.array([*texts.values()], np.int64), checking), strict=True))
        vectors.update(zip(labels, embed(labels, meaning.encoder, checking).astype(np.float32), strict=True))
    centroids = np.array([meaning.centroid for meaning in meanings])
    return [
        _assessed(topic, names[number], vectors, centroids[np.arange(len(centroids)) != number])
        for number, topic in enumerate(topics)
    ]


def _proposed(topic: TopicTexts, exclusion: Exclusion, is_aspect: bool) -> list[Candidate]:
    """Return clauses and phrases in the topic's first language, and then themes."""

    def best(names: Iterable[Candidate], count: int | None) -> list[Candidate]:
        return list(islice((name for name in names if exclusion.allows(name.label)), count))

    language, clauses = next(iter(topic.phrases)), min(max(len(topic.texts).bit_length() - 2, 1), _MAX_CLAUSES)
    return [
        *best(clause_candidates(topic, language), 0 if is_aspect else clauses),
        *best(phrase_candidates(topic, language), _MAX_PHRASES),
        *best(theme_candidates(topic), None),
    ]


def _assessed(topic: TopicTexts, names: list[Candidate], vectors: dict[str, Floats], rivals: Floats) -> Assessment:
    clauses = [name for name in names if name.kind == "key point"]
    matches: Floats = np.empty((0, len(topic.texts)))
    if not names:
        return Assessment(topic, [], {}, {}, matches)
    encoded = np.array([vectors.get(n.label, topic.meaning.index.usual_name) for n in names if topic.meaning])
    if of_matches := match_evidence(topic, clauses, encoded[: len(clauses)]) if clauses else {}:
        matches = probability("match", of_matches)
    spoken_for = np.append(matches @ topic.copies / topic.copies.sum(), np.zeros(len(names) - len(clauses)))
    evidence = word_evidence(topic, names) | {"share spoken for": spoken_for}
    by_words = dict(evidence)
    if topic.meaning:
        evidence |= meaning_evidence(topic.meaning, names, encoded, rivals)
    fits = {
        kind: probability(kind, evidence if vectors or kind == "theme" else by_words)
        for kind in {name.kind for name in names}
    }
    scored = [replace(name, fit=fits[name.kind].item(number)) for number, name in enumerate(names)]
    return Assessment(topic, scored, evidence, of_matches, matches)

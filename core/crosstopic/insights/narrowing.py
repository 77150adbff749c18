"""A narrower search for one topic, from the topic's own words."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.errors import CrosstopicError
from crosstopic.features.features import Features
from crosstopic.languages import UNDETERMINED
from crosstopic.progress import Progress, silent
from crosstopic.result import Result
from crosstopic.text.chinese import simplified


def narrower_search(result: Result, id: int, progress: Progress | None = None) -> dict[str, Any]:
    """Return the keywords of `search` that look for more results like one topic: query, languages and query_in.

    Each language of the topic gets a query of its own. For the result's other languages, `search` finds a wording
    as it does for any query.
    """
    topic = result.find(id)
    if topic.id == OTHER:
        raise CrosstopicError("Other is not a topic, so it cannot be searched for.")
    wordings = {}
    for language, _ in result.language_mix(topic):
        if language != UNDETERMINED and (candidates := _candidates(result, topic, language)):
            wordings[language] = _nearest(candidates, topic, result.features(progress or silent))
    if not wordings:
        raise CrosstopicError(f"{topic.label!r} has no words that would narrow the search.")
    languages = dict.fromkeys([*(result.collection.query_translations or result.languages), *wordings])
    return {
        "query": wordings.get(result.settings.language) or next(iter(wordings.values())),
        "languages": [code for code in languages if code != UNDETERMINED],
        "query_in": wordings,
    }


def _candidates(result: Result, topic: Cluster, language: str) -> list[str]:
    """Return possible queries: the old one with a keyword. Each finds some of the topic's texts in the language.

    If most of those texts lack the old query, two keywords replace it. The Chinese wording of "jaguar" may be the
    animal's name, which no text on the car has.
    """
    texts = [_folded(result.documents[row].text) for row in topic.members if result.languages[row] == language]

    def hits(query: str) -> int:
        return sum(all(word in text for word in _folded(query).split()) for text in texts)

    keywords = [word for word, _ in topic.keywords_by_language.get(language, ())]
    old = filter(None, [result.collection.query_translations.get(language), result.settings.query])
    if query := next((wording for wording in old if 2 * hits(wording) >= len(texts)), ""):
        candidates = [_joined(query, word) for word in keywords if _folded(word) not in _folded(query)]
    else:
        candidates = [_joined(*pair) for pair in combinations(keywords, 2)] or keywords
    counts = {candidate: hits(candidate) for candidate in candidates}
    most = max(counts.values(), default=0)
    return [candidate for candidate, count in counts.items() if count and 2 * count >= most]


def _nearest(candidates: Sequence[str], topic: Cluster, features: Features) -> str:
    """Return the query whose embedding is nearest to the topic's centroid. Without an encoder, the first."""
    from crosstopic.models.encoding import embed

    if not (meaning := features.meaning) or not meaning.encoder:
        return candidates[0]
    centroid = meaning.vectors[features.corpus.position[topic.members]].mean(axis=0, dtype="float32")
    return candidates[int((embed(candidates, meaning.encoder) @ centroid).argmax())]


def _joined(first: str, second: str) -> str:
    """Return the two as one query, or only the longer if it contains the other."""
    shorter, longer = sorted((first, second), key=len)
    return longer if _folded(shorter) in _folded(longer) else f"{first} {second}"


def _folded(text: str) -> str:
    return simplified(text).casefold()

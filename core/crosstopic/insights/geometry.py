"""Using the texts' vectors to explain why a text is in its cluster, and to draw the map."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.errors import CrosstopicError, whole_number
from crosstopic.result import Result

_NOT_ON_MAP = -1  # for a text that is similar to none of the drawn texts


@dataclass(frozen=True)
class Explanation:
    cluster: Cluster
    similarity: float  # cosine with the centroid of the cluster's other texts
    shared_keywords: list[str]
    nearest_row: int | None  # the most similar other member
    second: Cluster | None  # the next best topic; for a text in Other, the best
    second_similarity: float
    subtopics: tuple[Cluster, ...] = ()  # the sub-topics that hold the text, from the top down


def explain(result: Result, row: int) -> Explanation:
    features = result.features()
    space, vocabulary = features.space, features.vocabulary
    text = features.corpus.position[whole_number("The row", row, 0, len(result.documents) - 1)]
    if text < 0:
        raise CrosstopicError("This row is in Other because it has no words.")
    cluster = result.find(result.assignments[row])
    numbers = result.text_assignments()
    own, numbers[text] = numbers[text], OTHER
    this = space.take(np.array([text]))
    length = float(np.sqrt(this.squared_lengths()[0])) or 1.0
    cosines = np.zeros(len(result.clusters))
    found = next(this.affinities(space.sums(numbers)))[1][0]
    cosines[: len(found)] = found / length
    second = next((n for n in np.argsort(-cosines).tolist() if n != own), None)

    nearest = None
    if own != OTHER and len(other_members := np.flatnonzero(numbers == own)):
        closeness = this.sums(np.zeros(1, np.int64)).dot(space.meaning[other_members], space.words[other_members])
        nearest = features.corpus.rows[other_members[closeness.argmax()]]
    document = result.documents[row]
    stems = vocabulary.stems([document.text, *(passage.text for passage in document.translations.values())])
    keywords = dict.fromkeys(word for words in cluster.keywords_by_language.values() for word, _ in words)
    return Explanation(
        cluster,
        0.0 if own == OTHER else float(cosines[own]),
        [word for word in keywords if vocabulary.stems([word]) <= stems],
        nearest,
        None if second is None else result.clusters[second],
        0.0 if second is None else float(cosines[second]),
        next(path for path in reversed(list(result.walk())) if row in path[-1].members)[1:],
    )


def map_points(result: Result) -> list[tuple[int, float, float]]:
    """Return (row, x, y) by t-SNE, for each distinct text or an even sample.

    The clusters do not affect the layout.
    """
    features = result.features()
    texts, points = features.layout
    return [(features.corpus.rows[text], x, y) for text, (x, y) in zip(texts, points.tolist(), strict=True)]


def rows_at(result: Result, drawn: Iterable[int]) -> list[int]:
    """Return all the rows that these dots represent. A text that is not drawn belongs to the most similar dot."""
    features = result.features()
    space, position, on_map = features.space, np.array(features.corpus.position), features.layout.texts
    dots, place = space.take(on_map), np.empty(len(space), np.int64)
    for texts, meaning, words in space.blocks(len(dots)):
        similarity = meaning @ dots.meaning.T + (words @ dots.words.T).toarray()
        place[texts] = np.where(similarity.max(axis=1) > 0, on_map[similarity.argmax(axis=1)], _NOT_ON_MAP)
    place[on_map] = on_map
    is_chosen = np.isin(place, position[list(drawn)])
    return np.flatnonzero((position >= 0) & is_chosen[position]).tolist()

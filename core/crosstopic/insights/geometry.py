"""Where texts lie: why one is in its cluster, and all of them on a map."""

from dataclasses import dataclass

import numpy as np

from crosstopic.errors import CrosstopicError, whole_number
from crosstopic.methods.space import unit
from crosstopic.pipeline import context_of
from crosstopic.pipeline.describing import text_assignments
from crosstopic.result import OTHER, Cluster, Result

MOST_POINTS = 1200
_FEWEST_FOR_TSNE = 6


@dataclass(frozen=True)
class Explanation:
    cluster: Cluster
    similarity: float  # cosine with the centre of the cluster's other texts
    shared_keywords: list[str]
    nearest_row: int | None  # the most similar other member
    second: Cluster | None  # the next best topic; for a text in Other, the best
    second_similarity: float


def explain(result: Result, row: int) -> Explanation:
    text = result.collection.position[whole_number("The row", row, 0, len(result.documents) - 1)]
    if text < 0:
        raise CrosstopicError("This row is in Other because it has no words.")
    workspace, space = context_of(result)
    cluster = result.find(result.assignments[row])
    numbers = text_assignments(result)
    own, numbers[text] = numbers[text], OTHER
    this = space.take(np.array([text]))
    length = float(np.sqrt(this.squared_lengths()[0])) or 1.0
    cosines = np.zeros(len(result.clusters))
    found = next(this.affinities(space.sums(numbers)))[1][0]
    cosines[: len(found)] = found / length
    second = next((n for n in np.argsort(-cosines).tolist() if n != own), None)

    nearest = None
    if own != OTHER and len(fellows := np.flatnonzero(numbers == own)):
        closeness = this.sums(np.zeros(1, np.int64)).dot(space.meaning[fellows], space.words[fellows])
        nearest = workspace.distinct[fellows[closeness.argmax()]]
    document = result.documents[row]
    stems = workspace.stems([document.text, *(passage.text for passage in document.translations.values())])
    keywords = dict.fromkeys(word for words in cluster.keywords_by_language.values() for word, _ in words)
    return Explanation(
        cluster,
        0.0 if own == OTHER else float(cosines[own]),
        [word for word in keywords if workspace.stems([word]) <= stems],
        nearest,
        None if second is None else result.clusters[second],
        0.0 if second is None else float(cosines[second]),
    )


def map_points(result: Result) -> list[tuple[int, float, float]]:
    """(row, x, y) by t-SNE, for each distinct text or an even sample of them. The clusters play no part."""
    workspace, space = context_of(result)
    if "map" not in space.memo:
        texts = np.unique(np.linspace(0, len(space) - 1, MOST_POINTS).round().astype(int))
        vectors = unit(space.take(texts).sketch(512))
        vectors += np.random.default_rng(0).normal(0, 1e-3, vectors.shape)  # equal vectors would hide each other
        left, values, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
        points = np.pad((left * values)[:, :50], ((0, 0), (0, 2)))
        if len(texts) >= _FEWEST_FOR_TSNE:
            from sklearn.manifold import TSNE

            perplexity = min(30.0, max(2.0, len(texts) / 8))
            points = TSNE(perplexity=perplexity, max_iter=400, angle=0.7, random_state=0).fit_transform(points)
        space.memo["map"] = [
            (workspace.distinct[text], x, y) for text, (x, y) in zip(texts, points[:, :2].tolist(), strict=True)
        ]
    return list(space.memo["map"])

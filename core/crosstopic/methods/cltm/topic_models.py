"""Ding's cross-lingual topic model, and the plain LDA that it is built on."""

import numpy as np
import tomotopy
from numpy.typing import NDArray
from scipy import sparse

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.features import Features
from crosstopic.features.terms import Terms
from crosstopic.methods.cltm.options import CltmOptions, LdaOptions
from crosstopic.methods.cluto.vectors import term_vectors
from crosstopic.methods.contract import Partition, Task

ALPHA = 0.1
ETA = 0.1
_PASSES_PER_STEP = 20
_TOKEN_BUDGET = 20_000_000  # sets the number of passes: a small input needs many to converge, a large one few


def cltm(features: Features, task: Task, options: CltmOptions) -> Partition:
    """Return the partition of Ding's CLTM: LDA, word scores (formula 2), then text scores (formula 3)."""
    terms = recurring(features.terms)
    beta, _ = fit_lda(terms.counts, task, options.iterations)
    scores = word_scores(beta)
    by_topic = doc_scores(terms.counts, scores if options.doc_score == "word-score" else beta)
    return _partition(features, terms, by_topic, scores)


def lda(features: Features, task: Task, options: LdaOptions) -> Partition:
    """Return the partition of plain LDA, in which each text gets its most probable topic (the highest theta)."""
    terms = recurring(features.terms)
    beta, theta = fit_lda(terms.counts, task, options.iterations)
    return _partition(features, terms, theta, beta)


def word_scores(beta: Floats) -> Floats:
    """Return each word's score in each topic (Ding's formula 2).

    This is Blei and Lafferty's term score: beta * log(beta / the word's geometric mean over the topics).
    """
    logs = np.log(beta)
    return beta * (logs - logs.mean(axis=0))


def doc_scores(counts: sparse.csr_array, scores: Floats) -> Floats:
    """Return, for each text and topic, the sum of the scores of the text's words (Ding's formula 3)."""
    return counts @ scores.T


def fit_lda(counts: sparse.csr_array, task: Task, iterations: int = 0) -> tuple[Floats, Floats]:
    """Return beta (topics, terms) and theta (texts, topics), by Gibbs sampling. An empty text's theta is 0."""
    model = tomotopy.LDAModel(k=task.k, alpha=ALPHA, eta=ETA, seed=task.seed + 1)
    repeats = np.ceil(counts.data).astype(np.int64)
    tokens = np.repeat(counts.indices, repeats).astype(str).tolist()
    starts = np.concatenate([[0], np.cumsum(repeats)])[counts.indptr]
    rows = np.flatnonzero(np.diff(starts))
    for row in rows.tolist():
        model.add_doc(tokens[starts[row] : starts[row + 1]])
    iterations = iterations or min(max(_TOKEN_BUDGET // max(len(tokens), 1), 200), 1000)
    for done in range(0, iterations, _PASSES_PER_STEP):
        task.progress("Fitting the topic model", done, iterations)
        model.train(min(_PASSES_PER_STEP, iterations - done), workers=1)  # several workers are not deterministic
    beta, theta = np.full((task.k, counts.shape[1]), 1e-12), np.zeros((counts.shape[0], task.k))
    beta[:, list(map(int, model.used_vocabs))] = [model.get_topic_word_dist(topic) for topic in range(task.k)]
    theta[rows] = [document.get_topic_dist() for document in model.docs]
    return beta, theta


def best_topics(scores: Floats, placed: NDArray[np.bool_]) -> Ints:
    """Return each text's highest-scoring topic, or -1 where `placed` is false.

    A topic that would be empty takes the text that loses the least score by moving.
    """
    assignments = np.where(placed, scores.argmax(axis=1), -1)
    for topic in np.setdiff1d(np.arange(scores.shape[1]), assignments):
        movable = (assignments >= 0) & (np.bincount(assignments + 1)[assignments + 1] > 1)
        if movable.any():
            assignments[np.where(movable, scores[:, topic] - scores.max(axis=1), -np.inf).argmax()] = topic
    return assignments


def recurring(terms: Terms) -> Terms:
    """Return the terms that occur in two or more texts, since only those can link texts."""
    return term_vectors(terms, 2)[0]


def _partition(features: Features, terms: Terms, by_topic: Floats, by_word: Floats) -> Partition:
    assignments = best_topics(by_topic, np.diff(terms.counts.indptr) > 0)
    return Partition(
        assignments, by_topic, {next(iter(features.views)): (terms, by_word)}, topics_are_clusters=True
    )

"""`nmf`: texts enriched with their translations, factorised jointly, and clustered in the latent space."""

import numpy as np
from scipy import sparse

from crosstopic.data.arrays import Floats, Ints
from crosstopic.errors import CrosstopicError
from crosstopic.features.features import Features
from crosstopic.features.space import unit
from crosstopic.features.terms import Terms
from crosstopic.languages import language_name
from crosstopic.methods.cltm.topic_models import best_topics, fit_lda
from crosstopic.methods.cluto.kmeans import lloyd
from crosstopic.methods.contract import Partition, Task
from crosstopic.methods.nmf.factorisation import Factors, factorise
from crosstopic.methods.nmf.options import NmfOptions

_TOKENS_PER_TEXT = 30  # LDA needs counts, so each latent vector is scaled to this sum and rounded


def nmf(features: Features, task: Task, options: NmfOptions) -> Partition:
    """Return the clusters of H_1, after factorising all languages jointly (Tang et al.'s equation 4)."""
    views = {language: terms.shared_by(1) for language, terms in features.views.items()}
    if isinstance(options.gamma, dict) and (unused := sorted(set(options.gamma) - set(list(views)[1:]))):
        raise CrosstopicError(f"gamma names {', '.join(unused)}, which the texts are not enriched with.")
    factors = fit(list(views.values()), [gamma_of(options, code) for code in list(views)[1:]], task, options)
    latent = latent_vectors(factors)
    words = {language: (terms, u.T) for (language, terms), u in zip(views.items(), factors.terms, strict=True)}
    further = ", ".join(map(language_name, list(views)[1:]))
    notice = (
        f"Enriched with {further}."
        if further
        else "No further language was chosen to enrich with, so this is plain NMF."
    )
    assignments = final_step(latent, task, options.final)
    return Partition(assignments, latent, words, objective=factors.objective, notices=(notice,))


def gamma_of(options: NmfOptions, language: str) -> float:
    return options.gamma.get(language, 1.0) if isinstance(options.gamma, dict) else options.gamma


def fit(views: list[Terms], gammas: list[float], task: Task, options: NmfOptions) -> Factors:
    matrices = [terms.tf_idf() for terms in views]
    dimensions = min(options.dimensions or task.k, *matrices[0].shape)
    return factorise(matrices, dimensions, gammas, options.solver, task.seed, task.progress)


def latent_vectors(factors: Factors) -> Floats:
    """Return H_1, with each text's vector scaled to unit length."""
    return unit(factors.texts[0])


def final_step(vectors: Floats, task: Task, final: str) -> Ints:
    """Return each text's cluster, by k-means or LDA on its latent vector. A zero vector gets -1."""
    placed = vectors.sum(axis=1) > 0
    assignments = np.full(len(vectors), -1)
    if placed.any() and final == "lda":
        tokens = np.round(_TOKENS_PER_TEXT * vectors / vectors.sum(axis=1, keepdims=True).clip(1e-12))
        tokens[placed, vectors[placed].argmax(axis=1)] += 1
        return best_topics(fit_lda(sparse.csr_array(tokens), task)[1], placed)
    if placed.any():
        assignments[placed] = lloyd(vectors[placed], min(task.k, int(placed.sum())), task.seed)
    return assignments

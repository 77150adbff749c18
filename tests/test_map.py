"""The map's t-SNE, beside scikit-learn's."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE, trustworthiness

from crosstopic.features.tsne import tsne


@pytest.mark.parametrize(("count", "perplexity"), [(60, 7), (500, 30)])
def test_neighbours_are_kept_as_well_as_by_scikit_learn(count, perplexity):
    digits = PCA(30, random_state=0).fit_transform(load_digits().data[:count] / 50)
    theirs = trustworthiness(digits, TSNE(perplexity=perplexity, random_state=0).fit_transform(digits))
    assert trustworthiness(digits, tsne(digits, perplexity)) > theirs - 0.015
    assert trustworthiness(digits, digits[:, :2]) < theirs - 0.015  # so the starting point would not do


@given(st.integers(3, 15), st.sampled_from([1e-3, 0.05]), st.integers(0, 99))
def test_two_tight_groups_stay_apart_however_few_or_alike_their_points(size, noise, seed):
    side = np.repeat([-1, 1], size)
    vectors = np.random.default_rng(seed).normal(0, noise, (2 * size, 5))
    vectors[:, 0] += side
    points = tsne(vectors, 2.0)
    nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort(axis=1)[:, 1]
    assert np.isfinite(points).all()
    assert np.array_equal(side[nearest], side)

import numpy as np
import pytest
from scipy import sparse
from sklearn.kernel_ridge import KernelRidge

from crosstopic.categories.learning import Lessons, regression, similarities
from crosstopic.categories.shares import TopicRows, checked_share
from crosstopic.features.space import Space, unit


def test_held_out_scores_are_those_of_a_regression_that_never_saw_the_answer():
    random = np.random.default_rng(0)
    words = sparse.csr_array(random.random((20, 9)) * (random.random((20, 9)) < 0.3))
    space, has_topic = Space(unit(random.normal(size=(20, 6))), words), random.random((20, 2)) < 0.4
    was_asked = np.arange(20)[:, None] >= [0, 5]  # the second topic was added after five answers
    learnt = regression(Lessons(space, has_topic, was_asked, np.full(20, 0.4)), has_topic * 1.0)
    kernel = similarities(space, space)
    for text, topic in np.ndindex(20, 2):
        others = np.flatnonzero(was_asked[:, topic] & (np.arange(20) != text))
        model = KernelRidge(alpha=0.4, kernel="precomputed").fit(
            kernel[others][:, others], has_topic[others, topic]
        )
        assert learnt.held_out[text, topic] == pytest.approx(model.predict(kernel[[text]][:, others])[0], abs=1e-4)


@pytest.mark.parametrize("rate", [0.03, 0.3])
@pytest.mark.parametrize("skill", [0.6, 0, -0.6])
def test_intervals_hold_the_true_share_however_good_or_bad_the_classifier_is(rate, skill):
    random, held = np.random.default_rng(0), []
    for _ in range(300):
        has_topic = random.random(2000) < rate
        score = random.normal(0.1 - min(skill, 0), 0.15, 2000) + skill * has_topic
        is_sampled = random.permutation(2000) < 150
        found = checked_share(TopicRows(score, score > 0.3, is_sampled, has_topic & is_sampled, is_sampled))
        held.append(found.low <= has_topic.mean() <= found.high)
    assert np.mean(held) > 0.9

"""From scores to topics. Each topic is judged by itself, so a text may get several or none."""

from collections.abc import Sequence

import numpy as np

from crosstopic.data.arrays import Floats, Ints, Mask
from crosstopic.data.classifier import Topic
from crosstopic.data.clusters import OTHER

MIN_FIRST_SCORE = 0.3  # for a text's best topic
MIN_FURTHER_SCORE = 0.45


def category_mask(topics: Sequence[Topic]) -> Mask:
    return np.array([topic.is_category for topic in topics], bool)


def decide(scores: Floats, is_category: Mask) -> tuple[Ints, Mask]:
    """Return each text's first topic or -1, and the (texts, topics) mask of all its topics.

    The topics that were found take only texts that fit no category.
    """
    if not scores.shape[1]:
        return np.full(len(scores), OTHER), np.zeros(scores.shape, bool)
    if is_category.any() and not is_category.all():
        fits_category = scores[:, is_category].max(axis=1) > MIN_FIRST_SCORE
        scores = np.where(fits_category[:, None] & ~is_category, 0, scores)
    each, best = np.arange(len(scores)), scores.argmax(axis=1)
    has_topic = scores > MIN_FURTHER_SCORE
    has_topic[each, best] = scores[each, best] > MIN_FIRST_SCORE
    return np.where(has_topic[each, best], best, OTHER), has_topic


def with_first_choice(scores: Floats, chosen: Ints, least: Floats) -> Floats:
    """Return the scores with each text's chosen topic as its highest, and raised to `least`.

    A text that surely has one of many similar topics should get the likeliest, although each alone is doubtful.
    """
    each = np.arange(len(scores))
    first = np.maximum(scores[each, chosen], least)
    scores = np.minimum(scores, 0.99 * first[:, None])
    scores[each, chosen] = first
    return scores.astype(np.float32)

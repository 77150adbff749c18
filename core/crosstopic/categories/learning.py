"""Kernel ridge regression, with one output for each topic. It fits what the answers add to a first guess."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from crosstopic.categories.deciding import MIN_FIRST_SCORE
from crosstopic.data.arrays import Floats, Ints, Mask
from crosstopic.features.space import Space

ANSWER_RIDGE = 0.4  # the variance of an answer's error, beside a text's similarity of 1 to itself
MAX_LESSONS = 2000  # the work grows with their cube
_OFFSET = 0.05  # added to every similarity, so that answers also shift a topic's scores as a whole
_TRUST_PRIOR = 3  # about so many answers' worth of belief that the guess deserves its full weight
_MIN_TRUST = 0.3
_RARITY_POWER = 0.25
_MAX_RARITY_FACTOR = 1.5
_RARITY_ANSWERS = 10  # of a topic give half of its factor


@dataclass(frozen=True, eq=False)
class Lessons:
    """Texts whose topics are known."""

    space: Space
    has_topic: Mask  # (lessons, topics)
    was_asked: Mask  # (lessons, topics): false where the topic was added after the answer
    ridge: Floats  # by lesson: the larger, the less it is trusted


@dataclass(frozen=True, eq=False)
class Regression:
    """A linear function of a text's vectors, for each topic."""

    meaning: Floats  # (width, topics)
    words: Floats  # (terms, topics)
    offset: Floats
    weights: Floats  # (lessons, topics): the dual coefficients
    held_out: Floats  # (lessons, topics): the value for each lesson, had it been left out

    def __call__(self, space: Space) -> Floats:
        return np.asarray(space.meaning @ self.meaning + space.words @ self.words + self.offset)


def similarities(some: Space, others: Space) -> Floats:
    return np.asarray(some.meaning @ others.meaning.T + (some.words @ others.words.T).toarray() + _OFFSET)


def regression(lessons: Lessons, targets: Floats) -> Regression:
    """Return the regression of the (lessons, topics) targets.

    The held-out values are those of Rasmussen and Williams 2006, equation 5.12.
    """
    kernel = similarities(lessons.space, lessons.space)
    weights, held_out = np.zeros((2, *targets.shape), np.float32)
    patterns, pattern_of = np.unique(lessons.was_asked, axis=1, return_inverse=True)
    for number, is_used in enumerate(patterns.T):
        used, topics = np.flatnonzero(is_used), np.flatnonzero(pattern_of.ravel() == number)
        if len(used):
            inverse = linalg.inv(kernel[np.ix_(used, used)] + np.diag(lessons.ridge[used]))
            cells = np.ix_(used, topics)
            weights[cells] = inverse @ targets[cells]
            held_out[:, topics] = kernel @ weights[:, topics]
            held_out[cells] = targets[cells] - weights[cells] / inverse.diagonal()[:, None]
    meaning, words = lessons.space.meaning.T @ weights, lessons.space.words.T @ weights
    return Regression(meaning, words, _OFFSET * weights.sum(axis=0), weights, held_out)


def corrected(guess: Floats, space: Space, texts: Ints, lessons: Lessons, is_category: Mask) -> Floats:
    """Return the (texts, topics) scores after the lessons, which are the answers for these of the texts.

    An answered text gets the score that the other answers give it, so that a check is not taught by itself.
    """
    guess = guess * np.where(is_category, _trust(guess[texts] * is_category, lessons), 1).astype(np.float32)
    learnt = regression(lessons, lessons.has_topic - guess[texts])
    corrections = learnt(space)
    corrections[texts] = learnt.held_out
    scores = guess + corrections
    return np.asarray(scores * _rarity_factors(scores * is_category, lessons.has_topic & is_category), np.float32)


def _trust(guess: Floats, lessons: Lessons) -> float:
    """Return the weight of the guess from the names: its slope in a generalised least-squares fit to the answers.

    Someone who only corrects errors would make any guess look bad. So the weight falls only as far as some of the
    answers confirm the guess.
    """
    if not guess.any():
        return 1
    weights = regression(lessons, guess).weights
    slope = ((weights * lessons.has_topic).sum() + _TRUST_PRIOR) / ((weights * guess).sum() + _TRUST_PRIOR)
    confirmed = ((guess > MIN_FIRST_SCORE) & lessons.has_topic).any(axis=1).mean()
    return float(np.clip(slope, max(_MIN_TRUST, 1 - 2 * confirmed), 1))


def _rarity_factors(scores: Floats, has_topic: Mask) -> Floats:
    """Return a factor for each topic's scores. A regression shrinks those of a rare topic too far."""
    sizes, answers = (scores > MIN_FIRST_SCORE).sum(axis=0) + 1.0, has_topic.sum(axis=0)
    factors = (sizes @ sizes / max(sizes.sum(), 1) / sizes) ** _RARITY_POWER
    return np.asarray(1 + (factors.clip(1, _MAX_RARITY_FACTOR) - 1) * answers / (answers + _RARITY_ANSWERS))

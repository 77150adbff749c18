"""Kernel ridge regression, with one output for each topic. It fits what the answers add to a first guess."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from crosstopic.data.arrays import Floats, Ints, Mask
from crosstopic.features.space import Space

ANSWER_RIDGE = 0.4  # the variance of an answer's error, beside a text's similarity of 1 to itself
MAX_LESSONS = 2000  # the work grows with their cube
_OFFSET = 0.05  # added to every similarity, so that answers also shift a topic's scores as a whole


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
    held_out: Floats  # (lessons, topics): the value for each lesson, had it been left out

    def __call__(self, space: Space) -> Floats:
        return np.asarray(space.meaning @ self.meaning + space.words @ self.words + self.offset)


def similarities(some: Space, others: Space) -> Floats:
    return np.asarray(some.meaning @ others.meaning.T + (some.words @ others.words.T).toarray() + _OFFSET)


def regression(lessons: Lessons, guess: Floats) -> Regression:
    """Return the regression of the residuals that the (lessons, topics) guess leaves.

    The held-out values are those of Rasmussen and Williams 2006, equation 5.12.
    """
    kernel, residuals = similarities(lessons.space, lessons.space), lessons.has_topic - guess
    weights, held_out = np.zeros((2, *guess.shape), np.float32)
    patterns, pattern_of = np.unique(lessons.was_asked, axis=1, return_inverse=True)
    for number, is_used in enumerate(patterns.T):
        used, topics = np.flatnonzero(is_used), np.flatnonzero(pattern_of.ravel() == number)
        if len(used):
            inverse = linalg.inv(kernel[np.ix_(used, used)] + np.diag(lessons.ridge[used]))
            cells = np.ix_(used, topics)
            weights[cells] = inverse @ residuals[cells]
            held_out[:, topics] = kernel @ weights[:, topics]
            held_out[cells] = residuals[cells] - weights[cells] / inverse.diagonal()[:, None]
    space = lessons.space
    return Regression(space.meaning.T @ weights, space.words.T @ weights, _OFFSET * weights.sum(axis=0), held_out)


def corrected(guess: Floats, space: Space, texts: Ints, has_topic: Mask, was_asked: Mask) -> Floats:
    """Return the (texts, topics) scores after the answers for some texts.

    An answered text gets the score that the other answers give it, so that a check is not taught by itself.
    """
    ridge = np.full(len(texts), ANSWER_RIDGE, np.float32)
    learnt = regression(Lessons(space.take(texts), has_topic, was_asked, ridge), guess[texts])
    corrections = learnt(space)
    corrections[texts] = learnt.held_out
    return guess + corrections

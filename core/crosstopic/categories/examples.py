"""The classifier for later texts. It learns from examples: earlier texts whose topics are known."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from crosstopic.categories.learning import ANSWER_RIDGE, Lessons, regression
from crosstopic.categories.spaces import letter_grams, mixed
from crosstopic.data.arrays import Floats, Ints, Mask
from crosstopic.features.neighbours import nearest_neighbours
from crosstopic.features.space import Space, unit

NEAREST = 3  # a text's closeness to the examples is its mean similarity to this many of them
_GRAM_SHARE = 1 / 3
_EXAMPLE_RIDGE = 1.0  # an example that nobody answered is trusted less than an answer
_OUTLIER_QUANTILE = 0.02  # about this share of the examples would be outliers themselves
_THRESHOLD_SHRINKAGE = 5  # lowers that threshold if there are few examples, whose quantile is unreliable
_MIN_TYPICAL_SCORE = 0.2


@dataclass(frozen=True, eq=False)
class Texts:
    """Texts in a form that does not depend on the others of their collection."""

    wordings: list[str]
    languages: list[str]
    vectors: Floats  # embeddings as the encoder gave them; without an encoder there are no columns
    background_mean: Floats | None = None  # the part that every embedding has, if the encoder is known

    def __len__(self) -> int:
        return len(self.wordings)

    def __add__(self, others: "Texts") -> "Texts":
        vectors = np.vstack([self.vectors, others.vectors])
        return Texts(self.wordings + others.wordings, self.languages + others.languages, vectors)

    def take(self, some: Ints) -> "Texts":
        wordings, languages = [self.wordings[n] for n in some], [self.languages[n] for n in some]
        return Texts(wordings, languages, self.vectors[some], self.background_mean)


@dataclass(frozen=True, eq=False)
class Examples:
    texts: Texts
    has_topic: Mask  # (examples, topics)
    was_asked: Mask  # (examples, topics)
    is_answer: Mask


class Recogniser:
    """Scores any text for the examples' topics. A text's scores do not depend on the texts beside it."""

    def __init__(self, examples: Examples) -> None:
        self.examples, vectors = examples, examples.texts.vectors
        self._mean = vectors.sum(axis=0) / (len(vectors) + 1)
        self._grams = letter_grams().fit(examples.texts.wordings)
        ridge = np.where(examples.is_answer, ANSWER_RIDGE, _EXAMPLE_RIDGE).astype(np.float32)
        lessons = Lessons(self._space(examples.texts), examples.has_topic, examples.was_asked, ridge)
        self._regression = regression(lessons, examples.has_topic.astype(np.float32))
        # By topic: the mean score that its own examples get when they are held out.
        totals = (self._regression.held_out * examples.has_topic).sum(axis=0)
        self.typical_scores = (totals / examples.has_topic.sum(axis=0).clip(1)).clip(_MIN_TYPICAL_SCORE)

    def scores(self, texts: Texts) -> Floats:
        """Return the (texts, topics) scores, which are about the probabilities."""
        return self._regression(self._space(texts))

    def typical_total(self, topics: int) -> float:
        """Return the usual sum of an example's scores for the first topics. Few examples make all scores low."""
        totals = self._regression.held_out[self.examples.has_topic.any(axis=1), :topics].sum(axis=1)
        return float(np.clip(totals.sum() / max(len(totals), 1), 0.5, 1))

    def outliers(self, texts: Texts) -> Mask:
        """Return for each text whether it is further from the examples than nearly all of those are."""
        both, count = self.examples.texts + texts, len(self.examples.texts)
        if count < 2:
            return np.zeros(len(texts), bool)
        if both.vectors.shape[1]:
            usual = self._mean if texts.background_mean is None else texts.background_mean
            space = Space.of_embeddings(unit(both.vectors - usual))
        else:
            space = Space.of_words(self.grams(both))
        closeness = nearest_neighbours(space, NEAREST, np.arange(count)).similarity.mean(axis=1)
        least = np.quantile(closeness[:count], _OUTLIER_QUANTILE) * count / (count + _THRESHOLD_SHRINKAGE)
        return np.asarray(closeness[count:] <= max(least, 0))

    def grams(self, texts: Texts) -> sparse.csr_array:
        """Return the tf-idf of the texts' letter n-grams. Unknown ones still count in a row's length."""
        grams, analyse = sparse.csr_array(self._grams.transform(texts.wordings)), self._grams.build_analyzer()
        known = np.diff(grams.indptr) / np.array([len(set(analyse(text))) or 1 for text in texts.wordings])
        return sparse.csr_array(sparse.diags_array(np.sqrt(known, dtype=np.float32)) @ grams)

    def _space(self, texts: Texts) -> Space:
        return mixed(unit(texts.vectors - self._mean), self.grams(texts), _GRAM_SHARE)

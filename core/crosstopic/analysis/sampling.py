"""The sample of an analysis's texts from which the classifier for later texts learns."""

import numpy as np

from crosstopic.analysis.analysis import Analysis
from crosstopic.categories.examples import Texts
from crosstopic.categories.learning import MAX_LESSONS
from crosstopic.categories.spaces import wordings
from crosstopic.data.arrays import Ints
from crosstopic.data.classifier import Sample
from crosstopic.features.features import Features
from crosstopic.features.large_inputs import random_order
from crosstopic.progress import Progress, silent

_RANDOM_TEXTS = 2000  # in a large input, these are the texts that were encoded first
_TEXTS_PER_TOPIC = 10  # at least, unless there are very many topics


def sample_of(analysis: Analysis, progress: Progress = silent) -> Sample:
    """Return random texts, some of every topic and the answered ones, with their embeddings.

    A loaded analysis uses the sample that was stored with it, so that its texts need not be prepared again.
    """
    if analysis.prepared.stored_sample and not analysis.prepared.is_ready:
        return analysis.prepared.stored_sample
    features = analysis.prepared.for_classifier(analysis, progress)
    corpus, topics = features.corpus, [path[-1] for path in analysis.walk()]
    order = random_order((features.meaning and features.meaning.texts) or [d.text for d in corpus.documents])
    turn, each = np.argsort(order), min(_TEXTS_PER_TOPIC, _RANDOM_TEXTS // len(topics) + 1)
    of_topics = (np.setdiff1d(corpus.position[topic.members], [-1]) for topic in topics)
    chosen = [
        order[:_RANDOM_TEXTS],
        *(texts[np.argsort(turn[texts])[:each]] for texts in of_topics),
        corpus.position[[answer.row for answer in analysis.answers[-MAX_LESSONS:]]],
    ]
    numbers = np.unique(np.concatenate(chosen))
    texts = texts_of(features, numbers, progress)
    rows = [corpus.rows[text] for text in numbers]
    return Sample(rows, texts.wordings, texts.vectors.astype("<f2").tobytes())


def texts_of(features: Features, some: Ints, progress: Progress) -> Texts:
    """Return these of the features' texts, with true embeddings."""
    said, languages = wordings(features, some), [features.corpus.languages[text] for text in some]
    if not features.meaning:
        return Texts(said, languages, np.empty((len(some), 0), np.float32))
    return Texts(said, languages, features.meaning.exact(some, progress), features.meaning.background_mean)

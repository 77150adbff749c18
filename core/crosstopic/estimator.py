"""Clustering as a scikit-learn estimator."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClusterMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from crosstopic.data.arrays import Floats, Ints
from crosstopic.editing.predicting import predict
from crosstopic.errors import CrosstopicError
from crosstopic.pipeline import cluster
from crosstopic.settings.clustering import Settings
from crosstopic.translation import Translator


class TopicClusterer(ClusterMixin, TransformerMixin, BaseEstimator):
    """Clusters texts into labelled topics. The parameters are the keywords of `crosstopic.cluster`.

    `X` is a list, Series or array of texts, an array with one column of them, or a frame. After `fit`,
    `labels_` holds each row's topic id, with -1 for Other, and `result_` the whole `Result`.
    """

    def __init__(
        self,
        k: int | None = None,
        *,
        method: str = Settings.method,
        query: str | None = None,
        seed: int = Settings.seed,
        language: str = Settings.language,
        translator: str | Translator | None = None,
        options: Mapping[str, Any] | None = None,
        categories: Sequence[str] | Mapping[str, Any] = Settings.categories,
        keep_clutter: bool = Settings.keep_clutter,
        ignore: Sequence[str] = Settings.ignore,
        keep: Sequence[str] = Settings.keep,
        themes: Any = Settings.themes,
        text_column: str | None = None,
        title_column: str | None = None,
        url_column: str | None = None,
        language_column: str | None = None,
        input_language: str | None = None,
    ) -> None:
        self.k = k
        self.method = method
        self.query = query
        self.seed = seed
        self.language = language
        self.translator = translator
        self.options = options
        self.categories = categories
        self.keep_clutter = keep_clutter
        self.ignore = ignore
        self.keep = keep
        self.themes = themes
        self.text_column = text_column
        self.title_column = title_column
        self.url_column = url_column
        self.language_column = language_column
        self.input_language = input_language

    def fit(self, X: Any, y: Any = None, vectors: Any = None) -> Self:
        """Find the topics, and return the estimator. `vectors` are your own, one for each row. `y` is ignored."""
        options = {**(self.options or {}), **({} if vectors is None else {"vectors": vectors})}
        self.result_ = cluster(_texts(X), **self.get_params(deep=False) | {"options": options})
        self.labels_ = np.array(self.result_.assignments, np.int64)
        return self

    def predict(self, X: Any, vectors: Any = None) -> Ints:
        """Return each text's topic id, or -1. Topics that were made from your own vectors need `vectors`."""
        check_is_fitted(self)
        return predict(self.result_, _texts(X), self.translator, vectors)[0]

    def transform(self, X: Any, vectors: Any = None) -> Floats:
        """Return the (texts, topics) probabilities. The topics are in the order of their ids."""
        check_is_fitted(self)
        return predict(self.result_, _texts(X), self.translator, vectors)[1]

    def fit_transform(self, X: Any, y: Any = None, vectors: Any = None) -> Floats:
        return self.fit(X, y, vectors).transform(X, vectors)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """Return the topics' labels, for the columns of `transform`."""
        check_is_fitted(self)
        return np.array([topic.label for topic in sorted(self.result_.clusters, key=lambda c: c.id)], object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = tags.input_tags.allow_nan = True
        return tags


def _texts(X: Any) -> Any:
    """Return X as `cluster` takes it.

    A scikit-learn pipeline passes one feature as a column, which is flattened.
    """
    if sparse.issparse(X) or (isinstance(X, np.ndarray) and np.issubdtype(X.dtype, np.number)):
        raise CrosstopicError(
            "TopicClusterer takes the texts themselves, not numbers. Leave the vectoriser out of the pipeline."
        )
    if isinstance(X, np.ndarray) and X.shape[1:] == (1,):
        return X[:, 0]
    if isinstance(X, list) and X and all(isinstance(row, list | tuple) and len(row) == 1 for row in X):
        return [text for [text] in X]
    return X

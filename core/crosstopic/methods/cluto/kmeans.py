"""Plain k-means."""

import warnings

from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import ThreadpoolController

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.features import Features
from crosstopic.methods.cluto.options import TrialOptions
from crosstopic.methods.cluto.vectors import on_term_vectors
from crosstopic.methods.contract import Partition, Task


def kmeans(features: Features, task: Task, options: TrialOptions) -> Partition:
    return on_term_vectors(
        features.terms, task.k, lambda vectors, k: lloyd(vectors, k, task.seed, options.trials), 1
    )


# With several threads, the order of additions varies, and so does the result.
@ThreadpoolController().wrap(limits=1)
def lloyd(vectors: Floats | sparse.csr_array, k: int, seed: int, trials: int = 10) -> Ints:
    """Return each vector's cluster by Lloyd's k-means, the best of several starts."""
    with warnings.catch_warnings():
        # Raised for fewer distinct vectors than k. The pipeline then splits clusters to reach k.
        warnings.simplefilter("ignore", ConvergenceWarning)
        return KMeans(k, n_init=trials, random_state=seed).fit_predict(vectors)

"""Fits the weights with which a recurring passage is judged by its wording, and measures them.

    python -m benchmarks.boilerplate

The examples in `data/` are model-written and model-labelled. The held-out ones had another writer.
"""

from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold

from benchmarks.common import print_table
from crosstopic.corpus.clutter.boilerplate import FEATURES, WEIGHTS_FILE, features_of
from crosstopic.corpus.clutter.judging import SURELY_CONTENT, TEMPLATE_THRESHOLDS, THRESHOLDS

LEVELS = sorted({SURELY_CONTENT, *TEMPLATE_THRESHOLDS.values(), *THRESHOLDS.values()})


def read(name):
    """The features, whether each example is boilerplate, and its group in the tables."""
    lines = (Path(__file__).with_name("data") / name).read_text(encoding="utf-8").splitlines()
    labels, *kinds, languages, texts = zip(*(line.split("\t") for line in lines), strict=True)
    features = list(map(features_of, texts))
    values = np.concatenate([np.full(len(row), len(row) ** -0.5) for row in features])
    starts = np.cumsum([0, *map(len, features)], dtype=np.int32)
    matrix = sparse.csr_array((values, np.concatenate(features, dtype=np.int32), starts), (len(texts), FEATURES))
    groups = [
        f"{kind}, {'English' if language == 'en' else 'other languages'}"
        for kind, language in zip(kinds[0] if kinds else labels, languages, strict=True)
    ]
    return matrix, np.array(labels) == "boilerplate", np.array(groups)


def fit(matrix, is_boilerplate):
    """With no intercept, so that unfamiliar wording gets one half."""
    model = LogisticRegression(C=20, fit_intercept=False, solver="liblinear", random_state=0)
    return model.fit(matrix, is_boilerplate).coef_[0]


def report(title, scores, groups):
    probabilities = 1 / (1 + np.exp(-scores))
    rows = [
        [group, (own := groups == group).sum(), *((probabilities[own] >= t).mean() for t in LEVELS)]
        for group in np.unique(groups)
    ]
    print_table(title, ["Passages", "Count", *(f"Share at {level} or more" for level in LEVELS)], rows)


def main():
    matrix, is_boilerplate, groups = read("boilerplate.tsv")
    scores = np.zeros(len(groups))
    for train, test in StratifiedKFold(10, shuffle=True, random_state=0).split(scores, is_boilerplate):
        scores[test] = matrix[test] @ fit(matrix[train], is_boilerplate[train])
    report("Cross-validated", scores, groups)
    weights = fit(matrix, is_boilerplate)
    np.save(WEIGHTS_FILE, weights.astype(np.float16))
    matrix, _, groups = read("boilerplate_held_out.tsv")
    report("Held out", matrix @ weights, groups)


if __name__ == "__main__":
    main()

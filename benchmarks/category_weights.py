"""Fits the weights in categories/from_names.py, and tries them on lists that cover all, some or no texts."""

import random
from math import ceil
from statistics import mean
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

import crosstopic
from benchmarks.common import print_table
from benchmarks.labelled import HELD_OUT, TUNING, as_matrix, classes_of, f1, labelled
from crosstopic.categories import from_names
from crosstopic.categories.deciding import decide
from crosstopic.progress import silent

UNRELATED = ["Gardening", "Mortgages", "Astronomy", "Knitting", "Dentists", "Tax returns", "Pets", "Plumbing"]
SMALL = 40  # rows
# The share of the classes that is listed, the number of unrelated names, and the weight in the fit.
LISTS = [(1, 0, 3), (0.6, 0, 1), (0.6, 1, 1), (0.3, 0, 1), (0.3, 2, 1), (0, 4, 2)]


class Case(NamedTuple):
    covered: float
    is_small: bool
    weight: float
    evidence: from_names.Evidence
    truth: np.ndarray  # (texts, categories)


def main(arguments):
    cases = {name: list(cases_of(*labelled(arguments.data, name))) for name in TUNING + HELD_OUT}
    which, has_any = fitted([case for name in TUNING for case in cases[name]])
    print(f"WHICH_WEIGHTS = {which}\nANY_WEIGHTS = {has_any}\n")
    header = ["Source", "F1, all listed", "F1, some listed", "Taken by unrelated names", "The same of 40 rows"]
    print_table("With the weights in the code", header, [[name, *figures(some)] for name, some in cases.items()])


def cases_of(documents, gold):
    draw = random.Random(0)
    for rows in range(len(gold)), draw.sample(range(len(gold)), SMALL):
        result = crosstopic.cluster([documents[row] for row in rows])
        labels = [gold[rows[row]] for row in result.features().corpus.rows]
        classes = classes_of(labels)
        for covered, unrelated, weight in LISTS:
            names = draw.sample(classes, ceil(covered * len(classes))) + draw.sample(UNRELATED, unrelated)
            evidence = from_names.evidence_of(result.features(), names, result.text_assignments(), silent)
            is_small = len(rows) == SMALL
            yield Case(covered, is_small, weight / (1 + 2 * is_small), evidence, as_matrix(labels, names))


def fitted(cases):
    """A conditional logit for which category, and then a logistic regression for any. Each case counts equally."""
    choices = [
        (case.evidence.for_which()[has], case.truth[has] / case.truth[has].sum(axis=1)[:, None], case.weight)
        for case in cases
        if (has := case.truth.any(axis=1)).any()
    ]

    def loss(weights):
        return -sum(w * (y * log_softmax(x @ weights, axis=1)).sum() / len(y) for x, y, w in choices)

    which = minimize(loss, from_names.WHICH_WEIGHTS, tol=1e-2).x
    inputs = [case.evidence.for_any(case.evidence.chosen(case.evidence.for_which() @ which)) for case in cases]
    has_any = LogisticRegression(C=10, fit_intercept=False).fit(
        np.vstack(inputs),
        np.concatenate([case.truth.any(axis=1) for case in cases]),
        np.concatenate([np.full(len(case.truth), 100 * case.weight / len(case.truth)) for case in cases]),
    )
    return tuple(which.round(2).tolist()), tuple(has_any.coef_[0].round(2).tolist())


def figures(cases):
    def given(case):
        return decide(from_names.guess_from_evidence(case.evidence), np.ones(case.truth.shape[1], bool))[1]

    large = [case for case in cases if not case.is_small]
    yield mean(f1(given(case), case.truth)[0] for case in large if case.covered == 1)
    yield mean(f1(given(case), case.truth)[0] for case in large if 0 < case.covered < 1)
    yield from (float(given(case).any(axis=1).mean()) for case in cases if not case.covered)

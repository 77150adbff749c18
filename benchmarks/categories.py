"""Own categories: what a simulated reader's answers teach, how well a check holds, and what both cost."""

import random
import time
from dataclasses import replace
from functools import partial
from statistics import mean, median

import numpy as np

import crosstopic
from benchmarks.common import forget_vectors, groups_of, print_table, texts_of
from benchmarks.labelled import HELD_OUT, TUNING, as_matrix, classes_of, f1, labelled
from crosstopic import review

ERROR_RATE = 1 / 7  # of the careless reader, who then gives a random class
CHECKED = 150
CHECKS = 20  # random samples for each source
TAGS = "WordPress, Oracle, SVN, Apache, Excel, MATLAB, Visual Studio, Cocoa, OS X, Bash, Spring, Hibernate, Scala"


def main(arguments):
    header = ["Source", "No answer", "100", "200", "200, macro", "200, careless", "Surest tenth"]
    header += ["Intervals that hold", "Their width"]
    for title, names in {"Sources that were tuned on": TUNING[:7], "Sources that were held out": HELD_OUT}.items():
        print_table(title, header, ([name, *figures(*labelled(arguments.data, name))] for name in names))
    if not arguments.quick:
        rows = groups_of(arguments.data / "large.jsonl")[0]
        print_table(f"CPU time on {len(rows):,} rows", ["Step", "Seconds"], timings(texts_of(rows)))


def figures(documents, gold):
    """F1 over all rows, the answered ones included, and then the figures of the intervals."""
    names, draw = classes_of(gold), random.Random(0)
    start, truth = crosstopic.cluster(documents, categories=names), as_matrix(gold, names)
    careless = [[draw.choice(names)] if draw.random() < ERROR_RATE else labels for labels in gold]

    def scores(result):
        return f1(as_matrix(crosstopic.answers.source_rows(result)["labels"], names), truth)

    hundred = taught(start, gold, 100)
    yield from (scores(start)[0], scores(hundred)[0], *scores(taught(hundred, gold, 100)))
    yield scores(taught(start, careless, 200))[0]
    surest = np.argsort(-np.array(start.confidence), kind="stable")[: len(gold) // 10]
    yield mean(float(start.find(start.assignments[row]).label in gold[row]) for row in surest)
    yield from intervals(hundred, gold, dict(zip(names, truth.mean(axis=0), strict=True)))


def taught(result, gold, answers):
    for _ in range(answers // 10):
        result = review.teach(result, {row: gold[row] for row in review.rows_to_teach(result, 10)}, describe=False)
    return result


def intervals(result, gold, true_shares):
    """The share of intervals that hold the truth, and their width over Wilson's from the sample alone."""
    held, widths = [], []
    for seed in range(CHECKS):
        other = replace(result, settings=replace(result.settings, seed=seed))
        answers = {row: gold[row] for row in review.rows_to_check(other, CHECKED)}
        table = review.shares(review.check(other, answers, describe=False)).set_index("label")
        for name, share in true_shares.items():
            low, high = table.loc[name, ["low", "high"]]
            held.append(low <= share <= high)
            widths.append((high - low) / (3.92 * (share * (1 - share) * CHECKED + 0.96) ** 0.5 / (CHECKED + 3.84)))
    return float(np.mean(held)), float(np.mean(widths))


def timings(documents):
    def timed(work):
        start = time.process_time()
        return work(), time.process_time() - start

    def answer_and_ask(result, row):
        result = review.teach(result, {row: [result.assignments[row]]}, describe=False)
        [row] = review.rows_to_teach(result, 1)
        review.likely(result, row)
        review.shares(result)
        return result, row

    crosstopic.cluster(documents[:100], categories=["Excel"])  # loads the encoder
    forget_vectors()
    yield "Plain clustering", timed(lambda: crosstopic.cluster(documents))[1]
    forget_vectors()
    result, seconds = timed(lambda: crosstopic.cluster(documents, categories=TAGS.split(", ")))
    yield f"With {len(result.settings.categories)} categories", seconds
    [row], seconds = timed(lambda: review.rows_to_teach(result, 1))
    yield "The first text to answer", seconds
    steps = []
    for _ in range(200):
        (result, row), seconds = timed(partial(answer_and_ask, result, row))
        steps.append(seconds)
    yield "Learning an answer, counting and choosing the next text: median of 200", median(steps)
    yield "The slowest of those", max(steps)

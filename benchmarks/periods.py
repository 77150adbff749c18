"""The next period: whether it starts from what was taught, and whether it tells new subjects from old ones."""

import random

import numpy as np

import crosstopic
from benchmarks.categories import taught
from benchmarks.common import groups_of, print_table, texts_of
from benchmarks.labelled import HELD_OUT, as_matrix, classes_of, f1, labelled

TUNED_ON = ("stackoverflow", "banking", "articles", "hotel-6", "intents-10")
NOT_TUNED_ON = ("tweets", "laptop-4", "mixed-8", "titles-zh")
SAMPLES = 3


def main(arguments):
    header = ["Source", "New rows outside old topics", "Old rows in old topics", "Old rows in new topics"]
    for title, names in {
        "Sources that were tuned on": TUNED_ON,
        "Sources that were held out": NOT_TUNED_ON,
    }.items():
        suites = {name: groups_of(arguments.data / "suites" / f"{name}.jsonl")[0] for name in names}
        means = (
            [name, *np.mean([novelty(rows, n) for n in range(SAMPLES)], axis=0)] for name, rows in suites.items()
        )
        print_table(title, header, means)
    header = ["Source", "Names alone", "After 100 answers in the first half", "The same, two periods on"]
    print_table(
        "F1 on later rows", header, ([name, *carried(*labelled(arguments.data, name))] for name in HELD_OUT)
    )


def novelty(rows, seed):
    """Cluster half the rows without a fifth of the classes, and assign the other half, which has them all."""
    classes = sorted({row["label"] for row in rows})
    unseen = set(random.Random(seed).sample(classes, max(1, len(classes) // 5)))
    earlier = crosstopic.cluster(texts_of([row for row in rows[::2] if row["label"] not in unseen]))
    ids = np.array(crosstopic.assign(earlier, texts_of(rows[1::2])).assignments)
    in_old = np.isin(ids, [topic.id for topic in earlier.clusters])
    is_new = np.array([row["label"] in unseen for row in rows[1::2]])
    return 1 - in_old[is_new].mean(), in_old[~is_new].mean(), (~in_old & (ids >= 0))[~is_new].mean()


def carried(documents, gold):
    """F1 on the last quarter of the rows: sorted afresh, assigned directly, and assigned after another quarter."""
    names = classes_of(gold)
    first = taught(crosstopic.cluster(documents[::2], categories=names), gold[::2], 100)
    for result in (
        crosstopic.cluster(documents[3::4], categories=names),
        crosstopic.assign(first, documents[3::4]),
        crosstopic.assign(crosstopic.assign(first, documents[1::4]), documents[3::4]),
    ):
        labels = crosstopic.answers.source_rows(result)["labels"]
        yield f1(as_matrix(labels, names), as_matrix(gold[3::4], names))[0]

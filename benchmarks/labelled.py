"""Collections whose rows have named classes, for the benchmarks of categories and periods."""

import json
import re
from functools import cache

import numpy as np

from benchmarks.common import groups_of, texts_of

# Weights and constants are chosen on the first, and only reported on the second.
TUNING = (
    "hotel-6",
    "ag-news",
    "intents-10",
    "articles",
    "banking",
    "aspects",
    "survey, first half",
    "facets-en",
    "opinions",
)
HELD_OUT = ("mixed-8", "laptop-4", "titles-zh", "survey, second half")
_PARTS = {"survey, first half": slice(1000), "survey, second half": slice(1000, None)}


@cache
def labelled(data, name, most=1000):
    """The documents, and the list of each one's classes in words."""
    if (path := data / "suites" / f"{name}.jsonl").exists():
        rows = groups_of(path)[0][:most]
        return texts_of(rows), [
            [row.get("meaning") or in_words(row["label"])] if row["label"] else [] for row in rows
        ]
    lines = (data / f"{name.partition(',')[0]}.jsonl").read_text(encoding="utf-8").splitlines()
    rows = list(map(json.loads, lines))[_PARTS.get(name, slice(None))]
    return texts_of(rows), [row["labels"] for row in rows]


def in_words(label):
    return re.sub(r"[_/?]|(?<=[a-z])(?=[A-Z])", " ", label).lower().strip()


def classes_of(gold):
    return sorted(set().union(*gold))


def as_matrix(labels, names):
    return np.array([[name in own for name in names] for own in labels], bool).reshape(len(labels), len(names))


def f1(given, true):
    """Micro and macro F1 of two (rows, classes) masks."""
    right, sizes = 2 * (given & true).sum(axis=0), given.sum(axis=0) + true.sum(axis=0)
    return float(right.sum() / max(sizes.sum(), 1)), float((right / sizes.clip(1)).mean())

"""Ten times the rows, on seeded synthetic texts. Each run is a new process with an empty cache."""

import re
from collections import Counter

from benchmarks.common import Worker, forget_vectors, groups_of, print_table, synthetic
from benchmarks.quality import ari


def main(arguments):
    print_table("Scale", ["Method", "Rows", "Seconds", "Times the smaller", "Peak MB", "ARI"], rows(arguments))


def vocabulary(data):
    [titles] = groups_of(data / "large.jsonl")
    counts = Counter(word for row in titles for word in re.findall("[a-z]{2,}", row["snippet"].lower()))
    return [word for word, _ in counts.most_common()]


def rows(arguments):
    words = vocabulary(arguments.data)
    for method, largest in (("fast", 1_000_000), ("semantic", 200_000)):
        before = None
        for count in (largest // 10, largest)[: 1 if arguments.quick else 2]:
            texts = synthetic(words, count)
            forget_vectors()
            with Worker(method) as worker:
                answer = worker.cluster(texts)
            ratio = f"{answer['seconds'] / before:.1f}" if before else ""
            before = answer["seconds"]
            yield (
                method,
                f"{count:,}",
                f"{before:.1f}",
                ratio,
                round(answer["memory"]),
                ari(texts, answer["assignments"]),
            )

"""Ten times the rows, and `encode_all`, on seeded synthetic texts. Each run is a new process, with no cache."""

import re
from collections import Counter

from benchmarks.common import Worker, forget_vectors, groups_of, print_table, synthetic
from benchmarks.quality import ari


def main(arguments):
    print_table("Scale", ["Method", "Rows", "Seconds", "Times the row above", "Peak MB", "ARI"], rows(arguments))


def vocabulary(data):
    [titles] = groups_of(data / "large.jsonl")
    counts = Counter(word for row in titles for word in re.findall("[a-z]{2,}", row["snippet"].lower()))
    return [word for word, _ in counts.most_common()]


def rows(arguments):
    words = vocabulary(arguments.data)
    cases = {
        "fast": [(100_000, {}), (1_000_000, {})],
        "semantic": [(20_000, {}), (200_000, {}), (200_000, {"encode_all": True})],
    }
    for method, runs in cases.items():
        before = None
        for count, options in runs[: 1 if arguments.quick else None]:
            texts = synthetic(words, count)
            forget_vectors()
            with Worker(method) as worker:
                answer = worker.cluster(texts, **options)
            ratio, before = f"{answer['seconds'] / before:.1f}" if before else "", answer["seconds"]
            name, quality = ", ".join([method, *options]), ari(texts, answer["assignments"])
            yield name, f"{count:,}", f"{before:.1f}", ratio, round(answer["memory"]), quality

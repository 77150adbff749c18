"""What estimating costs in quality: large inputs of three kinds, clustered with and without `encode_all`."""

from statistics import mean

import crosstopic
from benchmarks.common import groups_of, print_table, texts_of
from benchmarks.quality import ari

_SEEDS = (0, 1, 2)


def main(arguments):
    header = ["Input", "Rows", "Encoded", "ARI", "ARI with `encode_all`", "Topics", "Topics with `encode_all`"]
    print_table(
        "Encoding only what is needed", header, (row(name, rows) for name, rows in inputs(arguments.data).items())
    )


def inputs(data):
    def labelled(name):
        [rows] = groups_of(data / f"{name}.jsonl")
        return [row | {"label": None if row["label"] is None else f"{name} {row['label']}"} for row in rows]

    titles = labelled("large")
    versions = ("snippet", "snippet_fr", "snippet_de", "snippet_es", "snippet_it")
    mixed = [row | {"snippet": row[version]} for row in labelled("parallel") for version in versions]
    for suite in ("intents-10", "hotel-6", "laptop-4", "titles-zh"):
        mixed += labelled(f"suites/{suite}")
    small_topics = labelled("suites/banking") + labelled("suites/tweets")
    return {
        "20 even topics": titles,
        "186 topics, most small": small_topics + titles[::4],
        "The same topics, more texts": small_topics + titles[::2],
        "Mixed languages": mixed + titles[::4],
        "The same languages, more texts": mixed + titles,
    }


def row(name, rows):
    bench = crosstopic.collect(texts_of(rows))
    sparing, whole = (
        [crosstopic.cluster(bench, seed=seed, options={"encode_all": every}) for seed in _SEEDS]
        for every in (False, True)
    )
    estimation = sparing[0].features().meaning.estimation
    return (
        name,
        f"{len(rows):,}",
        f"{estimation.is_encoded.mean() if estimation else 1:.0%}",
        *(mean(ari(rows, result.assignments) for result in results) for results in (sparing, whole)),
        *(round(mean(len(result.clusters) for result in results)) for results in (sparing, whole)),
    )

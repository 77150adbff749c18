"""The default method on every suite: agreement with the gold labels, stability, and off-topic rows."""

import random
from collections import Counter
from statistics import mean

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score

import crosstopic
from benchmarks.common import groups_of, print_table, texts_of

RESAMPLES = 5  # of nine tenths of each group; one run can be 0.1 off by luck


def main(arguments):
    suites = {path.stem: groups_of(path) for path in sorted((arguments.data / "suites").glob("*.jsonl"))}
    header = [
        "Suite",
        "ARI",
        "ARI told k",
        "AMI with language",
        "Stability",
        "Off-topic rows in Other",
        "The rest in Other",
    ]
    rows = [[name, *map(mean, zip(*resampled_measures(name, suites), strict=True))] for name in suites]
    print_table(
        "semantic", header, [*rows, ["mean", *(mean(row[n] for row in rows) for n in range(1, len(header)))]]
    )
    header = ["Topic", "Among", "F1 of its best cluster", "The same if it is in the others' language"]
    print_table("A topic in a language that has 5% of the rows", header, lone_topics(arguments.data, suites))


def cluster(rows, **settings):
    return np.array(crosstopic.cluster(texts_of(rows), rows[0]["query"], **settings).assignments)


def alone(assignments):
    """Each row in Other counts as a cluster of its own."""
    assignments = np.asarray(assignments)
    return np.where(assignments < 0, -1 - np.arange(len(assignments)), assignments)


def ari(rows, assignments):
    judged = [n for n, row in enumerate(rows) if row["label"] is not None]
    return adjusted_rand_score([rows[n]["label"] for n in judged], alone(assignments)[judged])


def resampled_measures(name, suites):
    for chance in map(random.Random, range(RESAMPLES)):
        for rows in suites[name]:
            yield measure(name, chance.sample(rows, len(rows) * 9 // 10), suites, chance)


def measure(name, rows, suites, chance):
    full = cluster(rows)
    kept = sorted(chance.sample(range(len(rows)), len(rows) * 9 // 10))
    stability = adjusted_rand_score(alone(full)[kept], alone(cluster([rows[n] for n in kept])))
    # Off-topic rows come from other sources, and from a thousand rows on they would be topics themselves.
    others = [
        [row for group in groups for row in group] for other, groups in suites.items() if other[:5] != name[:5]
    ]
    own = rows[:1000]
    mixed = cluster(own + [chance.choice(chance.choice(others)) for _ in range(len(own) // 9)]) < 0
    languages = [row["language"] for row in rows]
    by_language = adjusted_mutual_info_score(languages, alone(full)) if len(set(languages)) > 1 else 0.0
    return (
        ari(rows, full),
        ari(rows, cluster(rows, k=len({row["label"] for row in rows} - {None}))),
        by_language,
        stability,
        float(mixed[len(own) :].mean()),
        float(mixed[: len(own)].mean()),
    )


def lone_topics(data, suites):
    def best_f1(rest, topic):
        found = cluster([{"query": "", "snippet": text} for text in (*rest, *topic)])
        hits = Counter(found[len(rest) :].tolist())
        return max(
            (2 * count / (len(topic) + int((found == id).sum())) for id, count in hits.items() if id >= 0),
            default=0.0,
        )

    [parallel] = groups_of(data / "parallel.jsonl")
    for label, language in (("sports", "de"), ("health", "fr"), ("politics", "es")):
        topic = [row for row in parallel if row["label"] == label][:30]
        for among, rows in (("parallel", parallel), ("stackoverflow", suites["stackoverflow"][0])):
            rest = [row["snippet"] for row in rows if row["label"] != label][:570]
            yield (
                f"{label}, {language}",
                among,
                *(best_f1(rest, [row[key] for row in topic]) for key in (f"snippet_{language}", "snippet")),
            )

"""Labelled inputs that each test one purpose of a rule, with the measure of that purpose. Higher is better.

A scenario gives cases as (source, rows, settings). A measure takes the rows and their clusters.
"""

import random
from collections import Counter, defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.common import groups_of
from benchmarks.quality import alone, ari

RESAMPLES = 2
GENERAL = ("ag-news", "banking", "hotel-6", "intents-10", "laptop-4", "mixed-8", "stackoverflow", "titles-zh")
MULTILINGUAL = ("hotel-6", "intents-10", "laptop-4", "mixed-8", "mixed-en-zh")
ADDED = "added"  # the label of rows that come from another source


class Scenario(NamedTuple):
    cases: object
    measure: object


def load_suites(data):
    return {path.stem: groups_of(path) for path in sorted((data / "suites").glob("*.jsonl"))}


def resampled(suites, names, **settings):
    for name in names:
        for seed in range(RESAMPLES):
            for rows in suites[name]:
                yield name, random.Random(seed).sample(rows, len(rows) * 9 // 10), settings


def general(suites):
    return resampled(suites, [name for name, groups in suites.items() if not groups[0][0]["query"]])


def searches(suites):
    return resampled(suites, [name for name, groups in suites.items() if groups[0][0]["query"]])


def shared_subject(suites):
    """Opinions on one question, and searches' results without their query."""
    for name, rows, _ in resampled(suites, ("opinions", "facets-en", "search-en", "senses-en")):
        yield name, [row | {"query": ""} for row in rows], {}


def uneven_translation(suites):
    """Texts under a query: every class in one language, and only one class in a second."""
    for name in ("hotel-6", "intents-10", "laptop-4", "mixed-8"):
        rows = [row | {"query": "query"} for row in suites[name][0]]
        for chance in map(random.Random, range(8)):
            first, second = chance.sample(sorted({row["language"] for row in rows}), 2)
            label = chance.choice(by_class(rows)[:3])[0]["label"]
            own = [row for row in rows if row["language"] == first][:60]
            yield name, own + [r for r in rows if (r["language"], r["label"]) == (second, label)][:20], {}


def web_results(suites):
    """Results without a label are on none of the query's known meanings. Each query is a source."""
    for rows in suites["search-en"]:
        if any(row["label"] is None for row in rows):
            yield rows[0]["query"], [row | {"label": row["label"] or ADDED} for row in rows], {}


def by_words(suites):
    return resampled(suites, ("ag-news", "banking", "search-en", "stackoverflow", "tweets"), method="fast")


def multilingual(suites):
    return resampled(suites, MULTILINGUAL)


def told_k(suites):
    for name, rows, _ in resampled(suites, (*GENERAL, "tweets", "search-en")):
        yield name, rows, {"k": len({row["label"] for row in rows} - {None})}


def sampled(suites):
    """The suites that are large enough to be clustered through landmarks, once those are made fewer."""
    return resampled(suites, ("banking", "stackoverflow", "titles-zh", "tweets"))


def drawn(suites, count):
    for name in GENERAL:
        for seed in range(count):
            yield name, suites[name][0], random.Random(seed)


def from_other_sources(suites, name, chance, count):
    rows = [row for other in GENERAL if other != name for row in suites[other][0][:300]]
    return [row | {"label": ADDED} for row in chance.sample(rows, count)]


def by_class(rows):
    classes = defaultdict(list)
    for row in rows:
        classes[row["label"]].append(row)
    return sorted(classes.values(), key=len, reverse=True)


def off_topic(suites):
    for name, rows, chance in drawn(suites, 3):
        yield name, chance.sample(rows, 400) + from_other_sources(suites, name, chance, 24), {}


def repeated(suites):
    for name, rows, chance in drawn(suites, 3):
        yield name, chance.sample(rows, 200) + 12 * from_other_sources(suites, name, chance, 1), {}


def brand(suites):
    for name, rows, chance in drawn(suites, 2):
        own = chance.sample(rows, 400)[:250]
        yield name, [r | {"snippet": f"Zentrivo {r['snippet']}"} if chance.random() < 0.3 else r for r in own], {}


def few_texts(suites):
    for name, rows, chance in drawn(suites, 12):
        classes = chance.sample([some for some in by_class(rows) if len(some) >= 6], chance.choice([2, 3, 4]))
        yield name, [row for some in classes for row in chance.sample(some, chance.choice([3, 4, 6]))], {}


def uneven(suites):
    """One class of 80 texts, and up to four of 6."""
    for name, rows, chance in drawn(suites, 5):
        classes = [some for some in by_class(rows) if len(some) >= 6]
        large, *small = chance.sample(classes, min(5, len(classes)))
        yield name, large[:80] + [row for some in small for row in chance.sample(some, 6)], {}


def uneven_told_k(suites):
    for name, rows, _ in uneven(suites):
        yield name, rows, {"k": len({row["label"] for row in rows})}


def namesakes(suites):
    """A query's results, with 15 pages that have nothing in common with any other but the query."""
    for name in ("facets-en", "search-en", "senses-en"):
        for seed, rows in enumerate(suites[name][:10]):
            chance, query = random.Random(seed), rows[0]["query"]
            others = [chance.choice(some) for some in chance.sample(by_class(suites["tweets"][0]), 15)]
            added = [row | {"snippet": f"{query} {row['snippet']}", "label": ADDED} for row in others]
            yield name, [row for row in rows if row["label"] is not None] + added, {}


def languages_with_own_topics(suites):
    """Two languages, each on classes of its own."""
    for name in ("hotel-6", "laptop-4", "mixed-en-zh"):
        rows = [row for group in suites[name] for row in group]
        for seed in range(6):
            chance = random.Random(seed)
            languages = chance.sample(sorted({row["language"] for row in rows}), 2)
            classes = chance.sample(by_class(rows)[:4], 2 + 2 * (seed % 2))
            own = [row for n, some in enumerate(classes) for row in some if row["language"] == languages[n % 2]]
            yield name, chance.sample(own, min(90, len(own))), {}


def unrelated(suites):
    """A dozen texts, each of another class."""
    for name in ("banking", "stackoverflow", "titles-zh", "tweets"):
        for chance in map(random.Random, range(12)):
            yield name, [chance.choice(some) for some in chance.sample(by_class(suites[name][0]), 12)], {}


def foreign_topic(suites):
    """One class of 20 Chinese or Turkish texts, among 400 English ones from another source."""
    foreign = [*by_class(suites["titles-zh"][0])[:2], *by_class(suites["search-tr"][0])[:1]]
    for name in ("banking", "stackoverflow", "tweets"):
        for seed, topic in enumerate(foreign):
            added = [row | {"label": ADDED} for row in topic[:20]]
            yield name, random.Random(seed).sample(suites[name][0], 400) + added, {}


def rare_language(suites):
    """Three classes of 5 Chinese or Turkish texts, beside one English class of 80."""
    for name, foreign in product(("banking", "stackoverflow"), ("titles-zh", "search-tr")):
        for chance in map(random.Random, range(5)):
            small = chance.sample(by_class(chance.choice(suites[foreign]))[:10], 3)
            rows = chance.choice(by_class(suites[name][0])[:20])[:80] + [row for some in small for row in some[:5]]
            yield f"{name}, {foreign}", [row | {"query": ""} for row in rows], {}


def added_rows_in_other(rows, clusters):
    """The share of the added rows that are in Other, less that of the rest."""
    is_added = np.array([row["label"] == ADDED for row in rows])
    return (clusters[is_added] < 0).mean() - (clusters[~is_added] < 0).mean()


def f1_of_classes(rows, clusters):
    """For each class, the F1 of its best cluster."""
    clusters, classes = alone(clusters).tolist(), [row["label"] for row in rows]
    of_cluster, of_class, best = Counter(clusters), Counter(classes), defaultdict(float)
    for (label, cluster), both in Counter(zip(classes, clusters, strict=True)).items():
        best[label] = max(best[label], 2 * both / (of_class[label] + of_cluster[cluster]))
    return best


def mean_f1(rows, clusters):
    return np.mean(list(f1_of_classes(rows, clusters).values()))


def independence_of_language(rows, clusters):
    return 1 - adjusted_mutual_info_score([row["language"] for row in rows], alone(clusters))


SCENARIOS = {
    "ARI, general": Scenario(general, ari),
    "ARI, searches": Scenario(searches, ari),
    "ARI, `fast`": Scenario(by_words, ari),
    "ARI, told k": Scenario(told_k, ari),
    "ARI, over 1,500 texts": Scenario(sampled, ari),
    "ARI, a brand in 30%": Scenario(brand, ari),
    "ARI, 6 to 24 texts": Scenario(few_texts, ari),
    "ARI, languages with own topics": Scenario(languages_with_own_topics, ari),
    "1 - AMI with language": Scenario(multilingual, independence_of_language),
    "Off-topic rows in Other": Scenario(off_topic, added_rows_in_other),
    "F1 of a repeated answer": Scenario(repeated, lambda *case: f1_of_classes(*case)[ADDED]),
    "Unrelated texts in Other": Scenario(unrelated, lambda rows, clusters: (clusters < 0).mean()),
    "F1 of a foreign topic": Scenario(foreign_topic, lambda *case: f1_of_classes(*case)[ADDED]),
    "Namesakes in Other": Scenario(namesakes, added_rows_in_other),
    "ARI, uneven topics, told k": Scenario(uneven_told_k, ari),
    "F1, uneven topics": Scenario(uneven, mean_f1),
    "ARI, a shared subject": Scenario(shared_subject, ari),
    "Unlabelled results in Other": Scenario(web_results, added_rows_in_other),
    "ARI, one meaning translated": Scenario(uneven_translation, ari),
    "F1, small topics of a rare language": Scenario(rare_language, mean_f1),
}

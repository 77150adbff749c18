"""Every count equals a naive count over the input rows, on random results made without a model."""

import pickle
import random
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import pytest

from crosstopic import Cluster, Document, Result, answers, insights, plots
from crosstopic.data.documents import Collection, Point
from crosstopic.display.outline import Limits, outline
from crosstopic.settings.clustering import Settings

SUBTOPIC = 100  # the id of the first sub-topic


class Fact(NamedTuple):
    """What the test knows of one document."""

    row: int
    topic: int
    language: str
    shop: str
    day: str


def random_result(seed):
    """Return a result with rows of one or several points, and the facts that it was made from."""
    rng, facts, documents = random.Random(seed), [], []
    is_split = seed % 3 > 0
    for row in range(rng.randint(12, 40)):
        language, shop, day = rng.choice(["en", "de", "ja"]), rng.choice("ABC"), f"2026-03-0{rng.randint(1, 6)}"
        whole = Document(snippet=f"text {row}", columns={"shop": shop, "date": day})
        for _ in range(rng.randint(1, 4) if is_split else 1):
            facts.append(Fact(row, rng.randint(-1 if seed % 2 else 0, 3), language, shop, day))
            documents.append(replace(whole, point=Point(row, 0, 4, whole)) if is_split else whole)
    numbers, clusters = list(range(len(facts))), []
    for topic in sorted({fact.topic for fact in facts} - {-1}):
        members = [n for n in rng.sample(numbers, len(numbers)) if facts[n].topic == topic]
        halves = [Cluster(SUBTOPIC + 2 * topic + n, f"Half {n}", [], members[n::2]) for n in (0, 1)]
        clusters.append(Cluster(topic, f"Topic {topic}", [], members, children=halves if members[1:] else []))
    collection = Collection(documents, [fact.language for fact in facts], numbers, numbers)
    return Result(collection, Settings(), clusters, known_confidence=[1.0] * len(facts)), facts


def rows_by(facts, topic, field):
    pairs = {(fact.row, getattr(fact, field)) for fact in facts if fact.topic == topic}
    return Counter(value for _, value in pairs)


@pytest.mark.parametrize("seed", range(12))
def test_sizes_shares_and_languages_count_each_input_row_once_in_each_of_its_topics(seed):
    result, facts = random_result(seed)
    total, summary = len({fact.row for fact in facts}), result.summary()
    assert result.size == total
    for *_, topic in result.walk():
        rows = sorted({facts[n].row for n in topic.members})
        assert (result.rows_of(topic), result.size_of(topic)) == (rows, len(rows))
    for topic in result.groups:
        size = len({fact.row for fact in facts if fact.topic == topic.id})
        assert list(summary.loc[topic.id, ["size", "share"]]) == [size, size / total]
        assert dict(result.language_mix(topic)) == rows_by(facts, topic.id, "language")
    in_a_topic = {fact.row for fact in facts if fact.topic != -1}
    assert outline(result, Limits()).size_of(result.clusters) == len(in_a_topic)
    topics = [sorted({f.topic for f in facts if f.row == row} - {-1}) or [-1] for row in range(total)]
    assert list(answers.source_rows(result)["clusters"]) == topics


@pytest.mark.parametrize("seed", range(12))
def test_breakdowns_count_the_input_rows_of_the_chosen_documents(seed):
    result, facts = random_result(seed)
    chosen = random.Random(seed).sample(range(len(facts)), len(facts) // 3)
    for rows, kept in ((None, facts), (chosen, [facts[n] for n in chosen])):
        shops = insights.breakdown(result, "shop", rows=rows)
        days = insights.over_time(result, "date", period="day", rows=rows).rename(columns=lambda d: str(d.date()))
        trace = plots.treemap(result, rows=rows).data[0]
        tiles = dict(zip(trace.ids, trace.customdata, strict=True))
        assert set(shops.columns) == {fact.shop for fact in facts}
        for topic in result.groups:
            assert Counter(shops.loc[topic.label].to_dict()) == rows_by(kept, topic.id, "shop")
            assert Counter(days.loc[topic.label].to_dict()) == rows_by(kept, topic.id, "day")
            assert tiles[str(topic.id)] == len({fact.row for fact in kept if fact.topic == topic.id})


def test_a_copied_or_pickled_result_counts_its_own_clusters():
    result, facts = random_result(1)
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    everything = Cluster(0, "All", [], list(range(len(facts))))
    assert result.size_of(result.find(0)) < replace(result, clusters=[everything]).size_of(everything)

import json
import random
import re

import pytest

import crosstopic
from crosstopic import CrosstopicError, answers, assign, editing
from crosstopic.reading.samples import sample
from support.data import (
    TEXTS,  # five each on coffee, space probes and tennis
    run_cli,
)

ON_POINTS = re.compile("oint|unkte|punto|积分")
ON_PRICE = re.compile("price|expensive|costs|teuer|tarif|precio|价格|cheap")
FLOODS = [
    "The river flooded the town after heavy rain",
    "Heavy rain brings floods to the valley",
    "Flood warning as the river keeps rising",
    "Homes were flooded when the river burst its banks",
]
TENNIS = ["A long tennis match at Wimbledon", "She won the tennis final in three sets"]


def reopened(result):
    return crosstopic.analyses.load(crosstopic.analyses.save(result, "kept", replace=True))


@pytest.fixture(scope="module")
def spring():
    return crosstopic.cluster(sample("reviews"), split=True)


@pytest.fixture(scope="module")
def july(spring):
    return assign(spring, sample("reviews-july"))


def test_a_new_complaint_becomes_a_new_topic_and_the_old_ones_keep_their_ids(spring, july):
    [new] = filter(july.is_new, july.clusters)
    on_points = {row for row, point in enumerate(july.documents) if ON_POINTS.search(point.text)}
    assert len(on_points & set(new.members)) >= 0.8 * len(on_points) >= 0.6 * new.size
    assert new.id > max(topic.id for topic in spring.clusters)
    assert all(spring.find(topic.id).label == topic.label for topic in july.clusters if topic != new)
    assert answers.findings(july)[0].sentence.startswith(f"“{new.label}” is new, with ")


def test_shares_are_of_each_periods_rows_and_survive_saving(spring, july):
    table = answers.changes(reopened(july))
    assert (spring.size, july.size) == (201, 78)
    assert table["earlier_share"][spring.summary().index].tolist() == spring.summary()["share"].tolist()
    assert table["share"][july.summary().index].tolist() == july.summary()["share"].tolist()
    assert table[table["new"]]["earlier_size"].tolist() == [0]
    assert sum(topic["new"] for topic in json.loads(crosstopic.export(july, "json"))["clusters"]) == 1


def test_keywords_are_this_periods(july):
    said = " ".join(point.text for point in july.documents).casefold()
    assert all(topic.keywords for topic in july.clusters[:5])
    assert all(word.casefold() in said for topic in july.clusters for word in topic.keywords)


@pytest.mark.parametrize("text", [FLOODS[0], TEXTS[5], "Le parlement vote le budget", "国家队赢得了世界杯"])
def test_a_text_that_fits_nothing_stays_out_even_alone(spring, text):
    assert assign(spring, [text]).assignments == [-1]


def test_an_old_topic_that_takes_over_a_period_is_not_new(spring):
    on_price = [point for point in crosstopic.split(sample("reviews-july")) if ON_PRICE.search(point.text)]
    later = assign(spring, on_price)
    assert not any(map(later.is_new, later.clusters))
    assert later.clusters[0].size > len(on_price) / 2 > 2


def test_the_result_is_the_next_baseline_and_remembers_topics_that_went_quiet():
    first = crosstopic.cluster(TEXTS)
    coffee, tennis = first.assignments[0], first.assignments[10]
    second = assign(editing.rename(first, coffee, "Drinks"), FLOODS + TENNIS)
    assert second.assignments == [3] * 4 + [tennis] * 2
    assert answers.changes(second).loc[coffee, ["label", "size", "earlier_size"]].tolist() == ["Drinks", 0, 5]

    third = assign(reopened(second), ["The flooded river closed the roads"])
    assert (third.assignments, third.is_new(third.find(3)), third.earlier_size(third.find(3))) == ([3], False, 4)
    fourth = assign(reopened(third), ["Strong espresso coffee beans", TENNIS[0]])
    assert fourth.assignments == [coffee, tennis]
    assert (fourth.find(coffee).label, fourth.earlier_size(fourth.find(coffee))) == ("Drinks", 0)


def test_the_comparison_follows_edits(july):
    new, (one, two, *_) = (
        next(filter(july.is_new, july.clusters)),
        [c for c in july.clusters if not july.is_new(c)],
    )
    merged = editing.merge(july, [new.id, one.id])
    assert not merged.is_new(merged.find(new.id))
    assert merged.earlier_size(merged.find(new.id)) == july.earlier_size(one)
    divided = editing.split(editing.split(july, two.id, 2), new.id, 2)
    parts = [topic for topic in divided.clusters if topic.id > july.highest_id]
    assert sorted((divided.is_new(part), divided.earlier_size(part)) for part in parts[:4]) == (
        [(False, None)] * 2 + [(True, 0)] * 2
    )


def test_the_estimator_predicts_only_the_topics_that_it_was_fitted_to():
    assert crosstopic.TopicClusterer().fit(TEXTS).predict(FLOODS).tolist() == [-1] * 4


def test_without_an_earlier_period_there_is_nothing_to_compare(spring):
    with pytest.raises(CrosstopicError, match="no earlier period"):
        answers.changes(spring)


def test_the_command_line_goes_from_categories_to_the_next_month():
    first = run_cli(
        "cluster",
        "sample:reviews",
        "--split",
        "--categories",
        "Shipping | late parcels",
        "--save",
        "a",
        "--findings",
    )
    assert "“Shipping” rose from " in first.stdout
    second = run_cli("analyses", "assign", "a", "sample:reviews-july", "--save", "b")
    assert (second.stdout.count("(new)"), second.stdout.split()[:4]) == (1, ["id", "size", "share", "earlier"])
    assert crosstopic.analyses.load("b").baseline.size == 201


@pytest.mark.parametrize("seed", range(3))
def test_a_random_half_of_the_same_texts_brings_no_new_finding(seed):
    rows = random.Random(seed).sample(list(sample("reviews")), 200)
    later = assign(crosstopic.cluster(rows[:100]), rows[100:])
    assert [finding for finding in answers.findings(later) if finding.kind == "new"] == []

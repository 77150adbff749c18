"""All inputs are model-written."""

import random
import re

import pytest

import crosstopic
from crosstopic import editing
from crosstopic.editing.chat_names import name_with_chat
from support.data import TEXTS, rows_of
from support.servers import chat_reply

ENDINGS = ["Please mend it", "What a pity", "It is a good idea, though", "I will wait", "So I deleted it"]
COUNTER = [f"The counter stays at zero. {ending}." for ending in ENDINGS]
BATTERY = [f"It drains the battery overnight. {ending}." for ending in ENDINGS[:4]]
METHODS = pytest.mark.parametrize("method", ["semantic", "fast"])


def only_topic(texts, **settings):
    return crosstopic.cluster(texts, k=1, keep_clutter=True, **settings).clusters[0]


@METHODS
def test_a_topic_that_makes_one_point_is_named_by_it(method):
    topic = crosstopic.cluster(COUNTER + TEXTS[5:10], k=2, keep_clutter=True, method=method)
    topic = topic.find(topic.assignments[0])
    assert "counter stays at zero" in topic.label.lower()
    assert (topic.key_points[0].text, topic.key_points[0].size) == ("The counter stays at zero", 5)


@METHODS
def test_each_point_is_given_once_with_the_rows_that_make_it(method):
    texts = COUNTER + BATTERY
    texts += [text.replace(".", ",", 1).lower() for text in texts] + [f"Sadly, {text.lower()}" for text in texts]
    first = only_topic(texts, method=method).key_points
    assert first
    for word in ("counter", "battery"):
        making = [point for point in first if word in point.text]
        assert len(making) <= 1
        assert all(word in texts[row] for point in making for row in point.members)


def test_copies_count_and_a_split_row_counts_once():
    assert only_topic(COUNTER * 3).key_points[0].size == 15
    twice = [f"The counter stays at zero on day {n}. The counter still stays at zero." for n in "ab"]
    assert only_topic(twice, split=True).key_points[0].size == 2


@METHODS
def test_no_clause_is_quoted_without_the_negation_of_its_sentence(method):
    texts = [
        f"I would not say, {aside}, that the parcel was late" for aside in ("frankly", "to be fair", "honestly")
    ]
    topic = only_topic(texts, method=method)
    assert topic.key_points
    assert all("not" in point.text for point in topic.key_points)


@pytest.mark.parametrize(
    "detail", ["on 020 7946 0000", "at ann@example.org", "as Mrs Lee", "as Annabel Quist", "about order 4821"]
)
def test_a_key_point_holds_no_personal_details(detail):
    texts = [f"Please call me back {detail}"] * 5 + ["Please call me back today", "Please call me back soon"]
    if detail.startswith("about"):
        texts = texts[4:]
    quoted = [point.text for point in only_topic(texts).key_points]
    assert quoted
    assert not any(detail.split()[-1] in text for text in quoted)


def test_a_key_point_is_quoted_from_the_translation_for_the_reader():
    german = [f"Der Zähler bleibt auf null, {ending}" for ending in ("schade", "leider", "immer noch")]
    english = [f"The counter stays at zero, {ending}" for ending in ("a pity", "sadly", "even now")]
    rows = [{"snippet": de, "language": "de", "snippet_en": en} for de, en in zip(german, english, strict=True)]
    point = only_topic(rows).key_points[0]
    assert (point.language, point.is_translated) == ("en", True)
    assert point.text.startswith("The counter stays at zero")


@pytest.mark.parametrize("seed", range(3))
def test_key_points_are_quotations_of_their_own_rows_after_any_edit(seed):
    draw = random.Random(seed)
    result = crosstopic.cluster(draw.sample(rows_of("reviews", "review"), 120) + [{"review": t} for t in COUNTER])
    first, second, third = (topic.id for topic in draw.sample(result.clusters, 3))
    result = editing.merge(result, [first, second])
    result = editing.move(result, draw.sample(range(120), 10), third)
    result = editing.rename(editing.split(result, first, 2), third, "Mine")
    crosstopic.analyses.save(result, "edited")
    assert crosstopic.analyses.load("edited").clusters == result.clusters
    assert any(topic.key_points for topic in result.clusters)
    for topic in result.clusters:
        claimed = [row for point in topic.key_points for row in point.members]
        assert len(topic.key_points) <= 3
        assert len(claimed) == len(set(claimed) & set(topic.members))
        for point in topic.key_points:
            assert point.size == len(point.members) > 1
            assert point.text.lower() in result.documents[point.members[0]].text.lower()


def test_a_chat_model_gets_the_key_points_and_texts_from_the_whole_topic(serve):
    result = crosstopic.cluster([f"{text} Day {n}." for n in range(8) for text in COUNTER], k=1, keep_clutter=True)
    server = serve(lambda _: chat_reply("Counter stuck at zero\nIn short."))
    named = name_with_chat(result, server.url, "a-model").clusters[0]
    sent, topic = server.requests[-1].body["messages"][-1]["content"], result.clusters[0]
    assert re.search(r"Key point of \d+ of the 40 rows: The counter stays at zero", sent)
    assert any(result.documents[row].text in sent for row in topic.members[30:])
    assert (named.label, named.key_points, named.is_doubtful) == ("Counter stuck at zero", topic.key_points, False)

import random

import numpy as np
import pytest

import crosstopic
from crosstopic import CrosstopicError, editing, review
from crosstopic.reading.samples import sample
from support.data import TEXTS  # five each on coffee, space probes and tennis


def labels_of(result):
    return list(crosstopic.answers.source_rows(result)["labels"])


def reopened(result):
    return crosstopic.analyses.load(crosstopic.analyses.save(result, "reopened", replace=True))


@pytest.fixture(scope="module")
def small():
    return crosstopic.cluster([*TEXTS, TEXTS[0], ""], categories=["Coffee", "Tennis", "Q7"])


@pytest.fixture(scope="module")
def reviews():
    return crosstopic.cluster(sample("reviews"), categories=["Delivery", "Price"])


def test_a_row_may_have_several_topics_or_none_and_its_copies_follow(small):
    taught = review.teach(small, {0: ["Tennis", "coffee"], 1: []})
    assert [sorted(labels_of(taught)[row]) for row in (0, 15, 1)] == [["Coffee", "Tennis"]] * 2 + [["Other"]]
    assert taught.find(taught.assignments[0]).label == "Tennis"
    assert taught.confidence[0] == 1
    assert taught.membership.is_multi_label


def test_answers_fill_a_category_whose_name_says_nothing(small):
    assert any(notice.startswith("No text fits “Q7”") for notice in small.notices)
    taught = review.teach(small, {5: "Q7", 6: "Q7", 7: "Q7"})
    assert labels_of(taught)[:15] == [["Coffee"]] * 5 + [["Q7"]] * 5 + [["Tennis"]] * 5
    assert not any(notice.startswith("No text fits") for notice in taught.notices)


def test_undo_gives_the_result_back_even_after_saving(small):
    taught = reopened(review.teach(review.teach(small, {5: "Q7"}), {0: [], 6: "Q7"}))
    assert [answer.row for answer in review.undo(taught).answers] == [5, 0]
    for undone in review.undo(taught, 3), review.forget(taught, [0, 5, 6]):
        assert (labels_of(undone), undone.confidence) == (labels_of(small), small.confidence)


def test_a_models_answer_never_overrules_a_persons_nor_counts_as_a_check(small):
    taught = review.teach(review.teach(small, {0: "Tennis"}), {0: "Q7", 15: "Q7", 1: "Q7"}, model="granite")
    assert [labels_of(taught)[row] for row in (0, 15, 1)] == [["Tennis"], ["Tennis"], ["Q7"]]
    assert 1 in review.rows_to_check(taught)
    assert 0 not in review.rows_to_check(taught)
    assert not review.teach(small, dict.fromkeys(review.rows_to_check(small), "Q7"), model="granite").checked


def test_each_text_is_asked_once_and_no_empty_row(small):
    result, asked = small, []
    while rows := review.rows_to_teach(result, 4, skip=[3]):
        result, asked = review.teach(result, {row: [] for row in rows}, describe=False), asked + rows
    assert sorted(result.documents[row].text for row in asked) == sorted(TEXTS[:3] + TEXTS[4:])


def test_found_topics_learn_too_and_keep_their_names():
    found = crosstopic.cluster(TEXTS, k=3)
    assert review.teach(found, {}).assignments == found.assignments
    taught = review.teach(found, {0: [found.assignments[14]]})
    assert taught.assignments[0] == found.assignments[14]
    assert {(c.id, c.label) for c in taught.clusters} == {(c.id, c.label) for c in found.clusters}


def test_a_category_added_midway_keeps_renames_and_is_not_denied_by_earlier_answers():
    result = crosstopic.cluster(TEXTS, categories=["Coffee"])
    result = review.teach(editing.rename(result, result.assignments[0], "Drinks"), {10: [], 1: []})
    added = review.add_category(result, "Q8 | tennis")
    assert labels_of(added)[10:] == [["Q8"]] * 5
    assert labels_of(added)[:2] == [["Drinks"], ["Other"]]
    assert added.assignments[0] == result.assignments[0]
    assert labels_of(crosstopic.cluster(TEXTS, categories=added.settings.categories))[0] == ["Drinks"]


def test_a_found_topic_becomes_the_category_of_its_name(small):
    found = small.find(small.assignments[5])
    added = review.add_category(small, found.label.upper())
    assert (added.assignments, added.find(found.id).label) == (small.assignments, found.label.upper())
    assert all(topic.is_category for topic in review.topics(added))
    with pytest.raises(CrosstopicError, match="called 'Q7' already"):
        review.add_category(added, "Q7")


def test_a_move_teaches_the_categories_but_changes_no_other_row_of_found_topics(small):
    q7 = next(topic.id for topic in review.topics(small) if topic.label == "Q7")
    assert labels_of(editing.move(review.teach(small, {5: "Q7"}), [6, 7], q7))[5:10] == [["Q7"]] * 5
    found = crosstopic.cluster(TEXTS, k=3)
    moved = editing.move(found, [5, 6, 7], found.assignments[0])
    assert moved.assignments[8:] == found.assignments[8:]


def test_the_next_periods_start_from_what_was_taught_without_preparing_the_old_texts(small):
    taught = review.teach(small, {5: "Q7", 6: "Q7", 7: "Q7", 0: ["Coffee", "Tennis"]})
    loaded = reopened(editing.rename(taught, taught.assignments[5], "Probes"))
    later = crosstopic.assign(loaded, ["The Mars Express lander is found on the planet", TEXTS[0]])
    assert [sorted(labels) for labels in labels_of(later)] == [["Probes"], ["Coffee", "Tennis"]]
    assert not loaded.prepared.is_ready
    assert not any(map(later.is_new, later.clusters))
    quiet = crosstopic.assign(reopened(later), ["Strong espresso coffee beans"])
    assert labels_of(crosstopic.assign(reopened(quiet), ["A lander on Mars"])) == [["Probes"]]


def test_a_topic_without_texts_in_this_period_can_be_answered_and_is_passed_on():
    found = crosstopic.cluster(TEXTS, k=3)
    quiet = crosstopic.assign(found, ["Strong espresso coffee beans", "Fresh coffee"])
    assert review.shares(quiet)["size"].tolist() == [2, 0, 0]
    taught = review.teach(quiet, {0: [found.assignments[0]]})
    assert crosstopic.assign(taught, ["A Wimbledon tennis final"]).assignments == [found.assignments[10]]


def test_a_merged_category_does_not_come_back_in_the_next_period(small):
    merged = editing.merge(small, [small.assignments[0], small.assignments[10]])
    assert sorted(merged.clusters[0].members) == [*range(5), *range(10, 16)]
    assert labels_of(crosstopic.assign(merged, ["A long tennis match at Wimbledon"] * 4)) == [["Coffee"]] * 4


def test_deleting_an_analysis_removes_its_answered_texts_from_the_next_period(small):
    taught = review.teach(small, {5: "Q7"})
    crosstopic.analyses.save(taught, "june")
    crosstopic.analyses.save(crosstopic.assign(taught, ["Fresh espresso"]), "july")
    assert [answer.text for answer in crosstopic.analyses.load("july").baseline.answers] == [TEXTS[5]]
    crosstopic.analyses.delete("june")
    assert crosstopic.analyses.load("july").baseline.answers == []


def test_the_found_topics_can_be_dropped_and_the_answers_stay(small):
    found = small.assignments[5]
    only = review.keep_only_categories(review.teach(small, {0: [found, "Tennis"], 6: [found]}))
    assert [topic.label for topic in review.topics(only)] == ["Coffee", "Tennis", "Q7"]
    assert [labels_of(only)[row] for row in (0, 5, 6)] == [["Tennis"], ["Other"], ["Other"]]
    assert len(only.answers) == 2


def test_a_check_gives_intervals_that_close_once_every_row_is_answered(reviews):
    truth = {row: ["Price"] * (len(document.text) % 4 == 0) for row, document in enumerate(reviews.documents)}
    assert review.shares(reviews)["low"].isna().all()
    some = review.check(reviews, {row: truth[row] for row in review.rows_to_check(reviews, 40)})
    price = review.shares(reopened(some)).set_index("label").loc["Price"]
    assert 0 < price.low < price.share < price.high < 1
    assert review.status(some).checked == 40
    every = review.check(some, {row: truth[row] for row in review.rows_to_check(some, 10_000)})
    price = review.shares(every).set_index("label").loc["Price"]
    assert price.low == price.high == pytest.approx(np.mean(list(map(len, truth.values()))), abs=0.01)
    assert review.status(every).more_to_check == 0


def test_rows_that_were_picked_by_hand_are_no_check(reviews):
    picked = review.rows_to_check(reviews, 10_000)[-35:]
    result = review.check(reviews, {row: [] for row in picked})
    assert (result.checked, review.status(result).taught) == ({}, 35)
    assert any("not from the random sample" in notice for notice in result.notices)


def test_the_sample_does_not_depend_on_the_order_of_the_rows(reviews):
    backwards = crosstopic.cluster(sample("reviews")[::-1], categories=["Delivery", "Price"])
    first, second = ([r.documents[row].text for row in review.rows_to_check(r, 20)] for r in (reviews, backwards))
    assert first == second


@pytest.mark.parametrize("seed", range(4))
def test_answers_survive_any_edits(small, seed):
    draw = random.Random(seed)
    result = review.teach(small, {0: ["Coffee", "Tennis"], 6: [], 12: ["Q7"]})
    for step in range(6):
        first, *others = draw.sample(result.clusters, len(result.clusters))
        edit = draw.choice(["rename", "merge", "split", "gather", "open", "save"])
        if edit == "rename":
            result = editing.rename(result, first.id, f"Name {step}")
        elif edit == "merge" and others:
            result = editing.merge(result, [first.id, others[0].id])
        elif edit in ("split", "open") and result.assignments.count(first.id) > 3:
            result = (editing.split if edit == "split" else editing.open_subtopics)(result, first.id, 2)
        elif edit == "gather":
            result = editing.gather(result, [draw.choice([2, 8, 14])])
        else:
            result = reopened(result)
        assert -1 not in (result.assignments[0], result.assignments[12])
        assert {row for cluster in result.groups for row in cluster.members} == set(range(17))
        assert len({topic.label for topic in review.topics(result)}) == len(review.topics(result))
        assert review.teach(result, {}).assignments == result.assignments


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({0: ["Tea"]}, "no topic 'Tea'"),
        ({99: []}, "A row must be"),
        ({16: ["Coffee"]}, "without text"),
        ([0, 1], "as a mapping"),
    ],
)
def test_answers_that_cannot_serve_are_refused(small, answers, message):
    with pytest.raises(CrosstopicError, match=message):
        review.teach(small, answers)

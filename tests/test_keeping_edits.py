"""The user's edits after a change of level."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import crosstopic
from crosstopic import CrosstopicError, editing, review
from crosstopic.editing import keep_edits
from support.data import TEXTS, groups

COFFEE, MARS, TENNIS = (frozenset(range(start, start + 5)) for start in (0, 5, 10))


@pytest.fixture(scope="module")
def level(encoder):
    """The results with 1 to 5 topics. With 3, they are coffee, Mars and tennis."""
    bench = crosstopic.collect(TEXTS)
    return {k: crosstopic.cluster(bench, k=k) for k in range(1, 6)}


def topic_of(result, row):
    return result.find(result.assignments[row])


def named(result):
    return {c.label: frozenset(c.members) for *_, c in result.walk() if c.named_by == "user"}


def all_named(result):
    for row, label in ((0, "Coffee!"), (5, "Mars!"), (10, "Tennis!")):
        result = editing.rename(result, result.assignments[row], label)
    return result


def test_named_topics_that_a_level_joins_become_its_subtopics_and_come_back(level):
    joined = keep_edits(all_named(level[3]), level[1])
    assert [top.named_by == "user" for top in joined.clusters] == [False]
    assert named(joined) == {"Coffee!": COFFEE, "Mars!": MARS, "Tennis!": TENNIS}
    again = keep_edits(joined, level[3])
    assert {top.label: frozenset(top.members) for top in again.clusters} == named(joined)


def test_the_name_of_a_divided_topic_goes_to_its_largest_part_with_a_notice(level):
    divided = keep_edits(editing.rename(level[1], 0, "Everything"), level[2])
    assert named(divided) == {"Everything": max(groups(level[2]), key=len)}
    assert "The new settings divide “Everything”" in divided.notices[0]


def test_a_merged_topic_stays_whole_while_the_others_change(level):
    merged = editing.merge(level[3], [level[3].assignments[0], level[3].assignments[5]])
    for k in (1, 5):
        kept = keep_edits(merged, level[k])
        assert frozenset(topic_of(kept, 0).members) == COFFEE | MARS
        assert topic_of(kept, 0).label == topic_of(merged, 0).label
        assert topic_of(merged, 0).label in kept.notices[0]
        assert not kept.other.members


def test_moved_texts_go_with_their_topic_at_every_later_level(level):
    result = editing.move(editing.move(level[3], [0], level[3].assignments[10]), [5], -1)
    for k in (5, 3):
        result = keep_edits(result, level[k])
        assert set(topic_of(result, 0).members) - {0} <= TENNIS
        assert topic_of(result, 0).size > 1
        assert result.other.members == [5]


def test_answers_hold_in_a_joined_topic_and_a_notice_counts_those_on_a_divided_one(level):
    taught = review.teach(level[3], {0: [level[3].assignments[10]], 5: []})
    joined = keep_edits(taught, level[2])
    assert (joined.assignments[0], joined.assignments[5]) == (joined.assignments[10], -1)
    divided = keep_edits(review.teach(editing.rename(level[1], 0, "All"), {0: ["All"], 5: []}), level[3])
    assert "Your answers on “All”, for 1 text, do not apply to the new topics." in divided.notices
    assert groups(divided) == {COFFEE, MARS, TENNIS}


def test_categories_keep_their_answers_and_other_topics_their_names():
    bench = crosstopic.collect(TEXTS)
    result = crosstopic.cluster(bench, categories=["Tennis"])
    result = review.teach(editing.rename(result, result.assignments[5], "Mars!"), {0: ["Tennis"]})
    kept = keep_edits(result, crosstopic.cluster(bench, categories=["Tennis"], options={"granularity": -1}))
    assert 0 in named(kept)["Tennis"]
    assert named(kept)["Mars!"] == MARS


def test_a_name_and_a_move_survive_a_new_category_and_a_removed_category_goes(level):
    result = editing.move(editing.rename(level[3], level[3].assignments[5], "Mars!"), [0], level[3].assignments[5])
    with_category = keep_edits(result, crosstopic.cluster(TEXTS, k=3, categories=["Wimbledon"]))
    assert named(with_category)["Wimbledon"] == TENNIS
    assert named(with_category)["Mars!"] >= MARS | {0}
    assert list(named(keep_edits(with_category, level[3]))) == ["Mars!"]


def test_other_rows_are_refused_and_a_result_without_edits_changes_nothing(level):
    assert keep_edits(level[3], level[2]) is level[2]
    with pytest.raises(CrosstopicError, match="same rows"):
        keep_edits(level[3], crosstopic.cluster(TEXTS[1:]))


ROW = st.integers(0, len(TEXTS) - 1)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(["name", "merge", "move", "gather"]), ROW, ROW), max_size=4), st.data())
def test_no_edits_lose_a_row_or_a_name_or_repeat_a_label(level, edits, data):
    result = level[data.draw(st.integers(2, 5))]
    for number, (kind, first, second) in enumerate(edits):
        ids = result.assignments[first], result.assignments[second]
        if kind == "name":
            result = editing.rename(result, ids[0], f"Name {number}")
        elif kind == "merge" and ids[0] != ids[1]:
            result = editing.merge(result, ids)
        elif kind == "move":
            result = editing.move(result, [first], ids[1])
        elif kind == "gather":
            result = editing.gather(result, [first, second])
    kept = keep_edits(result, level[data.draw(st.integers(1, 5))])
    assert sorted(row for group in kept.groups for row in group.members) == list(range(len(TEXTS)))
    assert named(kept).keys() == named(result).keys()
    labels = [topic.label.casefold() for *_, topic in kept.walk()]
    assert len(labels) == len(set(labels))
    assert {frozenset(top.members) for top in result.clusters if top.id in result.shaped} <= groups(kept)

import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import crosstopic
from crosstopic import CrosstopicError, editing, insights
from crosstopic.editing.assigning import assign
from crosstopic.editing.chat_names import name_with_chat
from support.data import TEXTS, TRUE_GROUPS, groups, untranslated
from support.servers import chat_reply


@pytest.fixture(scope="module")
def three():
    return crosstopic.cluster(TEXTS)


def test_splitting_undoes_merging_and_leaves_the_old_results_alone(three):
    merged = editing.merge(editing.rename(three, 2, "Mine"), [0, 2])
    assert [(cluster.label, cluster.size) for cluster in merged.clusters] == [
        ("Mine", 10),
        (three.find(1).label, 5),
    ]
    assert groups(editing.split(merged, 0)) == groups(three) == TRUE_GROUPS


def test_subtopics_open_to_any_depth():
    result = editing.open_subtopics(crosstopic.cluster(TEXTS, k=1), 0)
    assert {frozenset(child.members) for child in result.find(0).children} == TRUE_GROUPS
    result = editing.open_subtopics(result, result.find(0).children[0].id, k=2)
    assert sorted(map(len, result.walk())) == [1, 2, 2, 2, 3, 3]
    assert result.to_frame()["subtopic"].str.count(" > ").sum() == 5


def test_a_moved_text_takes_its_duplicates_along_and_labels_stay():
    result = crosstopic.cluster([*TEXTS, TEXTS[0].upper()])
    moved = editing.move(result, [0], result.assignments[5])
    assert moved.assignments[0] == moved.assignments[15] == moved.assignments[5]
    assert {(c.id, c.label) for c in moved.clusters} == {(c.id, c.label) for c in result.clusters}
    assert editing.move(result, [0], -1).other.members == [0, 15]


def test_an_excluded_word_leaves_labels_and_keywords_in_all_its_forms(three):
    result = editing.exclude_word(three, "Landers")
    assert "lander" in repr(three.clusters)
    assert "lander" not in repr(result.clusters)


@pytest.mark.parametrize(
    ("edit", "arguments", "message"),
    [
        (editing.rename, (0, " "), "1 to 200"),
        (editing.rename, (0, "other"), "Another cluster"),
        (editing.rename, (-1, "Rest"), "not a topic"),
        (editing.merge, ([0, 0],), "two or more"),
        (editing.split, (9,), "no cluster 9"),
        (editing.split, (0, 6), "from 2 to 5"),
        (editing.move, ([15], 0), "from 0 to 14"),
    ],
)
def test_an_impossible_edit_says_why(three, edit, arguments, message):
    with pytest.raises(CrosstopicError, match=message):
        edit(three, *arguments)


@given(st.data())
def test_any_edits_keep_every_row_in_one_place_and_survive_saving(jaguar, data):
    result = jaguar
    for _ in range(data.draw(st.integers(1, 6))):
        ids = st.sampled_from([path[-1].id for path in result.walk()])
        edit, *arguments = data.draw(
            st.tuples(st.sampled_from([editing.split, editing.open_subtopics]), ids)
            | st.tuples(st.just(editing.merge), st.lists(ids, min_size=2, max_size=3))
            | st.tuples(st.just(editing.move), st.lists(st.integers(0, 79), max_size=40), ids)
            | st.tuples(st.just(editing.rename), ids, st.text(max_size=8))
            | st.tuples(st.just(editing.exclude_word), st.sampled_from(["car", "Atari", "捷豹"]))
        )
        with contextlib.suppress(CrosstopicError):
            result = edit(result, *arguments)
        clusters = [path[-1] for path in result.walk()]
        assert sorted(row for cluster in result.groups for row in cluster.members) == list(range(80))
        for cluster in clusters:  # a search's aspects need not cover their meaning
            beneath = [row for child in cluster.children for row in child.members]
            assert len(beneath) == len(set(beneath) & set(cluster.members))
        assert len({c.id for c in clusters}) == len({c.label.casefold() for c in clusters}) == len(clusters)
    crosstopic.analyses.save(result, "edited", replace=True)
    reopened = crosstopic.analyses.load("edited")
    assert (reopened.clusters, reopened.settings, reopened.documents) == (
        result.clusters,
        result.settings,
        result.documents,
    )


@pytest.mark.parametrize("method", ["semantic", "fast"])
def test_new_texts_join_the_saved_topics_or_other(method):
    result = crosstopic.cluster(TEXTS, method=method)
    result = editing.move(editing.rename(result, result.assignments[10], "Sport"), [0], -1)
    crosstopic.analyses.save(result, "mine")
    new = assign(
        crosstopic.analyses.load("mine"),
        ["A long tennis match", "Cold coffee with milk", "Tax forms are due", "", TEXTS[0]],
    )
    assert new.assignments == [result.assignments[10], result.assignments[1], -1, -1, -1]
    assert new.find(new.assignments[0]).label == "Sport"


def test_chat_names_are_marked_and_never_replace_the_users_or_repeat(three, serve):
    server = serve(lambda _: chat_reply('**Name:** "Space probes"\n\nSummary: All about things.'))
    result = name_with_chat(editing.rename(three, 0, "Mine"), server.url, "a-model")
    assert [(c.label, c.named_by) for c in result.clusters] == [
        ("Mine", "user"),
        *(("Space probes", "chat") if 5 in c.members else (c.label, c.named_by) for c in three.clusters[1:]),
    ]
    assert result.find(result.assignments[5]).named_by == "chat"
    assert {cluster.summary for cluster in result.clusters} == {"All about things."}


def test_an_explanation_shows_shared_keywords_and_the_second_best_topic(three):
    why = insights.explain(three, 5)
    assert "Mars Express lander" in why.shared_keywords
    assert why.nearest_row in range(6, 10)
    assert why.similarity > why.second_similarity
    misplaced = insights.explain(editing.move(three, [5], three.assignments[0]), 5)
    assert misplaced.second.id == three.assignments[5]
    assert misplaced.similarity < misplaced.second_similarity


def test_search_by_meaning_crosses_languages_and_the_filter_matches_letters(three):
    assert {row for row, _ in insights.search_by_meaning(three, "火星探测器", 5)} == set(range(5, 10))
    assert insights.filter_rows(three, range(15), "FINAL rain") == [11]


def test_on_the_map_each_text_is_nearest_to_one_of_its_own_topic(three):
    points = np.array(sorted(insights.map_points(three)))[:, 1:]
    distances = np.linalg.norm(points[:, None] - points, axis=2) + 1e9 * np.eye(15)
    assert (distances.argmin(axis=1) // 5 == np.arange(15) // 5).all()


def dated(dates):
    rows = [
        {"text": text, "when": dates[n // 5], "url": f"https://www.site{n % 2}.example.org/{n}"}
        for n, text in enumerate(TEXTS)
    ]
    return crosstopic.cluster(rows, method="fast")


def test_topics_break_down_by_site_and_column():
    result = dated(["a", "b", "b"])
    coffee = result.find(result.assignments[0]).label
    assert insights.breakdown(result, "site").loc[coffee].to_dict() == {
        "site0.example.org": 3,
        "site1.example.org": 2,
    }
    assert insights.breakdown(result, "when").loc[coffee].to_dict() == {"a": 5, "b": 0}


@pytest.mark.parametrize(
    "dates",
    [
        ["2026-02-01", "2026-02-03T10:00:00Z", "2026-02-13"],
        ["01/02/2026", "03/02/2026 10:00", "13/02/2026"],
        ["2/1/26", "2/3/26", "2/13/26"],
        ["1.2.2026", "3.2.2026", "13.2.2026"],
        ["Feb 1, 2026", "Tue, 03 Feb 2026 10:00:00 GMT", "13 February 2026"],
        ["2026年2月1日", "2026/2/3", "2026年2月13日"],
    ],
)
def test_dates_give_one_timeline_however_they_are_spelt(dates):
    totals = insights.over_time(dated(dates)).sum()
    assert {str(day.date()): count for day, count in totals.items() if count} == {
        "2026-02-01": 5,
        "2026-02-03": 5,
        "2026-02-13": 5,
    }


def test_ambiguous_dates_are_not_guessed():
    result = dated(["01/02/2026", "03/02/2026", "04/02/2026"])
    with pytest.raises(CrosstopicError, match="day or the month"):
        insights.over_time(result)
    assert len(insights.over_time(result, day_first=True).columns) == 4


def test_a_topic_that_only_one_language_has_is_pointed_out(three):
    rows = untranslated("mercury")
    [(cluster, language)] = insights.one_language_topics(crosstopic.cluster(rows))
    assert language == "zh"
    assert sum("router" in rows[row]["topic"].lower() for row in cluster.members) > cluster.size / 2
    assert insights.one_language_topics(three) == []


def test_a_retired_id_is_never_used_again_even_after_reopening(three):
    crosstopic.analyses.save(editing.merge(three, [0, 2]), "merged")
    assert {cluster.id for cluster in editing.split(crosstopic.analyses.load("merged"), 0).clusters} == {1, 3, 4}


def test_topics_from_own_vectors_ask_for_the_new_texts_vectors_even_after_reopening():
    sides = np.eye(4)[[n % 2 for n in range(12)]] + np.random.default_rng(0).normal(0, 0.02, (12, 4))
    crosstopic.analyses.save(crosstopic.cluster(TEXTS[:12], options={"vectors": sides}), "own")
    result = crosstopic.analyses.load("own")
    with pytest.raises(CrosstopicError, match="own vectors"):
        assign(result, TEXTS[12:14])
    assert assign(result, TEXTS[12:14], vectors=np.eye(4)[[1, 0]]).assignments == result.assignments[1::-1]


def test_rows_are_gathered_into_a_new_topic_and_a_word_can_be_allowed_again(three):
    gathered = editing.gather(three, [0, 5])
    assert sorted(gathered.find(3).members) == [0, 5]
    assert sorted(cluster.size for cluster in gathered.clusters) == [2, 4, 4, 5]
    word = three.clusters[0].keywords[0]
    without = editing.exclude_word(three, word)
    assert word not in without.find(0).keywords
    assert word in editing.allow_word(without, word).find(0).keywords

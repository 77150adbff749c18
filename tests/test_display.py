import re
from dataclasses import replace
from html import unescape

import pytest

import crosstopic
from crosstopic import Cluster
from crosstopic.data.clusters import KeyPoint
from support.data import TEXTS
from support.results import MARKUP, result_of


def words_of(value):
    return " ".join(unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "", value._repr_html_(), flags=re.S)).split())


def test_the_summary_has_a_row_for_each_topic_by_id_and_other_last():
    summary = result_of([5, 3], other=2).summary()
    assert summary.index.name == "id"
    assert summary.pop("fit").isna().all()
    assert summary.to_dict("index") == {
        0: {"label": "Topic 0", "size": 5, "share": 0.5, "keywords": "Topic 0, word"},
        1: {"label": "Topic 1", "size": 3, "share": 0.3, "keywords": "Topic 1, word"},
        -1: {"label": "Other", "size": 2, "share": 0.2, "keywords": ""},
    }
    assert result_of([5, 3]).summary().index.tolist() == [0, 1]


def test_the_repr_is_one_short_line():
    assert (
        repr(result_of([5, 3], other=2))
        == "<Result: 2 topics in 10 texts: 'Topic 0' (5), 'Topic 1' (3), Other (2)>"
    )
    assert repr(result_of([5000]).clusters[0]) == "<Cluster 0: 'Topic 0' (5,000)>"
    long = repr(replace(result_of([2] * 500, label="a very\nlong name " * 20), notices=("Mind this.",)))
    assert len(long) < 350
    assert long.endswith("495 more; 1 notice>")


def test_a_notebook_shows_topics_subtopics_other_and_notices():
    result = result_of([6, 3], other=1)
    children = [Cluster(7, "Inner", [], [0, 1, 2, 3]), Cluster(8, "Rest", [], [4, 5])]
    first = replace(result.clusters[0], children=children, named_by="chat", summary="In short.")
    words = words_of(replace(result, clusters=[first, result.clusters[1]], notices=("Mind this.",)))
    assert "2 topics in 10 texts" in words
    assert "Topic 0 generated name #0 6 texts 60% Topic 0, word In short. generated Inner #7 4 Rest #8 2" in words
    assert "Text 0 Text 1 Text 2 Topic 1" in words
    assert "Other 1 text 10%" in words
    assert "Mind this." in words


@pytest.mark.parametrize(("fit", "is_flagged"), [(0.2, True), (0.9, False), (None, False)])
def test_a_doubtful_name_is_marked_and_key_points_are_quoted_with_their_sizes(fit, is_flagged):
    result = result_of([5])
    points = [KeyPoint("It is <b>late</b>", 3, [0, 1, 2]), KeyPoint("Too dear", 2, [3, 4], is_translated=True)]
    result = replace(result, clusters=[replace(result.clusters[0], fit=fit, key_points=points)])
    assert ("doubtful name" in words_of(result)) == is_flagged
    assert "“It is <b>late</b>” 3 “Too dear” translated 2" in words_of(result)
    assert result.summary()["fit"].dropna().tolist() == ([] if fit is None else [fit])


def test_copies_are_quoted_once_with_their_number():
    words = words_of(crosstopic.cluster([*TEXTS[5:], *[TEXTS[0]] * 4]))
    assert words.count(f"{TEXTS[0]} 4 times") == 1


def test_users_text_stays_text():
    result = result_of([2], label=MARKUP, text=f"{MARKUP} \ud83d")
    result = replace(result, notices=(MARKUP,), settings=replace(result.settings, query=MARKUP))
    assert not re.search("<(a|script)", result._repr_html_().encode().decode())
    assert words_of(result).count(MARKUP) == 6  # the query, the notice, the name, a keyword and two texts


def test_a_large_result_stays_small_and_says_what_it_leaves_out():
    result = result_of([99] * 1000, other=1000, text="Long " * 60 + "{}")
    assert len(result._repr_html_()) < 100_000
    words = words_of(result)
    assert "1,000 topics in 100,000 texts" in words
    assert "48 smaller topics, with 5% of the texts" in words
    assert "Not shown: 940 more topics, with 93,060 texts." in words
    assert "99 texts <1%" in words
    assert "Other 1,000 texts 1%" in words


@pytest.mark.parametrize("text", ["Text {}", ""])
def test_a_result_without_topics_shows_other(text):
    assert "Other 3 texts 100%" in words_of(result_of([], other=3, text=text))


def test_a_comparison_and_an_experiment_show_their_tables():
    rows = [{"text": text, "gold": row // 5, "text_fr": text} for row, text in enumerate(TEXTS)]
    assert "semantic 3 0 100.0 1.000" in words_of(crosstopic.compare(rows, ["semantic", "rb"], "gold"))
    words = words_of(crosstopic.experiment("languages", rows, "gold", runs=1))
    assert "semantic 100.0 1.000" in words
    assert "None" not in words

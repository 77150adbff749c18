import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import crosstopic
from crosstopic import Cluster, CrosstopicError, plots
from crosstopic.columns.ordering import in_order
from crosstopic.data.clusters import TopicModel
from crosstopic.data.colours import GREY, colour_of
from crosstopic.evaluation.experiment_result import Experiment
from crosstopic.evaluation.record import Record
from crosstopic.insights.geometry import rows_at
from crosstopic.plots.topic_models import terms_side_by_side
from crosstopic.settings.clustering import Settings
from crosstopic.settings.reading import Reading
from support.data import TEXTS
from support.results import result_of


def note(figure):
    return " ".join(a.text.replace("<br>", " ") for a in figure.layout.annotations if a.name == "note")


def bars(figure):
    return {trace.name: list(trace.x) for trace in figure.data}


@pytest.mark.parametrize(
    "scale",
    [
        ["1", "2", "10"],
        ["-2", "-1.5", "0", "0.25"],
        ["0,5", "2,25", "10"],
        ["900", "1,200", "10,000"],
        ["1 star", "2 stars", "5 stars"],
        ["★☆☆", "★★☆", "★★★"],
        ["Under 18", "18-24", "25-34", "65+"],
        ["5.1.9", "5.1.44", "5.2.0"],
        ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly Agree"],
        ["LOW", "MEDIUM", "HIGH"],
    ],
)
def test_ordered_values_are_put_in_order_and_a_stray_answer_is_not(scale):
    assert in_order([*random.Random(1).sample(scale, len(scale)), "n/a"]) == scale
    assert in_order(reversed(scale)) == scale


@pytest.mark.parametrize("values", [["Berlin", "Paris"], ["3M", "7-Eleven", "Aldi", "Lidl", "Spar"], ["good"], []])
def test_names_have_no_order(values):
    assert in_order(values) == []


def test_ratings_are_stacked_in_order_from_dark_to_light_and_other_is_kept():
    figure = plots.breakdown(result_of([4, 2], other=2, stars=[5, 5, 5, 1, 4, 4, 2, None]), "stars")
    assert list(bars(figure).items()) == [
        ("1", [1, 0, 0]),
        ("2", [0, 0, 1]),
        ("4", [0, 2, 0]),
        ("5", [3, 0, 0]),
        ("(empty)", [0, 0, 1]),
    ]
    greens = [float(trace.marker.color.split(",")[1]) for trace in figure.data[:4]]
    assert greens == sorted(set(greens))
    assert figure.layout.yaxis.ticktext == ("Topic 0", "Topic 1", "Other")
    assert figure.layout.xaxis.dtick == 1


def test_a_scale_can_be_given_and_counts_can_be_shares():
    result = result_of([4], size=["M", "M", "L", "S"])
    figure = plots.breakdown(result, "size", order=["S", "M", "L"], shares=True)
    assert list(bars(figure).items()) == [("S", [0.25]), ("M", [0.5]), ("L", [0.25])]


def test_a_long_scale_is_drawn_in_bands():
    figure = plots.breakdown(result_of([60], age=range(20, 80)), "age")
    assert bars(figure) == {f"{age} to {age + 9}": [10] for age in range(20, 80, 10)}


@given(st.lists(st.sampled_from([*range(15), *"abcdefghijklmn", None, "(the rest)"]), min_size=25, max_size=25))
def test_a_breakdown_counts_every_row_once(cells):
    figure = plots.breakdown(result_of([8, 6, 4, 2, 2], other=3, value=cells), "value", most=2)
    assert [sum(row) for row in zip(*(trace.x for trace in figure.data), strict=True)] == [8, 6, 8, 3]
    assert figure.layout.yaxis.ticktext[2:] == ("3 smaller topics", "Other")
    assert "3 smallest of 5" in note(figure)


def test_two_topics_of_one_name_keep_a_row_each():
    figure = plots.breakdown(result_of([3, 2], label="Same"))
    assert (figure.data[0].x, figure.data[0].y) == ((3, 2), (0, 1))


def test_the_timeline_has_a_strip_for_each_topic_in_its_colour_and_counts_the_undated():
    dates = ["2025-01-01", "2025-01-01", "2025-03-01", "2025-02-01", "", "2025-03-01"]
    figure = plots.timeline(result_of([3, 2], other=1, date=dates), "date")
    strips = figure.data[:3]
    assert [list(strip.customdata) for strip in strips] == [[2, 0, 1], [0, 1, 0], [0, 0, 1]]
    assert [strip.marker.color for strip in strips] == [colour_of(0), colour_of(1), GREY]
    assert figure.layout.title.text == "Texts per month"
    assert "left out: 1." in note(figure)
    assert plots.timeline(result_of([2], date=["2025-01-01"] * 2), "date").data[0].customdata == (2,)


def test_keywords_say_how_many_topics_they_show():
    result = result_of([2] * 30)
    assert note(plots.keywords(result)) == "Shown: the first 24 of 30 topics."
    assert note(plots.keywords(result, most=30)) == ""


def test_narrowed_keywords_count_the_texts_that_have_them():
    result = result_of([4, 3, 2], text="{} word")  # and no text has "Topic n", the other keyword
    drawn = plots.keywords(result, rows=[0, 1, 2, 4]).data[::2]
    assert [(bars.meta["heading"], bars.meta["words"], bars.x) for bars in drawn] == [
        ("Topic 0", ["word"], (3,)),
        ("Topic 1", ["word"], (1,)),
    ]
    with pytest.raises(CrosstopicError, match="None of these texts"):
        plots.keywords(result, 2, rows=[0])


def test_dots_on_a_sampled_map_stand_for_the_texts_that_are_like_them(monkeypatch):
    monkeypatch.setattr("crosstopic.features.layout.MOST_POINTS", 9)
    result = crosstopic.cluster([*TEXTS, TEXTS[0], ""], k=3)
    drawn = {row for row, _, _ in crosstopic.insights.map_points(result)}
    first_topic = [0, 1, 2, 3, 4, 15]
    assert 0 < len(circled := drawn.intersection(first_topic)) < 5
    assert rows_at(result, circled) == first_topic


def test_the_map_names_the_chosen_topics_subtopics_and_fades_the_rest():
    result = result_of([4, 2])
    children = [Cluster(7, "Inner", [], [0, 1]), Cluster(8, "Outer", [], [2, 3])]
    result = replace(result, clusters=[replace(result.clusters[0], children=children), result.clusters[1]])
    figure = plots.topic_map(result, 0, points=[(row, row, row) for row in range(6)])
    assert [a.text for a in figure.layout.annotations if a.name != "note"] == ["Inner", "Outer", "Topic 1"]
    assert "Topic 0 › Outer" in figure.data[0].text[2]
    assert [opacity > 0.5 for opacity in figure.data[0].marker.opacity] == [True] * 4 + [False] * 2


def test_factors_are_named_after_the_cluster_in_which_they_are_strongest():
    model = TopicModel({"en": [[("late", 3.0)], [("early", 1.0)]]}, [[0, 1], [0, 1], [1, 0], [1, 0]], [2.0, 1.0])
    result = replace(result_of([2, 2]), topics=model)
    assert terms_side_by_side(result) == {
        "topic": ["Topic 0 (factor 2)", "Topic 1 (factor 1)"],
        "English": ["early", "late"],
    }
    assert plots.doc_scores(result).data[0].z == ([1, 1, 0, 0], [0, 0, 1, 1])
    strips = [shape for shape in plots.doc_scores(result).layout.shapes if shape.type == "rect"]
    assert [(s.x0, s.x1, s.fillcolor) for s in strips] == [(-0.5, 1.5, colour_of(0)), (1.5, 3.5, colour_of(1))]
    layout = plots.word_scores(result).layout
    assert layout.xaxis.visible
    assert layout.xaxis.range == layout.xaxis2.range == (0, 3)


@pytest.mark.parametrize("method", ["cltm", "lda", "nmf"])
def test_a_topic_model_is_drawn_after_edits_too(method):
    result = crosstopic.editing.merge(crosstopic.cluster(TEXTS, method=method, k=3), [0, 1])
    headings = [one for one in plots.word_scores(result).layout.annotations if one.name != "note"]
    assert len(headings) == len(plots.doc_scores(result).data[0].z) >= 3


@pytest.mark.parametrize(("summed", "words"), [("word-score", "scores"), ("beta", "probabilities")])
def test_the_doc_scores_say_what_they_sum(summed, words):
    result = crosstopic.cluster(TEXTS, method="cltm", k=3, options={"doc_score": summed})
    assert note(plots.doc_scores(result)).endswith(f"{words}.")


def test_an_experiment_is_drawn_in_per_cent_at_its_own_steps_and_names_what_was_not_run():
    rows = [
        {"setting": name, "series": series, "x": x, "acc": acc, "acc_sd": 0.125}
        for name, series, x, acc in [
            ("en", "languages", 1, 0.5),
            ("en+fr", "languages", 2, 0.75),
            ("en+fr+de", "languages", 3, None),
            ("semantic", "", None, 0.875),
        ]
    ]
    figure = plots.experiment(
        Experiment("scaling", rows, 3, 2, [], Record("", 9, Reading(), "topic", Settings(k=3), 2))
    )
    assert (figure.data[0].y, figure.data[0].error_y.array) == ((50, 75), (12.5, 12.5))
    assert figure.layout.xaxis.tickvals == (1, 2)
    assert figure.layout.shapes[0].y0 == 87.5
    assert "Not run: en+fr+de." in figure.layout.title.subtitle.text


def test_ratings_on_one_scale_only_are_drawn_with_a_word_about_the_other():
    rated, unrated = {"mean": 6.0, "low": 5.0, "high": 7.5}, dict.fromkeys(("mean", "low", "high"))
    report = {"methods": {"rb": {"internal_similarity": rated, "external_distinctness": unrated}}}
    bar = plots.rating_bars(report, "internal_similarity").data[0]
    assert (bar.x, bar.error_x.arrayminus, bar.error_x.array) == ((6,), (1,), (1.5,))
    assert note(plots.rating_bars(report, "external_distinctness")).endswith("Not rated on this scale: rb.")
    assert "both scales" in note(plots.rating_scatter(report))


def test_rating_bars_start_at_the_lowest_score_and_show_the_means_and_the_control():
    report = {"methods": {"rb": {"internal_similarity": {"mean": 8.25}}}}
    report["control"] = {"internal_similarity": {"mean": 2}}
    figure = plots.rating_bars(report, "internal_similarity")
    assert (figure.layout.xaxis.range[0], figure.layout.yaxis2.ticktext) == (1, ("8.3", "2.0"))
    assert "shuffled" in note(figure)


def test_an_interval_ends_at_the_ends_of_the_rating_scale():
    report = {"methods": {"rb": {"internal_similarity": {"mean": 4.0, "low": -3.0, "high": 11.0}}}}
    interval = plots.rating_bars(report, "internal_similarity").data[0].error_x
    assert (interval.arrayminus, interval.array) == ((3,), (6,))


def test_a_result_without_topics_is_drawn_as_other():
    result = crosstopic.cluster(["A recipe for plum jam"])
    result = replace(result, clusters=[])
    assert plots.treemap(result).data[0].labels == plots.breakdown(result).layout.yaxis.ticktext == ("Other",)
    assert plots.topic_map(result).data[0].marker.color == (GREY,)


@pytest.mark.parametrize(
    ("draw", "reason"),
    [
        (plots.word_scores, "semantic has no topic model"),
        (plots.doc_scores, "semantic has no topic model"),
        (plots.convergence, "nmf keeps one"),
        (plots.timeline, "No column holds dates"),
        (plots.similarities, "crosstopic.compare returns"),
        (plots.experiment, "crosstopic.experiment returns"),
        (lambda result: plots.treemap(result.summary()), "crosstopic.cluster returns"),
        (lambda result: plots.keywords(result, -1), "has no keywords"),
        (lambda result: plots.keywords(replace(result, clusters=[])), "every text is in Other"),
        (lambda result: plots.breakdown(result, "stars"), "no column"),
        (lambda result: plots.sankey(result, result_of([2])), "different texts"),
        (lambda _: plots.rating_bars(crosstopic.study.analyse([])), "until an evaluator"),
    ],
)
def test_a_chart_that_does_not_apply_says_why(draw, reason):
    with pytest.raises(CrosstopicError, match=reason):
        draw(result_of([3, 2], other=1))

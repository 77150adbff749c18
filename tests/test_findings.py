import io
import json
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import openpyxl
import pytest
from scipy.stats import fisher_exact

import crosstopic
from crosstopic import CrosstopicError, answers
from crosstopic.answers.significance import chance_of_mean
from crosstopic.data.classifier import CheckedShare
from support.results import result_of

SIZES = [200, 500, 300, 250, 200, 150, 100, 80, 60, 40, 30, 20, 10, 5, 3, 2]  # and 50 in Other: 2,000 rows
DAYS = [str(date(2026, 1, 1) + timedelta(day)) for day in range(365)]


def by_chance(random):
    return {
        "stars": random.choice([1, 2, 3, 4, 5], 2000, p=[0.12, 0.03, 0.05, 0.15, 0.65]).tolist(),
        "date": random.choice(DAYS, 2000).tolist(),
        "plan": random.choice(["Free", "Plus", "Team"], 2000, p=[0.6, 0.3, 0.1]).tolist(),
    }


def test_columns_that_have_nothing_to_do_with_the_topics_seldom_give_a_finding():
    random = np.random.default_rng(0)
    runs = [answers.findings(result_of(SIZES, 50, **by_chance(random))) for _ in range(60)]
    assert sum(map(bool, runs)) <= 3


def test_a_topic_that_doubles_is_found_among_columns_of_noise():
    random = np.random.default_rng(1)
    columns = by_chance(random)
    columns["date"][:200] = [*random.choice(DAYS[:181], 67), *random.choice(DAYS[181:], 133)]
    [finding] = answers.findings(result_of(SIZES, 50, **columns))
    assert (finding.kind, finding.topic, finding.column) == ("trend", 0, "date")
    assert finding.sentence.startswith("“Topic 0” rose from ")
    assert finding.value / finding.against == pytest.approx(2, rel=0.15)


def test_the_pull_is_the_mean_of_all_less_the_mean_without_the_topic():
    result = result_of([20, 30], 10, rating=["1"] * 20 + ["4,5"] * 30 + ["n/a"] * 10)
    table = answers.ratings(result, "rating")
    assert table.loc[0, ["rated", "mean", "pull"]].tolist() == pytest.approx([20, 1, 3.1 - 4.5])
    assert table.loc[-1, "rated"] == 0
    assert answers.findings(result)[0].sentence == (
        "Texts on “Topic 0” are rated 1.0 on average, and the others 4.5 (“rating”, 1 to 5, where 5 is best). "
        "That pulls the overall mean down by 1.40."
    )


def test_the_chance_of_a_mean_is_about_that_of_drawing_at_random():
    random = np.random.default_rng(0)
    stars = np.repeat([1.0, 2, 3, 4, 5], [24, 6, 10, 30, 130])
    sums = random.permuted(np.tile(stars, (20_000, 1)), axis=1)[:, :12].sum(axis=1)
    [chance] = chance_of_mean(np.array([38.0]), np.array([12]), stars)
    assert chance == pytest.approx(2 * (sums <= 38).mean(), rel=0.3)


def test_a_group_stands_out_by_fishers_test_allowing_for_the_comparisons():
    plans = ["Free"] * 30 + ["Paid"] * 10 + ["Free"] * 20 + ["Paid"] * 60 + [""] * 40
    first, _ = answers.findings(result_of([40, 120], plan=plans))
    assert first.sentence == (
        "“Topic 0” is more common where “plan” is “Free”: 60% of those 50 texts, against 14% of the others."
    )
    assert first.chance == pytest.approx(4 * fisher_exact([[30, 20], [10, 60]], alternative="greater").pvalue)


def test_a_language_stands_out_as_a_group_does():
    result = result_of([30, 60], text="The parcel with the number {} came today")
    result.documents[:35] = [crosstopic.Document(snippet=f"Das Paket {n} ist heute gekommen") for n in range(35)]
    result.languages[:35] = ["de"] * 35
    assert "“Topic 0” is more common in German: 86%" in answers.findings(result)[1].sentence


def test_a_difference_too_small_to_matter_is_no_finding_however_many_rows_show_it():
    plans = (["A"] * 11 + ["B"] * 10) * 1000 + (["A"] * 10 + ["B"] * 11) * 1000
    assert answers.findings(result_of([21_000, 21_000], plan=plans)) == []


def test_a_peak_is_told_from_a_rise_and_a_short_span_goes_by_week():
    weeks = [str(date(2026, 3, 2) + timedelta(weeks=week, days=2)) for week in range(10)]
    result = result_of([40, 400], date=[weeks[4]] * 31 + weeks[:4] + weeks[5:] + weeks * 40)
    assert answers.findings(result)[0].sentence == (
        "“Topic 0” peaked in the week of 30 March 2026, at 44% of 71 texts, against 2% before and 2% after, "
        "by the dates in “date”."
    )
    assert answers.trends(result).loc[0, date(2026, 3, 30)] == 31 / 71
    assert answers.trends(result, by="month").attrs["rows"] == [164, 235, 41]


def by_week(counts):
    """Each week has 100 rows, and Topic 0 has these numbers of them."""
    weeks = [str(date(2026, 3, 2) + timedelta(weeks=week)) for week in range(len(counts))]
    dates = np.repeat(weeks * 2, [*counts, *(100 - count for count in counts)]).tolist()
    return result_of([sum(counts), len(dates) - sum(counts)], date=dates)


@pytest.mark.parametrize(
    ("counts", "said"),
    [
        ([5, 5, 5, 5, 40, 12, 12], "peaked in the week of 30 March 2026, at 40% of 100 texts, against 5% before"),
        ([5, 5, 30, 30, 5, 5], "peaked from the week of 16 March 2026 to the week of 23 March 2026, at 30%"),
        ([5, 5, 5, 5, 40], "to 40% of 100 texts in the week of 30 March 2026, the last week"),
        ([5, 5, 5, 30, 30, 30], "rose from 5% of 300 texts before the week of 23 March 2026 to 30% from then on"),
    ],
)
def test_only_a_change_that_lasts_is_told_as_one(counts, said):
    [sentence] = [finding.sentence for finding in answers.findings(by_week(counts)) if finding.topic == 0]
    assert said in sentence


def test_trends_go_by_day_if_one_week_holds_most_of_the_texts():
    dates = [DAYS[4]] * 30 + DAYS[4:11] * 20 + DAYS[11:51]
    assert "on 5 January 2026, the first day" in answers.findings(result_of([30, 180], date=dates))[0].sentence


def test_the_shares_in_a_finding_agree_with_a_check_of_the_topic():
    result = result_of([40, 60], plan=["Free"] * 30 + ["Team"] * 50 + ["Free"] * 20)
    result = replace(result, checked={0: CheckedShare(0.2, 0.15, 0.25, 20, 0.5, 0.3, 0.7)})
    finding = answers.findings(result)[0]
    assert (finding.topic, finding.value, finding.against) == (0, pytest.approx(0.3), pytest.approx(0.1))


@pytest.mark.parametrize(
    ("heading", "cells", "role"),
    [
        ("Sterne", ["1", "5"], "rating_column"),
        ("q3", ["★★☆☆☆", "★★★★★"], "rating_column"),
        ("How likely are you to recommend us?", ["10 - Very", "3"], "rating_column"),
        ("created", ["2026-01-03", "2026-02-01"], "date_column"),
        ("country", ["de", "fr"], "group_columns"),
        ("score", [str(37 * n) for n in range(40)], None),
        ("created", ["03/04/2026", "04/03/2026"], None),
    ],
)
def test_columns_are_found_by_what_they_hold(heading, cells, role):
    found = answers.questions(result_of([20, 20], **{heading: cells * 20}))
    assert [name for name, value in vars(found).items() if value] == ([role] if role else [])


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"rating_column": "plan"}, "holds no ratings"),
        ({"date_column": "plan"}, "no readable dates"),
        ({"group_columns": ["Plan B"]}, "There is no column 'Plan B'"),
        ({"ratings_column": "plan"}, "Did you mean `rating_column`"),
    ],
)
def test_a_column_that_cannot_serve_is_refused(choice, message):
    with pytest.raises(CrosstopicError, match=message):
        answers.choose_columns(result_of([2], plan=["a", "b"], day=["03/04/2026"] * 2), **choice)


def test_chosen_columns_are_saved_and_exports_speak_only_of_the_columns_that_they_hold():
    result = result_of([20, 20], mood=[1] * 20 + [9] * 20, team=["Secret"] * 20 + ["Open"] * 20)
    crosstopic.analyses.save(answers.choose_columns(result, rating_column="mood", group_columns=["team"]), "a")
    saved = crosstopic.analyses.load("a")
    content = json.loads(crosstopic.export(saved, "json"))
    assert [finding["kind"] for finding in content["findings"]] == ["rating", "rating", "group", "group"]
    assert (content["clusters"][0]["mean_rating"], content["clusters"][0]["pull"]) == (1, -4)
    assert openpyxl.load_workbook(io.BytesIO(crosstopic.export(saved, "xlsx")))["Findings"].max_row == 7
    assert b"Secret" not in crosstopic.export(saved, "json", columns=["mood"])
    assert json.loads(crosstopic.export(saved, "json", columns=[]))["findings"] == []

"""Which column is the rating, the date and the groups, and how each is read. The texts are model-written."""

import json
import re
from datetime import date, datetime, timedelta
from html import unescape

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import crosstopic
from crosstopic import CrosstopicError, Document, answers, insights, plots
from crosstopic.display.digest import digest
from crosstopic.text.detection import detect_languages
from support.results import result_of

COMPLAINTS = ["The nurse was rude", "Terrible wait, and the lift is broken", "Not good at all"]
PRAISE = ["Excellent care, thank you", "Friendly and helpful people", "A very good visit"]
MONTHS = [f"2025-{month:02}-1{month % 9}" for month in range(1, 7)]


def visits(**columns):
    """Topic 0 is thirty complaints, and topic 1 thirty texts of praise. A column gives the cells of each."""
    result = result_of(
        [30, 30], **{name: cycled(bad, 30) + cycled(good, 30) for name, (bad, good) in columns.items()}
    )
    return with_texts(
        result, [f"{text} ({n})" for n, text in enumerate(cycled(COMPLAINTS, 30) + cycled(PRAISE, 30))]
    )


def cycled(cells, rows):
    return [cells[row % len(cells)] for row in range(rows)]


def with_texts(result, texts):
    for row, text in enumerate(texts):
        result.documents[row] = Document(snippet=text, columns=result.documents[row].columns)
        if not text:
            result.collection.position[row] = -1
    return result


def sentences(result, kind):
    return [finding.sentence for finding in answers.findings(result) if finding.kind == kind]


def question(result):
    return " ".join(note for note in answers.notes(result) if "not tested" in note)


def report_words(report):
    return " ".join(unescape(re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", " ", report.decode())).split())


@pytest.mark.parametrize(
    ("decoy", "rating"),
    [
        ("cooperating_teams", "rating"),
        ("usefulness score", "Bewertung"),
        ("risk_score", "overall_score"),
        ("food rating", "Overall rating"),
        ("product_avg_rating", "reviewScore"),
        ("星期", "评分"),
        ("migrating", "Оценка"),
    ],
)
def test_the_best_column_is_the_rating_wherever_it_stands_and_findings_name_it(decoy, rating):
    result = visits(**{decoy: ([5, 4], [1, 2]), rating: ([1, 2], [4, 5])})
    assert f"rated 1.5 on average, and the others 4.5 (“{rating}”, 1 to 5" in sentences(result, "rating")[0]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("score", [n / 7 for n in range(60)]), ("stars", range(0, 180, 3)), ("error_rate", [1, 2]), ("rank", [1, 2])],
)
def test_relevance_and_counts_are_no_ratings(heading, cells):
    assert answers.questions(result_of([30, 30], **{heading: cycled(cells, 60)})).rating_column is None


def test_a_rating_and_a_date_that_cannot_be_read_are_said_to_be_untested():
    said = question(visits(Rating=(["C", "D"], ["A", "B"]), Date=(["last week"], ["yesterday"])))
    assert "Ratings were not tested, since “Rating”" in said
    assert "Trends were not tested, since “Date”" in said


def test_two_equally_likely_ratings_bring_a_question_and_no_finding_until_it_is_answered():
    result = visits(food_rating=([1, 2], [4, 5]), room_rating=([4, 5], [1, 2]))
    assert answers.findings(result) == []
    assert "“food_rating” or “room_rating”. Say which with `rating_column`" in question(result)
    assert sentences(answers.choose_columns(result, rating_column="food_rating"), "rating")


@pytest.mark.parametrize(
    ("bad", "good", "means"),
    [
        ([1, 2, 99], [4, 5], [1.5, 4.5]),
        ([1, 2, 9], [4, 5, 8], [1.5, 4.5]),
        ([1, 2], [4, 5, -99], [1.5, 4.5]),
        ([0, 3, 999], [9, 10, -1], [1.5, 9.5]),
        ([0, 6], [9, 10], [3, 9.5]),
        ([-2, -1, -9], [1, 2], [-1.5, 1.5]),
        (["1 - Poor", "2", "6 - Not applicable"], ["4", "5 - Excellent", "0 - Don't know"], [1.5, 4.5]),
        (["1 = schlecht", "2", "6 = weiß nicht"], ["4", "5 = sehr gut"], [1.5, 4.5]),
        (["1. Poor", "2."], ["Good (4)", "(5) Great"], [1.5, 4.5]),
        (["1/5", "2 out of 5", "4/10"], ["4,5 von 5", "4.5 stars out of 5", "90%"], [5 / 3, 4.5]),
        (["★☆☆☆☆", "★★☆☆☆"], ["★★★★★", "★★★★☆"], [1.5, 4.5]),
        (["Very dissatisfied", "Dissatisfied", "Neutral"], ["Satisfied", "Very satisfied", "N/A"], [2, 4.5]),
        (["sehr unzufrieden", "unzufrieden"], ["zufrieden", "sehr zufrieden"], [1.5, 3.5]),
        ([10, 30, 999], [77, 99, 100, 80, 84], [20, 88]),
    ],
)
def test_ratings_give_their_true_means_without_the_codes_for_no_answer(bad, good, means):
    table = answers.ratings(visits(satisfaction=(bad, good)))
    assert table["mean"].tolist() == pytest.approx(means)


@pytest.mark.parametrize(
    ("bad", "good", "scale", "means"),
    [
        ([1, 2], [4, 5, 0], "1-5", [1.5, 4.5]),
        ([0, 3, 11], [9, 10], (0, 10), [1.5, 9.5]),
        ([1, 2, 9], [6, 7], "1 to 7", [1.5, 6.5]),
        (["1/5", "4/10"], ["4", "5"], "1-5", [1.5, 4.5]),
    ],
)
def test_a_number_that_may_be_a_code_brings_a_question_that_the_scale_answers(bad, good, scale, means):
    result = visits(rating=(bad, good))
    assert answers.findings(result) == []
    assert "`rating_scale`" in question(result)
    with pytest.raises(CrosstopicError, match="`rating_scale`"):
        plots.rating_pull(result)
    assert answers.ratings(answers.choose_columns(result, rating_scale=scale))["mean"].tolist() == means


def test_a_heading_can_give_the_scale_and_what_is_left_out_is_said_and_grey():
    result = visits(**{"Rating (1-5)": ([1, 2, 0], [4, 5])})
    assert answers.notes(result)[0].endswith("Left out as no answer: 10 rows with “0”.")
    assert [bars.name for bars in plots.breakdown(result, "Rating (1-5)").data] == ["1", "2", "4", "5", "0"]


@pytest.mark.parametrize(
    ("heading", "bad", "good", "reason"),
    [
        ("Schulnote", [5, 6], [1, 2], "texts"),
        ("score", [4, 5], [1, 2], "texts"),
        ("Note", ["5 - mangelhaft", "4 - ausreichend"], ["1 - sehr gut", "2 - gut"], "labels"),
        ("csat", ["4", "5 (not at all satisfied)"], ["1 (very satisfied)", "2"], "labels"),
        ("满意度", ["4 不满意", "5 非常不满意"], ["1 非常满意", "2 满意"], "labels"),
    ],
)
def test_where_the_lowest_rating_is_best_praise_makes_the_mean_better(heading, bad, good, reason):
    result = visits(**{heading: (bad, good)})
    harm, gain = sentences(result, "rating")
    assert re.search("“Topic 0” .* where 1 is best.* makes the overall mean worse", harm)
    assert re.search("“Topic 1” .* makes the overall mean better", gain)
    assert re.search(f"the lowest is best, as .* {reason}", answers.notes(result)[0])
    assert "worse" in plots.rating_pull(result).layout.title.text
    assert "pulls the" not in report_words(crosstopic.export(result, "html"))


def test_the_scale_of_one_column_is_not_applied_to_another():
    result = visits(grade=([5, 6], [1, 2]), nps=([0, 1], [9, 10]))
    chosen = answers.choose_columns(result, rating_column="grade", rating_scale="1-6", best_rating="lowest")
    assert answers.ratings(chosen, "nps").attrs == {
        "column": "nps",
        "mean": 5,
        "scale": (0, 10),
        "best": "highest",
    }


def test_grades_beside_neutral_texts_bring_a_question_and_the_answer_is_saved():
    result = result_of([30, 30], Note=cycled([1, 2], 30) + cycled([5, 6], 30))
    assert answers.findings(result) == []
    assert "`best_rating`" in question(result)
    crosstopic.analyses.save(answers.choose_columns(result, best_rating="lowest", rating_scale="1-6"), "grades")
    table = answers.ratings(crosstopic.analyses.load("grades"))
    assert (table.index.tolist(), table.attrs["best"], table.attrs["scale"]) == ([1, 0], "lowest", (1, 6))


def rising(early, late, **others):
    """Topic 0 has 5 of the 65 rows at the early dates, and 55 of the 115 at the late ones."""
    dates = cycled(early, 5) + cycled(late, 55) + cycled(early, 60) + cycled(late, 60)
    return result_of([60, 120], **{name: cycled(cells, 180) for name, cells in others.items()}, when=dates)


@pytest.mark.parametrize(
    ("early", "late", "said"),
    [
        (
            ["2025-02-01T00:00:00+09:00", "2025-03-01T00:00:00+09:00"],
            ["2025-04-01T00:00:00+09:00"],
            "before April 2025",
        ),
        (
            ["2025-01-31T23:30:00-08:00"],
            ["2025-06-30T23:30:00-07:00"],
            "in January 2025, the first month, to 48% in June",
        ),
        ([2021, 2022], [2023.0, "2024.0"], "before 2023 to 48%"),
        (["2024-Q3", "2024-Q4"], ["Q1 2025", "Q2 2025"], "before Q1 2025 to 48%"),
        (["Jan 2025"], ["Feb 2025", "Mar 2025"], "in January 2025, the first month, to 48% from then on"),
    ],
)
def test_dates_count_as_written_and_at_their_own_precision(early, late, said):
    assert f"“Topic 0” rose from 8% of 65 texts {said}" in sentences(rising(early, late), "trend")[0]


@pytest.mark.parametrize("placeholder", ["1970-01-01 01:00:00", "1899-12-30", "2000-01-01", "2099-12-31", "2025"])
def test_placeholders_and_vague_dates_make_no_trend(placeholder):
    result = result_of([90, 60], date=[placeholder] * 30 + cycled(MONTHS, 120))
    assert answers.findings(result) == []
    assert "Left out: 30 rows" in answers.notes(result)[0]
    assert insights.over_time(result).shape == (2, 6)


def test_one_mistyped_date_is_left_out_and_settles_nothing():
    days = [f"{day}/0{month}/2025" for month in range(1, 7) for day in range(11, 21)]
    result = result_of([62], date=[*days, "04/23/2025", "15/03/2052"])
    assert answers.trends(result).attrs == {"column": "date", "by": "month", "rows": [10] * 6}


@pytest.mark.parametrize("late", [["01/04/2025", "01/09/2025"], ["25/04/2025", "09/27/2025"]])
def test_unclear_dates_bring_a_question_and_not_the_verdict_that_nothing_differs(late, tmp_path):
    result = rising(["01/02/2025"], late)
    assert "`day_first`" in question(result)
    words = report_words(crosstopic.export(result, "html", columns=["when"]))
    assert "Trends were not tested" in words
    assert "No difference" not in words
    assert "rose from 8%" in answers.findings(result, day_first=True)[0].sentence


@pytest.mark.parametrize(
    ("other", "cells"),
    [
        ("date_of_birth", ["1961-05-17", "1999-10-02"]),
        ("syntymäaika", ["1961-05-17", "1999-10-02"]),
        ("signup_date", ["2024-05-17", "2024-10-02"]),
        ("lastUpdated", ["2025-08-17", "2025-10-02"]),
    ],
)
def test_the_date_of_the_text_is_taken_over_one_that_stands_before_it(other, cells):
    result = rising(MONTHS[:3], MONTHS[3:], **{other: cells})
    assert sentences(result, "trend")[0].endswith("by the dates in “when”.")
    assert insights.date_columns(result) == ["when", other]


def test_a_date_of_birth_alone_gives_no_trend():
    result = result_of([30, 30], Geburtsdatum=["1961-05-17"] * 30 + ["1999-10-02"] * 30)
    assert answers.findings(result) == []
    assert "`date_column`" in question(result)


def test_findings_charts_and_the_report_share_the_chosen_column_order_and_period():
    seen = cycled(["02/01/2025", "03/04/2025", "05/09/2025"], 60)  # eight months, if the day is first
    result = result_of([30, 30], created=cycled(["2023-01-05", "2023-01-20"], 60), seen=seen)
    chosen = answers.choose_columns(result, date_column="seen", day_first=True)
    table = insights.over_time(chosen)
    assert (table.attrs["period"], table.columns[0], table.shape[1]) == ("month", datetime(2025, 1, 1), 9)
    assert answers.trends(chosen).attrs["by"] == "month"
    words = report_words(crosstopic.export(chosen, "html", columns=["created", "seen"]))
    assert ("from 2 January 2025 to 5 September 2025" in words, words.count("Texts per")) == (True, 1)
    quarters = answers.choose_columns(chosen, period="quarter")
    assert insights.over_time(quarters).shape[1] == len(answers.trends(quarters).attrs["rows"]) == 3


def test_fewer_blank_rows_make_no_topic_rise():
    dates = (cycled(MONTHS[:3], 12) + cycled(MONTHS[3:], 48)) * 2 + cycled(MONTHS[:3], 120)
    result = with_texts(result_of([60, 60], 120, date=dates), [f"Text {n}" for n in range(120)] + [""] * 120)
    assert answers.findings(result) == []
    assert answers.trends(result).loc[0].tolist()[1:] == [0.5] * 6
    assert "120 rows with no text" in answers.notes(result)[-1]


def copies(times, **columns):
    """Two topics of twenty rows, whose plans differ by no more than chance. Each row comes so many times."""
    columns["plan"] = ["A"] * 13 + ["B"] * 7 + ["A"] * 7 + ["B"] * 13
    result = result_of(
        [20 * times] * 2, **{name: np.repeat(cells, times).tolist() for name, cells in columns.items()}
    )
    return with_texts(result, ["Too slow"] * 20 * times + ["Fine"] * 20 * times)


@pytest.mark.parametrize(
    "record",
    [
        {"id": range(40)},
        {"ResponseId": [f"R_{n}" for n in range(40)]},
        {"Zeit": [str(datetime(2025, 3, 1, 9) + timedelta(minutes=n * 7 % 40)) for n in range(40)]},
    ],
)
def test_a_record_that_was_imported_again_counts_once_and_is_still_exported(record):
    result = copies(5, **record)
    assert answers.findings(result) == []
    assert len(json.loads(crosstopic.export(result, "json"))["documents"]) == 200


@pytest.mark.parametrize("columns", [{}, {"shop_id": cycled(range(8), 40)}, {"day": cycled(MONTHS, 40)}])
def test_equal_answers_without_an_id_of_their_own_are_different_people(columns):
    assert any("where “plan” is “A”: 65%" in sentence for sentence in sentences(copies(5, **columns), "group"))


def waves(late_share_of_students):
    """Topic 0 has 40% of the students' texts and 5% of the staff's. In the late wave there are fewer students."""
    cells = {(True, "student"): 160, (False, "student"): 240, (True, "staff"): 20, (False, "staff"): 380}
    rows = [(has, who, "2024-05-06") for (has, who), n in cells.items() for _ in range(n)]
    late = {(True, "student"): late_share_of_students, (False, "student"): 100 - late_share_of_students}
    late |= {(True, "staff"): 35 * late_share_of_students // 40, (False, "staff"): 665}
    rows += [(has, who, "2025-05-06") for (has, who), n in late.items() for _ in range(n)]
    has, who, dates = zip(*sorted(rows, reverse=True), strict=True)
    return result_of([sum(has)], len(has) - sum(has), role=who, date=dates)


@pytest.mark.parametrize("chosen", [None, ["role"]])
def test_two_waves_are_compared_within_the_groups(chosen):
    same, fallen = (answers.choose_columns(waves(share), group_columns=chosen) for share in (40, 8))
    assert sentences(same, "trend") == []
    assert "No change is stated for “Topic 0”: the mix of “role” changed" in answers.notes(same)[-1]
    assert "“Topic 0” fell from 22%" in sentences(fallen, "trend")[0]
    assert "“Topic 0” fell from 22%" in answers.findings(same, group_columns="-")[0].sentence


def test_a_column_that_only_repeats_the_topics_hides_no_trend():
    assert sentences(rising(MONTHS[:3], MONTHS[3:], queue=["Billing"] * 60 + ["Sales"] * 120), "trend")


GERMAN = [f"Die Rechnung Nummer {n} ist leider immer noch nicht angekommen" for n in range(150)]
ENGLISH = [f"I am still waiting for the invoice with the number {n}" for n in range(4)]


def test_a_word_or_two_take_the_language_of_nearly_all_the_texts_but_not_in_a_real_mix():
    short = ["Toller Service 👍", "ok", "Super Team", "Tadellos"]
    assert detect_languages([*GERMAN, *ENGLISH, *short], [""] * 158)[150:] == ["en"] * 4 + ["de"] * 4
    mixed = [*GERMAN[:12], *ENGLISH, "Thank you", "Vielen Dank"]
    assert detect_languages(mixed, [""] * 18)[16:] == ["en", "de"]


def test_no_finding_rests_on_the_language_that_short_texts_were_given():
    result = with_texts(result_of([40, 80]), ["ok", "Top"] * 20 + GERMAN[:40] + ENGLISH * 10)
    result.languages[:80] = ["de"] * 80
    assert answers.findings(result) == []
    assert insights.one_language_topics(result) == []


@given(st.integers(0, 1000), st.sets(st.sampled_from(["stars", "score", "date", "seen", "plan"])), st.booleans())
def test_the_reports_findings_are_the_pages_on_the_columns_that_it_holds(seed, kept, is_chosen):
    """The effects are weak, so that many a finding depends on how many columns share the risk."""
    random, topic = np.random.default_rng(seed), np.repeat([0, 1, 2], 40)

    def leaning(steps):
        return (random.integers(0, steps, 120) + topic * (random.random(120) < 0.6)).tolist()

    days = {name: [str(date(2025, 1 + n, 9)) for n in leaning(6)] for name in ("date", "seen")}
    ratings = {name: [1 + n for n in leaning(3)] for name in ("score", "stars")}
    result = result_of([40, 40, 40], **ratings, **days, plan=[f"Secret {n}" for n in leaning(2)])
    if is_chosen:
        result = answers.choose_columns(result, rating_column="score", date_column="seen")
    expected = [vars(finding) for finding in answers.findings(result) if finding.column in kept]
    assert json.loads(crosstopic.export(result, "json", columns=kept))["findings"] == expected
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("crosstopic.exports.report.text_map", lambda _: None)  # which takes seconds
        report = crosstopic.export(result, "html", columns=kept)
    shown = re.findall(r'class="ct-finding">.*?<span>(.*?)</span>', report.decode())
    assert sorted(map(unescape, shown)) == sorted(f.sentence for f in digest(result).findings if f.column in kept)
    assert (b"Secret" in report) == ("plan" in kept)


def test_a_report_holds_by_default_the_rating_and_the_date_but_no_group_that_was_not_chosen():
    result = visits(stars=([1, 2], [4, 5]), ward=(["Oncology"], ["Dental"]), date=(MONTHS, MONTHS))
    report = crosstopic.export(result, "html")
    assert sentences(result, "rating")[0] in report_words(report)
    assert "Not shown: 2 findings on columns that were left out" in report_words(report)
    assert not re.search(b"Oncology|ward", report)
    assert b"Oncology" in crosstopic.export(answers.choose_columns(result, group_columns=["ward"]), "html")


def test_a_report_of_split_texts_holds_each_whole_text_once():
    texts = [" ".join(f"Parcel {n} of lorry {lorry} was late." for n in range(40)) for lorry in "AB"]
    rows = [{"text": text, "memo": f"A memo on text {n}"} for n, text in enumerate(texts)]
    result = crosstopic.cluster(rows, text_column="text", method="fast", split=True, k=2, keep_clutter=True)
    report = crosstopic.export(result, "html", columns=["memo"]).decode()
    assert [report.count(part) for part in (*texts, "A memo on text 0")] == [1, 1, 1]

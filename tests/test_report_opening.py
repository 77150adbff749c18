"""The answer with which the report opens, the order of the findings, and checked figures."""

import json
import re
from dataclasses import replace
from html import unescape

import numpy as np
import pytest

import crosstopic
from crosstopic import answers
from crosstopic.answers.overall import overall_rating
from crosstopic.data.baseline import Baseline
from crosstopic.data.classifier import Answer, CheckedShare
from crosstopic.data.clusters import KeyPoint
from crosstopic.data.documents import Passage
from crosstopic.display.digest import digest
from crosstopic.exports.report_charts import heat_maps
from crosstopic.insights.heat_maps import heat_map
from support.results import result_of


@pytest.fixture(autouse=True)
def without_the_map(monkeypatch):
    monkeypatch.setattr("crosstopic.exports.report.text_map", lambda _: None)  # it takes seconds


def words(result, part="header", **choices):
    report = crosstopic.export(replace(result, known_confidence=[1.0] * result.size), "html", **choices).decode()
    html = re.sub(r"(?s)<script.*?</script>|</?bdi>", "", re.search(f"(?s)<{part}.*</{part}>", report)[0])
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def test_the_opening_says_how_the_rating_moved_and_which_topic_harms_it():
    dates = ["2025-01-09", "2025-02-11"] * 20 + ["2025-06-20"] * 40
    result = result_of([40, 40], stars=[1, 1, 3, 3] * 10 + [4, 5] * 20, date=dates)
    opening = words(result)
    assert "They date from 9 January 2025 to 20 June 2025." in opening
    assert "It rose from 2.0 before June 2025 to 4.5 in June 2025, the last month." in opening
    assert "25% are 1 and 25% are 5. “Topic 0” harms the mean most" in opening
    assert "“Topic 0” fell from 100%" in opening
    assert "estimates" in opening
    assert not re.search("2025|stars|rose", words(result, columns=[]))


def test_random_ratings_are_seldom_said_to_move():
    random, moved = np.random.default_rng(0), 0
    for _ in range(100):
        dates = [f"2025-{month:02}-09" for month in random.integers(1, 13, 120)]
        said = overall_rating(result_of([120], stars=random.choice([1, 4, 5, 5], 120).tolist(), date=dates))
        moved += "did not clearly" not in said
    assert moved <= 8


def test_the_rating_is_compared_with_the_counted_rows_of_the_earlier_period():
    earlier = Baseline(
        50, [], [0] * 40, uncounted=list(range(40, 50)), groups={"stars": ["1", "2"] * 20 + ["5"] * 10}
    )
    result = replace(result_of([40], stars=[4, 5] * 20), baseline=earlier)
    assert "It rose from 1.5 in the earlier period to 4.5 in this one." in overall_rating(result)


def test_findings_that_repeat_a_column_or_rate_praise_highly_are_only_counted():
    sections = [name for name in "ABCDE" for _ in range(30)]
    result = result_of([30] * 5, section=sections, stars=[1] * 60 + [5] * 90)
    shown = digest(result)
    assert len(answers.findings(result)) == 10
    assert [(finding.kind, finding.topic) for finding in shown.findings] == [("rating", 0), ("rating", 1)]
    assert re.match("Not listed: 3 findings on topics that are rated well.*; 5 .* “section”", shown.remarks[-1])


def test_a_mixed_topic_gets_no_finding_and_a_doubtful_one_comes_later_with_its_keywords():
    result = result_of([40, 30, 30, 200], stars=[1] * 100 + [5] * 200)
    result.clusters[0] = replace(result.clusters[0], fit=0.1)
    result.clusters[2] = replace(result.clusters[2], named_by="mixed")
    doubtful, sure = sorted(digest(result).findings, key=lambda finding: finding.topic)
    assert (doubtful.topic, sure.topic) == (0, 1)
    assert doubtful.sentence.endswith("The name is doubtful; the keywords are “Topic 0” and “word”.")
    assert digest(result).findings == [sure, doubtful]


def test_no_verdict_denies_a_finding_that_is_not_listed():
    result = result_of([8, 200], plan=["Free"] * 10 + ["Team"] * 198)
    result.clusters[1] = replace(result.clusters[1], named_by="mixed")
    assert answers.findings(result)
    assert (digest(result).findings, digest(result).verdict) == ([], "")


def test_a_column_that_repeats_the_language_gives_no_second_finding():
    codes = ["de"] * 30 + ["en"] * 60 + ["de"] * 10
    result = result_of([40, 60], site=[f"shop.{code}" for code in codes])
    result.documents[:] = [replace(one, language=code) for one, code in zip(result.documents, codes, strict=True)]
    result.languages[:] = codes
    assert sorted(finding.kind for finding in answers.findings(result)) == ["group"] * 2 + ["language"] * 2
    assert [finding.kind for finding in digest(result).findings] == ["language"] * 2


def test_a_trend_is_joined_with_the_version_of_that_time():
    days = ["2025-03-03"] * 30 + ["2025-03-04", "2025-03-05"] * 35 + ["2025-03-03"] * 10
    result = result_of([40, 70], date=days, version=["old" if day.endswith("3") else "new" for day in days])
    finding = digest(result).findings[0]
    assert re.search("fell from 75% .* where “version” is “old”", finding.sentence)


def test_a_share_that_fell_only_because_another_topic_grew_is_not_listed():
    months = ["2025-01-09", "2025-02-11"]
    result = result_of([400, 200, 200], date=[months[1]] * 400 + months * 200)
    assert [finding.topic for finding in answers.findings(result)] == [0, 1, 2]
    assert [finding.topic for finding in digest(result).findings] == [0]


def test_the_opening_does_not_name_the_languages_of_a_few_texts():
    result = result_of([99])
    result.languages[0] = "id"
    assert "99 texts (mostly in English) were" in words(result)


def test_the_opening_says_that_dates_are_unclear_and_not_that_there_are_none():
    result = result_of([20, 20], date=["13/01/2022", "1/18/2022", "25/02/2022", "2/27/2022"] * 10)
    assert "Not tested: the dates can be read in more than one way." in words(result)


def test_the_opening_tells_rows_with_no_answer_from_texts_that_fit_no_topic():
    result = result_of([30, 30], 40)
    result.documents[75:] = [replace(document, snippet="") for document in result.documents[75:]]
    result = replace(
        result, collection=replace(result.collection, distinct=[*range(75)], position=[*range(75), *[-1] * 25])
    )
    assert re.search("25% of the rows give no answer.* 15% of the texts are in no topic", words(result))


def test_the_opening_names_the_topics_that_have_no_tile():
    assert "Smaller topics “Topic 4” (10%) and “Topic 5” (5%)." in words(result_of([30, 20, 20, 15, 10, 5]))


def test_a_translated_point_is_shown_within_the_translation_of_its_text():
    german = ["Der Kaffee schmeckt wirklich gut.", "Das Paket kam viel zu spät."]
    english = ["The coffee tastes really good.", "The parcel came much too late."]
    points = [
        replace(point, translations={"en": Passage("", text)})
        for point, text in zip(crosstopic.split([" ".join(german)]), english, strict=True)
    ]
    result = result_of([1, 1])
    result = replace(result, collection=replace(result.collection, documents=points, languages=["de"] * 2))
    result = replace(result, known_confidence=[1.0] * 2)
    report = crosstopic.export(result, "html").decode()
    assert f'<i><span class="ct-around">{english[0]} </span>{english[1]}</i>' in report
    data = json.loads(re.search('(?s)id="data">(.*?)</script>', report)[1])
    whole, start, end = data["rows"]["1"]["translated_within"]
    assert (data["shared"][whole], start, end) == (" ".join(english), 31, 61)


def test_a_column_with_many_values_gets_a_heat_map_of_each_values_own_texts():
    outlets = ["Post"] * 6 + [f"Blog {letter}" for letter in "ABCDEFGHIJKLMN"] + ["Post"] * 2 + ["Mail"] * 18
    [heat] = heat_maps(result_of([20, 20], outlet=outlets))
    assert (heat.rows, heat.left_out) == ([("Mail", 18, [0, 18]), ("Post", 8, [6, 2])], 14)


def test_a_narrowed_heat_map_counts_only_those_texts_and_needs_two_values():
    result = result_of([20, 20], outlet=["Post", "Mail"] * 20)
    assert heat_map(result, "outlet", 8, range(14, 25)).rows == [("Post", 6, [3, 3]), ("Mail", 5, [3, 2])]
    assert heat_map(result, "outlet", 8, range(0, 40, 2)) is None


def test_a_search_opens_with_what_only_one_language_says():
    result = result_of([4, 4])
    result.languages[2:] = ["zh"] * 6
    result.documents[:] = [replace(document, url="https://example.org") for document in result.documents]
    result = replace(result, settings=replace(result.settings, query="apple"))
    assert "Only results in Chinese are about “Topic 1”." in words(result)


def test_a_search_in_nearly_one_language_does_not_list_that_languages_topics():
    result = result_of([57, 3])
    result.languages[57:] = ["de"] * 3
    result.documents[:] = [replace(document, url="https://example.org") for document in result.documents]
    said = words(replace(result, settings=replace(result.settings, query="apple")))
    assert "Only results in German are about “Topic 1”." in said
    assert "Only results in English" not in said


def test_key_points_doubt_and_aspects_are_in_the_report():
    result = result_of([6, 3])
    [topic, other] = result.clusters
    aspect = replace(other, id=2, label="An aspect", members=[0, 1])
    result.clusters[0] = replace(
        topic, fit=0.1, key_points=[KeyPoint("It is late", 4, [0, 1, 2, 3], "en")], children=[aspect]
    )
    assert "Topic 0 doubtful name “It is late”" in words(result)
    assert "“It is late” 4 An aspect 2" in words(result, "body")


def test_a_checked_share_takes_the_place_of_the_estimate_and_qualifies_its_findings():
    result = replace(
        result_of([40, 40], stars=[1] * 40 + [5] * 40),
        answers=(*(Answer(row, (0,), is_check=True) for row in range(30)), Answer(70, (1,), "/models/big.gguf")),
        checked={0: CheckedShare(0.4, 0.31, 0.52, 20, 0.75, 0.53, 0.89)},
    )
    page = words(result, "body")
    assert "40% checked: 31% to 52% Topic 0" in page
    assert "50% estimate Topic 1" in page
    assert "A person checked 30 texts, drawn at random." in page
    assert "1 model-labelled answer" in page
    assert answers.findings(result)[0].sentence.endswith("had put in this topic, 75% belonged (53% to 89%).")
    result = replace(result, known_confidence=[1.0] * 80)
    assert b"big.gguf" not in crosstopic.export(result, "html")
    assert list(result.to_frame()["answered_by"][[0, 50, 70]]) == ["person (check)", "", "model: /models/big.gguf"]

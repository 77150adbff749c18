import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import crosstopic
from crosstopic import CrosstopicError, analyses, result_sets, study
from crosstopic.reading.samples import sample
from crosstopic.saving import drafts
from crosstopic.storage.database import store
from crosstopic.storage.folders import data_folder
from support.data import TEXTS, run_cli

# Written by the first release, with scores made up for the test. It must never be written again.
FIRST_RELEASE = Path(__file__).parent / "fixtures" / "store_version_1.sqlite"
PROBLEMS = (("parcel", "arrived late"), ("invoice", "charged tax twice"))


def test_a_store_from_the_first_release_opens_whole():
    shutil.copy(FIRST_RELEASE, data_folder() / "crosstopic.sqlite")
    found = result_sets.load("apple")
    assert (len(found), found.query_translations, found[0].columns["rank"]) == (
        12,
        {"en": "apple", "zh": "苹果"},
        1,
    )
    analysis = analyses.load("edited")
    assert (analysis.find(0).label, len(analysis.find(1).children), analysis.settings.excluded_words) == (
        "Renamed",
        2,
        ("tree",),
    )
    assert len(analysis.topics.scores) == len(analysis.collection.distinct)
    assert crosstopic.export(analysis, "html")
    first, second = study.evaluators_of("pilot")
    assert (first.ratings[1][:3], second.ratings) == ((7, 4, "made up for the test"), {})
    assert study.analyse_study("pilot")["completion"][0]["rated"] == 2


def test_a_store_of_version_2_opens_whole():
    shutil.copy(FIRST_RELEASE.with_name("store_version_2.sqlite"), data_folder() / "crosstopic.sqlite")
    assert result_sets.load("july").reading.text_column == "review"
    july = analyses.load("july")
    assert (july.size, july.baseline.size, july.collection.is_split) == (20, 40, True)
    assert "Delivery" in [cluster.label for cluster in july.clusters]
    assert len(july.confidence) == len(july.documents) > 20
    assert crosstopic.export(july, "html")
    draft = drafts.load("edited")
    assert (draft.find(0).label, draft.clutter, draft.settings.ignore) == ("Renamed", {"links": 15}, ("Acme",))
    assert draft.find(1).fit > 0.5
    assert len(draft.settings.options["vectors"]) == 15


def test_a_store_of_version_3_opens_whole():
    shutil.copy(FIRST_RELEASE.with_name("store_version_3.sqlite"), data_folder() / "crosstopic.sqlite")
    assert [(e.number, e.note, len(e.ratings)) for e in study.evaluators_of("pilot")] == [
        (1, "Desk 4", 1),
        (3, "", 0),
    ]
    settings = study.settings_of("pilot")
    assert (settings["Removed"], settings["Words and phrases to ignore"]) == ("evaluator 2 with 1 rating", "Acme")
    assert study.notices(study.load_study("pilot")) == ["“apple” has 1 translation marked as doubtful."]


def test_a_store_of_version_4_opens_whole():
    shutil.copy(FIRST_RELEASE.with_name("store_version_4.sqlite"), data_folder() / "crosstopic.sqlite")
    [evaluator] = study.evaluators_of("pilot")
    assert (list(evaluator.ratings), evaluator.entered(2)[:3]) == ([1], (None, 4, "made up for the test"))
    assert study.settings_of("pilot")["Methods compared words in"] == "English"
    assert [(d.text, d.columns["stars"]) for d in result_sets.load("points")] == [
        ("The room was clean.", 4),
        ("The lift was broken.", 4),
    ]


def test_categories_that_were_stored_without_a_classifier_can_be_taught_and_assigned_to():
    shutil.copy(FIRST_RELEASE.with_name("store_version_4_categories.sqlite"), data_folder() / "crosstopic.sqlite")
    june = analyses.load("june")
    assert sorted(june.find(june.assignments[0]).members) == [0, 1, 2, 3, 4]
    taught = crosstopic.review.teach(june, {0: ["Tennis"]})
    assert taught.assignments[:6] == [june.assignments[10], *june.assignments[1:6]]
    august = crosstopic.assign(analyses.load("july"), ["A Wimbledon tennis final", "Floods in the valley"])
    assert [august.find(id).label for id in august.assignments] == ["Tennis", "Floods"]


def test_a_reviewed_analysis_opens_whole():
    shutil.copy(FIRST_RELEASE.with_name("store_version_4_reviewed.sqlite"), data_folder() / "crosstopic.sqlite")
    june = analyses.load("june")
    assert june.collection.wordings == {}
    shares = crosstopic.review.shares(june).set_index("label")
    assert shares.loc[["Coffee", "Tennis", "Floods"], "high"].tolist() == pytest.approx([5 / 15, 6 / 15, 0])
    assert [answer.model for answer in june.answers[:2]] == ["", "a model"]
    assert crosstopic.assign(june, ["A Wimbledon tennis final"]).assignments == [june.assignments[10]]
    assert len(analyses.load("july").baseline.answers) == 15


def everything_stored():
    with store() as db:
        rows = db.execute("SELECT content FROM analyses UNION ALL SELECT content FROM drafts").fetchall()
    return " ".join(gzip.decompress(content).decode() for (content,) in rows)


def test_deleting_an_analysis_removes_its_texts_from_later_periods_which_keep_their_counts():
    june = [f"The {thing} of order {n} {fault}" for n in range(700, 706) for thing, fault in PROBLEMS]
    earlier = crosstopic.cluster(june, method="rb", k=2)
    july = crosstopic.assign(earlier, ["My parcel arrived late again", "A late parcel arrived today"])
    august = crosstopic.assign(july, ["This parcel arrived very late", "Another parcel arrived late"])
    for name, result in {"june": earlier, "june again": earlier, "july": july}.items():
        analyses.save(result, name)
    drafts.save(august, "august")

    assert analyses.delete("june again") == []  # June is still stored
    assert any(topic.examples for topic in analyses.load("july").baseline.topics)
    assert analyses.delete("june") == ["july", "august"]
    assert [text for text in june if text in everything_stored()] == []
    reopened = analyses.load("july")
    assert crosstopic.export(reopened, "json") == crosstopic.export(july, "json")
    assert sum(len(topic.rows) for topic in reopened.baseline.topics) == 12
    assert crosstopic.assign(reopened, ["The parcel arrived late", "Late parcel"]).size == 2


def test_the_command_says_what_deleting_removed_and_what_stays():
    june = crosstopic.cluster(TEXTS, method="rb", k=3)
    analyses.save(june, "june")
    analyses.save(crosstopic.assign(june, ["Fresh coffee beans", "Strong espresso coffee"]), "july")
    said = " ".join(run_cli("analyses", "delete", "june").stderr.split())
    assert all(part in said for part in ("removed from 1 later period", "names and sizes", "cached translations"))


def test_a_damaged_analysis_can_be_deleted_and_stops_no_other_from_going():
    for name in "abc":
        analyses.save(crosstopic.cluster(["red apples", "green apples"], method="rb", k=1), name)
    with store() as db:
        db.execute("UPDATE analyses SET content = x'00' WHERE name = 'b'")
    analyses.delete("a")
    analyses.delete("b")
    assert [entry.name for entry in analyses.entries()] == ["c"]


def test_a_long_text_is_stored_once_for_all_its_points():
    text = " ".join(f"Room {number} was cold." for number in range(300))
    points = crosstopic.split([{"text": text, "stars": 2}, {"text": "Fine. Thanks.", "point": "x"}], True)
    assert result_sets.load(result_sets.save(points, "points")) == points
    with store() as db:
        assert len(gzip.decompress(db.execute("SELECT content FROM result_sets").fetchone()[0])) < 20 * len(text)


def test_saving_and_reopening_changes_no_export():
    result = crosstopic.cluster(sample("microblog"), method="nmf", options={"enrich": "fr", "gamma": "fr=2"})
    reopened = analyses.load(analyses.save(result, "a'; DROP TABLE analyses; --"))
    assert reopened.topics == result.topics
    for format in ("json", "csv", "html"):
        assert crosstopic.export(reopened, format) == crosstopic.export(result, format)


def test_a_name_is_overwritten_only_on_request_and_can_be_deleted():
    result_sets.save(sample("apple"), "mine")
    with pytest.raises(CrosstopicError, match="exists already"):
        result_sets.save(sample("jaguar"), "mine")
    assert result_sets.load("mine") == sample("apple")
    result_sets.save(sample("jaguar"), "mine", replace=True)
    assert [entry[:3] for entry in result_sets.entries()] == [("mine", "jaguar", 80)]
    result_sets.delete("mine")
    with pytest.raises(CrosstopicError, match="no result set 'mine'"):
        result_sets.load("mine")


def test_a_newer_or_damaged_store_is_refused_and_left_alone():
    path = data_folder() / "crosstopic.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(CrosstopicError, match="newer Crosstopic"):
        analyses.entries()
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(CrosstopicError, match="Cannot use"):
        analyses.entries()
    assert path.read_bytes() == b"not a database" * 100


def test_the_list_counts_a_split_text_as_one_row():
    both = "The parcel came three weeks late. The coffee tastes wonderful."
    result = crosstopic.cluster([both, both, "The invoice is wrong."], method="fast", split=True)
    analyses.save(result, "points")
    assert (len(result.documents), analyses.entry("points").rows) == (5, 3)

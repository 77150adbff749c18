"""A survey's columns are shown by their questions where their headings are only codes."""

import crosstopic
from crosstopic.columns.deciding import columns_of
from crosstopic.saving import analyses
from crosstopic.storage.shelves import result_sets

QUESTIONS = {"Q1": "How satisfied are you?", "Q2": "Why do you say so?"}
REASONS = ("The parcel arrived late and was torn", "The staff on the phone were friendly and patient")


def survey(tmp_path, name="wave.csv", questions=QUESTIONS):
    header = [["Team", *questions], ["Your team", *questions.values()]]
    header.append([f'"{{""ImportId"":""{code}""}}"' for code in header[0]])
    answers = [["AB"[n % 2], str(n % 5 + 1), f"{REASONS[n % 2]} on day {n}."] for n in range(20)]
    (path := tmp_path / name).write_text("\n".join(map(",".join, header + answers)))
    return path


def test_the_rating_is_found_and_described_by_its_question(tmp_path):
    rating = columns_of(crosstopic.cluster(crosstopic.read(survey(tmp_path)), method="fast")).rating
    assert rating.column == "Q1"
    assert "The ratings in “How satisfied are you?” run from 1 to 5" in rating.note.text


def test_the_questions_are_stored_and_a_heading_that_is_a_word_stays(tmp_path):
    result_sets.save(documents := crosstopic.read(survey(tmp_path)), "wave")
    analyses.save(crosstopic.cluster(documents, method="fast"), "wave")
    assert result_sets.load("wave").wordings == QUESTIONS
    collection = analyses.load("wave").collection
    assert [collection.titled(heading) for heading in ("Team", "Q1")] == ["Team", "How satisfied are you?"]


def test_a_code_that_has_another_question_in_another_file_stays_a_code(tmp_path):
    other = survey(tmp_path, "other.csv", QUESTIONS | {"Q1": "How old is your contract?"})
    assert crosstopic.read([survey(tmp_path), other]).wordings == {"Q2": "Why do you say so?"}

"""Answers from elsewhere: a column of codes, a corrected export, a sheet of questions, a chat model, and flags."""

import csv
import io
import json
import random
from unicodedata import normalize

import openpyxl
import pytest

import crosstopic
from crosstopic import CrosstopicError, ServiceError, editing, review
from crosstopic.answers.vouching import assurance
from crosstopic.progress import Cancelled
from crosstopic.review.chat_teacher import labels_in
from crosstopic.review.codes import codes_in
from support.data import THREE_TOPICS, as_csv, run_cli
from support.servers import chat_reply

NAMES = {"coffee": "Coffee", "mars": "Mars", "tennis": "Tennis, lawn"}
ROWS = [
    {"text": f"{text}, says {source}", "truth": NAMES[topic], "mail": "ann@mail.test"}
    for source in ("Ann", "Bo", "Cem", "Di")
    for topic, texts in THREE_TOPICS.items()
    for text in texts
]
TRUTH = {row["text"]: row["truth"] for row in ROWS}


@pytest.fixture(scope="module")
def result(encoder):
    return crosstopic.cluster(ROWS, text_column="text", categories=list(NAMES.values()), keep_clutter=True)


def answered(result):
    labels = {topic.id: topic.label for topic in review.topics(result)}
    return {answer.row: [labels[id] for id in answer.topics] for answer in result.answers}


def table_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def file_of(rows, **dialect):
    return io.BytesIO(as_csv(rows, **dialect).encode())


@pytest.mark.parametrize(
    ("cell", "codes"),
    [
        (" coffee ", ["Coffee"]),
        ("Mars; COFFEE;", ["Mars", "Coffee"]),
        ("Mars, Coffee", ["Mars", "Coffee"]),
        ("Tennis, lawn", ["Tennis, lawn"]),
        ("Mars, Tennis, lawn", ["Mars", "Tennis, lawn"]),
        ("Mars\r\nTennis, lawn", ["Mars", "Tennis, lawn"]),
        ("Prices, fees", ["Prices, fees"]),
        ('["Mars", "Coffee"]', ["Mars", "Coffee"]),
        ("['Mars', 'Coffee']", ["Mars", "Coffee"]),
        (["Mars"], ["Mars"]),
        (7.0, ["7"]),
        ("None", []),
        ("other", []),
        ("", None),
        ([], None),
        ("n/a", None),
        (float("nan"), None),
    ],
)
def test_a_cell_gives_its_codes_however_they_are_written(result, cell, codes):
    assert codes_in(result, {0: cell}).get(0) == codes


def test_the_codes_of_some_rows_become_categories_and_sort_the_others():
    codes = {"Coffee": "C1", "Mars": "M2", "Tennis, lawn": "T3"}
    rows = [{"text": row["text"], "Code": codes[row["truth"]] * (n < 15)} for n, row in enumerate(ROWS)]
    found = crosstopic.cluster([*rows, {"text": "", "Code": "C1"}], text_column="text", keep_clutter=True)
    taught = review.teach_from_column(found, "code")
    assert list(answered(taught)) == list(range(15))
    assert list(taught.to_frame()["label"])[:60] == [codes[row["truth"]] for row in ROWS]
    assert not taught.checked
    with pytest.raises(CrosstopicError, match="no column 'kode'"):
        review.teach_from_column(found, "kode")


def test_only_the_changed_labels_of_a_sorted_and_filtered_export_are_answers(result):
    rows = table_of(crosstopic.export(result, "csv"))
    rows[0]["label"], rows[7]["label"], rows[12]["label"] = "mars", "Other", "Coffee; Mars"
    random.Random(1).shuffle(rows := rows[:40])
    taught = review.teach_from_file(result, file_of(rows, delimiter=";"))
    assert answered(taught) == {0: ["Mars"], 7: [], 12: ["Coffee", "Mars"]}
    assert answered(review.teach_from_file(taught, file_of(rows))) == answered(taught)


def test_a_corrected_workbook_is_understood_after_its_topics_were_renamed_and_merged(result, tmp_path):
    crosstopic.export(result, path=(path := tmp_path / "topics.xlsx"))
    sheet = (workbook := openpyxl.load_workbook(path))["Texts"]
    sheet.cell(2, [cell.value for cell in sheet[1]].index("label") + 1, "Mars")
    workbook.save(path)
    coffee, mars, tennis = (result.assignments[row] for row in (0, 5, 10))
    later = editing.merge(editing.rename(result, coffee, "Drinks"), [mars, tennis])
    assert answered(review.teach_from_file(later, path)) == {0: ["Mars"]}


def test_a_whole_topic_can_be_relabelled_in_an_export(result):
    rows = table_of(crosstopic.export(result, "rows-csv"))
    changed = [row | {"labels": "Mars"} if row["labels"] == "Coffee" else row for row in rows]
    taught = review.teach_from_file(result, file_of(changed))
    assert answered(taught) == {n: ["Mars"] for n, row in enumerate(rows) if row["labels"] == "Coffee"}


def test_a_text_is_found_in_either_unicode_form_and_is_not_confused_with_a_code():
    texts = ["Mars", "Café", "Un café très fort", "The lander on Mars"]
    short = crosstopic.cluster(texts, categories=["Mars", "Café"])
    rows = [
        {"code": normalize("NFD", "Café"), "said": normalize("NFD", texts[2])},
        {"code": "Mars", "said": texts[3]},
    ]
    assert answered(review.teach_from_file(short, file_of(rows), "code")) == {2: ["Café"], 3: ["Mars"]}


def test_a_corrected_point_of_a_split_text_is_an_answer_for_that_point():
    texts = [f"{a}. {b}." for a, b in zip(THREE_TOPICS["coffee"], THREE_TOPICS["mars"], strict=True)]
    split = crosstopic.cluster(texts, split=True, categories=["Coffee", "Mars"])
    rows = table_of(crosstopic.export(split, "csv"))
    rows[3]["label"] = "Other"
    assert answered(review.teach_from_file(split, file_of(rows))) == {3: []}
    with pytest.raises(CrosstopicError, match="split into points"):
        review.teach_from_column(split, "source_row")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({}, "No label was changed"),
        ({"label": "Cofee"}, "no topic “Cofee”"),
        ({"label": "Mars", "text": "Another text"}, "no text “Another text”"),
        ({"cluster": "-1"}, "column label"),
    ],
)
def test_a_file_that_cannot_be_understood_is_refused_with_the_cause(result, change, message):
    rows = table_of(crosstopic.export(result, "csv"))
    with pytest.raises(CrosstopicError, match=message):
        review.teach_from_file(result, file_of([rows[0] | change, *rows[1:]]))


def test_a_filled_sheet_is_a_check_only_if_it_has_no_gaps(result):
    sheet = [
        q | {"your_answer": TRUTH[q["text"]]} for q in review.questions(result, review.rows_to_check(result, 40))
    ]
    with pytest.raises(CrosstopicError, match=f"row {sheet[3]['row']} is next"):
        review.check_from_file(result, file_of([*sheet[:3], *sheet[4:]]))
    assert not review.teach_from_file(result, file_of(sheet)).checked
    checked = review.check_from_file(result, file_of(sheet[::-1]))
    shares = review.shares(checked).set_index("label").loc[list(NAMES.values())]
    assert ((shares["low"] <= 1 / 3 + 1e-3) & (shares["high"] >= 1 / 3 - 1e-3)).all()
    assert "checked 40 texts" in assurance(review.check_from_file(checked, file_of(sheet)))


@pytest.mark.parametrize(
    ("reply", "labels"),
    [
        ("Price", ["Price"]),
        ("- **price rise**\n- Delivery.", ["Price rise", "Delivery"]),
        ('["Delivery", "Price"]', ["Delivery", "Price"]),
        ("1. Delivery and Price", ["Delivery", "Price"]),
        ("Categories: Delivery", ["Delivery"]),
        ("None.", []),
        ("This is not about Price.", None),
        ("Price is not mentioned.", None),
        ("Prices", None),
        ("", None),
    ],
)
def test_a_reply_is_read_only_if_it_lists_labels(reply, labels):
    assert labels_in(reply, ["Price", "Price rise", "Delivery"]) == labels


def knowing(request):
    if not request.body:
        return {"data": [{"id": "oracle"}]}
    [label] = [label for text, label in TRUTH.items() if text in json.dumps(request.body)]
    return chat_reply(label)


def test_a_chat_model_gets_only_the_rows_that_it_answers_and_checks_nothing(result, serve):
    own = review.teach(result, {0: []})
    taught = review.teach_with_chat(own, 35, (server := serve(knowing)).url)
    sent = json.dumps([request.body for request in server.requests])
    by_model = {answer.row for answer in taught.answers if answer.model == "oracle"}
    assert {n for n, row in enumerate(ROWS) if row["text"] in sent} == by_model
    assert (len(by_model), 0 in by_model, "mail.test" in sent) == (35, False, False)
    assert all(answered(taught)[row] == [ROWS[row]["truth"]] for row in by_model)
    assert not taught.checked
    assert assurance(taught).endswith("1 answer by a person and 35 model-labelled answers.")
    assert review.forget_models(taught).assignments == own.assignments


def test_a_chat_model_that_names_no_topic_is_given_up_after_one_round(result, serve):
    server = serve(lambda request: chat_reply("As a model, I would rather not."))
    with pytest.raises(ServiceError, match="would rather not"):
        review.teach_with_chat(result, 50, server.url, "any")
    assert len(server.requests) == 10


def test_a_text_that_the_chat_model_refuses_is_passed_over(result, serve):
    refused = ROWS[review.rows_to_teach(result, 10)[0]]["text"]
    server = serve(
        lambda request: (400, {"error": "Too long"}) if refused in str(request.body) else knowing(request)
    )
    assert len(review.teach_with_chat(result, 10, server.url).answers) == 9


def test_nothing_more_is_sent_after_cancelling_between_two_rounds(result, serve):
    server, taught = serve(knowing), []

    def progress(*_):
        if taught:
            raise Cancelled

    rounds = review.ChatTeacher(server.url, "oracle").rounds(result, 30, progress)
    taught.append(next(rounds))
    with pytest.raises(Cancelled):
        next(rounds)
    assert len(server.requests) == 10


def test_the_translators_address_is_never_taken_for_the_teachers(result, serve, monkeypatch):
    monkeypatch.setenv("CROSSTOPIC_TRANSLATOR_URL", (server := serve(knowing)).url)
    with pytest.raises(CrosstopicError, match="CROSSTOPIC_CHAT_URL"):
        review.teach_with_chat(result)
    assert not server.requests


def test_the_command_line_teaches_checks_and_keeps_a_failing_models_answers(result, serve, tmp_path):
    crosstopic.analyses.save(result, "a")
    server = serve(lambda request: (401, {"error": "Spent"}) if len(server.requests) > 11 else knowing(request))
    done = run_cli("review", "chat", "a", "--chat-url", server.url)
    assert (done.returncode, "Took 10 model-labelled answers" in done.stderr) == (1, True)
    assert server.url.removeprefix("http://") in done.stderr.splitlines()[0]

    assert "Took 2 answers" in run_cli("review", "teach", "a", "-a", "0=coffee", "-a", "5=Mars").stderr
    run_cli("review", "ask", "a", "--check", "-n", 30, "-o", path := tmp_path / "check.csv")
    sheet = [row | {"your_answer": TRUTH[row["text"]]} for row in table_of(path.read_bytes())]
    path.write_text(as_csv(sheet), "utf-8")
    assert "A person checked 30 texts" in run_cli("review", "check", "a", path).stderr
    shares = json.loads(run_cli("review", "shares", "a", "--format", "json").stdout)
    assert all(one["low"] <= one["share"] <= one["high"] for one in shares)
    assert set(NAMES.values()) <= {one["label"] for one in shares}

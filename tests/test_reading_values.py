"""Frames, arrays and lists, and the choices by which they are read."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import crosstopic
from crosstopic import CrosstopicError, Document
from crosstopic.reading import as_documents
from crosstopic.settings.reading import Reading
from support.data import TEXTS, as_csv
from support.files import snippets

COLUMNS = {"stars": list(range(15)), "comment": TEXTS}
TICKETS = [
    {"text": f"Ticket {number} was opened by phone", "reply": text, "title": "Re: ticket"}
    for number, text in enumerate(TEXTS)
]


@pytest.mark.parametrize(
    "values",
    [
        pd.DataFrame(COLUMNS),
        pd.Series(TEXTS, dtype="category"),
        pd.Index(TEXTS),
        pl.DataFrame(COLUMNS),
        pl.DataFrame(COLUMNS).lazy(),
        pl.Series(TEXTS),
        pa.table(COLUMNS),
        pa.record_batch(COLUMNS),
        pa.array(TEXTS),
        pa.chunked_array([TEXTS[:4], TEXTS[4:]]),
        np.array(TEXTS),
        pd.DataFrame(COLUMNS).to_records(index=False),
        dict(enumerate(TEXTS)).values(),
    ],
    ids=lambda values: f"{type(values).__module__}.{type(values).__name__}",
)
def test_any_frame_or_series_gives_its_rows(values):
    assert snippets(as_documents(values)) == TEXTS


@pytest.mark.parametrize("part", [lambda frame: frame, lambda frame: frame["comment"]])
@pytest.mark.parametrize(
    "index", [range(100, 115), pd.MultiIndex.from_product([["a", "b", "c"], range(5)]), [7] * 15]
)
def test_labels_go_back_to_the_rows_of_a_filtered_frame(index, part):
    frame = pd.DataFrame(COLUMNS, index=index).query("stars != 2").iloc[::-1]
    table = crosstopic.cluster(part(frame), method="fast").to_frame()
    frame["again"] = table["comment" if "comment" in table else "snippet"]
    assert frame["again"].tolist() == frame["comment"].tolist()


@pytest.mark.parametrize(
    ("names", "chosen", "kept"),
    [
        ([0, 1], 1, ["0", "1"]),
        (["note", "note"], "note (2)", ["note", "note (2)"]),
        (pd.MultiIndex.from_tuples([("a", ""), ("b", "c")]), ("b", "c"), ["a", "b.c"]),
    ],
)
def test_any_column_names_will_do(names, chosen, kept):
    frame = pd.DataFrame(COLUMNS).set_axis(names, axis=1)
    documents = as_documents(frame, Reading.of({"text_column": chosen}))
    assert documents[3].columns == dict(zip(kept, [3, TEXTS[3]], strict=True))
    assert snippets(documents) == snippets(as_documents(frame)) == TEXTS


@pytest.mark.parametrize("array", [np.array([TEXTS, TEXTS]), np.zeros((4, 3))])
def test_a_two_dimensional_array_is_refused(array):
    with pytest.raises(CrosstopicError, match="2 dimensions"):
        as_documents(array)


@pytest.mark.parametrize("gap", [pd.NA, pd.NaT, None, float("nan"), np.float32("nan"), np.datetime64("NaT", "s")])
def test_a_missing_value_is_an_empty_row(gap):
    assert snippets(as_documents(["tea", gap, "milk"])) == ["tea", "", "milk"]
    assert snippets(as_documents([{"text": "tea"}, {"text": gap}])) == ["tea", ""]


def test_the_input_language_is_declared_for_every_kind_of_value():
    german = Reading(input_language="German")
    for values in (
        ["Gift"],
        [{"text": "Gift", "lang": "en"}],
        [Document("", "Gift"), "Rat"],
        as_documents(["Gift"]),
    ):
        documents = as_documents(values, german)
        assert ({d.language for d in documents}, documents.reading.input_language) == ({"de"}, "de")


def test_another_column_can_be_chosen_for_documents_that_are_read_already():
    assert snippets(as_documents(as_documents(TICKETS), Reading(text_column="reply"))) == TEXTS


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"text_col": "a"}, "Did you mean `text_column`"),
        ({"zzz": 1}, "The reading choices are: text_column"),
        ({"header": 0}, "True or False"),
        ({"input_language": "Elvish"}, "not a language"),
    ],
)
def test_a_wrong_choice_is_named(choice, message):
    with pytest.raises(CrosstopicError, match=message):
        crosstopic.read("never opened.csv", **choice)


def test_what_was_found_is_recorded_and_reads_the_file_again(tmp_path):
    (path := tmp_path / "a.csv").write_text(as_csv(TICKETS), encoding="utf-16")
    documents = crosstopic.read(path, text_column="REPLY")
    assert documents.reading.columns == {"text": "reply", "title": "title"}
    assert (documents.reading.header, documents.reading.encoding.lower()) == (True, "utf-16")
    assert crosstopic.read(path, **vars(documents.reading)) == documents


def test_new_texts_are_read_like_the_old_where_they_have_those_columns(tmp_path):
    old = as_documents(TICKETS, Reading(text_column="reply", title_column="-", input_language="en")).reading
    (path := tmp_path / "new.csv").write_text(as_csv(TICKETS))
    for new in (crosstopic.read(path, like=old), as_documents(pd.DataFrame(TICKETS), like=old)):
        assert [(d.text, d.language) for d in new] == [(text, "en") for text in TEXTS]
    changed = crosstopic.read(path, like=old, text_column="text", input_language="-")[0]
    assert (changed.text, changed.language) == ("Ticket 0 was opened by phone", "")
    [other] = as_documents([{"title": "Tee", "body": "Grüner Tee"}], like=old)
    assert (other.text, other.language) == ("Tee\nGrüner Tee", "")

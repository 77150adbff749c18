"""An export of split texts holds each whole text once."""

import csv
import io

import openpyxl
import pytest

import crosstopic
from support.data import TEXTS
from support.files import read, snippets

LETTERS = [". ".join(TEXTS[start::3]) + "." for start in range(3)]
REPLY = "Thank you for writing to us " * 20


@pytest.fixture(scope="module")
def result():
    rows = [{"letter": letter, "shop": "North", "reply": REPLY} for letter in LETTERS]
    return crosstopic.cluster(rows, text_column="letter", split=True, method="fast")


@pytest.mark.parametrize("format", ["csv", "rows-csv", "json", "carrot2-xml"])
def test_each_whole_text_and_long_cell_is_written_once(result, format):
    written = crosstopic.export(result, format).decode()
    assert [written.count(letter) for letter in LETTERS] == [1, 1, 1]
    assert written.count(REPLY.strip()) == 3


def test_the_workbook_has_a_text_beside_its_first_point_only(result):
    sheet = openpyxl.load_workbook(io.BytesIO(crosstopic.export(result, "xlsx")))["Texts"]
    columns = {heading: cells for heading, *cells in sheet.iter_cols(values_only=True)}
    assert columns["letter"] == [cell for letter in LETTERS for cell in (letter, *[None] * 4)]


def test_every_point_keeps_its_short_columns_and_is_read_again(result):
    written = crosstopic.export(result, "csv")
    rows = list(csv.DictReader(io.StringIO(written.decode("utf-8-sig"))))
    assert [(row["shop"], row["source_row"]) for row in rows] == [("North", row) for row in "000001111122222"]
    assert snippets(read("points.csv", written)) == [f"{text}." for start in range(3) for text in TEXTS[start::3]]

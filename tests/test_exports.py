import codecs
import csv
import io
import json
from xml.etree import ElementTree

import openpyxl
import pytest

import crosstopic
from crosstopic import CrosstopicError, editing
from support.data import TEXTS

NASTY = ["=1+1", "@SUM(A1)", "+cmd|x", "-2+3", "\t=1", "</script><script>alert(1)</script>", "bell\x07"]


@pytest.fixture(scope="module")
def result():
    rows = [
        {"snippet": text, "url": "javascript:alert(1)", "=note": NASTY[n % 7], "code": "007", "big": 2**60}
        for n, text in enumerate([*TEXTS, ""])
    ]
    return editing.open_subtopics(editing.rename(crosstopic.cluster(rows, seed=4), 0, "=HYPERLINK(1)"), 1)


def test_csv_has_the_mark_the_columns_and_the_settings_and_no_formula(result):
    data = crosstopic.export(result, "csv")
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert data.startswith(codecs.BOM_UTF8)
    assert header[:8] == ["snippet", "url", "'=note", "code", "big", "language", "cluster", "label"]
    assert [row[2] for row in rows[:5]] == [f"'{text}" for text in NASTY[:5]]
    assert [int(row[6]) for row in rows] == result.assignments
    assert "'=HYPERLINK(1)" in [row[7] for row in rows]
    assert json.loads(rows[0][-1])["seed"] == 4


def test_xlsx_holds_text_as_text(result):
    book = openpyxl.load_workbook(io.BytesIO(crosstopic.export(result, "xlsx")))
    assert [cell.value for cell in book["Texts"][2]][1:5] == ["javascript:alert(1)", "=1+1", "007", str(2**60)]
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f" or cell.hyperlink]
    assert ("seed", 4) in book["Settings"].values


def test_json_has_the_promised_fields(result):
    content = json.loads(crosstopic.export(result, "json"))
    assert {"id", "title", "snippet", "url", "language", "cluster"} <= set(content["documents"][0])
    assert {"id", "label", "keywords", "size"} <= set(content["clusters"][0])
    assert content["documents"][0]["columns"]["=note"] == "=1+1"
    assert sum(cluster["size"] for cluster in content["clusters"]) == 15


def test_carrot2_formats_nest_their_groups(result):
    root = ElementTree.fromstring(crosstopic.export(result, "carrot2-xml"))
    clusters = json.loads(crosstopic.export(result, "carrot2-json"))["clusters"]
    assert (
        [int(d.get("refid")) for d in root.find("group").findall("document")]
        == clusters[0]["documents"]
        == result.find(0).members
    )
    assert root.findall("group")[1].findtext("group/title/phrase") == clusters[1]["clusters"][0]["labels"][0]
    assert root.findtext("document/url") == ""


def test_no_text_can_end_the_reports_script(result):
    assert crosstopic.export(result, "html").count(b"</script>") == 2


@pytest.mark.parametrize("name", ["out.csv", "out.json", "out.xlsx", "out.xml"])
def test_an_export_can_be_read_again(jaguar, name, tmp_path):
    crosstopic.export(jaguar, path=tmp_path / name)
    assert [(d.title, d.snippet, d.url) for d in crosstopic.read(tmp_path / name)] == [
        (d.title, d.snippet, d.url) for d in jaguar.documents
    ]


def test_an_unwritable_path_or_unknown_format_is_named(result, tmp_path):
    with pytest.raises(CrosstopicError, match="Cannot write"):
        crosstopic.export(result, path=tmp_path / "missing" / "out.csv")
    with pytest.raises(CrosstopicError, match="Choose a format"):
        crosstopic.export(result, path=tmp_path / "out.doc")

import codecs
import csv
import io
import json
import re
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from html import unescape
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import crosstopic
from crosstopic import CrosstopicError, editing
from crosstopic.exports import optional_columns
from crosstopic.exports.report_charts import tiles
from support.data import TEXTS, as_csv
from support.results import result_of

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
    assert [
        float(v.get("value")) for v in root.findall("document/field[@key='confidence']/value")
    ] == result.confidence


def test_carrot2_gets_only_the_keys_and_language_codes_that_it_accepts():
    rows = [
        {"snippet": "今天的天气很好，我们去公园散步吧"},
        {"snippet": "Сьогодні чудова погода, ходімо гуляти до парку"},
    ]
    result = crosstopic.cluster([row | {"score": "high"} for row in rows])
    documents = ElementTree.fromstring(crosstopic.export(result, "carrot2-xml")).findall("document")
    assert (result.languages, [document.get("language") for document in documents]) == (
        ["zh", "uk"],
        ["zh_cn", None],
    )
    assert documents[0].find("field[@key='input_score']/value").attrib == {"value": "high"}
    assert list(json.loads(crosstopic.export(result, "carrot2-json"))) == ["clusters"]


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


@pytest.fixture(scope="module")
def customers():
    rows = [
        {"text": text, "url": f"https://ann:hunter2@shop.test/{n}?page=2&access_token=t0ps3cret", "stars": n}
        | {"E-mail": f"customer{n}@mail.test"}
        for n, text in enumerate(TEXTS)
    ]
    rows.append(rows[0] | {"url": "https://shop.test/of-a-copy", "stars": 77, "E-mail": "copy@mail.test"})
    return crosstopic.cluster(rows)


def report_data(report):
    return json.loads(re.search(rb'id="data">(.*?)</script>', report, re.DOTALL)[1])


def test_a_report_holds_no_other_column_no_password_and_no_address_of_a_folded_copy(customers):
    report = crosstopic.export(customers, "html")
    assert not re.findall(b"mail.test|E-mail|stars|ann:|hunter2|t0ps3cret", report)
    data = report_data(report)
    assert sorted(row["snippet"] for row in data["rows"].values()) == sorted(TEXTS)
    assert (data["size"], data["rows"]["3"]["url"]) == (len(TEXTS) + 1, "https://shop.test/3?page=2")
    assert (b"of-a-copy" in report) != (b"shop.test/0" in report)


def test_a_report_holds_no_path_or_server_from_the_settings_or_notices(customers):
    options = {"encoder": "/home/ann/models/private", "granularity": 1}
    notices = ("German: Cannot reach search.corp.test.", "No answer from 10.1.2.3:9200.", "French: No results.")
    result = replace(customers, settings=replace(customers.settings, options=options), notices=notices)
    data = report_data(crosstopic.export(result, "html"))
    assert (data["settings"]["options"], data["notices"]) == ({"granularity": 1}, ["French: No results."])


def test_a_report_shows_the_added_columns_of_every_copy(customers):
    assert optional_columns(customers) == ["stars", "E-mail"]
    report = crosstopic.export(customers, "html", columns=["Stars"])
    assert [["stars", "0, 77"]] in [row["columns"] for row in report_data(report)["rows"].values()]
    assert b"mail.test" not in report


@pytest.mark.parametrize("format", ["csv", "json", "carrot2-xml"])
def test_a_data_format_has_every_column_unless_narrowed(customers, format):
    assert b"customer3@mail.test" in crosstopic.export(customers, format)
    narrow = crosstopic.export(customers, format, columns=["stars"])
    assert (b"mail.test" in narrow, b"stars" in narrow, TEXTS[3].encode() in narrow) == (False, True, True)


def test_an_unknown_column_is_named(customers):
    with pytest.raises(CrosstopicError, match=r"no column 'phone'\. The columns are: text, url, stars, E-mail"):
        crosstopic.export(customers, "html", columns=["phone"])


def with_column(name, cells):
    rows = [{"text": text, name: cells[n % len(cells)]} for n, text in enumerate(TEXTS)]
    return crosstopic.cluster(rows, method="fast")


def second_column(result):
    sheet = openpyxl.load_workbook(io.BytesIO(crosstopic.export(result, "xlsx")))["Texts"]
    return [cell.value for cell in sheet["B"][1:]]


def test_excel_counts_an_emoji_twice_in_cells_headings_and_labels():
    longest = "🦉" * 16_383 + "!"
    fitting = with_column("note", [longest])
    assert second_column(fitting)[0] == longest
    renamed = replace(fitting, clusters=[replace(fitting.clusters[0], label=longest + "!")])
    for result in (with_column("note", [longest + "!"]), with_column(longest + "!", ["x"]), renamed):
        with pytest.raises(CrosstopicError, match="longer than an Excel cell"):
            crosstopic.export(result, "xlsx")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["2026-02-03", ""], [datetime(2026, 2, 3), None]),
        (
            ["2026-02-03T10:00:00+02:00", "2026-02-04 11:30"],
            [datetime(2026, 2, 3, 8), datetime(2026, 2, 4, 11, 30)],
        ),
        (
            [date(2026, 2, 3), time(9, 15), timedelta(hours=30)],
            [datetime(2026, 2, 3), time(9, 15), timedelta(1.25)],
        ),
        (["2026-02-03", "1850-01-01"], [datetime(2026, 2, 3), "1850-01-01"]),
        (["2026-02-03", "2026-02-31"], ["2026-02-03", "2026-02-31"]),
        (["<r>a & b</r>"], ["<r>a & b</r>"]),
    ],
)
def test_a_workbook_holds_dates_as_dates_and_the_rest_as_typed(cells, expected):
    assert second_column(with_column("x", cells))[: len(cells)] == expected


def test_a_frames_timestamps_stay_dates_in_the_workbook_even_after_saving():
    frame = pd.DataFrame({"text": TEXTS, "x": pd.to_datetime(["2026-02-03 10:20:30", None, None] * 5)})
    crosstopic.analyses.save(result := crosstopic.cluster(frame, method="fast"), "dated")
    for each in (result, crosstopic.analyses.load("dated")):
        assert second_column(each)[:2] == [datetime(2026, 2, 3, 10, 20, 30), None]


def table_of(texts, *headings):
    """The first column has the texts, a link column has addresses, and the others have other sentences."""
    rows = [
        {h: f"https://shop.test/{h}/{n}" if h in ("link", "url", "page") else f"{h} of {text}" for h in headings}
        | {headings[0]: text}
        for n, text in enumerate(texts)
    ]
    return io.StringIO(as_csv(rows))


FEED = "".join(f"<item><description>&lt;b&gt;{text}&lt;/b&gt;</description></item>" for text in TEXTS)


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
@pytest.mark.parametrize("columns", [None, []])
@pytest.mark.parametrize(
    ("tables", "choices"),
    [
        ([("review",), ("comment",)], {}),
        ([("snippet", "title", "url"), ("body", "subject", "link")], {}),
        ([("Q7", "text")], {"text_column": "Q7"}),
        ([("Q7", "snippet", "Title")], {"text_column": "Q7", "title_column": "-"}),
        ([("Q7", "Q8", "Q9")], {"text_column": "Q7", "title_column": "Q9"}),
        ([("text", "url", "page")], {"url_column": "page"}),
        ([("Q7", "description")], {"title_column": "Q7", "text_column": "-"}),
        ([("label",)], {}),
        ([("What would you change?",)], {"header": True}),
        (None, {}),
    ],
)
def test_a_table_gives_the_same_texts_however_they_were_found(tables, choices, columns, name, tmp_path):
    files = [table_of(TEXTS[n :: len(tables)], *headings) for n, headings in enumerate(tables or [])]
    for file in files:
        file.name = "in.csv"
    documents = crosstopic.read(files or io.StringIO(f"<rss><channel>{FEED}</channel></rss>"), **choices)
    crosstopic.export(crosstopic.cluster(documents, method="fast"), path=tmp_path / name, columns=columns)
    again = crosstopic.read(tmp_path / name)
    assert [(d.text, d.url) for d in again] == [(d.text, d.url) for d in documents]
    if columns is None:
        for before, after in zip(documents, again, strict=True):
            assert set(filter(None, before.columns.values())) <= set(after.columns.values())


def report_words(report):
    return " ".join(unescape(re.sub(r"<(style|script).*?</\1>|<[^>]*>", "", report.decode(), flags=re.S)).split())


def test_the_report_says_what_was_analysed_and_charts_only_the_added_columns():
    days = ["2025-01-01"] * 4 + ["2025-03-01"] * 6
    result = result_of([6, 3], other=1, label="<i>Topic {}", grade=[1, 5] * 5, day=days)
    words = report_words(crosstopic.export(result, "html", columns=["grade", "day"], title="<b>Spring"))
    assert "<b>Spring 10 texts in English were sorted into 2 topics." in words
    assert "They date from January 2025 to March 2025. 60% estimate <i>Topic 0" in words
    assert str(date.today().year) in words
    assert all(part in words for part in ("Text 6", "Texts per month", "Topics by grade"))
    assert not re.search("per month|grade|2025", report_words(crosstopic.export(result, "html", columns=[])))


@given(st.lists(st.integers(1, 500), min_size=1, max_size=30))
def test_each_tile_of_the_report_has_its_topics_share_of_the_area(sizes):
    result = result_of(sizes)
    areas = [tile.width * tile.height for tile in tiles(result, result.groups)]
    assert areas == pytest.approx([10_000 * size / sum(sizes) for size in sizes])


def test_the_reports_map_has_a_dot_for_each_text_and_each_name_as_text(jaguar):
    result = crosstopic.editing.rename(jaguar, jaguar.clusters[0].id, "<b>Cats</b>")
    [drawing] = re.findall("<svg.*</svg>", crosstopic.export(result, "html").decode(), re.DOTALL)
    drawing = ElementTree.fromstring(drawing)
    dots = {group.findtext("title"): len(group.findall("circle")) for group in drawing.iter("g")}
    assert dots == {topic.label: len(result.once_each(topic.members)) for topic in result.groups}
    names = ["".join(text.itertext()) for text in drawing.iter("text")]
    assert len(names) == len(result.clusters)
    assert "■ <b>Cats</b>" in names

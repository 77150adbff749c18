"""HTML tables as a browser shows them, and the encodings that XML and HTML declare."""

import pandas as pd
import pytest

from support.data import TEXTS
from support.files import read, snippets


def table(*rows, header=("Remark text", "Stars")):
    head = "".join(f"<th>{name}" for name in header)
    return f"<table><tr>{head}" + "".join("<tr>" + "".join(f"<td>{c}" for c in row) for row in rows) + "</table>"


def cells(documents):
    return [list(document.columns.values()) for document in documents]


def test_a_cell_that_spans_rows_is_in_each_of_them():
    page = """<table><tr><th>Shop<th>Comment<th>Stars
        <tbody><tr><td rowspan="0">North<td>Cold soup<td rowspan=" 2">1<tr><td>Slow waiter<tr><td>Nice view<td>5
        <tbody><tr><td rowspan=9>South<td colspan=2>No rating given<tr><td>Fine cake<td>4</table>"""
    assert cells(read("a.html", page)) == [
        ["North", "Cold soup", "1"],
        ["North", "Slow waiter", "1"],
        ["North", "Nice view", "5"],
        ["South", "No rating given", ""],
        ["South", "Fine cake", "4"],
    ]


def test_a_frame_with_several_levels_keeps_its_columns():
    index = pd.MultiIndex.from_product([["North", "South", "West"], range(5)], names=["shop", "day"])
    frame = pd.DataFrame({("visit", "text"): TEXTS, ("visit", "stars"): range(15)}, index)
    documents = read("a.html", frame.to_html())
    assert snippets(documents) == TEXTS
    assert documents[6].columns == {"shop": "South", "day": "1", "visit.text": TEXTS[6], "visit.stars": "6"}


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("<p>too</p>salty", "too salty"),
        ("<h3>too</h3><ul><li>very</li></ul>salty", "too very salty"),
        ("too sal<b>ty</b><!-- a note --><script>x < 1</script>", "too salty"),
        ('<span style="display: none">007 <b>key</b></span>too&nbsp;salty', "too salty"),
        ("<table><tr><td>too<td>salty</table>", "too salty"),
    ],
)
def test_a_cell_has_the_words_that_a_browser_shows(markup, shown):
    assert snippets(read("a.html", table([markup, 1], ["Fine", 2], header=["Comment", "Stars"])))[0] == shown


def test_tables_with_one_header_are_joined():
    page = "<h2>May</h2>".join(table(*([text, 3] for text in part)) for part in (TEXTS[:9], TEXTS[9:]))
    assert snippets(read("a.html", page)) == TEXTS


def test_another_table_is_named_and_can_be_chosen():
    page = table(*([text, 3] for text in TEXTS)) + table(["Ann", "Thanks a lot"], header=["Staff", "Answer"])
    assert "Read the table '1', not '2'" in read("a.html", page).notices[0]
    assert snippets(read("a.html", page, sheet="2")) == ["Thanks a lot"]


def test_a_second_table_of_one_row_is_named():
    page = table(*([text, 3] for text in TEXTS)) + "<table><tr><td>One more remark<td>2</table>"
    assert "not '2'" in read("a.html", page).notices[0]


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("<thead><th>Comment<th>Stars</thead>", "<tr><td>{}<td>3"),
        ("<tr><th>Comment<th>Stars", "<tr><td><font>{}<td><div>3"),
    ],
)
def test_missing_tags_lose_no_row(head, row):
    assert cells(read("a.html", f"<table>{head}" + "".join(map(row.format, TEXTS)))) == [[t, "3"] for t in TEXTS]


def test_a_table_inside_a_layout_table_is_found():
    inner = table(*([text, 3] for text in TEXTS))
    assert snippets(read("a.html", f"<table><tr><td>Menu<tr><td>{inner}</table>")) == TEXTS


@pytest.mark.parametrize(
    ("encoding", "text"), [("KOI8-R", "Суп остыл"), ("EUC-JP", "料理が冷めた"), ("ISO-8859-2", "Żurek był słony")]
)
@pytest.mark.parametrize(
    "form",
    [
        '<?xml version="1.0" encoding="{}"?><searchresult><document><snippet>{}</snippet></document>'
        "</searchresult>",
        '<?xml version="1.0" encoding="{}"?><rss version="2.0"><channel><item><description>{}</description></item>'
        "</channel></rss>",
        '<html><head><meta charset="{}"></head><table><tr><th>text<tr><td>{}</table>',
    ],
    ids=["carrot2", "rss", "html"],
)
def test_a_declared_encoding_is_used(form, encoding, text):
    page = form.format(encoding, text)
    assert snippets(read("saved", page.encode(encoding))) == [text]
    assert snippets(read("saved", page.encode("utf-8"))) == [text]  # saved again, with the old declaration

"""What other programs export: bibliographies, Markdown, chats, JSON with several lists, and Parquet."""

import io
import json
from datetime import datetime

import pandas as pd
import pyarrow
import pytest
from pyarrow import parquet

import crosstopic
from crosstopic import CrosstopicError
from support.data import TEXTS
from support.files import read, snippets

POSTS = [{"text": text} for text in TEXTS]


@pytest.mark.parametrize("name", ["a.ris", "a.txt"])
@pytest.mark.parametrize("dash", ["  - ", "  -  ", " - "])
@pytest.mark.parametrize("kind", ["JOUR", "Journal Article"])
def test_ris_is_read_however_it_is_spaced(name, dash, kind):
    abstract = ["We asked adults who are", "HIV - positive or have", "MS - related pain."]
    fields = [f"TY{dash}{kind}", f"TI{dash}Tea and sleep", f"AB{dash}" + "\n".join(abstract), f"ER{dash}"]
    page = "\n".join("\n".join([f"Record #{n} of 3", "Provider: A Library", "", *fields, ""]) for n in (1, 2, 3))
    assert [(d.title, d.snippet) for d in read(name, page)] == [("Tea and sleep", " ".join(abstract))] * 3


def test_a_reference_may_begin_with_another_tag():
    assert [d.id for d in read("a.ris", "ID  - 7\nTY  - JOUR\nTI  - Tea\nER  -\n" * 2)] == ["7", "7"]


def test_a_ris_file_without_references_is_refused():
    with pytest.raises(CrosstopicError, match="neither RIS nor MEDLINE"):
        read("a.ris", "\n".join(TEXTS))


def test_web_of_sciences_tags_are_headings():
    rows = [["PT", "AU", "TI", "ID", "AB", "FX", "UT"]]
    rows += [["J", "Ek, A", "On tea", "TEA", t, f"We thank those who paid for {t}", "WOS:1", ""] for t in TEXTS]
    documents = read("savedrecs.txt", "\r\n".join(map("\t".join, rows)).encode("utf-8-sig"))
    assert [(d.title, d.snippet, d.id) for d in documents] == [("On tea", text, "WOS:1") for text in TEXTS]


@pytest.mark.parametrize("rule", ["|:-:|:-|", "| - | -: |", ":-: | ---"])
@pytest.mark.parametrize("title", ["", "# Remarks\n\n"])
def test_a_markdown_rule_is_no_row(rule, title):
    page = "\n".join([f"{title}| stars | comment |", rule, *(f"| 3 | {text} |" for text in TEXTS)])
    assert snippets(read("a.md", page)) == TEXTS


def test_markdown_around_tables_is_no_row():
    table = "## A month\n\n| comment | stars |\n|-|-|\n| Cold<br>soup | 2 |\n| Fine cake | 5 |\n\n"
    documents = read("a.md", table * 2)
    assert snippets(documents) == ["Cold\nsoup", "Fine cake"] * 2
    assert "left out: 2, such as '## A month'" in documents.notices[0]


@pytest.mark.parametrize(
    "time", ["5/4/26, 9:07\u202fAM - ", "04.05.26, 09:07 - ", "04/05/2026 09:07 - ", "[04/05/2026, 09:07:31] "]
)
def test_a_chat_is_refused_by_name(time):
    lines = [f"{time}Eva made this group", *(f"{time}Eva: {text}\nand so on" for text in TEXTS)]
    with pytest.raises(CrosstopicError, match="WhatsApp"):
        read("a.txt", "\n".join(lines))


@pytest.mark.parametrize("time", ["2026-05-04 09:07:31 - ", "[2026-05-04 09:07:31] ", "2026-05-04 09:07 - "])
def test_a_log_is_no_chat(time):
    assert len(read("a.txt", "\n".join(f"{time}ERROR: {text}" for text in TEXTS))) == 15


def test_a_lone_object_in_place_of_a_list_is_a_row():
    shops = [{"shop": "North", "notes": POSTS[:14]}, {"shop": "South", "notes": POSTS[14]}]
    documents = read("a.json", json.dumps(shops))
    assert (snippets(documents), documents[-1].columns["shop"], documents.notices) == (TEXTS, "South", [])


@pytest.mark.parametrize(
    ("value", "place"),
    [
        ({"results": POSTS[:5], "spam": POSTS[5:]}, "spam.text"),
        ({"open": POSTS[:5], "old": {"closed": POSTS[5:]}}, "old.closed.text"),
        ({"data": TEXTS[:5], "more": TEXTS[5:]}, "more"),
        ({"text": TEXTS[:5], "later": TEXTS[5:]}, "later"),
        ({"documents": POSTS[:5], "drafts": POSTS[5:]}, "drafts.text"),
        ({"data": TEXTS[:5], "short": ["Bad"] * 10}, "short"),
        ([{"data": POSTS[:5]}, {"pinned": POSTS[5:]}], "pinned.text"),
    ],
)
def test_texts_in_another_json_list_are_counted_in_a_notice(value, place):
    documents = read("a.json", json.dumps(value))
    assert snippets(documents) == TEXTS[:5]
    assert f"left out: 10 under '{place}'" in documents.notices[0]


def test_a_lone_record_is_read_among_pages_and_named_beside_a_list():
    assert snippets(read("a.json", json.dumps([POSTS[:14], [], POSTS[14]]))) == TEXTS
    assert "1 under 'top.text'" in read("a.json", json.dumps({"data": POSTS[:14], "top": POSTS[14]})).notices[0]


def test_json_that_is_read_whole_has_no_notice():
    pages = [{"message": "All went very well", "data": page} for page in (POSTS[:5], POSTS[5:])]
    assert not read("a.json", json.dumps(pages)).notices
    assert not read("a.json", crosstopic.export(crosstopic.cluster(TEXTS, method="fast"), "json")).notices


def test_a_folder_of_parquet_has_its_partitions_and_may_have_empty_parts(tmp_path):
    frame = pd.DataFrame({"text": TEXTS, "year": [2024] * 5 + [2025] * 10, "shop": ["A/B"] * 14 + [None]})
    frame.to_parquet(tmp_path, partition_cols=["year", "shop"])
    frame[["text"]][:0].to_parquet(tmp_path / "year=2024" / "empty.parquet")
    rows = {d.snippet: (d.columns["year"], d.columns["shop"]) for d in crosstopic.read(tmp_path)}
    assert rows == dict(zip(TEXTS, [(2024, "A/B")] * 5 + [(2025, "A/B")] * 9 + [(2025, None)], strict=True))


def test_parquets_old_times_periods_and_bytes_keep_their_values():
    frame = pd.DataFrame({"text": TEXTS, "month": pd.period_range("2021-03", periods=15, freq="M")})
    table = pyarrow.table(frame).append_column("until", [[datetime(9999, 12, 31)] * 15])
    table = table.append_column("shop", [["Café".encode()] * 15]).append_column("tags", [[[b"hot"]] * 15])
    parquet.write_table(table, stream := io.BytesIO(), use_deprecated_int96_timestamps=True)
    documents = read("a.parquet", stream.getvalue())
    assert list(documents[0].columns.values())[1:4] == ["2021-03", datetime(9999, 12, 31), "Café"]
    result = crosstopic.cluster(documents, method="fast")
    assert not any(b"b'" in crosstopic.export(result, format) for format in ("csv", "json", "carrot2-xml"))


def test_a_parquet_part_without_any_row_group_is_skipped(tmp_path):
    table = pyarrow.table({"text": TEXTS})
    parquet.write_table(table, tmp_path / "part-1.parquet")
    parquet.ParquetWriter(tmp_path / "part-0.parquet", table.schema).close()  # as Spark writes an empty part
    assert snippets(crosstopic.read(tmp_path)) == TEXTS

import csv
import io
import json

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import crosstopic
from crosstopic import answers, editing
from crosstopic.text.points import point_spans
from support.data import TEXTS

# Five texts each on three subjects. Every review has two points on one of them, and one on the next.
REVIEWS = [f"{TEXTS[n]}.\n{TEXTS[n // 5 * 5 + (n + 1) % 5]}.\n{TEXTS[(n + 5) % 15]}." for n in range(15)]


@pytest.fixture(scope="module")
def result():
    frame = pd.DataFrame({"said": [*REVIEWS, ""], "who": "Private"}, index=range(100, 116))
    return crosstopic.cluster(frame, text_column="said", split=True, keep_clutter=True)


@pytest.mark.parametrize(
    "points",
    [
        [
            "Great 👍👍 coffee.",
            " Mrs. Smith said it costs $3.50",
            ", but the parcel was late",
            "; nobody answered.",
        ],
        ["Die App ist z.B. recht gut", ", aber der Login geht nicht.", " das nervt mich sehr"],
        ["咖啡很好喝", "，但是快递太慢了。", "客服不理人！"],
        ["味は良いですが", "、配送が遅いです。", "値段も高い。"],
        ["القهوة ممتازة", " لكن التوصيل بطيء؟", " السعر مرتفع."],
        ["खाना अच्छा था।", " सेवा धीमी थी।"],
        ["อาหารอร่อยมาก", "แต่บริการช้ามาก"],
        ["Wow! Cheap but good", "\n• Slow to start"],
    ],
)
def test_a_text_is_cut_at_sentences_lines_and_but_in_any_script(points):
    text = "".join(points)
    assert [text[start:end] for start, end in point_spans(text)] == [p.lstrip(" ,;，、\n•") for p in points]


@pytest.mark.parametrize(
    ("language", "points"),
    [
        ("de", ["Am 12. Oktober kam das 3. Paket an.", " Es kostete ca. 40 Euro inkl. Versand bzw. Zoll."]),
        ("de", ["Die Lieferung war aber viel zu langsam.", "Wir sind enttäuscht."]),
        ("nl", ["Mijn vraag t.a.v. Afdeling Zorg bleef liggen."]),
        ("en", ["We landed at 6 p.m. Friday and saw Dr. Quill.", " It had no TV.", " Towels were missing."]),
        ("en", ["The waiter was everything but polite to us"]),
        ("en", ["The pool was lovely.", "Parking was a nightmare.", " I waited until 4.", " Nobody came."]),
        ("en", ["My complaints:", " 1. Cold showers", " 2. Noisy corridors", " 3) No lift at all"]),
        ("en", ["We call React.Component from example.org daily"]),
    ],
)
def test_abbreviations_ordinals_and_idioms_end_no_point(language, points):
    text = "".join(points)
    assert [text[start:end] for start, end in point_spans(text, language)] == [point.strip() for point in points]


@given(st.lists(st.sampled_from(["but ", "good", "Bad", "。", ". ", "\n", "好", "👍", "; ", " ", "\ud800"])))
def test_no_letter_is_lost_or_repeated(parts):
    text = "".join(parts)
    points = "".join(text[start:end] for start, end in point_spans(text))
    assert list(filter(str.isalpha, points)) == list(filter(str.isalpha, text))


def test_a_point_knows_its_row_its_columns_and_its_place():
    points = crosstopic.split(
        [{"title": "Mixed feelings", "text": "It tastes good. It came late.", "n": 7}, {"n": 8}]
    )
    assert [(p.text, p.columns["source_row"], p.columns["n"]) for p in points] == [
        ("Mixed feelings", 0, 7),
        ("It tastes good.", 0, 7),
        ("It came late.", 0, 7),
        ("", 1, 8),
    ]
    assert points[1].point.in_context == ("Mixed feelings\n", "It tastes good.", " It came late.")
    assert crosstopic.split(points) == points


def test_a_signature_is_no_point():
    signed = [f"{text}.\nSent from my phone, so please excuse the typos." for text in TEXTS]
    assert [point.text for point in crosstopic.split(signed)] == [f"{text}." for text in TEXTS]


def test_counts_are_of_the_rows_that_were_split(result):
    assert (result.size, [topic.size for topic in result.clusters]) == (16, [15, 15, 15])
    assert result.summary()[["size", "share"]].values.tolist() == [[10, 10 / 16]] * 3 + [[1, 1 / 16]]
    assert [topic["size"] for topic in json.loads(crosstopic.export(result, "json"))["clusters"]] == [10] * 3
    assert result.to_frame().index[:4].tolist() == [100, 100, 100, 101]


def test_each_row_is_exported_once_with_all_its_topics(result):
    first, second = (result.find(result.assignments[row]) for row in (0, 2))
    table = answers.source_rows(result)
    assert set(table.loc[100, "labels"]) == {first.label, second.label}
    assert table.loc[115, "clusters"] == [-1]
    rows = list(csv.DictReader(io.StringIO(crosstopic.export(result, "rows-csv").decode("utf-8-sig"))))
    assert [row["said"] for row in rows] == [*REVIEWS, ""]
    assert set(rows[0]["labels"].split("; ")) == {first.label, second.label}
    assert openpyxl.load_workbook(io.BytesIO(crosstopic.export(result, "xlsx")))["Whole texts"].max_row == 17
    assert b"Private" not in crosstopic.export(result, "rows-csv", columns=[])


def test_points_survive_saving_and_editing_and_can_be_joined_again(result):
    crosstopic.analyses.save(result, "points")
    saved = crosstopic.analyses.load("points")
    assert saved.documents == result.documents
    merged = editing.merge(saved, [0, 1])
    assert merged.size_of(merged.find(0)) == 15
    assert [d.text for d in crosstopic.cluster(saved.collection, split=False).documents] == [*REVIEWS, ""]


def test_splitting_is_suggested_for_texts_of_several_points_only():
    def suggests(texts, **settings):
        return any("`split`" in notice for notice in crosstopic.cluster(texts, method="fast", **settings).notices)

    long = [f"{TEXTS[n % 15]}. {TEXTS[n * 7 % 15]}. {TEXTS[n // 2]}." for n in range(30)]
    assert suggests(long, keep_clutter=True)
    assert not suggests(long, keep_clutter=True, split=True)
    assert not suggests([f"{text} {n}" for n, text in enumerate(TEXTS * 2)], keep_clutter=True)

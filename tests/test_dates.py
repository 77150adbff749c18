from datetime import UTC, date, datetime, timedelta

import pandas as pd
import pytest
from babel.dates import format_date
from hypothesis import given
from hypothesis import strategies as st

import crosstopic
from crosstopic import CrosstopicError, insights
from crosstopic.columns.dates import read_dates
from support.data import TEXTS

NOON = datetime(2026, 2, 3, 12, 30)


def clustered(**columns):
    rows = [
        {"text": text} | {name: cells[n % len(cells)] for name, cells in columns.items()}
        for n, text in enumerate(TEXTS)
    ]
    return crosstopic.cluster(rows, method="fast")


def days_of(result, *arguments):
    return {str(day.date()): count for day, count in insights.over_time(result, *arguments).sum().items() if count}


@pytest.mark.parametrize(
    "written",
    [
        "2026-02-03T12:30:00Z",
        "2026-02-03 12:30:00.000000000+05:30",
        "2026-02-03 12:30:00 +0100 CET",
        "2026-02-03 12:30:00 UTC",
        "Tue, 03 Feb 2026 12:30:00 EST",
        "Tue, 3 Feb 2026 12:30 PST",
        "Tue, 03 Feb 2026 12:30:00 AEDT",
        "Tue, 03 Feb 26 12:30:00 GMT",
        "Tue Feb 03 12:30:00 +0000 2026",
        "Tue Feb 03 2026 12:30:00 GMT+0100 (Central European Time)",
        "February 3rd, 2026 at 12:30 p.m.",
        "2026/02/03 12:30:00 PM GMT+8",
        "03/Feb/2026 12:30:00 -0500",
        "Ter, 03 Fev 2026 12:30:00 -0300",
        "mar, 03 feb 2026 12:30:00 +0100",
        "mardi 3 février 2026 à 12h30",
        "Dienstag, 3. Februar 2026 um 12:30 MEZ",
        "3 февраля 2026 г., 12:30 MSK",
        "03.02.2026, 12:30",
        "Di., 03.02.2026 12:30",
        "2026年2月3日 下午12:30",
        "2026. 2. 3. 오후 12:30",
        "20260203T123000Z",
        "1770121800",
        "1770121800.25",
        "1770121800000",
        "1770121800000000000",
    ],
)
def test_one_moment_is_read_as_written_in_whatever_form_and_zone(written):
    assert read_dates([written], "date") == [(NOON, "hour")]


@given(
    st.lists(st.dates(date(1990, 1, 1), date(2040, 1, 1)), min_size=1, max_size=20),
    st.sampled_from("en de fr es pt it nl ru pl cs hr tr fi hu el ar hi id sw uk ca vi ja ko zh".split()),  # noqa: SIM905
    st.sampled_from(["long", "full"]),
)
def test_dates_are_read_back_in_the_language_of_the_texts(days, language, width):
    written = [format_date(day, width, locale=language) for day in days]
    assert [found and found.start.date() for found in read_dates(written, "date", True, [language])] == days, (
        written
    )


def test_a_column_may_mix_languages_that_the_texts_are_not_in():
    written = ["mar, 13 ene 2026", "Di, 13 Okt 2026", "13 Mar 2026", "13 Ağustos 2026", "13 lokakuuta 2026"]
    assert [found.start.month for found in read_dates(written, "date")] == [1, 10, 3, 8, 10]


@given(st.lists(st.text() | st.text("0123456789 :./-+TZ年月", max_size=25)), st.booleans())
def test_no_cell_breaks_the_reader(cells, day_first):
    assert len(read_dates(cells, "date", day_first)) == len(cells)


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("createdVersion", ["4.2.17", "4.2.21", "4.3.10"]),
        ("release", ["4.2.17", "4.2.21", "4.3.10"]),
        ("firmware", ["10.11.12", "10.12.20", "11.10.13"]),
        ("ide", ["2024.1.3", "2024.2.1", "2025.1.2"]),
        ("client", ["10.1.12.7", "10.2.11.30", "192.168.1.20"]),
        ("order", ["1770121800", "1770121955", "1770129000"]),
        ("update_id", ["20260203", "20260204", "20260205"]),
        ("amount", ["1999.10", "2020.05", "2019"]),
        ("invoice", ["2026-1043", "2026-1044", "2026-1045"]),
        ("model", ["Ford Focus 2019", "Office 2021", "Marathon 2024"]),
    ],
)
def test_numbers_and_names_that_look_like_dates_are_passed_over(heading, cells):
    result = clustered(**{heading: cells, "seen": ["2026-02-01 08:00:00", "2026-02-03 09:00:00", ""]})
    assert insights.date_columns(result) == ["seen"]
    assert days_of(result) == {"2026-02-01": 5, "2026-02-03": 5}


def test_versions_are_no_dates_even_if_asked_for():
    with pytest.raises(CrosstopicError, match="no readable dates"):
        insights.over_time(clustered(app=["4.2.17", "4.2.21", "4.3.10"]), "app")


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("created_utc", [1770121800.0, 1770726600.0, None]),
        ("timestampMs", [1770121800000, 1770726600000, None]),
        ("Eingang", ["3.2.26", "10.2.26", ""]),
        ("x", [date(2026, 2, 3), date(2026, 2, 10), None]),
        ("x", [NOON.replace(tzinfo=UTC), NOON + timedelta(7), None]),
    ],
)
def test_the_column_of_dates_is_found(heading, cells):
    assert days_of(clustered(**{heading: cells})) == {"2026-02-03": 5, "2026-02-10": 5}


def test_a_frames_timestamps_count_in_their_own_zone_and_its_gaps_are_undated():
    times = pd.to_datetime(["2026-02-03 02:00", "2026-02-10 12:00", None] * 5).tz_localize("Asia/Tokyo")
    result = crosstopic.cluster(pd.DataFrame({"text": TEXTS, "x": times}), method="fast")
    assert days_of(result) == {"2026-02-03": 5, "2026-02-10": 5}
    assert insights.over_time(result).attrs["undated"] == 5


@pytest.mark.parametrize("cells", [["01/02/2026", "03/02/2026"], ["13/02/2026", "02/14/2026"], ["01-02-26"]])
def test_an_unclear_order_names_the_setting(cells):
    with pytest.raises(CrosstopicError, match="`day_first`"):
        insights.over_time(clustered(x=cells))


def test_the_period_can_be_chosen():
    result = clustered(date=["2025-01-01", "2025-01-07", "2025-02-03"])  # a Wednesday, a Tuesday and a Monday
    assert days_of(result, "date", None, "week") == {"2024-12-30": 5, "2025-01-06": 5, "2025-02-03": 5}
    assert days_of(result, "date", None, "month") == {"2025-01-01": 10, "2025-02-01": 5}
    with pytest.raises(CrosstopicError, match="week, month"):
        insights.over_time(result, period="fortnight")

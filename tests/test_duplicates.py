import pytest
from hypothesis import given
from hypothesis import strategies as st

import crosstopic
from crosstopic import Document
from crosstopic.corpus.duplicates import find_duplicates
from support.data import TEXTS


def places(*rows):
    _, position = find_duplicates([Document(*row) for row in rows])
    return [list(dict.fromkeys(position)).index(place) for place in position]


def test_two_cuts_of_one_pages_text_are_one_text_despite_tracking_parameters():
    text = "Freshly roasted beans from Kenya, ground to order and posted on the same day"
    assert places(
        ("Beans", f"{text[:53]}...", "https://example.org/a?id=1"),
        ("Beans", text, "http://www.example.org/a/?utm_source=x&id=1#top"),
        ("Beans", text[:60], "https://example.org/a?id=2"),
    ) == [0, 0, 1]


@pytest.mark.parametrize(
    "reviews",
    [
        ["The lid does not close", "Boils a litre in a minute", "Arrived with a dent"],
        ["After a month of daily use I find it very good", "After a month of daily use I find it very bad"],
        [f"{start} with the lid, the handle and the speed of this kettle" for start in ("Happy", "Not happy")],
        ["Good", "Good for nothing", ""],
    ],
)
def test_different_texts_at_one_address_stay_apart_even_under_one_title(reviews):
    assert places(*(("Steel kettle", text, "https://example.org/kettle") for text in reviews)) == list(
        range(len(reviews))
    )


def test_a_text_that_stands_at_many_addresses_does_not_chain_the_others():
    rows = [("Review", text, f"https://example.org/{n}") for n in range(5) for text in (TEXTS[n], "Fine")]
    assert len(set(places(*rows))) == 6


@given(st.permutations(range(6)))
def test_excerpts_of_excerpts_fold_alike_in_any_order(order):
    text = " ".join(TEXTS[:4])
    rows = [
        Document("", f"{text[:length]}…", f"https://example.org/{page}")
        for length, page in [(200, 0), (120, 0), (120, 1), (60, 1), (90, 2), (20, 0)]
    ]
    distinct, position = find_duplicates([rows[n] for n in order])
    assert [len(rows[order[distinct[position[order.index(n)]]]].snippet) - 1 for n in range(6)] == [
        *[len(text[:200])] * 4,
        90,
        20,
    ]


def test_the_result_says_how_many_rows_were_folded():
    assert "3 rows repeat another." in crosstopic.cluster([*TEXTS, *TEXTS[:3]]).notices[0]
    assert not crosstopic.cluster(TEXTS).notices


@pytest.mark.parametrize("address", ["-", "n/a", "#", "https://example.org", "https://example.org/none"])
@pytest.mark.parametrize("count", [2, 3, 8])
def test_different_texts_under_a_placeholder_stay_apart(address, count):
    assert places(*((f"Title {n}", TEXTS[n], address) for n in range(count))) == list(range(count))


def test_reviews_of_one_product_stay_apart():
    reviews = [
        (f"Kettle {n // 4}", text, f"https://example.org/kettle/{n // 4}") for n, text in enumerate(TEXTS[:14])
    ]
    assert places(*reviews) == list(range(14))


def test_one_snippet_under_three_addresses_maps_to_its_own_rows():
    rows = [
        {"snippet": text, "url": f"https://example.org/{n}"} for n, text in enumerate([TEXTS[7], *TEXTS, TEXTS[7]])
    ]
    result = crosstopic.cluster(rows)
    assert result.find(result.assignments[0]).size == 7
    assert result.assignments[0] == result.assignments[8] == result.assignments[16] != result.assignments[1]
    assert result.to_frame()["url"].tolist() == [row["url"] for row in rows]

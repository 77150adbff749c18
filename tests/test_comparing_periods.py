"""Two periods are compared like with like: without blank rows and known rows, and within groups."""

import pytest

import crosstopic
from crosstopic import answers

TEXTS = {"Delivery": "The parcel arrived a week late", "Price": "The price is far too expensive for me", "": ""}


def rows(first_id, **counts):
    """Keywords such as Price_shop=3 give three rows on price from the group "shop"."""
    kinds = [name.split("_") for name, count in counts.items() for _ in range(count)]
    return [{"id": first_id + n, "text": TEXTS[topic], "channel": group} for n, (topic, group) in enumerate(kinds)]


EARLIER = rows(0, Delivery_web=80, Price_web=120, Delivery_shop=10, Price_shop=190)


@pytest.fixture(scope="module")
def earlier():
    return crosstopic.cluster(EARLIER, text_column="text", categories=["Delivery", "Price"], k=2)


def changes(result):
    return [finding.sentence for finding in answers.findings(result) if finding.kind == "change"]


def test_more_blank_rows_make_no_topic_fall(earlier):
    later = rows(1000, Delivery_web=80, Price_web=120, Delivery_shop=10, Price_shop=190, _web=200, _shop=200)
    result = crosstopic.assign(earlier, later)
    assert changes(result) == []
    assert answers.changes(result)["share"].tolist() == answers.changes(result)["earlier_share"].tolist()
    assert ">was " not in result._repr_html_()


def test_a_change_in_the_mix_of_groups_is_no_change_of_a_topic_also_after_saving(earlier):
    later = rows(1000, Delivery_web=16, Price_web=24, Delivery_shop=18, Price_shop=342)
    crosstopic.analyses.save(
        crosstopic.assign(answers.choose_columns(earlier, group_columns="channel"), later), "a"
    )
    result = crosstopic.analyses.load("a")
    assert changes(result) == []
    assert "the mix of “channel” changed" in answers.notes(result)[0]
    assert "“Delivery” fell from 22%" in changes(answers.choose_columns(result, group_columns="-"))[0]


def test_rows_that_the_earlier_period_held_count_only_there(earlier):
    result = crosstopic.assign(earlier, EARLIER + rows(1000, Delivery_web=30, Delivery_shop=30, Price_shop=40))
    assert "“Delivery” rose from 22% of the texts in the earlier period to 60% in this one." in changes(result)
    assert any("already held 400 rows" in notice for notice in result.notices)
    assert result.size == 500


def test_row_numbers_that_start_again_make_no_row_known(earlier):
    result = crosstopic.assign(earlier, rows(0, Delivery_shop=100, Price_web=100, Price_shop=100))
    assert answers.changes(result)["size"].sum() == 300


def test_a_file_that_was_imported_twice_gets_a_notice():
    result = crosstopic.cluster(rows(0, Delivery_web=10, Price_web=10) * 2, text_column="text", method="fast", k=2)
    assert any(notice.startswith("20 rows are equal to another row") for notice in result.notices)

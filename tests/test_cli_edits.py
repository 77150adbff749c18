"""Renaming, merging and moving from the command line, and names from a chat model."""

import pytest

import crosstopic
from support.data import TEXTS, groups, run_cli
from support.servers import chat_reply

COFFEE, MARS, TENNIS = (set(range(start, start + 5)) for start in (0, 5, 10))


@pytest.fixture
def ids():
    """The ids of coffee, Mars and tennis, in an analysis that is saved as "a"."""
    crosstopic.analyses.save(result := crosstopic.cluster(TEXTS, method="fast"), "a")
    return [result.assignments[row] for row in (0, 5, 10)]


def edited(*arguments):
    done = run_cli("analyses", *arguments)
    assert done.returncode == 0, done.stderr
    return crosstopic.analyses.load("a")


def test_topics_are_renamed_and_merged_by_id_or_label(ids):
    assert edited("rename", "a", ids[0], "Drinks").find(ids[0]).label == "Drinks"
    merged = edited("merge", "a", "drinks", ids[2])
    assert groups(merged) == {frozenset(COFFEE | TENNIS), frozenset(MARS)}
    assert merged.find(ids[0]).label == "Drinks"


def test_texts_are_moved_by_row_and_by_their_words(ids):
    moved = edited("move", "a", "Other", 0, "--containing", "rain WIMBLEDON")
    assert moved.assignments[0] == moved.assignments[11] == -1
    assert edited("move", "a", ids[1], 14).assignments[14] == ids[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rename a Nothing New", "no topic 'Nothing'"),
        ("merge a 0", "two or more"),
        ("move a 0 15", "14"),
        ("move a 0 --containing zebra", "No text has"),
        ("export a --chat-names", "--chat-url"),
    ],
)
def test_a_refused_edit_changes_nothing(ids, arguments, message):
    revision, done = crosstopic.analyses.revision("a"), run_cli("analyses", *arguments.split())
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr
    assert crosstopic.analyses.revision("a") == revision


def test_the_chat_model_is_named_first_and_its_failure_loses_no_topics(ids, serve):
    working = serve(lambda request: chat_reply("A name\nA summary."))
    done = run_cli("analyses", "export", "a", "--format", "json", "--chat-names", "--chat-url", working.url)
    assert working.url.removeprefix("http://") in done.stderr.splitlines()[0]
    assert "A summary." in done.stdout
    refusing = serve(lambda request: (401, {"error": "No key"}))
    done = run_cli("analyses", "export", "a", "--chat-names", "--chat-url", refusing.url)
    assert (done.returncode, "No key" in done.stderr, "coffee" in done.stdout) == (1, True, True)

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosstopic import CrosstopicError, analyses, editing
from crosstopic.reading.samples import sample
from crosstopic.saving import drafts
from crosstopic.storage.database import store
from crosstopic_dashboard.autosave import Work
from crosstopic_dashboard.pace import Pace
from crosstopic_dashboard.state import State


@pytest.fixture
def state(jaguar):
    (state := State()).reopen(jaguar, "jaguar")
    return state


def rename(state, label):
    state.edit(editing.rename(state.step.result, 0, label))


def save(state, name, replace=False):
    state.step.work.save(state.step.result, name, replace)


def drafted():
    return sorted(drafts.load(entry.name).find(0).label for entry in drafts.entries())


def stored(name):
    return analyses.load(name).find(0).label


def test_the_stored_copy_follows_edits_and_undo_even_across_the_save(state, jaguar):
    rename(state, "First")
    save(state, "a")
    state.undo()
    assert stored("a") == jaguar.find(0).label
    rename(state, "Second")
    save(state, "b")
    rename(state, "Third")
    assert (stored("a"), stored("b")) == ("Second", "Third")


def test_clustering_anew_leaves_the_stored_edits_alone(state, jaguar):
    save(state, "a")
    rename(state, "Mine")
    state.show(jaguar, Work())
    rename(state, "Other work")
    assert stored("a") == "Mine"


def test_a_second_tab_does_not_overwrite_the_first(state):
    save(state, "a")
    (second := State()).resume(analyses, "a")
    rename(state, "First tab")
    with pytest.raises(CrosstopicError, match="changed elsewhere"):
        rename(second, "Second tab")
    assert (stored("a"), second.step.result.find(0).label) == ("First tab", "Second tab")
    assert drafted() == ["Second tab"]
    with pytest.raises(CrosstopicError, match="exists already"):
        save(second, "a")


def test_undo_stays_within_one_input_and_earlier_edits_wait_as_a_draft(state, jaguar):
    rename(state, "Mine")
    state.open(sample("apple"))
    state.undo()  # back from an input that has no result yet
    assert state.step.result.find(0).label == "Mine"
    analyses.save(editing.rename(jaguar, 0, "Opened"), "a")
    state.resume(analyses, "a")
    assert not state.can_undo
    state.undo()
    assert (state.step.result.find(0).label, drafted()) == ("Opened", ["Mine"])


def test_the_time_left_follows_the_recent_rate_and_not_what_was_cached():
    pace = Pace.at(0).after("Reading", 0, 9000, 0).after("Reading", 5000, 9000, 0.1)
    assert pace.worded(1) == "Reading · 5,000 of 9,000 · 0:01 so far"
    for second in range(1, 21):
        pace = pace.after("Reading", 5000 + 100 * second, 9000, second)
    assert pace.worded(20) == "Reading · 7,000 of 9,000 · about 20 s left · 0:20 so far"
    assert pace.after("Naming", 0, 1, 60).worded(63) == "Naming · 1:03 so far"


def test_the_bar_does_not_run_backwards_when_the_total_grows():
    pace = Pace.at(0).after("Reading", 3000, 4000, 1).after("Reading", 3100, 6200, 2)
    assert pace.share == 0.75
    assert pace.after("Reading", 6200, 6200, 3).share == 1
    assert pace.after("Naming", 0, 1, 3).share == 0


def test_only_a_long_stage_with_a_count_fills_the_bar():
    pace = Pace.at(0).after("Languages", 900, 1000, 0.2)
    assert pace.bar(0.3) == 0
    pace = pace.after("Reading", 0, 1000, 0.4).after("Reading", 250, 1000, 5)
    assert pace.bar(5) == 0.25
    assert pace.after("Reading more", 500, 1000, 6).bar(6) == 0.5
    assert pace.after("Naming", 1, 1, 6).bar(60) == 0


def test_a_draft_follows_the_edits_and_ends_with_a_save_or_with_the_last_undo(state):
    assert drafted() == []
    rename(state, "First")
    rename(state, "Second")
    assert drafted() == ["Second"]
    state.undo()
    assert drafted() == ["First"]
    state.undo()
    state.undo()
    assert drafted() == []
    rename(state, "Third")
    save(state, "a")
    rename(state, "Fourth")
    assert (drafted(), stored("a")) == ([], "Fourth")


def test_two_tabs_on_one_draft_keep_both_their_edits(state):
    rename(state, "Shared")
    (second := State()).resume(drafts, drafts.entries()[0].name)
    rename(state, "First tab")
    rename(second, "Second tab")
    assert drafted() == ["First tab", "Second tab"]
    save(second, "a")
    assert drafted() == ["First tab"]


@pytest.mark.parametrize(("days", "left"), [(29, ["Mine"]), (31, [])])
def test_a_draft_goes_after_thirty_days_and_a_saved_analysis_never(state, jaguar, days, left):
    rename(state, "Mine")
    analyses.save(jaguar, "a")
    with store() as db:
        for table in ("drafts", "analyses"):
            db.execute(f"UPDATE {table} SET saved = ?", [(datetime.now(UTC) - timedelta(days)).isoformat()])
    assert (drafted(), len(analyses.entries())) == (left, 1)


@given(st.lists(st.sampled_from(["edit", "undo", "anew", "save a", "save b"]), max_size=10))
def test_what_is_called_stored_is_stored_and_no_shown_edit_is_unstored(jaguar, actions):
    (state := State()).reopen(jaguar, "jaguar")
    for number, action in enumerate(actions):
        if action == "edit":
            rename(state, f"Edit {number}")
        elif action == "undo":
            state.undo()
        elif action == "anew":
            state.show(jaguar, Work())
        else:
            save(state, action[-1], replace=True)
        label = state.step.result.find(0).label
        if copy := state.step.work.stored(state.step.result):
            assert copy.shelf.load(copy.name).find(0).label == label
        else:
            assert label == jaguar.find(0).label

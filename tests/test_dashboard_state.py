import pytest

from crosstopic import CrosstopicError, analyses, editing
from crosstopic.reading.samples import sample
from crosstopic_dashboard.state import State, Work


@pytest.fixture
def state(jaguar):
    (state := State()).reopen(jaguar, "jaguar", saved=False)
    return state


def rename(state, label):
    state.edit(editing.rename(state.step.result, 0, label))


def stored(name):
    return analyses.load(name).find(0).label


def test_the_stored_copy_follows_edits_and_undo_even_across_the_save(state, jaguar):
    rename(state, "First")
    state.save("a")
    state.undo()
    assert stored("a") == jaguar.find(0).label
    rename(state, "Second")
    state.save("b")
    rename(state, "Third")
    assert (stored("a"), stored("b")) == ("Second", "Third")


def test_clustering_anew_leaves_the_stored_edits_alone(state, jaguar):
    state.save("a")
    rename(state, "Mine")
    state.show(jaguar, Work())
    rename(state, "Other work")
    assert stored("a") == "Mine"


def test_a_second_tab_does_not_overwrite_the_first(state):
    state.save("a")
    (second := State()).reopen(analyses.load("a"), "a")
    rename(state, "First tab")
    with pytest.raises(CrosstopicError, match="changed elsewhere"):
        rename(second, "Second tab")
    assert (stored("a"), second.step.result.find(0).label) == ("First tab", "Second tab")


def test_unsaved_edits_stay_within_reach_of_undo_after_other_inputs(state, jaguar):
    rename(state, "Mine")
    for name in ("apple", "mercury"):
        state.open(sample(name))
        state.show(jaguar, Work())
    state.undo()
    state.undo()
    assert state.step.result.find(0).label == "Mine"

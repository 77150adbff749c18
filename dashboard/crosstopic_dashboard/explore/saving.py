"""Saving what Explore shows, and showing whether it is stored."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from crosstopic.data.documents import ResultSet
from crosstopic.reading import split_by_query
from crosstopic.saving import analyses
from crosstopic.storage.database import checked_name
from crosstopic.storage.shelves import Shelf, result_sets
from crosstopic_dashboard.autosave import Copy
from crosstopic_dashboard.components import stored, text
from crosstopic_dashboard.components.actions import guarded, value
from crosstopic_dashboard.state import Outcome, State, Step, current


def status(step: Step, copy: Copy | None) -> None:
    """Say whether the step is stored. `copy` is its stored copy, if there is one."""
    if copy and copy.is_draft:
        text.faint("Your edits are kept as a draft", width="content")
    elif copy:
        text.faint(f"Saved as {copy.name}, with each edit", width="content")
    elif step.work.copy or step.is_edited:
        text.faint("The store does not hold these topics. Save them to keep them.", width="content")


def save_panel(step: Step) -> None:
    state = current()
    # A new key closes the panel. A second click on the old panel's button is then ignored.
    saves = state.saves
    name_key = f"save as {step.input.key} {saves}"

    def once(save: Callable[[State, Step, str], None]) -> Callable[[], None]:
        def callback() -> None:
            name = checked_name(value(name_key))
            if state.saves == saves:
                state.saves += 1
                save(state, step, name)

        return guarded(callback)

    with (
        st.popover("Save", key=f"save {saves}", size="medium", on_change="rerun"),
        st.form(f"saving {saves}", border=False),
    ):
        st.text_input("Name", step.work.name or step.input.name, key=name_key, required=True)
        st.form_submit_button("Save the analysis", type="primary", on_click=once(_save_analysis))
        st.form_submit_button(
            "Store the input as a result set",
            on_click=once(_store_input),
            help="For comparisons and studies. A query column gives one set for each query.",
        )


def _save_analysis(state: State, step: Step, name: str) -> None:
    def save(replace: bool) -> Outcome:
        step.work.save(step.result, name, replace)
        return Outcome(f"{'Replaced' if replace else 'Stored'} the analysis “{name}”.")

    _save_or_ask(state, analyses, [] if step.work.owns(name) else [name], save)


def _store_input(state: State, step: Step, name: str) -> None:
    documents, query = step.input.documents, step.result.settings.query
    parts = split_by_query(
        ResultSet(documents, name, query, documents.query_translations, reading=documents.reading).worded(
            documents.wordings
        )
    )
    sets = {checked_name(f"{name}: {part.name}" if len(parts) > 1 else name): part for part in parts}

    def save(replace: bool) -> Outcome:
        names = [f"“{result_sets.save(part, title, replace)}”" for title, part in sets.items()]
        what = f"the result set {names[0]}" if len(names) == 1 else f"{len(names)} result sets"
        return Outcome(f"Stored {what}{' in place of what was there' * replace}.")

    _save_or_ask(state, result_sets, list(sets), save)


def _save_or_ask(state: State, shelf: Shelf[Any], names: list[str], save: Callable[[bool], Outcome]) -> None:
    if taken := [entry.name for entry in shelf.entries() if entry.name in names]:
        state.question = stored.replacing(shelf, taken, partial(save, True))
    else:
        state.outcome = save(False)

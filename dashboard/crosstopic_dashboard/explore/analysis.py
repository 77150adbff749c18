"""Running the clustering or the edit that the user asked for."""

from dataclasses import replace
from typing import Any

import streamlit as st

from crosstopic.editing.keeping import has_same_rows, keep_edits
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import counted
from crosstopic.pipeline import run
from crosstopic.progress import Progress
from crosstopic.result import Result
from crosstopic.settings.clustering import Settings
from crosstopic.translation import Translator
from crosstopic_dashboard.autosave import Work
from crosstopic_dashboard.components import inputs, jobs, text, translating
from crosstopic_dashboard.components.actions import error_kept, guarded
from crosstopic_dashboard.components.controls import GRANULARITY
from crosstopic_dashboard.explore import texts, translations
from crosstopic_dashboard.state import Input, Outcome, Step, current

SLOT = translations.CONSENT_SLOT


def cluster(below: Any) -> bool:
    """Run the clustering, and return whether there is a new result. Before the first, `below` shows the input."""
    state = current()
    settings, source = state.wanted, state.input
    assert settings
    assert source

    edited, last = _edits_to_keep(state.step, settings), state.step.result if state.step else None

    def work(translator: Translator | None, progress: Progress) -> Result:
        if edited and last and _are_same(settings, edited.settings) and not _are_same(settings, last.settings):
            return edited  # back at the settings that she edited
        fresh = run(source.workbench(progress), settings, translator, progress)
        return keep_edits(edited, fresh) if edited and has_same_rows(edited, fresh) else fresh

    def use_language(code: str) -> None:
        state.change(options={**settings.options, "enrich": [code]})

    card = st.container(key="card", border=True)
    if not state.step:
        with below.container(key="waiting"):
            _what_was_read(source)
    result = None
    with card:
        status = st.container()
        if state.history:  # stays on the page if the run fails or has to ask something
            st.button("Back to the last result", on_click=guarded(state.undo))
        with status, text.errors_shown():
            if _may_begin(source):
                always = bool(settings.translator)
                result = translating.run(SLOT, (source, settings), work, always, source, use_language)
    if result:
        was_edited = state.step and (state.step.is_edited or state.step.origin)
        origin = edited if edited and has_same_rows(edited, result) else None
        state.show(replace(result, questions=(last or source).questions), Work(), origin=origin)
        if last and last.baseline:
            state.outcome = Outcome(
                "These are new topics, with no earlier period. Undo brings back the comparison."
            )
        elif was_edited and not origin:
            state.outcome = Outcome("These are new topics. Undo brings back the ones you edited.")
    return bool(result)


def _edits_to_keep(step: Step | None, wanted: Settings) -> Result | None:
    """Return the result whose edits the new one keeps, if the user has edited it.

    Another method is shown as it is, unless it only sorts what the user's categories leave.
    """
    if not step or not (step.is_edited or step.origin) or step.result.baseline:
        return None
    is_new_method = wanted.method != step.result.settings.method and not wanted.categories
    return None if is_new_method else step.origin or step.result


def _are_same(first: Settings, second: Settings) -> bool:
    """Return whether the settings are equal, where no granularity is granularity 0."""
    one, other = (replace(s, options={GRANULARITY: 0, **s.options}).as_json() for s in (first, second))
    return one == other


def edit() -> None:
    state = current()
    if editing := state.editing:
        with error_kept():
            try:
                # the tool's own button serves for a retry
                edited = jobs.run("edit", editing, editing, offer_retry=False)
            except CrosstopicError:
                state.editing = None
                raise
            state.editing = None  # first, so that an interrupted script cannot apply the edit twice
            assert state.step
            followers = _followers(state.step.result, edited)
            state.edit(edited)
            if followers:
                state.outcome = Outcome(
                    f"A move also teaches the topics, so {counted(followers, 'other text')} moved too. "
                    "Undo takes all of it back."
                )
                st.rerun()  # this run has already drawn the place of the message


def _followers(before: Result, after: Result) -> int:
    """Return the number of texts that changed their topic because others were moved."""
    position = after.collection.position
    if not (moved := {position[answer.row] for answer in after.answers[len(before.answers) :]}):
        return 0
    topics = enumerate(zip(before.assignments, after.assignments, strict=True))
    return after.count([row for row, (old, new) in topics if old != new and position[row] not in moved])


def _what_was_read(source: Input) -> None:
    if inputs.is_upload(source):
        st.subheader("How the file was read", anchor=False)
        inputs.open_upload(st.container)
    else:
        texts.show_documents(source.documents)


def _may_begin(source: Input) -> bool:
    if not source.needs_confirming:
        return True
    with st.container(horizontal=True, vertical_alignment="center"):
        text.plain("This will take a while. First see below whether the right column was taken for the texts.")
        st.button(
            f"Find the topics of {counted(len(source.documents), 'text')}",
            type="primary",
            on_click=setattr,
            args=(source, "needs_confirming", False),
        )
    return False

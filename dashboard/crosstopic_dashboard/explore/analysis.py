"""Running the clustering or the edit that the user asked for."""

from dataclasses import replace
from typing import Any

import streamlit as st

from crosstopic import review
from crosstopic.editing.keeping import keep_edits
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
        if edited and _level(edited.settings) == _level(settings):
            return edited
        fresh = run(source.workbench(progress), settings, translator, progress)
        return keep_edits(edited, fresh) if edited else _with_answers_of(last, fresh)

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
        before = state.step.result if state.step else None
        state.show(replace(result, questions=(before or source).questions), Work(), origin=edited)
        if before and before.baseline:
            state.outcome = Outcome(
                "These are new topics, with no earlier period. Undo brings back the comparison."
            )
        elif was_edited and not edited:
            state.outcome = Outcome(
                f"These are new topics.{' Your answers are kept.' * bool(result.answers)} "
                "Undo brings back the ones you edited."
            )
    return bool(result)


def _edits_to_keep(step: Step | None, wanted: Settings) -> Result | None:
    """Return the result whose edits the new one keeps: if the user has edited it, and only the level changes."""
    if not step or not (step.is_edited or step.origin) or step.result.baseline:
        return None
    edited = step.origin or step.result
    is_new_level = _level(wanted) != _level(step.result.settings)
    return edited if is_new_level and _without_level(wanted) == _without_level(step.result.settings) else None


def _with_answers_of(last: Result | None, fresh: Result) -> Result:
    """Return the new result with the answers for its categories, unless the texts were split differently."""
    is_same = last and [d.text for d in last.documents] == [d.text for d in fresh.documents]
    return review.carry_over(last, fresh) if last and is_same and fresh.settings.categories else fresh


def _level(settings: Settings) -> tuple[int | None, int]:
    return settings.k, settings.options.get(GRANULARITY, 0)


def _without_level(settings: Settings) -> dict[str, Any]:
    return replace(settings, k=None, options={**settings.options, GRANULARITY: 0}).as_json()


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
            state.edit(edited)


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

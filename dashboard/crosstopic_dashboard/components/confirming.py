"""Asking before anything is deleted, replaced or revoked, and saying what was done."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from crosstopic.errors import CrosstopicError
from crosstopic_dashboard.components import text
from crosstopic_dashboard.components.actions import guarded
from crosstopic_dashboard.state import Outcome, Question, State, current


def button(label: str, key: str, question: Callable[[], Question], **look: Any) -> None:
    """A button that only asks. The question is made at the click, so that it tells what is stored then."""
    state = current()
    st.button(label, key=key, on_click=guarded(lambda: setattr(state, "question", question())), **look)


def show(page: str) -> None:
    """The open question, and the last outcome. Both belong to the page on which they came up."""
    state = current()
    if state.page not in ("", page):
        state.question = state.outcome = None
    state.page = page
    if outcome := state.outcome:
        _show_outcome(state, outcome)
    if question := state.question:
        # Not dismissible, or the second half of the double click that opened it would close it.
        st.dialog(question.title, dismissible=False)(_ask)(state, question)


def _ask(state: State, question: Question) -> None:
    if state.question is not question:
        st.rerun()  # answered: close the dialog, and draw the page anew
    text.plain(question.detail)
    with st.container(horizontal=True):
        st.button(
            "Cancel", key=f"no {question.key}", shortcut="Esc", on_click=setattr, args=(state, "question", None)
        )
        st.button(
            question.answer, key=f"yes {question.key}", type="primary", on_click=_carry_out, args=(state, question)
        )


def _carry_out(state: State, question: Question) -> None:
    if state.question is question:  # which is so for the first click only
        state.question = None
        try:
            state.outcome = question.action()
        except CrosstopicError as error:
            state.fail(error)


def _show_outcome(state: State, outcome: Outcome) -> None:
    """It floats, so it is seen however far the page is scrolled, and moves nothing under the pointer."""
    with st.container(key="outcome", horizontal=True, vertical_alignment="center"):
        with st.container(gap="xsmall"):
            if outcome.failed:
                text.error(outcome.message)
            else:
                text.notices([outcome.message])
            if outcome.link:
                st.code(outcome.link, language=None, wrap_lines=True)
        st.button("Dismiss", type="tertiary", on_click=setattr, args=(state, "outcome", None))

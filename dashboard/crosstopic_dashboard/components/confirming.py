"""Confirmation dialogs before anything is deleted, replaced or revoked, and the message afterwards."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from crosstopic.errors import CrosstopicError
from crosstopic_dashboard.components import text
from crosstopic_dashboard.components.actions import guarded
from crosstopic_dashboard.state import Outcome, Question, State, current


def button(label: str, key: str, question: Callable[[], Question], **look: Any) -> None:
    """Draw a button that opens a confirmation dialog. The question is built at the click, so it is up to date."""
    state = current()
    st.button(label, key=key, on_click=guarded(lambda: setattr(state, "question", question())), **look)


def show(page: str) -> None:
    """Draw the open dialog and the last action's message. Both are dropped when the user changes page."""
    state = current()
    if state.page not in ("", page):
        state.question = state.outcome = None
    state.page = page
    if outcome := state.outcome:
        _show_outcome(state, outcome)
    if question := state.question:
        # Not dismissible, since the second click of a double click would close it.
        st.dialog(question.title, dismissible=False)(_ask)(state, question)


def _ask(state: State, question: Question) -> None:
    if state.question is not question:
        st.rerun()  # answered: close the dialog, and redraw the page
    text.plain(question.detail)
    with st.container(horizontal=True):
        st.button(
            "Cancel", key=f"no {question.key}", shortcut="Esc", on_click=setattr, args=(state, "question", None)
        )
        st.button(
            question.answer, key=f"yes {question.key}", type="primary", on_click=_carry_out, args=(state, question)
        )


def _carry_out(state: State, question: Question) -> None:
    if state.question is question:  # true only for the first click of a double click
        state.question = None
        try:
            state.outcome = question.action()
        except CrosstopicError as error:
            state.fail(error)


def _show_outcome(state: State, outcome: Outcome) -> None:
    """Draw the message floating over the page, so that it is always in view and moves no other element."""
    with st.container(key="outcome", horizontal=True, vertical_alignment="center"):
        with st.container(gap="xsmall"):
            if outcome.failed:
                text.error(outcome.message)
            else:
                text.notices([outcome.message])
            if outcome.link:
                st.code(outcome.link, language=None, wrap_lines=True)
        st.button("Dismiss", type="tertiary", on_click=setattr, args=(state, "outcome", None))

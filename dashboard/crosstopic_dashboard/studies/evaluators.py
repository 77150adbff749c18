"""A study's list of evaluators, and the confirmations before a link is revoked or an evaluator is removed."""

from functools import partial
from math import ceil

import streamlit as st

from crosstopic import study
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import counted
from crosstopic.study.plan import Study
from crosstopic.study.records import MAX_NOTE_LENGTH, Evaluator, evaluator_of
from crosstopic.study.servers import is_local, server_for_links
from crosstopic_dashboard.components import actions, confirming, text
from crosstopic_dashboard.state import Outcome, Question, State, current

_ROWS_PER_PAGE = 20  # on a page; each has several widgets


def show(name: str) -> None:
    stored, everyone, server = study.load_study(name), study.evaluators_of(name), server_for_links()
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap=None, key="study-finished"):
            text.heading(f"{sum(not e.waiting for e in everyone)} of {len(everyone)} finished")
            text.faint(
                "Send each person their own link. It works while this dashboard runs. Only you see the notes."
            )
        # A new key makes a new button, which style.css disables briefly, so a double click adds only one.
        added = st.session_state.setdefault("evaluators added", [])
        add = actions.guarded(partial(_add, current(), name, added, len(added)))
        st.button("Add an evaluator", icon=":material/person_add:", on_click=add, key=f"yes add {len(added)}")
    if is_local(server):
        text.notices(
            [
                "These links work on this machine only. For other machines, start with: crosstopic serve "
                "--host 0.0.0.0, or with --public-url behind a proxy."
            ]
        )
    page = (
        st.pagination(ceil(len(everyone) / _ROWS_PER_PAGE), key=f"people of {name}")
        if everyone[_ROWS_PER_PAGE:]
        else 1
    )
    with st.container(gap=None):
        for evaluator in everyone[(page - 1) * _ROWS_PER_PAGE : page * _ROWS_PER_PAGE]:
            _row(stored, evaluator, server)


def _row(stored: Study, evaluator: Evaluator, server: str) -> None:
    rated, tasks, number = len(evaluator.ratings), len(evaluator.tasks), evaluator.number
    left = (
        f"about {evaluator.minutes_left(stored)} min{' left' * bool(rated)}" if evaluator.waiting else "finished"
    )
    with st.container(horizontal=True, vertical_alignment="center", key=f"evaluator_{number}"):
        st.html(
            f'<div class="crosstopic"><div class="ct-line"><span class="ct-name">Evaluator {number}</span>'
            f'<span class="ct-faint">{rated} of {tasks} · {left}</span></div>'
            f'<div class="ct-track{" cs-done" * (rated == tasks)}"><div class="cs-progress" '
            f'style="width: {rated / tasks:.1%}"></div></div></div>'
        )
        st.text_input(
            f"Note on evaluator {number}",
            max_chars=MAX_NOTE_LENGTH,
            placeholder="Name or note",
            label_visibility="collapsed",
            **actions.mirror(
                f"note {evaluator.token}", evaluator.note, partial(study.set_note, stored.name, number)
            ),
        )
        st.code(evaluator.link(server), language=None)
        for label, question in (("Revoke", _revoking), ("Remove", _removing)):
            confirming.button(label, f"{label} {evaluator.token}", partial(question, evaluator), type="tertiary")


def _add(state: State, name: str, by_this_tab: list[Evaluator], before: int) -> None:
    """Add an evaluator, unless this tab has added one since the button was drawn, as in a double click."""
    if len(by_this_tab) > before:
        return
    by_this_tab.append(added := study.add_evaluators(name, 1)[0])
    state.outcome = Outcome(
        f"Added {added.name} to “{name}”. Send them this link:", added.link(server_for_links())
    )


def _who(evaluator: Evaluator) -> str:
    return f"{evaluator.name}{f' ({evaluator.note})' if evaluator.note else ''} in “{evaluator.study}”"


def _revoking(evaluator: Evaluator) -> Question:
    def revoke() -> Outcome:
        renewed = study.revoke(evaluator.study, evaluator.number)
        message = f"The old link of {renewed.name} no longer works. Send them this one:"
        return Outcome(message, renewed.link(server_for_links()))

    who = _who(evaluator_of(evaluator.study, evaluator.number))
    detail = f"The link of {who} stops working, and you get a new one to send. Their scores stay."
    return Question("Revoke this link?", detail, "Revoke the link and make a new one", revoke)


def _removing(shown: Evaluator) -> Question:
    evaluator = evaluator_of(shown.study, shown.number)
    ratings = counted(len(evaluator.ratings), "rating")

    def remove() -> Outcome:
        if evaluator_of(shown.study, shown.number).ratings != evaluator.ratings:
            raise CrosstopicError(f"Nothing was removed, since {evaluator.name} has rated meanwhile.")
        study.remove_evaluator(shown.study, shown.number)
        return Outcome(f"Removed {_who(evaluator)}, with {ratings}.")

    detail = (
        f"The link of {_who(evaluator)} stops working, and their {ratings} cannot be brought back. The study's "
        "settings will record the removal. The next evaluator that you add takes over their groupings."
    )
    return Question("Remove this evaluator?", detail, "Remove them and their scores", remove)

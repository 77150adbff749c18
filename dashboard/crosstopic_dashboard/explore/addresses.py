"""The page's URL, which restores a browser tab's work after a reload, a lost connection or a restart."""

from functools import partial
from weakref import WeakValueDictionary

import streamlit as st

from crosstopic.saving import analyses, drafts
from crosstopic_dashboard.components import jobs
from crosstopic_dashboard.components.actions import guarded
from crosstopic_dashboard.explore.analysis import SLOT
from crosstopic_dashboard.state import State, current

Address = dict[str, str]
_INPUT = "input"
_CLOSED_TABS_KEPT = 3  # in addition to those with running work; each may hold a large input
_EXPIRED_MESSAGE = (
    "The texts of this page are no longer open, for example because the dashboard was restarted. "
    "Open them again. Saved analyses and drafts are kept."
)
_tabs: WeakValueDictionary[str, State] = WeakValueDictionary()  # by key, the latest last
_kept: list[State] = []  # keeps the latest tabs in `_tabs` after Streamlit has ended their sessions


def reopen() -> None:
    """Restore the work that the URL names into a new session, from this server's memory or else from the store."""
    state, address = current(), st.query_params.to_dict()
    if state.has_work or not address:
        return
    for tab in reversed(_remembered()):
        if address in ({_INPUT: tab.key}, address_of(tab)):
            state.take_over(tab)
            return
    for shelf in (analyses, drafts):
        if name := address.get(shelf.noun):
            guarded(partial(state.resume, shelf, name))()
    if _INPUT in address and address[_INPUT] != state.key:
        state.fail(_EXPIRED_MESSAGE)


def address_of(state: State) -> Address:
    """Return the URL's parameters: the name of the result's stored copy, or else the tab's key in memory."""
    if state.step and not state.wanted and (copy := state.step.work.stored(state.step.result)):
        return {copy.shelf.noun: copy.name}
    return {_INPUT: state.key} if state.has_work else {}


def show() -> None:
    """Set the browser's URL, and remember the tab's state."""
    state = current()
    if state.has_work:
        for key in [key for key, tab in _tabs.copy().items() if tab is state or key == state.key]:
            _tabs.pop(key, None)
        _tabs[state.key] = state
        _kept[:] = running() + _remembered()[-_CLOSED_TABS_KEPT:]
    if st.query_params.to_dict() != (address := address_of(state)):
        st.query_params.from_dict(address)


@st.fragment(run_every="1d")
def redraw_after_reconnecting() -> None:
    """Make the page run again after a reconnection. The browser does so only if a fragment has a timer.

    Without that run, the page would go on showing the buttons and downloads of a session that has ended.
    """


def running() -> list[State]:
    """Return the tabs, open or closed, whose texts are being clustered."""
    return [tab for tab in _remembered() if jobs.is_running(tab, SLOT)]


def _remembered() -> list[State]:
    return list(_tabs.copy().values())

"""The panel that lists the boilerplate left out of the texts, and the recurring passages that were kept."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice

import streamlit as st

from crosstopic.formatting import counted, shortened
from crosstopic_dashboard.components import text
from crosstopic_dashboard.components.actions import guarded
from crosstopic_dashboard.state import Step, current

_MAX_BUTTONS = 30  # in each list; a table shows all the passages that were left out
_MAX_PASSAGE_LENGTH = 200  # characters


def panel(step: Step) -> None:
    result = step.result
    counts = {"Left out": len(result.clutter), "Recurring": len(result.recurring)}
    if not (title := ", ".join(f"{name} ({count:,})" for name, count in counts.items() if count)):
        return
    # A new key closes the panel, which would otherwise cover the new topics.
    popover = st.popover(title, type="tertiary", size="small", key=f"clutter {step.version}", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=560):
        left_out, recurring = st.tabs(list(counts), default="Left out" if result.clutter else "Recurring")
        with left_out:
            text.faint(
                "These were not compared, and are in no name." if result.clutter else "Nothing was left out."
            )
            _passages(step, result.clutter, "Bring back", _bring_back)
            if len(result.clutter) > _MAX_BUTTONS:
                table = {"All that was left out": list(result.clutter), "Rows": list(result.clutter.values())}
                st.dataframe(table, hide_index=True)
        with recurring:
            text.faint("Passages that recur, and were compared. Dismiss one that says nothing, such as a footer.")
            _passages(step, result.recurring, "Dismiss", _dismiss)


def _passages(step: Step, rows_of: Mapping[str, int], label: str, action: Callable[[Step, str], None]) -> None:
    for number, (passage, rows) in enumerate(islice(rows_of.items(), _MAX_BUTTONS)):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            text.plain(shortened(passage, _MAX_PASSAGE_LENGTH))
            text.faint(counted(rows, "row"), width="content")
            key = f"{label} {step.version} {number}"
            st.button(label, key=key, size="small", on_click=guarded(partial(action, step, passage)))


def _dismiss(step: Step, passage: str) -> None:
    keep, ignore = _moved(passage, step.result.settings.keep, step.result.settings.ignore)
    current().change(keep=keep, ignore=ignore)


def _bring_back(step: Step, passage: str) -> None:
    ignore, keep = _moved(passage, step.result.settings.ignore, step.result.settings.keep)
    current().change(keep=keep, ignore=ignore)


def _moved(passage: str, opposite: tuple[str, ...], own: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """Return the two lists, with the passage removed from `opposite` if it is there, and else added to `own`."""
    if passage in opposite:
        return tuple(other for other in opposite if other != passage), own
    return opposite, (*own, passage)

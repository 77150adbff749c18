"""Choosing the columns that the findings are about."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from crosstopic.answers import choose_columns
from crosstopic.formatting import listed, shortened
from crosstopic.settings.columns import PERIODS, ColumnSettings
from crosstopic.settings.declaration import declared
from crosstopic.settings.reading import NO_COLUMN
from crosstopic_dashboard.components import text
from crosstopic_dashboard.components.actions import guarded, value
from crosstopic_dashboard.state import Step, current

_AUTOMATIC = "Find out"
_MAX_TITLE_LENGTH = 30  # characters
_MAX_COLUMNS_NAMED = 4


def panel(step: Step, tab: str) -> None:
    """Draw the columns in use, and a form to change them. Only changed fields are stored as the user's choices."""
    state, columns, options = current(), step.view.digest.columns, declared(ColumnSettings)
    key, asked = f"questions {tab} {step.version}", step.result.questions
    headings = list(
        dict.fromkeys(
            [
                *step.view.columns.optional,
                *filter(None, [columns.rating.column, columns.date.column]),
                *columns.groups,
            ]
        )
    )
    titled = step.result.collection.titled
    by_heading = {_AUTOMATIC: None, "No column": NO_COLUMN} | {heading: heading for heading in headings}
    lists: Mapping[str, Mapping[str, Any]] = {
        "rating_column": by_heading,
        "date_column": by_heading,
        "best_rating": {_AUTOMATIC: None, "Highest": "highest", "Lowest": "lowest"},
        "day_first": {_AUTOMATIC: None, "Day first": True, "Month first": False},
        "period": {_AUTOMATIC: None} | {period.capitalize(): period for period in PERIODS},
    }
    shown: dict[str, Any] = vars(asked) | {
        "rating_column": asked.rating_column or columns.rating.column,
        "date_column": asked.date_column or columns.date.column,
        "group_columns": list(columns.groups),
        "rating_scale": asked.rating_scale or "",
    }

    def choose() -> None:
        entered = {name: value(f"{key} {name}") for name in options}
        chosen = {name: lists[name][entry] if name in lists else entry for name, entry in entered.items()}
        changed = {name: choice for name, choice in chosen.items() if choice != shown[name]}
        if "rating_column" in changed:  # the old column's scale does not apply to the new one
            changed = {"rating_scale": None, "best_rating": None} | changed
        if changed.get("rating_scale") == "":
            changed["rating_scale"] = None
        if changed.get("group_columns") == []:
            changed["group_columns"] = [NO_COLUMN]
        if state.step is step:
            step.input.period, state.view = None, tab  # the tabs' order may change with the findings
            state.edit(choose_columns(step.result, **changed))

    def select(name: str, label: str = "") -> None:
        index = list(lists[name].values()).index(shown[name])
        st.selectbox(label or options[name].label, lists[name], index, titled, key=f"{key} {name}")

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        quoted = [f"“{shortened(titled(heading), _MAX_TITLE_LENGTH)}”" for heading in columns.used]
        text.faint(
            f"By {listed(quoted, _MAX_COLUMNS_NAMED, 'more column')}"
            if quoted
            else "No rating, date or group is in use."
        )
        if not headings:
            return
        with st.popover("Choose columns", size="small", key=key), st.form(f"{key} form", border=False, width=340):
            select("rating_column")
            with st.container(horizontal=True, wrap=False):
                scale = options["rating_scale"]
                st.text_input(
                    scale.label, shown["rating_scale"], key=f"{key} rating_scale", placeholder=scale.placeholder
                )
                select("best_rating")
            select("date_column")
            with st.container(horizontal=True, wrap=False):
                select("day_first", text.DATE_ORDER)
                select("period")
            label = options["group_columns"].label
            st.multiselect(
                label,
                headings,
                shown["group_columns"],
                titled,
                key=f"{key} group_columns",
                placeholder="No column",
            )
            st.form_submit_button("Use these columns", type="primary", on_click=guarded(choose))

"""The Export menu."""

from functools import partial
from hashlib import sha256
from typing import Any

import streamlit as st

from crosstopic.exports import FORMATS, export
from crosstopic.exports.narrowing import report_columns
from crosstopic.exports.report import default_title
from crosstopic_dashboard.components import text
from crosstopic_dashboard.components.charting import file_stem
from crosstopic_dashboard.state import Step

_REPORT = "html"
_FIRST_FORMATS = ("xlsx", "csv")


def menu(step: Step) -> None:
    columns, decided = step.view.columns, step.view.digest.columns
    default = [column for column in report_columns(step.result) if column in columns.optional]
    with st.popover("Export", type="primary", size="medium"), st.container(width=400, gap="xsmall"):
        text.plain("A report to send on: one file, which works offline.")
        title = st.text_input(
            "Title", key=f"report title {step.input.key}", placeholder=default_title(step.result), live=True
        )
        chosen = st.multiselect(
            "Columns to show and chart",
            columns.optional,
            default,
            step.result.collection.titled,
            key=f"report columns {step.input.key} {default}",
            placeholder="Only the texts",
            disabled=not columns.optional,
        )
        if decided.used:
            text.faint("A finding about a column is in the report only if that column is.")
        _button(step, _REPORT, {"columns": chosen, "title": title})
        st.space("xsmall")
        text.plain("Or every row, with all its columns and its topic:")
        with st.container(horizontal=True, gap="xsmall"):
            for kind in dict.fromkeys([*_FIRST_FORMATS, *FORMATS]):
                if kind != _REPORT:
                    _button(step, kind, {})


def _button(step: Step, kind: str, choices: dict[str, Any]) -> None:
    format = FORMATS[kind]
    # Streamlit hashes only parts of a large download, so each version needs its own file name.
    version = sha256(repr((step.version, choices)).encode()).hexdigest()[:6]
    st.download_button(
        "Download the report" if kind == _REPORT else format.title,
        partial(export, step.result, kind, **choices),
        f"{file_stem(step.work.name or step.input.name)}-{version}{format.suffix}",
        format.media_type,
        key=f"download {kind}",
        on_click="ignore",
        type="primary" if kind == _REPORT else "secondary",
        size=None if kind == _REPORT else "medium",
    )

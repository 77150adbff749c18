"""What the Experiments page shows of an experiment."""

from dataclasses import replace

import streamlit as st

from crosstopic import plots
from crosstopic.evaluation.designs import DESIGNS
from crosstopic.evaluation.experiment_result import Experiment
from crosstopic_dashboard.components.charting import PANE_WIDTH
from crosstopic_dashboard.evaluating import showing
from crosstopic_dashboard.evaluating.form import Form

BUTTON = "Run"
_FORMATS = {"csv": "The table, as CSV", "json": "The table, as JSON"}


def show(outcome: Experiment, form: Form, is_outdated: bool) -> None:
    name = form.source.name
    outcome = replace(outcome, record=replace(outcome.record, input=name))
    with showing.heading(DESIGNS[outcome.name].question, outcome.verdict, outcome.record, is_outdated, BUTTON):
        showing.export_menu(f"{name} {outcome.name}", outcome, outcome.export, _FORMATS)
    showing.notices(outcome.notices, form.slot)
    for series in outcome.series or [""]:
        measures = ("seconds", "acc") if outcome.name == "scaling" else ("acc", "nmi")
        for column, measure in zip(st.container(key=f"plots-{series}").columns(2), measures, strict=True):
            with column:
                chart = plots.experiment(outcome, measure, series, width=PANE_WIDTH)
                by = f" by {series}" if series not in ("", outcome.name) else ""
                showing.figure(chart, f"{name} {outcome.name} {measure}{by}")
    lines = [{"name": row["setting"], "code": "", "detail": row["note"]} for row in outcome.rows]
    showing.table("Setting", lines, outcome.columns, outcome.record)

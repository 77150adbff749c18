"""A study's results and settings, in the same parts as its report."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from crosstopic import study
from crosstopic.display.rendering import render
from crosstopic.formatting import counted
from crosstopic.plots import rating_bars, rating_scatter
from crosstopic.plots.printing import captioned
from crosstopic.study.plan import CONTROL, SCALES
from crosstopic.study.report import results_html
from crosstopic_dashboard.components import clickable, text, uploads
from crosstopic_dashboard.components.charting import PANE_WIDTH, plot

_PICTURE = {"width": 560, "scale": 3}


def of_study(name: str) -> None:
    _show(study.analyse_study(name), name)


def settings(name: str) -> None:
    about = {"settings": study.settings_of(name), "notices": study.notices(study.load_study(name))}
    text.faint("The groupings were frozen when the study was created, so these cannot be changed.")
    st.html(f'<div class="crosstopic">{render("settings.html", "crosstopic.study", **about)}</div>')


def of_file() -> None:
    text.faint(
        f"A table with the columns evaluator, query, method, {' and '.join(SCALES)}, as a study exports it."
    )
    if not (upload := uploads.uploader("judgements", "A file of judgements", label_visibility="collapsed")):
        return
    judgements, name = [], ", ".join(file.name for file in upload.files)
    for file in upload.files:
        file.seek(0)
        judgements += study.read_judgements(file)
    text.heading(name)
    methods = sorted({judgement.method for judgement in judgements} - {CONTROL})
    with st.container(horizontal=True, vertical_alignment="bottom"):
        reference = st.selectbox("Reference method", methods, None, placeholder="cltm, or the first", width=240)
        scale = st.selectbox("Scale of the test", list(SCALES), format_func=SCALES.__getitem__, width=240)
        report = study.analyse(judgements, reference, scale)
        make = partial(study.study_report, report)
        st.download_button("Download the report", make, "report.html", on_click="ignore", type="primary")
    _show(report, name)


def _show(report: Mapping[str, Any], name: str) -> None:
    # st.html would drop the plot, which is SVG.
    clickable.show("study-results", f'<div class="crosstopic">{results_html("results.html", report)}</div>', {})
    if (
        report["methods"]
        and (panel := st.expander("Pictures to download", key="pictures", on_change="rerun")).open
    ):
        with panel:
            _pictures(report, name)


def _pictures(report: Mapping[str, Any], name: str) -> None:
    charts = {"Both scores": rating_scatter(report, width=_PICTURE["width"])}
    charts |= {title: rating_bars(report, scale) for scale, title in SCALES.items()}
    evaluators, queries = (len({row[by] for row in report[f"by_{by}"]}) for by in ("evaluator", "query"))
    counts = counted(report["ratings"], "rating"), counted(evaluators, "evaluator"), counted(queries, "result set")
    note = " · ".join([name, *counts])
    text.faint("The camera on a plot saves it for print.")
    with st.container(horizontal=True):
        for title, chart in charts.items():
            with st.container(width=_PICTURE["width"]):
                plot(captioned(chart, title, None, PANE_WIDTH, note), f"{name} {title}", _PICTURE, theme=None)

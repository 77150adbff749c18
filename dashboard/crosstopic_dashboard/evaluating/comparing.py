"""Compare's menu of methods, and what it shows of a comparison."""

from collections import defaultdict
from dataclasses import replace

import streamlit as st

from crosstopic import plots
from crosstopic.evaluation.comparison import default_methods
from crosstopic.evaluation.comparison_result import Comparison
from crosstopic.formatting import counted, listed
from crosstopic.methods import METHODS, Method
from crosstopic.settings.declaration import Option
from crosstopic_dashboard.components import fields, text
from crosstopic_dashboard.components.charting import PANE_WIDTH
from crosstopic_dashboard.evaluating import showing
from crosstopic_dashboard.evaluating.form import Form
from crosstopic_dashboard.studies.starting import start_study

BUTTON = "Compare"
_FORMATS = {
    "csv": "The table, as CSV",
    "clusters": "Every row with its clusters, as CSV",
    "json": "Every run, as JSON",
}


def methods_menu(form: Form) -> list[str]:
    usual, families = default_methods(form.source.documents), defaultdict(list)
    for method in METHODS.values():
        families[method.family].append(method)
    chosen = [name for name in METHODS if form.values.get(f"method {name}", name in usual)]
    panel = st.popover(f"Methods: {len(chosen)} of {len(METHODS)}", key="compared methods")
    with panel, st.container(key="methods", gap=None):
        for family, methods in families.items():
            text.faint(family)
            for method in methods:
                label = text.literal(f"{_title(method)} ({method.name})")
                st.checkbox(label, **form.bound(f"method {method.name}", method.name in usual))
    return chosen


def option_groups(methods: list[str]) -> dict[str, dict[str, Option]]:
    """Return the methods' options, grouped under headings that name the methods which have them."""
    offered = {method: fields.offered(METHODS[method].all_options) for method in methods}
    groups: dict[str, dict[str, Option]] = defaultdict(dict)
    for options in offered.values():
        for name, option in options.items():
            groups[f"For {listed([method for method in methods if name in offered[method]])}"][name] = option
    return groups


def show(comparison: Comparison, form: Form, is_outdated: bool) -> None:
    comparison = replace(comparison, record=replace(comparison.record, input=form.source.name))
    record, names = comparison.record, list(comparison.results)
    with showing.heading(
        f"{counted(len(names), 'method')} compared", comparison.verdict, record, is_outdated, BUTTON
    ):
        about = "People rate these methods' clusters, without knowing which method made which."
        if st.button("Start a study of these methods", help=about):
            shared = {name: value for name, value in form.asked.items() if name != "methods"}
            start_study(names, form.source.documents, **shared)
        showing.export_menu(
            f"{record.input} comparison", (record, comparison.measures), comparison.export, _FORMATS
        )
    showing.notices(comparison.notices, form.slot)
    lines = [{"name": _title(METHODS[name]), "code": name, "detail": ""} for name in names]
    showing.table("Method", lines, comparison.columns, record, comparison.about_space)

    first_seed = f" These are from seed {record.seeds[0]}." if record.runs > 1 else ""
    showing.section("Clusters side by side", f"Each method's clusters, with their numbers of texts.{first_seed}")
    showing.html("clusters.html", results=comparison.results, lines=lines)
    showing.section("Plots", "The camera on a plot saves it for print, with its settings.")
    _scores(comparison, form)
    if names[1:]:
        _flows(comparison, form)


def _title(method: Method) -> str:
    return method.title or method.description


def _scores(comparison: Comparison, form: Form) -> None:
    headings = {measure.name: measure.heading for measure in comparison.columns if measure.better}
    how = form.bound(f"measure of {list(headings)}", next(iter(headings)))
    measure = st.pills("Measure", list(headings), format_func=headings.__getitem__, required=True, **how)
    name, (left, right) = comparison.record.input, st.container(key="plots").columns(2)
    with left:
        chart = plots.scores(comparison, measure, width=PANE_WIDTH)
        showing.figure(chart, f"{name} {headings[measure]} of each method")
    with right:
        showing.figure(plots.similarities(comparison, width=PANE_WIDTH), f"{name} ISim and ESim")


def _flows(comparison: Comparison, form: Form) -> None:
    names, record = list(comparison.results), comparison.record
    with st.container(horizontal=True):
        left = st.selectbox("Where the texts go from", names, width=160, **form.bound(f"from {names}", names[0]))
        right = st.selectbox("To", names, width=160, **form.bound(f"to {names}", names[1]))
    chart = plots.sankey(comparison.results[left], comparison.results[right], record, width=PANE_WIDTH)
    showing.figure(chart, f"{record.input} from {left} to {right}")

"""The charts of a result. Only the open tab is computed. A selection in a chart filters the other panes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st
from plotly.graph_objects import Figure

from crosstopic import insights, plots
from crosstopic.columns.deciding import NO_DATES
from crosstopic.columns.periods import PERIOD_FORMATS
from crosstopic.formatting import counted
from crosstopic.insights.breakdowns import row_periods, rows_with
from crosstopic.insights.geometry import rows_at
from crosstopic.insights.heat_maps import HeatMap, has_many_values, heat_map
from crosstopic.plots.topic_models import terms_side_by_side
from crosstopic.progress import Progress
from crosstopic.settings.clustering import MOST_CLUSTERS
from crosstopic.settings.columns import PERIODS
from crosstopic.writing.spreadsheets import csv_bytes
from crosstopic_dashboard.components import clickable, jobs, text
from crosstopic_dashboard.components.actions import mirror, value
from crosstopic_dashboard.components.charting import file_stem, plot
from crosstopic_dashboard.explore import questions, refining
from crosstopic_dashboard.focus import Focus, Part, new_key
from crosstopic_dashboard.state import Step, current

Points = list[dict[str, Any]]  # as Plotly reports them
_PERIODS = ("day", "week", "month", "year")
_MOST_TOPICS_OF_HEAT_MAP = 24
# Heights in pixels.
_TABS_HEIGHT = 52
_CONTROLS_HEIGHT = 34
_NOTE_HEIGHT = 70
_MIN_HEIGHT = 280
_LEADING_FINDINGS = ("new", "change", "rating")  # with a finding of these kinds, the Findings tab comes first


def show(step: Step) -> None:
    state = current()
    views = {"Map": _map, "Treemap": _treemap, "Keywords": _keywords, "Breakdown": _breakdown}
    if step.view.digest.columns.dated:
        views["Trends"] = _trends
    if step.view.columns.optional or step.result.baseline:
        digest = step.view.digest
        is_first = digest.questions or any(finding.kind in _LEADING_FINDINGS for finding in digest.findings)
        views = {"Findings": _findings} | views if is_first else views | {"Findings": _findings}
    if step.result.topics:
        views["Topic model"] = _topic_model
    key = f"view {step.input.key} {' '.join(views)}"
    if state.view and state.view not in views:
        state.view, state.is_wide = "", False

    def change_view() -> None:  # the Topic model tab is wide only while it is open
        if "Topic model" in (value(key), state.view):
            state.is_wide = value(key) == "Topic model"
        state.view = value(key)

    st.button(
        "Show the texts" if state.is_wide else "Widen",
        key="narrow" if state.is_wide else "widen",
        icon=":material/close_fullscreen:" if state.is_wide else ":material/open_in_full:",
        type="tertiary",
        size="medium",
        on_click=setattr,
        args=(state, "is_wide", not state.is_wide),
    )
    if is_wide := state.is_wide:
        st.html(Path(__file__).with_name("wide.css"))
    clickable.measure("pane_size", _size(), lambda size: state.pane_sizes.update({is_wide: size}))
    if key not in st.session_state:  # a new default makes new tabs, which would lose the keyboard's focus
        st.session_state["first view"] = state.view or None
    default = st.session_state["first view"]
    for tab, view in zip(
        st.tabs(list(views), key=key, default=default, on_change=change_view), views.values(), strict=True
    ):
        if tab.open:
            with tab, text.errors_shown():
                view(step)


def _size() -> tuple[int, int]:
    return current().pane_sizes[current().is_wide]


def _selectable_chart(
    step: Step, name: str, figure: Figure, choose: Callable[[Points], object], mode: str = "points"
) -> None:
    """Draw a chart that calls `choose` with the selected points.

    Each choice gives it a new key, which clears its selection and zoom.
    """
    state = current()
    key = f"{name} {mode} {step.version} {state.chart_key}"

    def select() -> None:
        if points := value(key).selection.points:
            choose(points)
            state.chart_key = new_key()

    plot(figure, f"{step.input.name} {name}", key=key, on_select=select, selection_mode=mode)


def _rows_for(step: Step, chart: str, focus: Focus | None = None) -> frozenset[int] | None:
    """Return the rows that pass the filter and other charts' selections, or None for all.

    If they are filtered, a note says so.
    """
    focus = focus or current().focus
    rows = None if focus.part and focus.part.chart == chart else step.view.rows_in(focus)
    with st.container():
        if rows:
            text.faint(f"Counts only the {counted(step.result.count(rows), 'text')} that you have narrowed to.")
        elif rows is not None:
            text.faint("No text matches, so there is nothing to count.")
    return rows


def _findings(step: Step) -> None:
    digest, focus = step.view.digest, current().focus
    questions.panel(step, "Findings")
    text.notices(digest.questions)
    figures = {"changes": plots.changes(step.result)} if digest.changes else {}
    if digest.pulls:
        figures["pull on the rating"] = plots.rating_pull(step.result, known=digest)

    def choose(topics: list[int | None], points: Points) -> None:
        focus.choose(topics[points[0]["point_index"]])

    for name, figure in figures.items():
        _selectable_chart(step, name, figure, partial(choose, figure.data[0].meta["topics"]))
    html = clickable.render(
        "findings.html",
        findings=digest.findings,
        verdict=digest.verdict,
        remarks=map(text.in_controls, digest.remarks),
        paths=step.view.paths,
        is_listed=current().is_wide or not figures,  # otherwise the pane beside the charts has the sentences
    )
    clickable.show("all_findings", html, {"choose": focus.choose})


def _map(step: Step) -> None:
    state, result = current(), step.result
    focus, (width, height) = state.focus, _size()
    with st.container(horizontal=True, vertical_alignment="center", key="map_tools"):
        is_lasso = st.toggle("Lasso", key="lasso")
        text.faint("Draw around texts to move them." if is_lasso else "Click a text or a name to open its topic.")
        clickable.open_topics_by_their_names()
    with st.container():
        if state.is_wide:
            refining.ticked(step)

    def lay_out(progress: Progress) -> list[tuple[int, float, float]]:
        result.features(progress)
        progress("Drawing the map", 0, 1)
        return insights.map_points(result)

    if not (points := jobs.run_aside("map", result.prepared, lay_out)):
        return
    height = max(_MIN_HEIGHT, height - _TABS_HEIGHT - _CONTROLS_HEIGHT - _NOTE_HEIGHT)
    figure = plots.topic_map(
        result, focus.topic, rows=step.view.rows_in(focus), points=points, width=width, height=height
    )
    figure.update_layout(dragmode="lasso" if is_lasso else "zoom")
    figure.update_annotations(captureevents=not is_lasso, selector=lambda annotation: bool(annotation.name))

    def open_topic(chosen: Points) -> None:
        """Open the clicked text's topic. A click within the open topic opens its sub-topic."""
        row = points[chosen[0]["point_index"]][0]
        ids = [id for id, path in step.view.paths.items() if row in path[-1].members]
        focus.choose(ids[min(ids.index(focus.topic) + 1, len(ids) - 1)] if focus.topic in ids else ids[0])

    def circle(chosen: Points) -> None:
        rows = rows_at(result, (points[point["point_index"]][0] for point in chosen))
        is_sample = len(points) < len(result.features().space)
        focus.choose(None)
        focus.narrow(Part("circled on the map" + ", or most like one of those" * is_sample, frozenset(rows)))
        focus.ticked = set(result.once_each(rows))

    _selectable_chart(step, "map", figure, circle if is_lasso else open_topic, "lasso" if is_lasso else "points")


def _treemap(step: Step) -> None:
    focus = current().focus
    figure = plots.treemap(step.result, rows=_rows_for(step, "treemap")).update_layout(
        height=max(_MIN_HEIGHT, _size()[1] - _TABS_HEIGHT - _CONTROLS_HEIGHT)
    )

    def choose(points: Points) -> None:
        id = str(points[0].get("id"))
        focus.choose(int(id) if id.lstrip("-").isdigit() else None)

    _selectable_chart(step, "treemap", figure, choose)


def _keywords(step: Step) -> None:
    focus, result = current().focus, step.result
    topic = focus.topic if focus.topic is not None and result.find(focus.topic).keywords else None
    # A keyword that was clicked in this chart must not filter the chart itself.
    rows = _rows_for(step, "keywords", replace(focus, words="") if focus.words == focus.keyword else focus)
    if rows is not None and not rows:
        return
    width = _size()[0]
    figure = jobs.run(
        "keywords",
        (step.version, topic, rows, width),
        lambda _: plots.keywords(result, topic, rows=rows, width=width),
    )

    def choose(points: Points) -> None:
        # Each panel is two traces: its bars, and the words on them.
        panel = figure.data[points[0]["curve_number"] // 2 * 2].meta
        if topic is None:
            focus.choose(next(c.id for c in result.clusters if c.label == panel["heading"]))
        focus.keyword = panel["words"][points[0]["point_index"]]
        focus.narrow(focus.part, focus.keyword)

    _selectable_chart(step, "keywords", figure, choose)


def _breakdown(step: Step) -> None:
    result, focus = step.result, current().focus
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    titled = result.collection.titled
    by = controls.selectbox(
        "Break down by", step.view.columns.groupings, 0, titled, key=f"by {step.input.key}", width=300
    )
    rows = _rows_for(step, "breakdown")

    def count(_: object) -> HeatMap | None:
        return heat_map(result, by, _MOST_TOPICS_OF_HEAT_MAP, rows) if has_many_values(result, by) else None

    if heat := jobs.run("heat map", (step.version, by, rows), count):
        _who_says_what(step, by, heat)
        return
    shares = controls.toggle("In per cent", key="shares")
    figure = jobs.run(
        "breakdown",
        (step.version, by, shares, rows),
        lambda _: plots.breakdown(result, by, shares=shares, rows=rows),
    )

    def choose(points: Points) -> None:
        bars = figure.data[points[0]["curve_number"]].meta
        focus.choose(bars["topics"][points[0]["point_index"]])
        focus.narrow(
            Part(
                f"{titled(by)}: {bars['name']}", frozenset(rows_with(result, by, set(bars["values"]))), "breakdown"
            )
        )

    _selectable_chart(step, f"topics by {titled(by)}", figure, choose)


def _who_says_what(step: Step, by: str, heat: HeatMap) -> None:
    focus = current().focus

    def open_cell(cell: list[int]) -> None:
        name = heat.rows[cell[0]][0]
        focus.choose(cell[1])
        rows = frozenset(rows_with(step.result, by, {name}))
        focus.narrow(Part(f"{step.result.collection.titled(by)}: {name}", rows, "breakdown"))

    clickable.show("who_says_what", clickable.render("who_says_what.html", heat=heat), {"open": open_cell})


def _trends(step: Step) -> None:
    state, result, date = current(), step.result, step.view.digest.columns.date
    questions.panel(step, "Trends")
    if not (dates := date.read):
        text.notices([date.note.text if date.note else NO_DATES])
        return
    period = dates.period_for(step.input.period)
    st.segmented_control(
        "Period",
        [p for p in PERIODS if p in (period, dates.period, *_PERIODS) and dates.period_for(p) == p],
        format_func=str.capitalize,
        label_visibility="collapsed",
        **mirror("period", period, lambda chosen: setattr(step.input, "period", chosen)),
    )
    left = _rows_for(step, "trends")

    def draw(_: object) -> tuple[Any, Figure]:
        table = insights.over_time(result, period=period, rows=left)
        return table, plots.timeline(result, table=table)

    table, figure = jobs.run("trends", (step.version, period, left), draw)

    def choose(points: Points) -> None:
        start = table.columns[points[0]["point_index"]]
        rows = frozenset(row for row, own in enumerate(row_periods(result, period)) if own == start)
        state.focus.choose(figure.data[points[0]["curve_number"]].meta["topic"])
        state.focus.narrow(Part(start.strftime(PERIOD_FORMATS[period]), rows, "trends"))

    _selectable_chart(step, f"topics by {period}", figure, choose)


def _topic_model(step: Step) -> None:
    result, name, width = step.result, step.input.name, _size()[0]
    assert result.topics
    if result.topics.objective:
        text.heading("Top terms of each latent topic, in every language")
        text.table(terms := terms_side_by_side(result))
        table = csv_bytes(list(terms), zip(*terms.values(), strict=True))
        st.download_button(
            "The terms, as CSV", table, f"{file_stem(name)}-terms.csv", "text/csv", on_click="ignore"
        )
    plot(plots.word_scores(result, most=MOST_CLUSTERS, width=width), f"{name} word scores")
    plot(plots.doc_scores(result), f"{name} doc scores")
    if result.topics.objective:
        plot(plots.convergence(result), f"{name} convergence")

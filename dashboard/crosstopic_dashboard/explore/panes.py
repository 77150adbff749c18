"""A result in three panes: the topics, the texts of the chosen one, and the charts."""

from typing import Any

import streamlit as st

from crosstopic.data.clusters import Cluster
from crosstopic_dashboard.components import clickable, searching
from crosstopic_dashboard.explore import narrowing, refining, texts, translations
from crosstopic_dashboard.state import Step, current


def topics_and_texts(step: Step) -> Any:
    """Draw the panes of topics and of texts, and return the empty pane for the charts."""
    state = current()
    if state.focus.topic not in (None, *step.view.paths):
        state.focus.choose(None)
    left, middle, right = (st.container(key=key, gap="xsmall") for key in ("topics", "texts", "charts"))
    with middle:
        _middle(step)
    with left:
        _topic_list(step)
    return right


def listed(step: Step) -> list[tuple[Cluster, ...]]:
    """Return the paths of the listed topics: the top level, and the sub-topics of the chosen one and its
    ancestors.
    """
    opened = {cluster.id for cluster in _path(step)}
    return [path for path in step.view.paths.values() if len(path) == 1 or path[-2].id in opened]


def heading(step: Step, path: tuple[Cluster, ...]) -> str:
    return clickable.render("heading.html", path=path, result=step.result, view=step.view)


def _topic_list(step: Step) -> None:
    view, focus = step.view, current().focus
    left, paths = view.rows_in(focus), listed(step)
    members = (path[-1].members if left is None else left.intersection(path[-1].members) for path in paths)
    counts = list(map(step.result.count, members))
    html = clickable.render(
        "topics.html",
        entries=list(zip(paths, counts, strict=True)),
        total=step.result.size if left is None else step.result.count(left),
        most=max(counts),
        result=step.result,
        chosen=focus.topic,
        opened={cluster.id for cluster in _path(step)},
        lone=view.lone_languages,
    )
    clickable.show("topic_list", html, {"choose": focus.choose}, place=step.result.settings)


def _middle(step: Step) -> None:
    path = _path(step)
    with st.container(key="head", horizontal=True, wrap=False, gap="xsmall"):
        clickable.show("heading", heading(step, path), texts.topic_actions())
        refining.menu(step, path)
    with st.container(key="tools", gap="xsmall"):
        refining.tool(step, path)
        narrowing.tool(step, path)
        if not current().is_wide:
            refining.ticked(step)
        if not path:
            _retry_controls(step)
    texts.show(step, path)


def _retry_controls(step: Step) -> None:
    """Draw the controls for missing query wordings, and for failed searches or translations."""
    if step.input.is_search and not searching.has_every_wording():
        searching.wording_form()
    searching.offer_retry()
    translations.offer_retry(step)


def _path(step: Step) -> tuple[Cluster, ...]:
    topic = current().focus.topic
    return () if topic is None else step.view.paths[topic]

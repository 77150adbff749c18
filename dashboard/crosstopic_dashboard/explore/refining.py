"""The Edit menu, and the tools that it opens above the texts."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from crosstopic import editing
from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.editing.chat_names import name_with_chat
from crosstopic.formatting import counted, per_cent
from crosstopic.progress import Progress
from crosstopic.result import Result
from crosstopic_dashboard.components import text
from crosstopic_dashboard.components.actions import guarded, value
from crosstopic_dashboard.state import Step, current

Path = tuple[Cluster, ...]
_SUBTOPICS = "Find sub-topics"
_MOVE = "Move texts"


def menu(step: Step, path: Path) -> None:
    focus, key = current().focus, "edit menu"
    offered = [_MOVE] * bool(path) + list(_FOR_ALL)
    if path and path[-1].id != OTHER:
        offered = [*_FOR_A_TOPIC, *[_SUBTOPICS] * (not path[-1].children), *offered]
    find_subtopics = _requested(step, lambda: editing.open_subtopics(step.result, path[-1].id))

    def choose() -> None:
        if (chosen := value(key)) == _SUBTOPICS:
            find_subtopics()
        else:
            focus.tool = chosen

    st.menu_button("Edit", offered, key=key, icon=":material/edit:", size="medium", on_click=guarded(choose))


def tool(step: Step, path: Path) -> None:
    if draw := ((_FOR_A_TOPIC if path else {}) | _FOR_ALL).get(current().focus.tool):
        with st.container(border=True, key="tool", gap="xsmall"):
            draw(step, path)


def ticked(step: Step) -> None:
    """Draw the controls that move the texts which were ticked, or lassoed on the map."""
    focus, view = current().focus, step.view
    if not focus.ticked and focus.tool != _MOVE:
        return
    rows, key = sorted(focus.ticked), f"move to {step.version}"

    def move() -> Result:
        return editing.gather(step.result, rows) if to is None else editing.move(step.result, rows, to)

    def cancel() -> None:
        focus.ticked, focus.tool = set(), ""

    with st.container(border=True, key="ticked", horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        places = {"A new topic": None} | {view.title(id): id for id in (*view.paths, OTHER)}
        label = (
            f"Move {counted(_with_copies(step.result, rows), 'text')} to"
            if rows
            else "Tick the texts below, and move them to"
        )
        to = places[st.selectbox(label, list(places), key=key)]
        st.button("Move", type="primary", disabled=not rows, on_click=_requested(step, move))
        st.button("Cancel", key="cancel move", type="tertiary", on_click=guarded(cancel))


def _with_copies(result: Result, rows: list[int]) -> int:
    """Return the number of texts that move with these rows, duplicates included."""
    position = result.collection.position
    places = {position[row] for row in rows} - {-1}
    return result.count([*rows, *(row for row, place in enumerate(position) if place in places)])


def _rename(step: Step, path: Path) -> None:
    cluster, key = path[-1], f"name {step.version} {path[-1].id}"
    rename = partial(editing.rename, step.result, cluster.id)
    with _form("rename"):
        st.text_input("New name", cluster.label, key=key)
        _buttons("Rename", _requested(step, rename, key))
    if cluster.fit is not None and cluster.named_by != "mixed":
        text.faint(f"The estimated chance that a reader accepts the present name is {per_cent(cluster.fit)}.")
    if names := dict.fromkeys([*cluster.alternatives, *(point.text for point in cluster.key_points)]):
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key="alternatives"):
            text.faint("Runners-up:", width="content")
            for name in filter(cluster.label.__ne__, names):
                st.button(text.literal(name), size="small", on_click=_requested(step, partial(rename, name)))


def _merge(step: Step, path: Path) -> None:
    cluster, key = path[-1], f"merge {step.version} {path[-1].id}"
    siblings = {
        c.id: c.label for c in (path[-2].children if path[1:] else step.result.clusters) if c is not cluster
    }
    with _form("merge"):
        st.multiselect(
            "Merge with", siblings, format_func=siblings.__getitem__, key=key, placeholder="Choose topics"
        )
        _buttons("Merge", _requested(step, lambda ids: editing.merge(step.result, [cluster.id, *ids]), key))


def _split(step: Step, path: Path) -> None:
    cluster, key = path[-1], f"parts {step.version} {path[-1].id}"
    hint = f"Its {len(cluster.children)} sub-topics" if cluster.children else "As many as it has"
    with _form("split"):
        st.number_input("Number of parts", 2, value=None if cluster.children else 2, key=key, placeholder=hint)
        _buttons("Split", _requested(step, partial(editing.split, step.result, cluster.id), key))
    if cluster.named_by == "user":
        text.faint("The largest part keeps your name.")


def _exclude(step: Step, path: Path) -> None:
    result, key = step.result, f"excluded word {step.version}"
    with _form("exclude"):
        st.text_input("Word to keep out of names and keywords", key=key)
        _buttons("Exclude", _requested(step, partial(editing.exclude_word, result), key))
    if words := dict.fromkeys(result.settings.excluded_words):
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            text.faint("Excluded so far:", width="content")
            for word in words:
                allow = _requested(step, partial(editing.allow_word, result, word))
                st.button(
                    text.literal(word),
                    icon=":material/close:",
                    size="small",
                    help="Allow it again",
                    on_click=allow,
                )


def _name_with_chat(step: Step, path: Path) -> None:
    state = current()

    def request() -> None:
        state.editing = partial(name_with_chat, step.result, value("chat url"), value("chat model"))

    text.faint(
        "Sends each topic's key points and some of its texts to this OpenAI-compatible endpoint. "
        "Its names are marked as generated."
    )
    with _form("chat"):
        st.text_input("Chat endpoint", placeholder="http://localhost:11434/v1", key="chat url", required=True)
        st.text_input("Chat model (optional)", key="chat model")
        _buttons("Generate names", guarded(request))


def _form(name: str) -> Any:
    return st.form(name, border=False).container(horizontal=True, vertical_alignment="bottom", gap="xsmall")


def _buttons(label: str, submit: Callable[[], None]) -> None:
    st.form_submit_button(label, type="primary", on_click=submit)
    st.form_submit_button(
        "Cancel", type="tertiary", on_click=guarded(partial(setattr, current().focus, "tool", ""))
    )


def _requested(step: Step, edit: Callable[..., Result], *keys: str) -> Callable[[], None]:
    """Return a callback that requests the edit, with the values of the widgets that have these keys.

    It does nothing once `step` is no longer the current step, so a double click edits only once.
    """
    state = current()

    def callback() -> None:
        arguments = list(map(value, keys))

        def work(progress: Progress) -> Result:
            step.result.features(progress)  # a reopened analysis must compute these first
            return edit(*arguments)

        if state.step is step:
            state.editing = work

    return guarded(callback)


_FOR_A_TOPIC = {"Rename": _rename, "Merge with another": _merge, "Split": _split}
_FOR_ALL = {"Exclude a word from names": _exclude, "Name all with a chat model": _name_with_chat}

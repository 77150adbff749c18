"""The controls of the method and its settings. They mirror the state, so undo and reopening set them too."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from crosstopic.methods import METHODS, PAPERS_K, Method
from crosstopic.settings.clustering import MOST_CLUSTERS, Settings
from crosstopic.settings.declaration import declared
from crosstopic_dashboard.components import fields, text
from crosstopic_dashboard.components.actions import guarded, mirror, value
from crosstopic_dashboard.state import current

GRANULARITY = "granularity"


def controls(topics: int | None) -> None:
    """Draw the controls. `topics` is the present number of topics, if that is known."""
    state = current()
    settings, method = state.settings, METHODS[state.settings.method]
    general, own = fields.offered(declared(Settings)), fields.offered(method.all_options)

    def set_setting(name: str, chosen: Any) -> None:
        state.change(**{name: general[name].default if chosen is None else general[name].parse(name, chosen)})

    def set_option(name: str, chosen: Any) -> None:
        if state.settings.method != method.name:  # a late event from the previous method's control
            return
        state.change(options={**settings.options, name: chosen}, **({"k": None} if name == GRANULARITY else {}))

    def setting(name: str, **look: Any) -> None:
        fields.bound(name, general[name], getattr(settings, name), partial(set_setting, name), **look)

    def option(name: str, **look: Any) -> None:
        fields.bound(f"option {name}", own[name], settings.options.get(name), partial(set_option, name), **look)

    _method_menu(method)
    with st.container(key="steps", horizontal=True, wrap=False, gap=None, width="content"):
        for label, icon, by in (("Fewer", "remove", -1), ("More", "add", 1)):
            change = _one_step(settings, method, topics, by)
            st.button(
                label,
                icon=f":material/{icon}:",
                size="medium",
                disabled=not change,
                on_click=partial(state.change, **change),
            )
    _categories(settings.categories, partial(set_setting, "categories"))
    with st.popover("Settings", size="medium"):
        left, right = st.container(width=600).columns(2)
        with left:
            setting("k", placeholder="As many as are found" if method.finds_k else str(PAPERS_K), help=None)
            for name in own:
                option(name)
        others = [name for name in general if name not in ("method", "k", "categories")]
        for name in others:
            with right if general[name].kind == "phrases" or general[name].as_lines or name == "query" else left:
                setting(name)
        st.toggle(
            "Translate every text into the reader's language",
            **mirror(
                "translate",
                bool(settings.translator),
                lambda is_on: state.change(translator="wanted" if is_on else None),
            ),
        )


def _categories(lines: tuple[str, ...], change: Callable[[Any], None]) -> None:
    key = f"categories {hash(lines)}"  # a new key closes the panel
    label = f"Categories ({len(lines)})" if lines else "Categories"
    with (
        st.popover(label, size="medium", key=key, on_change="rerun"),
        st.form(f"{key} form", border=False, width=400),
    ):
        text.plain("Name the topics that you want to count, in any language. The other texts get topics as usual.")
        fields.field(declared(Settings)["categories"], lines, key=f"{key} lines", help=None, height=140)
        text.faint("After a name you may add a bar, |, and a description or an example.")
        st.form_submit_button(
            "Sort the texts", type="primary", on_click=guarded(lambda: change(value(f"{key} lines") or None))
        )


def _method_menu(chosen: Method) -> None:
    state, families = current(), defaultdict(list)
    for method in METHODS.values():
        families[method.family].append(method)
    # A new key closes the menu.
    label = f"Method: {text.literal(chosen.title or chosen.name)}"
    with st.popover(label, size="medium", key=f"method {chosen.name}"), st.container(key="methods", gap=None):
        for family, methods in families.items():
            text.faint(family)
            for method in methods:
                st.button(
                    text.literal(f"{method.title or method.description} ({method.name})"),
                    key=f"method-{method.name}",
                    icon=":material/check:" if method is chosen else None,
                    icon_position="right",
                    type="tertiary",
                    size="medium",
                    on_click=partial(state.change, method=method.name, options={}),
                )


def _one_step(settings: Settings, method: Method, topics: int | None, by: int) -> dict[str, Any]:
    """Return the change of settings for fewer (-1) or more (1) topics. It is empty at the end of the range."""
    granularity = method.all_options.get(GRANULARITY)
    if granularity and granularity.bounds and not settings.k:
        (low, high), step = granularity.bounds, settings.options.get(GRANULARITY, 0) + by
        return {"options": {**settings.options, GRANULARITY: step}} if low <= step <= high else {}
    k = (settings.k or topics or PAPERS_K) + by
    return {"k": k} if 1 <= k <= MOST_CLUSTERS else {}

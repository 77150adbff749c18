"""The form that sets up a study. Each control mirrors the draft, so none resets another."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from crosstopic.methods import METHODS
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import declared
from crosstopic.study.design import NOT_SHARED, StudyDesign
from crosstopic.study.explaining import MEANINGS, titled
from crosstopic.study.plan import SCALES, default_reference
from crosstopic_dashboard.components import fields, text
from crosstopic_dashboard.components.actions import mirror
from crosstopic_dashboard.studies.drafts import Draft

_OPTIONS = declared(StudyDesign) | fields.offered(declared(Settings, without=NOT_SHARED))


def show(draft: Draft) -> None:
    with _card("Texts", "Each result set is one query. Store your own on the Explore and Saved pages."):
        st.text_input("Name of the study", **mirror("study name", draft.name, partial(setattr, draft, "name")))
        # keep a deleted set, so that it is reported
        choices = list(dict.fromkeys([*draft.choices(), *draft.sets]))
        st.multiselect("Result sets", choices, **mirror("study sets", draft.sets, partial(setattr, draft, "sets")))
    with _card(
        "Methods", "Each sorts every set into k groups. Shuffled groups are hidden among them as a control."
    ):
        st.multiselect("Methods", list(METHODS), format_func=titled, **_mirrored(draft, "methods", draft.methods))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _field(draft, "k", width=170)
            _field(draft, "seed", width=170)
            with st.popover("More settings"):
                for name in fields.offered(declared(Settings, without=(*NOT_SHARED, "seed", "language"))):
                    _field(draft, name, help=_OPTIONS[name].help)
    about = (
        "Each gets a link, and rates every method on a few of the queries. You can add more people later. Where "
        "the texts are translated into the evaluators' language, the methods also cluster in that language."
    )
    with _card("Evaluators", about), st.container(horizontal=True, key="study-people"):
        _field(draft, "evaluators")
        _field(draft, "queries_each", placeholder="Automatic")
        _field(draft, "shown")
        _field(draft, "language", label="Evaluators' language")
    with _card("The test", "Fixed now, so that the scores cannot sway it. Both scales are collected either way."):
        _test(draft)


def _test(draft: Draft) -> None:
    scale = draft.keywords.get("scale", next(iter(SCALES)))
    st.selectbox(
        "Reference method, which the others are tested against",
        draft.methods,
        format_func=titled,
        **_mirrored(draft, "reference", reference_of(draft)),
    )
    st.radio(
        _OPTIONS["scale"].label,
        list(SCALES),
        format_func=lambda name: f"{SCALES[name]}: {MEANINGS[name]}",
        **_mirrored(draft, "scale", scale),
    )


def reference_of(draft: Draft) -> str | None:
    """Return the reference method: the user's choice while it is among the methods, and otherwise the default."""
    chosen = draft.keywords.get("reference")
    return chosen if chosen in draft.methods else default_reference(draft.methods) if draft.methods else None


def _card(title: str, about: str) -> Any:
    with (card := st.container(border=True, key=f"section {title}")), st.container(gap=None):
        text.heading(title)
        text.faint(about)
    return card


def _field(draft: Draft, name: str, **look: Any) -> None:
    """Draw one option without bounds, and let the draft's check report a wrong value.

    A box with bounds would show a wrong number in red, but report the last valid one.
    """
    option = replace(_OPTIONS[name], bounds=None)
    if option.kind == "whole number":
        now = draft.keywords.get(name, option.default)
        st.number_input(option.label, value=None, step=1, **_mirrored(draft, name, now), **_hinted(name, look))
    else:
        change = partial(draft.keywords.__setitem__, name)
        fields.bound(f"study {name}", option, draft.keywords.get(name), change, **{"help": None, **look})


def _hinted(name: str, look: dict[str, Any]) -> dict[str, Any]:
    """Return the widget's keywords, with the default value as the placeholder of an empty box."""
    return {"placeholder": str(_OPTIONS[name].default), **look}


def _mirrored(draft: Draft, name: str, now: Any) -> dict[str, Any]:
    return mirror(f"study {name}", now, partial(draft.keywords.__setitem__, name))

"""The form that sets up a study."""

import streamlit as st

from crosstopic.methods import METHODS
from crosstopic.options import declared
from crosstopic.progress import Progress
from crosstopic.reading.samples import sample
from crosstopic.storage.shelves import result_sets
from crosstopic.study import plan
from crosstopic.study.design import NOT_SHARED, StudyDesign
from crosstopic.study.setup import create_study
from crosstopic.translation import Translator
from crosstopic_dashboard.components import controls, fields, jobs, text, translating
from crosstopic_samples import SEARCHES


def setup_form() -> str | None:
    """Returns the study's name once it has been created."""
    stored = [entry.name for entry in result_sets.entries()]
    samples = {f"{name} (sample)": name for name in SEARCHES}
    name = st.text_input("Name of the study")
    sets = st.multiselect(
        "Result sets, one for each query",
        [*stored, *samples],
        stored[:6] or list(samples),
        help="Store your own on the Explore and Saved pages.",
    )
    design, started = declared(StudyDesign), st.session_state.get("study start", [StudyDesign.methods])
    methods = st.multiselect(design["methods"].label, list(METHODS), started[0])
    if not sets or not methods:
        return None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        k = fields.field(design["k"], width=150)
        evaluators = fields.field(design["evaluators"], width=150)
        each = st.number_input(
            design["queries_each"].label, 1, len(sets), plan.default_queries_each(len(sets), evaluators), width=150
        )
        reference = st.selectbox(
            design["reference"].label, methods, methods.index("cltm") if "cltm" in methods else 0, width=170
        )
        scale = st.selectbox(
            design["scale"].label, list(plan.SCALES), format_func=plan.SCALES.__getitem__, width=220
        )
        shared = controls.more_settings(without=NOT_SHARED)
    clusterings = each * (len(methods) + 1)
    st.caption(
        f"Each evaluator rates up to {clusterings} clusterings, with one hidden control for each query: "
        f"about {plan.minutes(clusterings, k)} minutes."
    )
    text.notices(plan.overlap_warnings(plan.assign_queries(len(sets), evaluators, each), len(sets)))
    keywords = shared | {"queries_each": each, "reference": reference, "scale": scale}
    request = name, sets, methods, k, evaluators, keywords
    asked, attempt = st.session_state.get("creating", (None, None))
    if st.button("Create the study", type="primary"):
        jobs.allow_retry("study")
        if asked != request:
            asked, attempt = st.session_state["creating"] = request, object()
    if asked != request:
        return None
    translating.reminder(translating.Consent("study", attempt), "the text of these result sets")

    def work(translator: Translator | None, progress: Progress) -> str:
        inputs = [result_sets.load(entry) if entry in stored else sample(samples[entry]) for entry in sets]
        return create_study(
            name, inputs, methods, k, evaluators, **keywords, translator=translator, progress=progress
        ).name

    if created := translating.run("study", attempt, work):
        del st.session_state["creating"]
    return created

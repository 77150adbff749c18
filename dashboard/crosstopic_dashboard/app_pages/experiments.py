"""Experiments: those of Tang et al., on any input with a gold column."""

import streamlit as st

from crosstopic.evaluation.designs import DESIGNS
from crosstopic.evaluation.experiments import experiment
from crosstopic.evaluation.settings import ExperimentSettings
from crosstopic.methods import METHODS
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import declared
from crosstopic_dashboard.components import text, translating
from crosstopic_dashboard.evaluating import experimenting, frame
from crosstopic_dashboard.evaluating.form import Form

source = frame.begin(
    "Experiments",
    "Does translating short texts improve their clusters? Repeat Tang et al.'s experiments on texts whose true "
    "topics you know.",
    ("microblog", "jaguar"),
)
form, own, nmf = Form.of("experiment", source), declared(ExperimentSettings), METHODS["nmf"].all_options
with st.container(key="asking"):
    with st.container(gap="xsmall"):
        name = st.pills(
            "Experiment",
            list(DESIGNS),
            format_func=str.capitalize,
            required=True,
            **form.bound("name", next(iter(DESIGNS))),
        )
        text.faint(f"{DESIGNS[name].question} {DESIGNS[name].about}")
    request = {"name": name}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        request["gold"] = form.gold("Choose one") or ""
        options = form.method_options({"enrich": nmf.pop("enrich")}, placeholder="Those in the input", width=170)
        options |= form.method_options({"final": nmf.pop("final")}, width=130)
        request["k"] = form.setting("k", declared(Settings)["k"], placeholder="As in gold", help=None, width=160)
        request["runs"] = form.setting("runs", own["runs"], width=130)
        request |= form.shared(without=["categories"])
        request["options"] = options | form.own("NMF", {"For the factorisation": nmf})
        last = st.container(width="content")
    if name == "knowledge":
        request["wordnet"] = form.setting("wordnet", own["wordnet"], width=376) or None
        label = f"{own['wikipedia'].label}. {own['wikipedia'].help}"
        request["wikipedia"] = form.setting("wikipedia", own["wikipedia"], label=label, help=None, wrap=True)
    label = "Also translate word by word, which needs a translator"
    request["by word"] = name == "controls" and st.toggle(label, wrap=True, **form.bound("by word", False))
    with last:
        form.button(experimenting.BUTTON, request)
translating.reminder(translating.Consent(form.slot, source))
if not form.asked:
    text.nothing(f"Press “{experimenting.BUTTON}” to see the answer for {source.name}.")
    st.stop()
asked = dict(form.asked)
by_word = asked.pop("by word")
if outcome := translating.run(
    form.slot,
    (source, asked),
    lambda translator, progress: experiment(
        documents=source.workbench(progress), **asked, translator=translator, progress=progress
    ),
    by_word,
    subject=source,
):
    experimenting.show(outcome, form, is_outdated=form.asked != request)

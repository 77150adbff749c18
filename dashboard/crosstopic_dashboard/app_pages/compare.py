"""Compare: several methods on one input."""

import streamlit as st

from crosstopic.evaluation.comparison import compare
from crosstopic.evaluation.settings import ComparisonSettings
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import declared
from crosstopic_dashboard.components import text, translating
from crosstopic_dashboard.evaluating import comparing, frame
from crosstopic_dashboard.evaluating.form import Form
from crosstopic_samples import SEARCHES

source = frame.begin(
    "Compare methods", "Run several methods on the same texts, and see which does best.", (*SEARCHES, "microblog")
)
form = Form.of("compare", source)
with st.container(key="asking", horizontal=True, vertical_alignment="bottom"):
    methods = comparing.methods_menu(form)
    request = {
        "methods": methods,
        "gold": form.gold("Optional"),
        "k": form.setting("k", declared(Settings)["k"], placeholder="Their own", width=170),
        "runs": form.setting("runs", declared(ComparisonSettings)["runs"], width=130),
    }
    request |= form.shared() | {"options": form.own("Methods' options", comparing.option_groups(methods))}
    form.button(comparing.BUTTON, request, disabled=not methods)
translating.reminder(translating.Consent(form.slot, source))
asked = form.asked
if not asked:
    names = ", ".join(methods)
    text.nothing(f"Press “{comparing.BUTTON}” to run {names}." if methods else "Choose at least one method.")
elif comparison := translating.run(
    form.slot,
    (source, asked),
    lambda translator, progress: compare(
        source.workbench(progress), **asked, translator=translator, progress=progress
    ),
    subject=source,
):
    comparing.show(comparison, form, is_outdated=asked != request)

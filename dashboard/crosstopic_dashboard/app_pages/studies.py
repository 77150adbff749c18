"""Studies: set one up, hand out its links, and read its results."""

import streamlit as st

from crosstopic import study
from crosstopic.study.plan import CONTROL, SCALES
from crosstopic_dashboard.components import actions, text
from crosstopic_dashboard.components.study_report import show_report
from crosstopic_dashboard.components.study_setup import setup_form

NEW, RUNNING, FILE = "Set up", "Links and results", "Analyse a file"

st.title("Blind rating studies", anchor=False)
names = study.study_names()
if created := st.session_state.pop("created study", None):
    st.session_state.update({"study view": RUNNING, "study": created})
st.session_state.setdefault("study view", RUNNING if names else NEW)
view = st.segmented_control(
    "View", [NEW, RUNNING, FILE], key="study view", required=True, label_visibility="collapsed"
)
actions.show_messages()

if view == NEW:
    if created := setup_form():
        st.session_state["created study"] = created
        st.rerun()
elif view == FILE:
    if file := st.file_uploader(f"A table with the columns evaluator, query, method, {' and '.join(SCALES)}"):
        file.seek(0)
        judgements = study.read_judgements(file)
        with st.container(horizontal=True):
            reference = st.selectbox(
                "Reference method",
                sorted({j.method for j in judgements} - {CONTROL}),
                None,
                placeholder="cltm, or the first",
            )
            scale = st.selectbox("Scale of the test", list(SCALES), format_func=SCALES.__getitem__)
        show_report(study.analyse(judgements, reference, scale))
elif not names:
    st.write("There is no study yet.")
else:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Study", names, key="study", width=320)
        st.button("Refresh")
        st.button("Add an evaluator", on_click=actions.guarded(lambda: study.add_evaluators(name, 1)))
        actions.download_csv(
            "Download the judgements", study.export_judgements(study.judgements_of(name)), "judgements"
        )
        st.popover("Delete").button(
            "Delete the study and all its scores", on_click=actions.guarded(lambda: study.delete_study(name))
        )
    links = study.invitations(name)
    with st.expander("Links and completion", expanded=not study.judgements_of(name)):
        st.code(
            "\n".join(
                f"{row['evaluator']}  {row['link']}  {row['rated']} rated, about {row['minutes']} minutes in all"
                for row in links
            ),
            language=None,
        )
        with st.form("revoke", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            st.number_input("Evaluator", 1, len(links), key="revoked", width=150)
            revoke = actions.guarded(lambda: study.revoke(name, actions.value("revoked")))
            st.form_submit_button("Revoke the link and make a new one", on_click=revoke)
        if any(host in links[0]["link"] for host in ("//127.0.0.1", "//localhost")):
            text.faint(
                "These links work on this machine only. For other machines, start with: crosstopic serve "
                "--host 0.0.0.0, or with --public-url behind a proxy."
            )
    show_report(study.analyse_study(name))

"""Review: teaching the open topics one text at a time, and checking their shares."""

from pathlib import Path

import streamlit as st

from crosstopic_dashboard.components import text
from crosstopic_dashboard.review import page
from crosstopic_dashboard.state import current

st.html(Path(page.__file__).with_name("style.css"))
if current().step and not current().wanted:
    page.show()
elif current().wanted:
    st.title("Review", anchor=False)
    text.nothing("The topics are not ready: Explore is still finding them, or has a question for you.")
    st.page_link("app_pages/explore.py", label="Back to Explore", icon=":material/search:")
else:
    st.title("Review", anchor=False)
    text.nothing("First find topics, or open a saved analysis. Then teach it your answers, and check its counts.")
    with st.container(horizontal=True):
        st.page_link("app_pages/explore.py", label="Find topics", icon=":material/search:")
        st.page_link("app_pages/saved.py", label="Open an analysis", icon=":material/folder_open:")

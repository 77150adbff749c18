"""Navigation."""

from pathlib import Path

import streamlit as st

from crosstopic.errors import CrosstopicError
from crosstopic_dashboard.components import text

HERE = Path(__file__).parent
PAGES = ("Explore", "Compare", "Experiments", "Studies", "Saved")

st.set_page_config(page_title="Crosstopic", layout="wide")
st.html(HERE / "style.css")
page = st.navigation(
    [st.Page(HERE / "app_pages" / f"{title.lower()}.py", title=title) for title in PAGES], position="top"
)
try:
    page.run()
except CrosstopicError as error:
    text.error(error)

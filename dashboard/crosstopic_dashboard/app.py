"""The dashboard's entry point: navigation, and the parts that all pages share."""

from pathlib import Path

import streamlit as st

from crosstopic_dashboard.components import clickable, confirming, text
from crosstopic_dashboard.explore import addresses

HERE = Path(__file__).parent
PAGES = ("Explore", "Review", "Compare", "Experiments", "Studies", "Saved")

st.set_page_config(page_title="Crosstopic", layout="wide")
st.logo(str(HERE / "logo.svg"))
st.html(HERE / "style.css")
st.html(HERE / "explore" / "style.css")
page = st.navigation(
    [st.Page(HERE / "app_pages" / f"{title.lower()}.py", title=title) for title in PAGES], position="top"
)
if page.title != "Studies":  # that page's URL names a study instead
    addresses.reopen()
    addresses.show()
with st.container(key="floating", gap=None):
    addresses.redraw_after_reconnecting()
    clickable.leave_touches_to_the_browser()
    clickable.tab_into_panels()
    confirming.show(page.title)
with text.errors_shown():
    page.run()

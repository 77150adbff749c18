"""The Streamlit dashboard, and the server around it."""

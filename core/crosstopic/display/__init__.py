"""Showing results and messages: HTML without scripts, for notebooks and reports, and the wording of settings."""

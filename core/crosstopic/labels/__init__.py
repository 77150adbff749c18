"""Phrases that name a cluster."""

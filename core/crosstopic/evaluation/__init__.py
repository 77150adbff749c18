"""Measuring clusterings: metrics, comparisons and experiments."""

"""Choosing names and keywords for the clusters of a partition."""

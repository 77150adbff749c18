"""The values that pass from step to step: documents, clusters and array types."""

"""Reads files, pasted text and Python values into documents."""

from crosstopic.reading.opening import File, load, name_of, naming_in_errors
from crosstopic.reading.reader import read, read_files
from crosstopic.reading.sets import combine, from_table, split_by_query
from crosstopic.reading.values import as_documents

__all__ = [
    "File",
    "as_documents",
    "combine",
    "from_table",
    "load",
    "name_of",
    "naming_in_errors",
    "read",
    "read_files",
    "split_by_query",
]

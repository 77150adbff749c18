"""Turns a search service's response into documents."""

from crosstopic.data.documents import Document
from crosstopic.reading.columns import find_columns, to_documents
from crosstopic.reading.table import Table


def documents_of(table: Table) -> list[Document]:
    return to_documents(table, find_columns(table)) if table.rows else []

"""A result in the formats that people and other programs read."""

from crosstopic.exports.columns import optional_columns
from crosstopic.exports.formats import FORMATS, Format, export, format_of, register
from crosstopic.writing.files import write_file

__all__ = ["FORMATS", "Format", "export", "format_of", "optional_columns", "register", "write_file"]

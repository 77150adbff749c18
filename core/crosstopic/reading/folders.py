"""Chooses and loads the files of a folder."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from crosstopic.errors import CrosstopicError
from crosstopic.reading import limits
from crosstopic.reading.compressed import unpacked
from crosstopic.reading.files import SUFFIXES, decode, suffix_of
from crosstopic.reading.lines import LINE_END
from crosstopic.reading.opening import load, naming_in_errors
from crosstopic.reading.table import Table, table_of

_TEXT_SUFFIXES = (".txt", ".md")
_NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,8}")


def files_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """Return the files to read and the files to leave out, including those in sub-folders.

    Either the text files or the tables are read, whichever there are more of.
    """
    names: list[tuple[str, str]] = []
    for parent, folders, inside in os.walk(folder):
        folders[:] = sorted(filter(_is_visible, folders))
        names += [(parent, name) for name in sorted(filter(_is_visible, inside))]
        limits.check(len(names), limits.ROWS, "files")
    found = [path for parent, name in names if (path := Path(parent, name)).is_file()]
    texts = [path for path in found if suffix_of(path.name) in _TEXT_SUFFIXES]
    tables = [path for path in found if suffix_of(path.name) in set(SUFFIXES).difference(_TEXT_SUFFIXES)]
    if not (files := texts if len(texts) > len(tables) else tables):
        raise CrosstopicError(f"The folder has no file that can be read: {', '.join(SUFFIXES)}.")
    limits.check(
        sum(path.stat().st_size for path in files) / limits.MEGABYTE, limits.FILE_MEGABYTES, "MB a folder"
    )
    return files, sorted(set(found).difference(files))


def are_texts(files: list[Path]) -> bool:
    """Return whether each file is one text. A single text file is read as a list of texts instead."""
    return len(files) > 1 and suffix_of(files[0].name) in _TEXT_SUFFIXES


def contents(folder: Path, files: Sequence[Path]) -> dict[Path, bytes]:
    """Return each file's decompressed content, by its path within the folder.

    All are loaded together so that their total size is checked before any is parsed.
    """
    found, size = {}, 0
    for path in files:
        with naming_in_errors((inner := path.relative_to(folder)).as_posix()):
            found[inner] = unpacked(load(path), size)
            size += len(found[inner])
    return found


def with_partitions(table: Table, path: Path) -> Table:
    """Return the table with a column for each sub-folder such as year=2025, which is a Hive-style partition."""
    pairs = (unquote(name).partition("=") for name in path.parent.parts)
    keys = {name: _partition_value(value) for name, equals, value in pairs if equals and name not in table.header}
    if not keys:
        return table
    return replace(table, header=[*table.header, *keys], rows=[{**row, **keys} for row in table.rows])


def _partition_value(text: str) -> str | int | None:
    return None if text == _NO_PARTITION else int(text) if _INTEGER.fullmatch(text) else text


def table_of_texts(folder: Path, files: list[Path], encoding: str | None) -> Table:
    """Return a table with one row for each file: its name, its sub-folder (often a category) and its text."""
    rows = []
    for path, data in contents(folder, files).items():
        with naming_in_errors(path.as_posix()):
            place = {"folder": path.parent.as_posix()} if len(path.parts) > 1 else {}
            rows.append({"file": path.name, **place, "text": LINE_END.sub("\n", decode(data, encoding)).rstrip()})
    notice = f"Each of the {len(files):,} files is one text. For one text a line, name the files themselves."
    return table_of(list(rows), roles={"text": "text"}, notices=(notice,))


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "~$", "__MACOSX"))

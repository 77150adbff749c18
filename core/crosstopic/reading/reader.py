"""Reads files and folders into one list of documents."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from crosstopic.data.documents import ResultSet
from crosstopic.reading import limits
from crosstopic.reading.cluto import read_matrix
from crosstopic.reading.files import PARQUET_SIGNATURE, decode, inner_path, read_table
from crosstopic.reading.folders import are_texts, contents, files_in, table_of_texts, with_partitions
from crosstopic.reading.opening import File, each_file, load, name_of, naming_in_errors
from crosstopic.reading.sets import combine, from_table
from crosstopic.reading.table import Table, first_few
from crosstopic.settings.reading import AUTOMATIC, Reading

_MAX_FILES_IN_NOTICE = 5


def read(*files: File | Iterable[File], like: Reading = AUTOMATIC, **choices: Any) -> ResultSet:
    """Read files, given as paths, folders or open files, into one list of documents.

    The choices are `text_column`, `title_column`, `url_column`, `language_column` ("-" means none),
    `input_language`, `sheet`, `header` and `encoding`. What is not chosen is found, and the result's
    `reading` records it. Pass that as `like` to read another file by the same columns, where it has them.
    """
    return read_files(files, Reading.of(choices), like)


def read_files(
    files: Iterable[File | Iterable[File]], reading: Reading = AUTOMATIC, like: Reading = AUTOMATIC
) -> ResultSet:
    parts, rows = [], 0
    for file in each_file(files):
        parts.append(_read_file(file, reading, like, rows))
        rows += len(parts[-1])
    return combine(parts)


def _read_file(file: File, reading: Reading, like: Reading, earlier_rows: int) -> ResultSet:
    with naming_in_errors(name := name_of(file)):
        if isinstance(file, str | os.PathLike) and os.path.isdir(folder := Path(file).expanduser()):
            return _read_folder(folder, reading, like)
        data = load(file)
        if _is_matrix(name):
            documents = read_matrix(
                decode(data), _read_companion_file(name, ".rclass"), _read_companion_file(name, ".clabel")
            )
            return ResultSet(documents, name=Path(name).stem)
        table = read_table(name, data, reading, like)
        limits.check_table(earlier_rows + len(table.rows))
        return from_table(table, reading, like, inner_path(name).stem)


def _read_folder(folder: Path, reading: Reading, like: Reading) -> ResultSet:
    """Return a folder's documents. Each of several text files is one text; tables are read as usual."""
    files, others = files_in(folder)
    if are_texts(files):
        documents = from_table(table_of_texts(folder, files, reading.encoding), reading, like)
    elif any(_is_matrix(path.name) for path in files):
        documents = read_files(files, reading, like)
    else:
        documents = _read_tables(folder, files, reading, like)
    documents.name = folder.resolve().name
    if others:
        names = first_few([path.name for path in others], _MAX_FILES_IN_NOTICE)
        documents.notices.append(f"{len(others):,} of the folder's files were left out: {names}.")
    return documents


def _read_tables(folder: Path, files: Sequence[Path], reading: Reading, like: Reading) -> ResultSet:
    """Return the documents of a folder's tables.

    Consecutive files with the same columns are joined first, so that one text column is chosen for all of them.
    """
    unpacked, tables, rows = contents(folder, files), [], 0
    if columnar := [data for data in unpacked.values() if data.startswith(PARQUET_SIGNATURE)]:
        from crosstopic.reading.parquet import declared_rows

        limits.check_table(sum(map(declared_rows, columnar)))
    for path, data in unpacked.items():
        with naming_in_errors(path.as_posix()):
            tables.append((path, with_partitions(read_table(path.name, data, reading, like), path)))
        limits.check_table(rows := rows + len(tables[-1][1].rows))
    filled = [(path, table) for path, table in tables if table.rows] or tables  # Spark writes empty parts
    parts = []
    for first, group in groupby(filled, lambda part: replace(part[1], rows=[], notices=())):
        paths, alike = zip(*group, strict=True)
        with naming_in_errors(paths[0].as_posix()):
            parts.append(from_table(_concatenated(first, alike), reading, like))
    return combine(parts)


def _concatenated(empty: Table, parts: Sequence[Table]) -> Table:
    notices = dict.fromkeys(notice for part in parts for notice in part.notices)
    return replace(empty, rows=[row for part in parts for row in part.rows], notices=tuple(notices))


def _is_matrix(name: str) -> bool:
    return name.lower().endswith(".mat")


def _read_companion_file(matrix: str, suffix: str) -> str | None:
    paths = [path for path in (Path(matrix + suffix), Path(matrix).with_suffix(suffix)) if path.is_file()]
    return decode(load(paths[0])) if paths else None

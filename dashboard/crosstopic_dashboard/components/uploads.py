"""Uploaded files, with a preview of how each is read and the controls that change it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from crosstopic.data.documents import ResultSet
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import counted, shortened
from crosstopic.languages import language_name, language_names
from crosstopic.reading import combine, from_table, naming_in_errors
from crosstopic.reading.cluto import read_matrix
from crosstopic.reading.files import ENCODINGS, decode, inner_path, read_table
from crosstopic.reading.table import Table, cell_text
from crosstopic.settings.declaration import declared
from crosstopic.settings.reading import AUTOMATIC, NO_COLUMN, ROLES, Reading
from crosstopic_dashboard.components import fields, jobs, text
from crosstopic_dashboard.components.actions import mirror, value
from crosstopic_dashboard.state import Input, current

_MATRIX_SIDE_FILES = (".rclass", ".clabel")
_SHOWN_ROWS = 5
_SHOWN_COLUMNS = 40
_SHOWN_CHARACTERS = 80
_CONTROL_WIDTH = 154
_NO_TABLE = Table([], [])


@dataclass
class Upload:
    """Uploaded files, and how to read them.

    This is kept here because widgets lose their values on another page.
    """

    slot: str
    files: list[UploadedFile]
    source: Input | None  # the input made from it or, before that, the input that it will replace
    readings: dict[str, Reading] = field(default_factory=dict)  # by the file's id
    opened_as: object = None  # its key when it last became the input

    @property
    def key(self) -> list[tuple[str, Reading]]:
        """A value that changes when the files, or the settings for reading them, change."""
        return [(file.file_id, self.reading_of(file)) for file in self.files]

    def reading_of(self, file: UploadedFile) -> Reading:
        return self.readings.get(file.file_id, AUTOMATIC)

    def choose(self, file: UploadedFile, name: str, chosen: Any) -> None:
        reading = Reading.of(self.reading_of(file).made | {name: chosen})
        if name in ("sheet", "header", "encoding"):  # the columns may now be different
            reading = reading.with_columns(dict.fromkeys(ROLES))
        self.readings[file.file_id] = reading


def uploader(slot: str, label: str, **look: Any) -> Upload | None:
    """Draw a file uploader, and return the slot's upload.

    Files that are dropped together are one upload, which replaces the one before.
    """
    state, turn = current(), st.session_state.get(f"{slot} turn", 0)

    def take() -> None:
        if files := value(f"{slot} files {turn}"):
            state.uploads[slot] = Upload(slot, files, state.input)
            st.session_state[f"{slot} turn"] = turn + 1

    st.file_uploader(
        label,
        accept_multiple_files=True,
        key=f"{slot} files {turn}",
        on_change=take,
        help="Files that you drop together are read as one input.",
        **look,
    )
    upload: Upload | None = state.uploads.get(slot)
    return upload


def forget(upload: Upload) -> None:
    del current().uploads[upload.slot]
    for part in ("all", *range(len(upload.files))):
        jobs.forget(f"{upload.slot} table {part}")
        jobs.forget(f"{upload.slot} documents {part}")


def read_upload(upload: Upload, frame: Callable[[], Any], like: Reading = AUTOMATIC) -> ResultSet | None:
    """Return the upload's documents, and draw a preview in the container that `frame` makes.

    After an error, which is shown above the preview, it returns None.
    """
    messages, preview = st.container(), frame()
    parts, errors = [], []
    for number, file in enumerate(upload.files):
        try:
            with naming_in_errors(file.name):
                if file.name.lower().endswith(".mat"):
                    parts.append(_read_matrix(upload, number))
                elif not file.name.endswith(_MATRIX_SIDE_FILES):
                    parts.append(_read_table(upload, number, like, preview))
        except CrosstopicError as error:
            errors.append(error)
    try:
        if not errors:
            return jobs.run(f"{upload.slot} documents all", (upload.key, like), lambda _: combine(parts))
    except CrosstopicError as error:
        errors.append(error)
    with messages:
        for problem in errors:
            text.error(problem)
    return None


def _read_matrix(upload: Upload, number: int) -> ResultSet:
    file, by_name = upload.files[number], {file.name: file for file in upload.files}
    parts = [file, *(by_name.get(file.name + suffix) for suffix in _MATRIX_SIDE_FILES)]

    def work(_: object) -> ResultSet:
        matrix, classes, terms = (decode(part.getvalue()) if part else None for part in parts)
        return ResultSet(read_matrix(matrix or "", classes, terms), inner_path(file.name).stem)

    return jobs.run(f"{upload.slot} documents {number}", file.file_id, work)


def _read_table(upload: Upload, number: int, like: Reading, preview: Any) -> ResultSet:
    file, table = upload.files[number], _NO_TABLE
    reading = upload.reading_of(file)
    # The columns and the language do not affect parsing, so changing them reuses the table.
    layout = replace(reading.with_columns(dict.fromkeys(ROLES)), input_language=None)
    try:
        table = jobs.run(
            f"{upload.slot} table {number}",
            (file.file_id, layout, like),
            lambda _: read_table(file.name, file.getvalue(), layout, like),
        )
        documents = jobs.run(
            f"{upload.slot} documents {number}",
            (file.file_id, reading, like),
            lambda _: from_table(table, reading, like, inner_path(file.name).stem),
        )
    except CrosstopicError:  # still draw the controls, so that the user can correct the settings
        _draw_preview(preview, upload, file, table, table.reading)
        raise
    _draw_preview(preview, upload, file, table, documents.reading)
    return documents


def _draw_preview(preview: Any, upload: Upload, file: UploadedFile, table: Table, found: Reading) -> None:
    with preview:
        text.faint(f"{file.name} · {counted(len(table.rows), 'row')}" if table.rows else file.name)
        with st.container(horizontal=True):
            for name in fields.offered(declared(Reading)):
                _control(upload, file, name, table, found)
        if table.rows:
            _first_rows(table, found)


def _control(upload: Upload, file: UploadedFile, name: str, table: Table, found: Reading) -> None:
    """Draw the control of one reading option. While it is empty, it shows the detected value."""
    option, chosen = declared(Reading)[name], getattr(upload.reading_of(file), name)
    key, choose = f"{upload.slot} {name} {file.file_id}", partial(upload.choose, file, name)
    if not (offers := _choices_for(name, table)):
        fields.bound(key, option, chosen, choose, width=_CONTROL_WIDTH)
        return
    offered, wording = offers
    if offered := offered or ([] if chosen is None else [chosen]):
        was_found = getattr(found, name)
        st.selectbox(
            option.label,
            offered,
            index=None,
            format_func=wording,
            placeholder=_placeholder(name) if was_found is None else wording(was_found),
            help=option.help.replace(NO_COLUMN + " ", "“No column” "),
            width=_CONTROL_WIDTH,
            **mirror(key, chosen, choose),
        )


def _choices_for(name: str, table: Table) -> tuple[list[Any], Callable[[Any], str]] | None:
    """Return an option's choices for this file, and a function that labels them; None for its default control."""
    if name == "header":
        return [True, False], lambda has_one: "Has one" if has_one else "Has none"
    if name == "encoding":
        return [] if table.sheets and not table.reading.encoding else list(ENCODINGS), str
    if name == "sheet":
        return sorted(table.sheets) if len(table.sheets) > 1 else [], str
    if name == "input_language":
        codes = sorted(language_names(), key=language_name)
        return [NO_COLUMN, *codes], lambda code: "Each text's own" if code == NO_COLUMN else language_name(code)
    if not name.endswith("_column"):
        return None
    headings = [*table.header, NO_COLUMN] if table.header else []
    return headings, lambda heading: "No column" if heading == NO_COLUMN else table.described(heading)


def _placeholder(name: str) -> str:
    return "No column" if name.endswith("_column") else "Find out"


def _first_rows(table: Table, found: Reading) -> None:
    """Draw the table's first rows. The columns in use come first, so that they are in view in a wide table."""
    labels = {heading: declared(Reading)[f"{role}_column"].label for role, heading in found.columns.items()}
    headings = sorted(table.header, key=lambda heading: heading not in labels)[:_SHOWN_COLUMNS]
    text.table(
        {
            table.described(heading) + (f" → {labels[heading]}" if heading in labels else ""): [
                shortened(cell_text(row.get(heading)), _SHOWN_CHARACTERS) for row in table.rows[:_SHOWN_ROWS]
            ]
            for heading in headings
        }
    )
    if len(table.rows) > _SHOWN_ROWS:
        text.faint(f"These are the first {_SHOWN_ROWS} rows.")
    if len(table.header) > _SHOWN_COLUMNS:
        text.faint(f"{len(table.header) - _SHOWN_COLUMNS:,} more columns are not shown.")

"""The panel for answers from elsewhere: a column of codes, a file, or a chat model."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from crosstopic import review
from crosstopic.errors import CrosstopicError
from crosstopic.progress import Progress
from crosstopic.result import Result
from crosstopic.review.chat_teacher import MOST_ROWS
from crosstopic.writing.spreadsheets import records_csv
from crosstopic_dashboard.components import text
from crosstopic_dashboard.components.actions import guarded, value
from crosstopic_dashboard.review.sitting import CHECK, Request, Sitting
from crosstopic_dashboard.state import Step

_ROWS_IN_A_SHEET = 100


def panel(sitting: Sitting, step: Step) -> None:
    # A new key closes the panel.
    with (
        st.popover(
            "Answers from elsewhere", key=f"elsewhere {sitting.requests}", size="medium", on_change="rerun"
        ),
        st.container(width=440),
    ):
        if sitting.mode == CHECK:
            _check_sheet(sitting, step)
            return
        column, file, chat = st.tabs(["A column", "A file", "A chat model"])
        with column:
            _column(sitting, step)
        with file:
            _file(sitting)
        with chat:
            _chat(sitting, step)


def _column(sitting: Sitting, step: Step) -> None:
    def request() -> Request:
        if not (heading := value("codes column")):
            raise CrosstopicError("Choose the column of codes.")
        return lambda result, _: [review.teach_from_column(result, heading)]

    if not (headings := step.view.columns.optional):
        text.plain("This input has no column beside its texts.")
        return
    text.plain("If some rows already have your codes, the rest can learn from them. New codes become categories.")
    with st.form("codes", border=False):
        st.selectbox("Column of codes", headings, None, step.result.collection.titled, key="codes column")
        _submit("Learn from the column", sitting, request)


def _file(sitting: Sitting) -> None:
    key = f"answers file {sitting.requests}"

    def request() -> Request:
        file, column, may_add = _uploaded(key), value("answers column").strip(), value("new categories")
        return lambda result, _: [review.teach_from_file(result, file, column or None, may_add)]

    text.plain("Export the workbook or the CSV, correct its column “label”, and bring it back here.")
    with st.form("answers", border=False):
        st.file_uploader("Corrected file", key=key)
        st.checkbox("Allow new categories", key="new categories")
        st.text_input("Its column of codes, if it is not an export", key="answers column")
        _submit("Learn from the file", sitting, request)


def _check_sheet(sitting: Sitting, step: Step) -> None:
    key, result = f"check file {sitting.requests}", step.result

    def request() -> Request:
        file = _uploaded(key)
        return lambda result, _: [review.check_from_file(result, file)]

    text.plain("To check in a spreadsheet, write each text's topics in the column “your_answer”, or None.")
    st.download_button(
        f"Download the next {_ROWS_IN_A_SHEET} texts",
        lambda: records_csv(review.questions(result, review.rows_to_check(result, _ROWS_IN_A_SHEET))),
        f"check-{step.version[:6]}.csv",
        "text/csv",
        on_click="ignore",
    )
    with st.form("check", border=False):
        st.file_uploader("The filled-in sheet", key=key)
        _submit("Take it as a check", sitting, request)


def _chat(sitting: Sitting, step: Step) -> None:
    def request() -> Request:
        if not (url := value("teacher url").strip()):  # never the environment's: the page must name the address
            raise CrosstopicError("Give the chat endpoint's address.")
        teacher, count = review.ChatTeacher(url, value("teacher model").strip()), value("teacher rows")

        def rounds(result: Result, progress: Progress) -> Iterable[Result]:
            return teacher.rounds(result, count, progress)

        return rounds

    text.plain(
        "This OpenAI-compatible endpoint is sent the topics' names and descriptions, and this many texts. "
        "Its answers are marked model-labelled. They never replace yours, and are no check."
    )
    with st.form("teacher", border=False):
        st.text_input("Chat endpoint", placeholder="http://localhost:11434/v1", key="teacher url")
        with st.container(horizontal=True):
            st.text_input("Chat model (optional)", key="teacher model")
            st.number_input("Texts to send", 1, MOST_ROWS, 100, 10, key="teacher rows")
        _submit("Send them to this endpoint", sitting, request)
    if any(answer.model for answer in step.result.answers):
        forget = sitting.requesting(lambda: lambda result, _: [review.forget_models(result)])
        st.button("Take back the model-labelled answers", on_click=guarded(forget))


def _uploaded(key: str) -> Any:
    if not (file := value(key)):
        raise CrosstopicError("Choose a file first.")
    file.seek(0)
    return file


def _submit(label: str, sitting: Sitting, request: Callable[[], Request]) -> None:
    st.form_submit_button(label, type="primary", on_click=guarded(sitting.requesting(request)))

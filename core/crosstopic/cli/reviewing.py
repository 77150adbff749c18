"""crosstopic review: teaching a saved analysis, and checking its shares."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

import crosstopic
from crosstopic.cli import arguments as a
from crosstopic.cli.correcting import change
from crosstopic.cli.delivering import overview
from crosstopic.cli.flags import pairs
from crosstopic.cli.terminal import ProgressLine, choose_format, emit, emit_records, say
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import counted, listed
from crosstopic.result import Result

app = Typer(help="Teach a saved analysis your answers, and check its shares.", no_args_is_help=True)
Count = Annotated[int, Option("--rows", "-n", min=1, help="How many rows.")]
Sheet = Annotated[Path | None, Argument(metavar="[FILE]", help="Your answers.", show_default=False)]
Typed = Annotated[
    list[str] | None,
    Option("--answer", "-a", metavar="ROW=LABELS", help="Such as '4=Delivery; Price' or 9=None. May be repeated."),
]


@app.command()
def ask(
    name: str,
    count: Count = 20,
    check: Annotated[bool, Option("--check", help="Draw the rows at random, for 'review check'.")] = False,
    format: a.TableFormat = None,
    output: a.Output = None,
) -> None:
    """List the texts whose answers would teach most. With -o FILE.csv, as a sheet to fill in."""
    format, result = choose_format(format, output, ("json", "csv")), crosstopic.analyses.load(name)
    review = crosstopic.review
    review.prepare(result, ProgressLine())
    if not (rows := (review.rows_to_check if check else review.rows_to_teach)(result, count)):
        raise CrosstopicError("Every text has an answer already.")
    say(f"Answer with any of {listed([f'“{topic.label}”' for topic in review.topics(result)])}, or with None.")
    emit_records(review.questions(result, rows), format, output)


@app.command()
def teach(
    name: str,
    file: Sheet = None,
    answer: Typed = None,
    column: Annotated[
        str | None, Option(metavar="HEADING", help="A column of codes: in FILE, or else in the analysis's input.")
    ] = None,
    new_categories: Annotated[
        bool, Option("--new-categories", help="Make a category of each label that no topic has.")
    ] = False,
) -> None:
    """Learn from a sheet of 'review ask', a corrected export, a column of codes, or --answer."""
    from crosstopic.review.codes import with_categories_for

    if bool(answer) == bool(file or column):
        raise CrosstopicError("Give either a file or --column, or else --answer.")

    def taught(result: Result) -> Result:
        crosstopic.review.prepare(result, ProgressLine())
        if file:
            return _told(result, crosstopic.review.teach_from_file(result, file, column, new_categories))
        if column:
            return _told(result, crosstopic.review.teach_from_column(result, column))
        codes = _typed(result, answer)
        return _told(result, crosstopic.review.teach(with_categories_for(result, codes, new_categories), codes))

    emit(overview(change(name, taught)))


@app.command()
def chat(name: str, chat_url: a.ChatUrl = None, chat_model: a.ChatModel = None, count: Count = 100) -> None:
    """Let a chat model teach. It is sent the topics' names and those rows. Its answers are never a check."""
    teacher, revision = crosstopic.review.ChatTeacher(chat_url, chat_model), crosstopic.analyses.revision(name)
    result = before = crosstopic.analyses.load(name)
    say(f"Sending up to {counted(count, 'text')} to {teacher.host}.")
    try:
        for taught in teacher.rounds(before, count, ProgressLine()):
            result = taught
    finally:  # after a failure or Ctrl-C too, since the answers so far may have cost money
        if result is not before:
            crosstopic.analyses.require_unchanged(name, revision)
            crosstopic.analyses.save(_told(before, result), name, replace=True)
    emit(overview(result))


@app.command()
def check(name: str, file: Sheet = None, answer: Typed = None) -> None:
    """Take your answers on the random rows of 'review ask --check', and print the checked shares."""
    from crosstopic.review.answer_files import check_codes

    if bool(answer) == bool(file):
        raise CrosstopicError("Give either a file or --answer.")

    def checked(result: Result) -> Result:
        crosstopic.review.prepare(result, ProgressLine())
        if file:
            return _told(result, crosstopic.review.check_from_file(result, file))
        return _told(result, check_codes(result, _typed(result, answer)))

    _show_shares(change(name, checked), "table", None)


@app.command()
def only_categories(name: str) -> None:
    """Leave out the topics that were found beside your categories. Their texts go to Other."""
    emit(overview(change(name, crosstopic.review.keep_only_categories)))


@app.command()
def forget(
    name: str,
    rows: Annotated[list[int] | None, Argument(metavar="[ROW]...", show_default=False)] = None,
    model_labelled: Annotated[bool, Option("--model-labelled", help="All the answers of chat models.")] = False,
) -> None:
    """Take back the answers for some rows, or those of chat models."""
    if not (rows or model_labelled):
        raise CrosstopicError("Give rows, or --model-labelled.")

    def forgotten(result: Result) -> Result:
        kept = crosstopic.review.forget_models(result) if model_labelled else result
        return _told(result, crosstopic.review.forget(kept, rows) if rows else kept)

    emit(overview(change(name, forgotten)))


@app.command()
def shares(name: str, format: a.TableFormat = None, output: a.Output = None) -> None:
    """Print each topic's share and, after a check, its 95% interval and how many of its rows are right."""
    _show_shares(crosstopic.analyses.load(name), choose_format(format, output, ("json", "csv")), output)


def _show_shares(result: Result, format: str, output: Path | None) -> None:
    from crosstopic.answers.vouching import assurance

    frame = crosstopic.review.shares(result).reset_index()
    records: Any = frame.astype(object).where(frame.notna(), None).to_dict("records")
    emit_records(records, format, output)
    say(*filter(None, [assurance(result), crosstopic.review.status(result).advice]))


def _typed(result: Result, answers: list[str] | None) -> dict[int, list[str]]:
    from crosstopic.review.codes import codes_in

    cells, last = {}, len(result.documents) - 1
    for row, labels in pairs(answers, "--answer").items():
        if not row.isdecimal() or int(row) > last:
            raise CrosstopicError(f"--answer begins with a row's number, from 0 to {last}, not {row!r}.")
        cells[int(row)] = labels
    codes = codes_in(result, cells)
    if lacking := cells.keys() - codes.keys():
        raise CrosstopicError(f"Row {min(lacking)} has no text, or its answer is empty. None means no topic.")
    return codes


def _told(before: Result, after: Result) -> Result:
    from crosstopic.answers.vouching import news

    say(news(before, after))
    return after

"""Saving a result in the store, and printing it or writing it to a file."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated

from typer import Option

import crosstopic
from crosstopic.cli.arguments import ChatModel, ChatUrl, Keywords, Output, flags_of
from crosstopic.cli.flags import Group
from crosstopic.cli.terminal import ProgressLine, choose_format, emit, printable, say, table, tell, with_flags
from crosstopic.data.documents import Document, column_names, no_column
from crosstopic.exports import FORMATS, export
from crosstopic.exports.columns import require_columns
from crosstopic.formatting import one_of, per_cent
from crosstopic.result import Result
from crosstopic.settings.columns import ColumnSettings
from crosstopic.settings.reading import NO_COLUMN

Save = Annotated[str | None, Option(metavar="NAME", help="Keep the analysis under this name.")]


@dataclass(frozen=True, kw_only=True)
class Delivery:
    format: Annotated[str | None, Option(help=f"{one_of(['table', *FORMATS])}.")] = None
    output: Output = None
    title: Annotated[str, Option(help="The report's title.", show_default=False)] = ""
    columns: Annotated[
        list[str] | None,
        Option(
            metavar="HEADING,...",
            help="Your columns to export beside the texts; - for none. By default all, but in a report "
            "only the rating, the date and the chosen groups.",
        ),
    ] = None
    show_clutter: Annotated[
        bool,
        Option("--show-clutter", help="List what was left out, and what recurs but stayed, on standard error."),
    ] = False
    findings: Annotated[
        bool,
        Option("--findings", help="Add mean ratings to the table, and below it what hurts, rises or differs."),
    ] = False
    chat_names: Annotated[
        bool, Option("--chat-names", help="Ask a chat model for names. It is sent each topic's typical texts.")
    ] = False
    chat_url: ChatUrl = None
    chat_model: ChatModel = None
    questions: Annotated[Keywords, flags_of(ColumnSettings)]

    def checked(self, inputs: Iterable[str] = ()) -> "Delivery":
        """Return a copy with the format chosen.

        It is called before the work, so that a mistake is reported at once.
        """
        if self.chat_names:
            self._chat_host()
        elif self.chat_url or self.chat_model:
            raise crosstopic.CrosstopicError("--chat-url and --chat-model need --chat-names.")
        return replace(self, format=choose_format(self.format, self.output, FORMATS, inputs))

    def of(self, documents: Iterable[Document]) -> "Delivery":
        """Return a copy with its columns validated against the input. A heading may itself contain commas."""
        headings, asked = column_names(documents), ColumnSettings().changed(self.questions)
        for name in filter(None, [asked.rating_column, asked.date_column, *(asked.group_columns or ())]):
            if name not in (*headings, NO_COLUMN):
                raise no_column(name, headings)
        if not self.columns:
            return self
        names = [name for flag in self.columns for name in ([flag] if flag in headings else flag.split(","))]
        wanted = [name for name in names if name.strip() not in ("", NO_COLUMN)]
        return replace(self, columns=require_columns(wanted, headings))

    def deliver(self, result: Result, save: str | None = None) -> None:
        """Save the result if asked, and write it.

        It is written even if saving or the chat model fails, so that the work is not lost.
        """
        if self.questions:
            result = crosstopic.answers.choose_columns(result, **self.questions)
        failure = None
        try:
            result = self._named(result)
        except crosstopic.CrosstopicError as error:
            failure = error
        say(*result.notices)
        if self.format == "html":  # the report's reader cannot answer questions on columns, so ask them here
            from crosstopic.answers.gathering import answers_of

            say(*(note.text for note in answers_of(result).notes if note.is_question))
        if self.show_clutter:
            rows = [{"rows": count, "left out as clutter": phrase} for phrase, count in result.clutter.items()]
            tell(f"{table(rows) or 'Nothing was left out as clutter.'}\n")
            if rows := [
                {"rows": count, "recurring, and compared": text} for text, count in result.recurring.items()
            ]:
                tell(f"{table(rows)}\n")
        try:
            if save is not None:
                say(f"Saved the analysis {crosstopic.analyses.save(result, save)!r}.")
        except crosstopic.CrosstopicError as error:
            say(f"Error: {error}")
            raise SystemExit(1) from error
        finally:
            is_table = self.format == "table"
            emit(
                overview(result, self.findings or bool(self.questions))
                if is_table
                else export(result, self.format, None, self.columns, self.title),
                self.output,
            )
        if failure:
            raise failure

    def _chat_host(self) -> str:
        from crosstopic.network.http import host_of, service_url
        from crosstopic.network.keys import CHAT

        return host_of(service_url(self.chat_url or CHAT.url, "--chat-names", "--chat-url"))

    def _named(self, result: Result) -> Result:
        if self.chat_names:
            say(f"Sending each topic's keywords and most typical texts to {self._chat_host()}.")
            name_with_chat = crosstopic.editing.chat_names.name_with_chat
            return name_with_chat(result, self.chat_url, self.chat_model, ProgressLine())
        if self.format == "table" and (doubtful := sum(topic.is_doubtful for topic in result.clusters)):
            say(
                f"Doubtful names: {doubtful} of {len(result.clusters)}. "
                "--chat-names asks a chat model of your choice for better ones."
            )
        return result


Delivered = Annotated[Delivery, Group.of(Delivery)]


def overview(result: Result, with_findings: bool = False) -> str:
    """Return the table of the topics, as the terminal shows it."""
    from crosstopic.answers.tables import topic_figures
    from crosstopic.answers.vouching import assurance, vouched
    from crosstopic.display.digest import digest
    from crosstopic.display.outline import earlier_share

    figures = topic_figures(result, with_findings)
    records = []
    for *above, cluster in result.walk():
        own = figures.get(cluster.id, {})
        marks = " (generated)" * (cluster.named_by == "chat") + " (new)" * own.get("new", False)
        marks += " (doubtful)" * cluster.is_doubtful
        records.append(
            {
                "id": cluster.id,
                "size": (size := result.size_of(cluster)),
                "share": per_cent(size / result.size) if result.baseline else None,
                "checked share": f"{check.share} ({check.interval})"
                if (check := vouched(result, cluster.id))
                else None,
                "earlier": None
                if above or (earlier := earlier_share(result, cluster)) is None
                else per_cent(earlier),
                "rating": None if own.get("mean_rating") is None else f"{own['mean_rating']:.1f}",
                "pull": None if own.get("pull") is None else f"{own['pull']:+.2f}",
                "label": "  " * len(above) + cluster.label + marks,
                "languages": ", ".join(f"{code} {count}" for code, count in result.language_mix(cluster)[:4]),
                "keywords": ", ".join(cluster.keywords[:9]),
            }
        )
    header, *rows = table(records).split("\n")
    lines = [header]
    for row, (*above, cluster) in zip(rows, result.walk(), strict=True):
        lines.append(row)
        # Key points stand outside the table, since they would make the column of labels very wide.
        if not above or cluster.is_doubtful:
            indent = " " * (header.index("label") + 2 * len(above) + 2)
            lines += [f"{indent}“{printable(point.text)}” ({point.size:,})" for point in cluster.key_points]
    topics = "\n".join(lines)
    if not with_findings:
        return topics
    found = digest(result)
    sentences = [finding.sentence for finding in found.findings] or [found.verdict]
    notes = [with_flags(note.text) for note in found.notes] + [assurance(result)]
    return "\n\n".join(filter(None, [topics, *("\n".join(map(printable, part)) for part in (sentences, notes))]))

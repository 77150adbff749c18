"""Recognises and refuses unsupported formats. Read as plain text, they would give rows of markup."""

import re
from dataclasses import dataclass

from crosstopic.errors import CrosstopicError

_AS_TEXT = "Save it as plain text, with one text a line or a paragraph."
_AS_TABLE = "Export it as CSV."
_UNPACK = "Unpack it, and give the files or their folder."
_CHAT_DATE = r"(\d\d?[./-]\d\d?[./-]\d{2,4},?|\d{4}/\d\d?/\d\d?,?|\d{4}-\d\d-\d\d,) (\S{1,2} ?)?\d\d?[:.]\d\d"
_CHAT_TIME = rf"\u200e?({_CHAT_DATE}[^\d\n:]{{0,8}} - |\[{_CHAT_DATE}[:.]\d\d[^\d\n:]{{0,8}}\] )"  # Android, iOS
_START_LENGTH = 4000  # bytes or characters that are checked to recognise a format


@dataclass(frozen=True)
class Format:
    name: str
    remedy: str
    suffixes: str
    start: str = ""  # a pattern for how its files begin


_FORMATS = (
    Format("a PDF", _AS_TEXT, ".pdf", r"%PDF-\d"),
    Format("an RTF document", _AS_TEXT, ".rtf", r"\{\\rtf"),
    Format("a Word document", _AS_TEXT, ".doc .docx"),
    Format("an OpenDocument text or presentation", _AS_TEXT, ".odt .odp"),
    Format("a PowerPoint presentation", _AS_TEXT, ".ppt .pptx"),
    Format("an EPUB book", _AS_TEXT, ".epub"),
    Format("a LaTeX document", _AS_TEXT, ".tex", r"(%.*\n\s*)*\\documentclass[\[{]"),
    Format(
        "a BibTeX bibliography",
        "Export it as RIS or CSV.",
        ".bib .bibtex",
        r"(?s:.{0,500}\n)?@[A-Za-z]+ ?\{[^\s,]*,\s*[\w-]+\s*=",
    ),
    Format("an EndNote bibliography", "Export it as RIS or CSV.", ".enw", r"%0 \w.*\n%\w "),
    Format("a Web of Science export", "Export it as RIS or Excel.", ".ciw", r"FN .*\nVR \d"),
    Format(
        "e-mail (EML or mbox)",
        "Export the subjects and bodies as CSV.",
        ".eml .mbox .msg .mht .mhtml",
        r"(From \S+ .*\n)?([\w-]+:.*\n([ \t].*\n)*)+?(?i:message-id|mime-version|received|subject): ",
    ),
    Format(
        "subtitles (SRT or WebVTT)", _AS_TEXT, ".srt .vtt .ass", r"WEBVTT\s|\d+\s*\n[\d:]+[,.]\d+ --> [\d:]+[,.]\d"
    ),
    Format("a calendar or address book (iCalendar or vCard)", _AS_TABLE, ".ics .vcf", r"BEGIN:V(CALENDAR|CARD)"),
    Format(
        "a WhatsApp chat",
        "Save its messages without their dates, names and placeholders, one a line or as CSV.",
        "",
        rf"({_CHAT_TIME}.*\n(.*\n){{0,20}}?){{2}}{_CHAT_TIME}[^:\n]{{1,60}}: ",
    ),
    Format("YAML", "Save it as JSON.", ".yaml .yml"),
    Format("an SQL dump", _AS_TABLE, ".sql"),
    Format("an ARFF data set", _AS_TABLE, ".arff", r"(%.*\n\s*)*(?i:@relation) "),
    Format("an SQLite database", _AS_TABLE, ".sqlite", r"SQLite format 3\x00"),
    Format("a file of SPSS, Stata, SAS or R", _AS_TABLE, ".sav .dta .sas7bdat .rds .rdata", r"\$FL[23]@"),
    Format("a Numbers or Pages document", "Export it as CSV or plain text.", ".numbers .pages"),
    Format("an Arrow (Feather) file", "Save it as Parquet.", ".arrow .feather", r"ARROW1\x00"),
    Format("a Python pickle", "Save it as Parquet or CSV.", ".pkl .pickle"),
    Format("an archive (ZIP, tar, 7z or RAR)", _UNPACK, ".zip .tar .tgz .7z .rar", r"(?s:.{257})ustar[\x00 ]"),
)
# The file inside a ZIP archive that identifies each format, other than workbooks.
_SUFFIX_OF_ZIP_MEMBER = {
    "word/document.xml": ".docx",
    "ppt/presentation.xml": ".pptx",
    "META-INF/container.xml": ".epub",
}


def refuse_by_suffix(suffix: str) -> None:
    _refuse(next((format for format in _FORMATS if suffix in format.suffixes.split()), None))


def refuse_by_start(content: str | bytes) -> None:
    start = content[:_START_LENGTH] if isinstance(content, str) else content[:_START_LENGTH].decode("latin-1")
    _refuse(next((format for format in _FORMATS if format.start and re.match(format.start, start.lstrip())), None))


def refuse_by_parts(parts: list[str]) -> None:
    """Raise CrosstopicError unless the names of a ZIP archive's files show that it is a workbook."""
    if not any(part == "content.xml" or part.startswith("xl/") for part in parts):
        refuse_by_suffix(next((suffix for part, suffix in _SUFFIX_OF_ZIP_MEMBER.items() if part in parts), ".zip"))


def _refuse(format: Format | None) -> None:
    if format:
        raise CrosstopicError(f"This is {format.name}, which is not read. {format.remedy}")

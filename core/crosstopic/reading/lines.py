"""Splits plain text that is not a table: one text for each line, or for each paragraph if lines are wrapped."""

import re
from itertools import groupby, pairwise

LINE_END = re.compile(r"\r\n?|\n")
_FENCED = re.compile(r"\s*(`{3,6}|~{3,6})([\w-]*)[ \t]*\r?\n(.*)\n\1\s*", re.DOTALL)
_SENTENCE_END = re.compile(r"[.!?…。！？؟।][\"'”’»)\]]*$")
_SCRIPT_WITHOUT_SPACES = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_WRAP_WIDTHS = range(16, 161)  # at which editors and mail programs wrap lines
_MIN_FULL_LINE_SHARE = 0.85  # of the lines that have no room for the next word, if a program wrapped them
_MAJORITY_SHARE = 0.6
_MIN_LOWER_CASE_SHARE = 0.25  # of the continuation lines, if the paragraphs start with capitals


def unfenced(text: str) -> tuple[str, str]:
    """Return the text without a Markdown code fence around it, and the format named there, such as csv."""
    match = _FENCED.fullmatch(text)
    return (match[3], match[2].lower()) if match else (text, "")


def paragraphs(lines: list[str]) -> list[str] | None:
    """Return each block between empty lines as one text if the lines are wrapped, or else None."""
    blocks = [list(block) for is_text, block in groupby(map(str.strip, lines), bool) if is_text]
    if len(blocks) < 2 or not _are_wrapped(blocks):
        return None
    return [
        "".join(line + _space_between(line, after) for line, after in pairwise(block)) + block[-1]
        for block in blocks
    ]


def _are_wrapped(blocks: list[list[str]]) -> bool:
    """Return whether the lines in these blocks are wrapped parts of paragraphs.

    A program breaks a line where the next word does not fit. A person breaks it in the middle of a sentence.
    """
    breaks = [pair for block in blocks for pair in pairwise(block)]
    if not breaks or (width := max(len(line) for line, _ in breaks)) not in _WRAP_WIDTHS:
        return False
    if _share([not _SENTENCE_END.search(line) for line, _ in breaks]) < _MAJORITY_SHARE:
        return False
    end_as_sentences = _share([bool(_SENTENCE_END.search(block[-1])) for block in blocks]) >= _MAJORITY_SHARE
    start_with_capitals = _share([block[0][0].isupper() for block in blocks]) >= _MAJORITY_SHARE
    lower_case_share = _share([after[0].islower() for _, after in breaks])
    if (
        _share([len(line) + 1 + _first_word_length(after) > width for line, after in breaks])
        < _MIN_FULL_LINE_SHARE
    ):
        return end_as_sentences and lower_case_share >= _MAJORITY_SHARE
    end_short = 2 * sum(len(block[-1]) < _MAJORITY_SHARE * width for block in blocks) >= len(blocks)
    return (
        end_as_sentences
        or (start_with_capitals and lower_case_share >= _MIN_LOWER_CASE_SHARE)
        or (end_short and len(breaks) >= len(blocks) > 2)
    )


def _first_word_length(line: str) -> int:
    return 1 if _SCRIPT_WITHOUT_SPACES.match(line) else len(line.split()[0])


def _space_between(line: str, after: str) -> str:
    return "" if _SCRIPT_WITHOUT_SPACES.match(line[-1]) and _SCRIPT_WITHOUT_SPACES.match(after) else " "


def _share(cases: list[bool]) -> float:
    return sum(cases) / len(cases)

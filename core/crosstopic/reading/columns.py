"""Decides the role of each column (text, title, URL and so on), and turns the rows into documents."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from crosstopic.data.documents import Document, Passage
from crosstopic.errors import CrosstopicError
from crosstopic.languages import language_code
from crosstopic.reading.cells import Profiles, word_count
from crosstopic.reading.headings import is_metadata, named_as, role_of, translation_of
from crosstopic.reading.language_column import matches_detected_languages, may_be_language_codes
from crosstopic.reading.markup import plain_text, without_entities
from crosstopic.reading.table import Table, cell_text
from crosstopic.reading.text_columns import choose_text, filling_gaps, how_to_choose, named_texts
from crosstopic.settings.reading import AUTOMATIC, NO_COLUMN, Reading

NO_WORDS = "No row holds any words, so there is nothing to cluster."
_INVALID_CHARACTERS = re.compile("[\x00\ud800-\udfff]|\x1b\\[[0-9;]*m")  # the last is a terminal's colour code

Roles = dict[str, str]  # role -> heading; an empty heading means that no column has the role


@dataclass(frozen=True)
class Columns:
    """The heading of the column for each role, or an empty string if no column has that role."""

    text: str = ""
    title: str = ""
    url: str = ""
    language: str = ""
    id: str = ""
    query: str = ""
    further: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # extra text or title columns
    translations: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # language -> title, text
    notices: tuple[str, ...] = ()


def find_columns(table: Table, reading: Reading = AUTOMATIC) -> Columns:
    """Return the column for each role.

    The order of priority is: the user's choice, the file format, a known heading, the content of the cells.
    """
    profiles = Profiles(table)
    chosen = {role: _require_heading(table, name) for role, name in reading.columns.items()}
    roles = {role: heading for role, heading in table.roles.items() if heading not in chosen.values()} | chosen
    texts = [roles["text"]] if "text" in roles else named_texts(table, profiles, _unassigned(table, roles))
    roles = _roles_by_heading(table, profiles, roles, texts) | roles
    is_doubtful = False
    if "text" not in roles:
        if not texts and "title" in roles.keys() - chosen and _is_salutation(table, profiles, roles["title"]):
            del roles["title"]
        choice = choose_text(table, profiles, _unassigned(table, roles), texts, roles.get("title", ""))
        roles, is_doubtful = {"text": choice.text, "title": choice.title} | roles, choice.is_doubtful
    if not roles["text"] and not roles.get("title"):
        if "text" not in chosen and any(named_as(heading).role == "text" for heading in table.header):
            raise CrosstopicError(NO_WORDS)
        advice = how_to_choose(table, table.header) if table.header else "The rows are empty."
        raise CrosstopicError(f"No column holds text. {advice}")
    if not named_as(roles["text"]).role and "text" not in table.roles:
        roles = _roles_by_content(table, profiles, roles) | roles

    further = {
        role: more
        for role in ("text", "title")
        if role not in chosen and (more := _extra_columns(table, profiles, roles, role))
    }
    notices = _choice_notices(table, roles, further.get("text", ()), is_doubtful)
    if reading.input_language not in (None, NO_COLUMN):
        roles["language"] = chosen.get("language", "")
    elif (claim := roles.get("language")) and "language" not in chosen:
        text_headings = [roles["text"], *further.get("text", ()), roles.get("title", "")]
        if not matches_detected_languages(table, claim, list(filter(None, text_headings))):
            del roles["language"]
            if named_as(claim).role:
                notices.append(
                    f"The texts do not bear out the column {claim!r}, so their languages were detected. "
                    "To use it anyway, choose it with `language_column`."
                )
    translations = _translations(table, profiles, roles)
    return Columns(**roles, further=further, translations=translations, notices=tuple(notices))


def to_documents(table: Table, columns: Columns) -> list[Document]:
    def text(row: Mapping[str, Any], heading: str) -> str:
        if not heading:
            return ""
        value = _cell_content(row.get(heading))
        value = plain_text(value) if table.has_markup else without_entities(value)
        return value if value.isprintable() else _INVALID_CHARACTERS.sub("", value)

    def joined(row: Mapping[str, Any], heading: str, role: str) -> str:
        if role not in columns.further:
            return text(row, heading)
        return "\n".join(filter(None, (text(row, name) for name in (heading, *columns.further[role]))))

    documents = []
    for row in table.rows:
        title, snippet = joined(row, columns.title, "title"), joined(row, columns.text, "text")
        passages = {
            language: Passage(text(row, title_heading), text(row, text_heading))
            for language, (title_heading, text_heading) in columns.translations.items()
        }
        if not title and not snippet:  # the row has its text only in another language's column
            title, snippet = next((passage for passage in passages.values() if passage.text), ("", ""))
        documents.append(
            Document(
                title,
                snippet,
                url=_INVALID_CHARACTERS.sub("", cell_text(row.get(columns.url))) if columns.url else "",
                language=language_code(cell_text(row.get(columns.language))) if columns.language else "",
                id=cell_text(row.get(columns.id)) if columns.id else "",
                translations={code: p for code, p in passages.items() if (p.snippet if snippet else p.title)},
                columns=row,
            )
        )
    return documents


def _cell_content(value: Any) -> str:
    """Return a cell's text. From nested objects, such as a post's comments, take only the texts."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, Mapping):
        value = [part for name, part in value.items() if role_of(str(name))[0] in ("text", "title")] or value
    return " ".join(filter(None, map(_cell_content, value))) if isinstance(value, list) else cell_text(value)


def _require_heading(table: Table, name: str) -> str:
    if not (heading := table.heading(name)) and name != NO_COLUMN:
        raise CrosstopicError(f"There is no column {name!r}. The columns are: {table.listed(table.header)}.")
    return heading


def _unassigned(table: Table, roles: Roles) -> list[str]:
    return [heading for heading in table.header if heading not in roles.values()]


def _roles_by_heading(table: Table, profiles: Profiles, taken: Roles, texts: list[str]) -> Roles:
    """Return the roles, other than the main text, that known headings give.

    A field that is nested deeper than the text is skipped, because it describes another object.
    """
    found: Roles = {}
    for heading in sorted(_unassigned(table, taken), key=named_as):
        depth, _, role = named_as(heading)
        if role not in ("", "text") and not (texts and depth > named_as(texts[0]).depth):
            found.setdefault(role, heading)
    for heading in _unassigned(table, taken):  # a file may have text_en and text_de, but no text
        role = role_of(translation_of(heading)[0])[0]
        if (role == "title" or (role == "text" and not texts)) and _is_translation(heading, profiles):
            found.setdefault(role, heading)
    return found


def _is_salutation(table: Table, profiles: Profiles, title: str) -> bool:
    """Return whether the title column holds salutations such as Mr or Ms, as it often does in a form."""
    return profiles[title].holds_categories and any(profiles[heading].is_prose for heading in table.header)


def _roles_by_content(table: Table, profiles: Profiles, taken: Roles) -> Roles:
    """Return the URL and language columns that have unknown headings, recognised from their cells."""
    found: Roles = {}
    for heading in _unassigned(table, taken):
        if named_as(heading).role or is_metadata(heading):
            continue
        if profiles[heading].holds_urls:
            found.setdefault("url", heading)
        elif may_be_language_codes(profiles, heading):
            found.setdefault("language", heading)
    return found


def _extra_columns(table: Table, profiles: Profiles, roles: Roles, role: str) -> tuple[str, ...]:
    """Return the other columns whose cells are added to the text or the title, whichever `role` names."""
    free = [heading for heading in _unassigned(table, roles) if not _is_translation(heading, profiles)]
    if role == "text" and table.further_texts:
        return tuple(heading for heading in table.further_texts if heading in free)
    if not roles.get(role) or role in table.roles:
        return ()
    named = [heading for heading in free if named_as(heading).role == role]
    unnamed = [h for h in free if role == "text" and not named_as(h).role and not is_metadata(h)]
    candidates = (
        h for h in named + unnamed if (profiles[h].total_words if named_as(h).role else profiles[h].is_prose)
    )
    return filling_gaps(table, roles[role], candidates)


def _choice_notices(table: Table, roles: Roles, further: tuple[str, ...], is_doubtful: bool) -> list[str]:
    if len(table.header) == 1 or not (is_doubtful or further):
        return []
    text = " and ".join(
        repr(table.described(name)) for name in (roles["text"] or roles["title"], *further) if name
    )
    title = (
        f", and {table.described(roles['title'])!r} as the title" if roles["text"] and roles.get("title") else ""
    )
    return [f"Took {text} as the text{title}. Choose another with `text_column`."]


def _is_translation(heading: str, profiles: Profiles) -> bool:
    """Return whether the column holds translations, as text_fr does.

    The heading is not enough: in text_id, comment_ts and message_to, the ending does not mean Indonesian, Tsonga
    or Tongan. So for a less common language, some cell must have several words.
    """
    if not (language := translation_of(heading)[1]):
        return False
    is_common = language in ("en", "zh", "fr", "de", "es", "ja")
    return is_common or any(word_count(cell) > 2 for cell in profiles.cells(heading))


def _translations(table: Table, profiles: Profiles, roles: Roles) -> dict[str, tuple[str, str]]:
    """Return the headings of the translated title and text, by language."""
    found: dict[str, Roles] = {}
    own = {roles.get(role, "").casefold(): role for role in ("title", "text")}
    for heading in table.header:
        base, language = translation_of(heading)
        role = own.get(base.casefold()) or role_of(base)[0]
        if role in ("title", "text") and _is_translation(heading, profiles):
            found.setdefault(language, {}).setdefault(role, heading)
    return {language: (parts.get("title", ""), parts.get("text", "")) for language, parts in found.items()}

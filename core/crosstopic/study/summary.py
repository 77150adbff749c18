"""What a study was set up with, and what its researcher should know about its texts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime

from crosstopic.formatting import counted, listed
from crosstopic.languages import UNDETERMINED, language_name
from crosstopic.study.explaining import titled
from crosstopic.study.instructions import instructions
from crosstopic.study.plan import SCALES, Query, Study, Text
from crosstopic.study.records import evaluators_of, load_study, removals
from crosstopic.study.workload import Load, load_of, span

_MAX_LANGUAGES_LISTED = 4


def settings_of(name: str) -> dict[str, str]:
    """Return a stored study's settings, as labels and values for display."""
    study, evaluators = load_study(name), evaluators_of(name)
    created, more = datetime.fromisoformat(study.created), study.settings
    removed = [f"evaluator {n} with {counted(lost, 'rating')}" for n, lost in removals(name).items()]
    rows = {
        "Created": f"{created.day} {created:%B %Y, %H:%M} UTC"
        + (f", by Crosstopic {more['version']}" if more else ""),
        "Result sets": "\n".join(map(_described, study.queries)),
        "Methods": ", ".join(map(titled, study.methods)),
        "Clusters (k)": str(study.k),
        "Texts shown of each group": f"{study.shown}, drawn at random; the rest on a tap",
        "Evaluators": f"{len(evaluators)}"
        + (f" ({study.evaluators} planned)" if study.evaluators not in (0, len(evaluators)) else ""),
        "Removed": listed(removed),
        "Queries for each": str(study.queries_each),
        "Each one rates": load_in_words([load_of(study, e.tasks) for e in evaluators]) if evaluators else "",
        "Reference method": titled(study.reference),
        "Scale of the test": SCALES[study.scale],
        "Evaluators' language": language_name(study.language),
        "Methods compared words in": compared_in(study),
        "Seed": str(study.seed),
    }
    if more:
        rows |= {
            "Translator": more["translator"] or "None",
            "Clutter": "Kept" if more["keep_clutter"] else "Left out of what the methods compared",
            "Words and phrases to ignore": ", ".join(more["ignore"]),
            "Passages to keep": ", ".join(more.get("keep", ())),
            "Your own themes": ", ".join(more["themes"]),
        }
    else:
        rows["Further settings"] = "Not recorded when this study was made"
    return {label: value for label, value in rows.items() if value}


def compared_in(study: Study) -> str:
    """Return the languages whose words the methods compared.

    This is one line if they are the same for all queries and methods, and otherwise one line for each case.
    """
    lines: list[str] = []
    kinds: set[str] = set()
    for query in study.queries:
        methods = defaultdict(list)
        for method, codes in (query.compared_in or {}).items():
            methods[_named(codes)].append(method)
        kinds.update(methods)
        lines += [f"{query.name}: {languages} ({', '.join(names)})" for languages, names in methods.items()]
    return "\n".join(lines if len(kinds) > 1 else kinds)


def load_in_words(loads: Sequence[Load]) -> str:
    groupings, minutes = span(load.groupings for load in loads), span(load.minutes for load in loads)
    return f"{groupings} groupings, in about {minutes} minutes"


def notices(study: Study) -> list[str]:
    lines = [instructions(study.language)["fallback"]]
    for query in study.queries:
        if failed := left_out(query):
            lines.append(f"“{query.name}” leaves out {counted(failed, 'text')} that could not be translated.")
        if foreign := unreadable(query, study.language):
            lines.append(
                f"“{query.name}” shows {counted(len(foreign), 'text')} in {_languages(foreign)} without a "
                f"translation into {language_name(study.language)}."
            )
        if doubtful := sum(bool(text.doubt) for text in query.placed):
            lines.append(f"“{query.name}” has {counted(doubtful, 'translation')} marked as doubtful.")
    return list(filter(None, lines))


def left_out(query: Query) -> int:
    return len(query.texts) - len(query.placed)


def unreadable(query: Query, language: str) -> list[Text]:
    return [t for t in query.placed if t.language not in (language, UNDETERMINED) and not t.is_translated]


def _described(query: Query) -> str:
    searched = f", for the query “{query.query}”" if query.query not in ("", query.name) else ""
    return f"{query.name}: {counted(len(query.placed), 'text')} in {_languages(query.placed)}{searched}"


def _languages(texts: Sequence[Text]) -> str:
    return _named([code for code, _ in Counter(text.language for text in texts).most_common()])


def _named(codes: Sequence[str]) -> str:
    return listed(list(map(language_name, codes)), _MAX_LANGUAGES_LISTED, "more language")

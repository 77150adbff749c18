"""The answer with which the report opens, in a few sentences made from the data."""

from collections import Counter, defaultdict
from datetime import datetime

from crosstopic.answers.overall import overall_rating
from crosstopic.answers.vouching import assurance, share_of
from crosstopic.columns.deciding import columns_of
from crosstopic.columns.periods import period_name
from crosstopic.data.clusters import Cluster
from crosstopic.display.digest import Digest
from crosstopic.display.outline import Topic
from crosstopic.formatting import listed, per_cent, shortened
from crosstopic.languages import UNDETERMINED, language_name
from crosstopic.naming.choosing import MIN_SHARE_QUOTED
from crosstopic.result import Result

_MOST_CHANGES = 2
_MOST_TOPICS_NAMED = 4
_MOST_SMALLER_TOPICS = 7
_LONGEST_NAME = 40
_NEARLY_ALL = 0.95
_NOTABLE_SHARE = 0.1


def opening(result: Result, digest: Digest, is_search: bool) -> dict[str, str]:
    """Return a short paragraph under each heading that applies."""
    parts = {
        "Smaller topics": _smaller_topics(result, result.clusters[tile_count(is_search) :]),
        "Rating": _rating(result, digest),
        "What changed": _changes(result, digest),
        "By language": _languages(result, digest, is_search),
        "How sure": _sureness(result, digest),
    }
    return {heading: text for heading, text in parts.items() if text}


def tile_count(is_search: bool) -> int:
    """Return how many topics get a tile. A search has more and smaller ones."""
    return 6 if is_search else 4


def main_quotation(result: Result, topic: Topic) -> tuple[str, bool]:
    """Return a key point or a typical text, in the reader's language if possible, and whether it is translated."""
    reader = result.settings.language
    points = [point for point in topic.further_points if point.size >= MIN_SHARE_QUOTED * topic.size]
    found = [(point.language, point.text, point.is_translated) for point in points]
    found += [(quote.language, quote.text, False) for quote in topic.quotes]
    found += [(reader, quote.translation, True) for quote in topic.quotes if quote.translation and not quote.doubt]
    found = [one for one in found if one[1].casefold() != topic.cluster.label.casefold()]
    return min(found, key=lambda one: one[0] != reader, default=("", "", False))[1:]


def languages_of(result: Result, names: list[str]) -> str:
    """Return words such as "in German and English". Rare languages are often wrongly detected."""
    if len(names) > 1 and _dominant_language(result):
        return f"(mostly in {names[0]})"
    return f"in {listed(names, 4, 'more language')}" if names else ""


def _dominant_language(result: Result) -> str:
    counts = Counter(code for code in result.languages if code != UNDETERMINED)
    return next((code for code, count in counts.items() if count >= _NEARLY_ALL * counts.total()), "")


def span_of_dates(digest: Digest) -> str:
    """Return "from 3 May 2025 to 9 June 2025", as precisely as the dates allow, or "" if there are none."""
    if not (dates := digest.columns.date.read) or not (moments := _counted_moments(digest)):
        return ""
    first, last = (period_name(end(moments), dates.period_for("day")) for end in (min, max))
    return f"from {first}" if first == last else f"from {first} to {last}"


def _counted_moments(digest: Digest) -> list[datetime]:
    written = digest.columns.date.read.written if digest.columns.date.read else []
    return [
        one.start
        for one, counts in zip(written, digest.columns.contents.is_counted, strict=False)
        if one and counts
    ]


def _smaller_topics(result: Result, topics: list[Cluster]) -> str:
    named = [
        f"“{shortened(topic.label, _LONGEST_NAME)}” ({per_cent(share_of(result, topic.id))})" for topic in topics
    ]
    return f"{listed(named, _MOST_SMALLER_TOPICS, 'more topic')}." if topics else ""


def _rating(result: Result, digest: Digest) -> str:
    said, rating = overall_rating(result), digest.columns.rating.read
    if rating and digest.pulls:
        worst = digest.pulls[0]
        is_stated = any((one.kind, one.topic) == ("rating", worst.topic.id) for one in digest.findings)
        if is_stated and (worst.pull < 0) != rating.lowest_is_best:
            said += f" “{worst.topic.label}” harms the mean most: those texts are rated {worst.mean:.1f}."
    return said


def _changes(result: Result, digest: Digest) -> str:
    found = [finding for finding in digest.findings if finding.kind in ("new", "change")]
    found = found or [finding for finding in digest.findings if finding.kind == "trend"]
    sentences = [finding.sentence for finding in found[:_MOST_CHANGES]]
    dates = digest.columns.date.read
    is_dated = dates and len(set(filter(None, dates.starts(dates.period)))) > 1
    if not found and (result.baseline or is_dated):
        sentences.append("None of the main topics clearly rose or fell, though a small change could be missed.")
    stated = {finding.topic for finding in found}
    if slight := [topic for topic in result.clusters if result.is_new(topic) and topic.id not in stated]:
        sentences.append(f"Perhaps new, but small enough to be chance: {_named(slight)}.")
    date = columns_of(result.original or result).date  # a column that could not be read is not in the report
    is_unclear = not date.read and date.note and date.note.is_question
    reason = "the dates can be read in more than one way" if is_unclear else "the report has no dates to compare"
    return " ".join(sentences) or f"Not tested: {reason}."


def _languages(result: Result, digest: Digest, is_search: bool) -> str:
    """Return what each language says that the others do not. Outside a search, only what is significant."""
    if not is_search:
        return next((finding.sentence for finding in digest.findings if finding.kind == "language"), "")
    alone, dominant = defaultdict(list), _dominant_language(result)
    for topic in result.clusters:
        if len(mix := result.language_mix(topic)) == 1 and mix[0][0] not in (dominant, UNDETERMINED):
            alone[mix[0][0]].append(topic)
    sentences = [
        f"Only results in {language_name(code)} are about {_named(found)}." for code, found in alone.items()
    ]
    leaning = (
        one
        for one in digest.findings
        if one.kind == "language" and result.language_mix(result.find(one.topic))[1:]
    )
    sentences += [finding.sentence for finding in leaning][:_MOST_CHANGES]
    is_shared = all(result.language_mix(topic)[1:] for topic in result.clusters) and bool(result.clusters)
    return " ".join(sentences) or ("Every topic has results in more than one language." if is_shared else "")


def _sureness(result: Result, digest: Digest) -> str:
    sentences = [assurance(result)]
    if not result.checked:
        sentences.append("A topic may hold texts that do not belong, and one subject may be in several topics.")
    if doubtful := sum(topic.is_doubtful for topic in result.clusters):
        sentences.append(f"The program doubts {doubtful} of its names, so go by the quotations.")
    has_text = digest.columns.contents.table.has_text
    if (blank := float((~has_text).mean())) >= _NOTABLE_SHARE:
        sentences.append(f"{per_cent(blank)} of the rows give no answer. Ratings and findings leave them out.")
    if (share := has_text[result.rows_of(result.other)].sum() / result.size) >= _NOTABLE_SHARE:
        sentences.append(f"{per_cent(share)} of the texts are in no topic.")
    if digest.findings:
        sentences.append("The stated changes and differences are unlikely to be chance.")
    return " ".join(sentences)


def _named(topics: list[Cluster]) -> str:
    return listed([f"“{topic.label}”" for topic in topics], _MOST_TOPICS_NAMED, "more topic")

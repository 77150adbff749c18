"""The middle pane's list: an overview of the topics, or texts."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import Any

import streamlit as st
from markupsafe import Markup

from crosstopic.columns.deciding import columns_of
from crosstopic.corpus.notices import HOW_TO_SPLIT
from crosstopic.data.clusters import Cluster, KeyPoint
from crosstopic.data.documents import Document
from crosstopic.insights import explain, search_by_meaning
from crosstopic.insights.geometry import Explanation
from crosstopic.progress import Progress
from crosstopic.result import Result
from crosstopic_dashboard.components import clickable, jobs, text
from crosstopic_dashboard.components.actions import value
from crosstopic_dashboard.explore import translations
from crosstopic_dashboard.focus import PAGE, Focus
from crosstopic_dashboard.state import Step, current


def show_documents(documents: Sequence[Document]) -> None:
    """Draw the first documents of an input that has no topics yet."""
    st.html(clickable.render("documents.html", documents=documents[:PAGE], total=len(documents), marked=str))


def show(step: Step, path: tuple[Cluster, ...]) -> None:
    state = current()
    focus = state.focus
    _filter(step, focus, "Filter this topic's texts" if path else "Filter all texts")
    html = ""
    with st.container(key="finding"), text.errors_shown():
        html = listing(step, path, focus)
    actions: clickable.Actions = {
        **topic_actions(),
        "more": lambda _: setattr(focus, "shown", focus.shown + 2 * PAGE),
        "why": lambda row: setattr(focus, "why", None if row == focus.why else row),
        "tick": lambda boxes: _tick(focus, dict(boxes)),
        "split": lambda _: state.change(split=True),
        "clear": lambda _: focus.narrow(),
    }
    clickable.show("text_list", html, actions, place=(focus.topic, focus.point, focus.words, focus.key))


def topic_actions() -> clickable.Actions:
    """Return what the links of a topic do, in its heading and in the overview."""
    focus = current().focus
    return {
        "choose": focus.choose,
        "point": lambda place: focus.choose(*place),
        "tool": partial(setattr, focus, "tool"),
    }


def listing(step: Step, path: tuple[Cluster, ...], focus: Focus) -> str:
    return _texts(step, path, focus) if path or focus.part or focus.words.strip() else _overview(step)


def chosen_point(path: tuple[Cluster, ...], focus: Focus) -> KeyPoint | None:
    return dict(enumerate(path[-1].key_points)).get(focus.point) if path and focus.point is not None else None


def marked(passage: str, words: str) -> Markup:
    """Return the passage as escaped HTML, with the filter's words highlighted."""
    wanted = sorted(map(re.escape, words.split()), key=len, reverse=True)
    pieces = re.split(f"({'|'.join(wanted)})", passage, flags=re.IGNORECASE) if wanted else [passage]
    return Markup("").join(Markup("<mark>{}</mark>").format(p) if n % 2 else p for n, p in enumerate(pieces))


def _overview(step: Step) -> str:
    """Return the overview's HTML. In the notice that suggests splitting, a button replaces the last sentence."""
    result = step.result
    suggestion = next((notice for notice in result.notices if notice.endswith(HOW_TO_SPLIT)), "")
    notices = [
        text.in_controls(notice.replace("`keep`", "The panel “Left out”"))
        for notice in result.notices
        if notice != suggestion
    ]
    if result.collection.is_split:
        notices.insert(0, "A text can have several topics, so the shares can add up to more than 100%.")
    outline = step.view.outline
    quoted = [quote.row for topic in (*outline.topics, outline.other) if topic for quote in topic.quotes[:1]]
    return clickable.render(
        "overview.html",
        view=step.view,
        outline=outline,
        doubtful=sum(topic.is_doubtful for topic in result.clusters),
        translated=translations.shown(step, quoted),
        notices=notices,
        suggestion=suggestion.removesuffix(HOW_TO_SPLIT),
    )


def _filter(step: Step, focus: Focus, hint: str) -> None:
    words, meaning = f"filter {focus.key}", f"by meaning {focus.key}"

    def change() -> None:
        focus.words, focus.by_meaning, focus.shown = value(words), value(meaning), PAGE

    with st.container(key="filter", horizontal=True, vertical_alignment="center"):
        st.text_input(
            "Filter",
            focus.words,
            key=words,
            type="search",
            placeholder=hint,
            label_visibility="collapsed",
            live=True,
            on_change=change,
        )
        about = "Put the texts nearest in meaning first, in any language."
        st.toggle("By meaning", focus.by_meaning, key=meaning, help=about, on_change=change)
        translations.switch(step)


def _tick(focus: Focus, boxes: dict[int, bool]) -> None:
    focus.ticked = focus.ticked.difference(boxes) | {row for row, is_ticked in boxes.items() if is_ticked}


def _texts(step: Step, path: tuple[Cluster, ...], focus: Focus) -> str:
    result = step.result
    rows = everything = step.view.in_order(path[-1].members if path else range(len(result.documents)))
    if point := chosen_point(path, focus):
        rows = point.members
    if (left := step.view.rows_in(focus)) is not None:
        rows = [row for row in rows if row in left]
    copies = result.once_each(rows)
    if focus.by_meaning and focus.words.strip():
        copies = _by_meaning(result, focus.words, copies)
    shown = dict(islice(copies.items(), focus.shown))
    behind = _matching_rows(result, rows) if focus.part else {}
    why = _why(step, focus.why) if focus.why is not None and focus.why in shown else None
    return clickable.render(
        "texts.html",
        result=result,
        view=step.view,
        focus=focus,
        cards=[_card(step, row, count, behind.get(row, row)) for row, count in shown.items()],
        translated=translations.shown(step, shown, in_context=True),
        with_topic=not path,
        point=point,
        aspects={row: child for child in path[-1].children for row in child.members} if path else {},
        matching=result.count(rows),
        total=result.count(everything),
        different=len(copies),
        why=why,
        marked=lambda passage: marked(passage, "" if focus.by_meaning else focus.words),
    )


def _matching_rows(result: Result, rows: Sequence[int]) -> dict[int, int]:
    """Return, for each shown text, the row that matched. That may be a duplicate with another date or rating."""
    position, distinct = result.collection.position, result.collection.distinct
    return {distinct[position[row]]: row for row in rows if position[row] >= 0}


def _why(step: Step, row: int) -> Explanation:
    def work(progress: Progress) -> Explanation:
        step.result.features(progress)  # a reopened analysis must compute these first
        return explain(step.result, row)

    return jobs.run("why", (step.version, row), work)


def _card(step: Step, row: int, copies: int, own: int) -> dict[str, Any]:
    result, columns = step.result, columns_of(step.result)
    document, source = result.documents[row], result.collection.source_rows[own]
    date, rating, stars = "", "", 0
    if copies == 1:  # duplicates may differ in date and rating
        date, rating = (
            columns.contents.table.cells(h)[source] if h else ""
            for h in (columns.date.column, columns.rating.column)
        )
        if (dates := columns.date.read) and (day := dates.written[source]) and day.precision in ("hour", "day"):
            date = f"{day.start.day} {day.start:%b %Y}"
        if (scale := columns.rating.read) and (scale.low, scale.high, scale.lowest_is_best) == (1, 5, False):
            stars = int(rating) if rating in ("1", "2", "3", "4", "5") else 0
    return {
        "row": row,
        "document": document,
        "around": translations.surroundings(document),
        "copies": copies,
        "date": date,
        "rating": rating,
        "rating_column": result.collection.titled(columns.rating.column or ""),
        "stars": stars,
    }


def _by_meaning(result: Result, words: str, copies: dict[int, int]) -> dict[int, int]:
    ranked = jobs.run(
        "meaning",
        (result.collection, words),
        lambda progress: search_by_meaning(result, words, len(result.documents), progress),
    )
    return {row: copies[row] for row, _ in ranked if row in copies}

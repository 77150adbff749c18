"""The panel beside the form: the evaluators' workload, the preview, and the button that stores the study."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from crosstopic.errors import CrosstopicError
from crosstopic.progress import Progress
from crosstopic.storage.database import checked_name
from crosstopic.study import plan
from crosstopic.study.instructions import instructions
from crosstopic.study.records import require_unused, save_study
from crosstopic.study.setup import checked_design, prepare_study
from crosstopic.study.summary import compared_in, left_out, notices, unreadable
from crosstopic.study.workload import (
    SECONDS_TO_SCORE,
    WORDS_PER_MINUTE,
    Load,
    estimated_loads,
    planned_loads,
    span,
)
from crosstopic.translation import Translator
from crosstopic_dashboard.components import actions, jobs, text, translating
from crosstopic_dashboard.rating.visits import preview_address
from crosstopic_dashboard.state import Outcome, current
from crosstopic_dashboard.studies import drafts, form, places
from crosstopic_dashboard.studies.drafts import Draft

SLOT = "study"
_AFTER_CLUSTERING = ("evaluators", "queries_each", "shown", "reference", "scale")  # no grouping depends on these


def show(draft: Draft) -> None:
    """Draw the panel. The buttons have a fixed place, so that they do not move just before a click."""
    figures = st.container(key="study-load")
    with st.container(horizontal=True):
        st.button("Create the study", type="primary", on_click=actions.guarded(partial(_ask, draft, True)))
        st.button("Preview", on_click=actions.guarded(partial(_ask, draft, False)))
    news, details = st.container(key="study-news"), st.container()
    try:
        design, settings = checked_design(len(draft.sets), _keywords(draft))
        loads = estimated_loads(draft.inputs(design.k), design, settings.language)
    except CrosstopicError as error:
        draft.asked = None
        with figures:
            _figures("Your study is", "Not ready yet", "Mend what the message below names.")
        with news:
            text.error(error)
        return
    assigned = plan.assign_queries(
        len(draft.sets), design.evaluators, plan.queries_for_each(design, len(draft.sets))
    )
    with figures:
        place = st.empty()
    with place:
        _show_workload(loads, "up to ")
    study = None
    with news, text.errors_shown():
        _check_name(draft)
        if study := _prepared(draft):
            _offer(draft, study)
    if study:
        with place:
            _show_workload(loads := planned_loads(study), "")
    with details:
        text.notices(plan.overlap_warnings(assigned, len(draft.sets)))
        text.notices([] if study else filter(None, [instructions(settings.language)["fallback"]]))
        _workload_table(draft, assigned, loads)


def _keywords(draft: Draft) -> dict[str, Any]:
    return draft.keywords | {"reference": form.reference_of(draft)}


def _request(draft: Draft) -> object:
    return draft.key, draft.sources(), _keywords(draft)


def _ask(draft: Draft, wants_creating: bool) -> None:
    draft.asked, draft.wants_creating, draft.wants_translating = _request(draft), wants_creating, False
    jobs.allow_retry(SLOT)


def _check_name(draft: Draft) -> None:
    """Check the study's name.

    After an error, Create must be pressed again: a corrected name alone stores nothing.
    """
    wanted, draft.wants_creating = draft.wants_creating, False
    if wanted and not draft.name.strip():
        draft.asked = None
        with actions.error_kept():
            raise CrosstopicError("Give the study a name first.")
    if draft.name.strip():
        require_unused(checked_name(draft.name))
    draft.wants_creating = wanted


def _prepared(draft: Draft) -> plan.Study | None:
    """Return the study while the draft is as it was at the click. Its groupings are kept for the next click."""
    if draft.asked != _request(draft):
        draft.asked, draft.wants_creating, draft.wants_translating = None, False, False
        if jobs.is_running(current(), SLOT):
            jobs.forget(SLOT)
        return None
    inputs, keywords, texts = draft.inputs(), _keywords(draft), (draft.key, draft.sources())

    def work(translator: Translator | None, progress: Progress) -> plan.Study:
        return prepare_study("preview", inputs, **keywords, translator=translator, progress=progress)

    translating.reminder(consent := translating.Consent(SLOT, texts), "the text of these result sets")
    key = texts, {name: value for name, value in keywords.items() if name not in _AFTER_CLUSTERING}
    if not (study := translating.run(SLOT, key, work, draft.wants_translating or bool(consent.choice), texts)):
        return None
    design, _ = checked_design(len(inputs), keywords)
    return replace(study, **{name: getattr(design, name) for name in _AFTER_CLUSTERING})


def _offer(draft: Draft, study: plan.Study) -> None:
    """Create the study if that was asked for, or offer its preview.

    If texts are left out or untranslated, creating needs a further click.
    """
    failed = any(map(left_out, study.queries))
    has_gaps = failed or any(unreadable(query, study.language) for query in study.queries)
    if draft.wants_creating and not has_gaps:
        _create(draft, study)
        st.rerun()
    text.notices(notices(study))
    text.faint(f"The methods compared words in: {'; '.join(compared_in(study).splitlines())}.")
    if has_gaps:
        with st.container(horizontal=True):
            st.button("Try translating again" if failed else "Translate them", on_click=_translate, args=(draft,))
            if draft.wants_creating and st.button("Create it as it is"):
                _create(draft, study)
                st.rerun()
    st.link_button("Open the evaluator's pages", preview_address(study), icon=":material/open_in_new:")
    text.faint("The study is not stored yet, and the preview keeps no scores.")


def _translate(draft: Draft) -> None:
    draft.wants_translating = True
    jobs.forget(SLOT)


def _create(draft: Draft, study: plan.Study) -> None:
    state = current()
    with actions.error_kept():
        stored = save_study(replace(study, name=draft.name))
    state.outcome = Outcome(
        " ".join([f"Created “{stored.name}”. Send each evaluator their link.", *notices(stored)])
    )
    state.jobs.pop(SLOT, None)
    drafts.discard(draft)
    places.go(study=stored.name)


def _show_workload(loads: Sequence[Load], bound: str) -> None:
    minutes, groupings = span(load.minutes for load in loads), span(load.groupings for load in loads)
    _figures(
        "Each evaluator needs", f"About {minutes} minutes", f"for {bound}{groupings} groupings, one at a time"
    )


def _figures(above: str, large: str, below: str) -> None:
    st.html(f'<div class="ct-faint">{above}</div><b>{large}</b><div>{below}</div>')


def _workload_table(draft: Draft, assigned: Sequence[Sequence[int]], loads: Sequence[Load]) -> None:
    text.table(
        {
            "Evaluator": [str(number) for number in range(1, len(loads) + 1)],
            "Queries": [", ".join(draft.sets[query] for query in taken) for taken in assigned],
            "Words": [f"{load.words:,}" for load in loads],
            "Minutes": [str(load.minutes) for load in loads],
        }
    )
    text.faint(
        f"The words shown before any tap, at {WORDS_PER_MINUTE} a minute, and {SECONDS_TO_SCORE} seconds to score "
        "each grouping. Fewer methods, queries or texts shown make it shorter."
    )
